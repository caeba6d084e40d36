"""Teaches numba the kernel's records, arrays and blocks. A record or an array is a bare pointer.

With QUADRANGLE_CHECK_BOUNDS=1, an index outside its array and a number too large for its field
both trap.
"""

from __future__ import annotations

import ctypes
import math
import operator
import os
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import lower_constant
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_global
from numba.extending import (
    NativeValue,
    infer_getattr,
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
    typeof_impl,
    unbox,
)

from quadrangle_widget.kernel.core.records import Block, Record, field_of

CHECKS_BOUNDS = bool(os.environ.get("QUADRANGLE_CHECK_BOUNDS"))
_INT64 = ir.IntType(64)
_INDEX = (types.Integer, types.Boolean)


class RecordType(types.Type):
    def __init__(self, ctype: type[Record]) -> None:
        self.ctype = ctype
        super().__init__(ctype.__name__)


class ArrayType(types.Type):
    def __init__(self, ctype: Any, field: str) -> None:
        self.ctype, self.field = ctype, field
        super().__init__(f"{field}:{ctype.__name__}")

    @property
    def item(self) -> types.Type:
        return _type_of(self.ctype._type_, self.field)


class BlockType(types.Type):
    """Its value is its first number."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        self.shape = shape
        super().__init__(f"Block{shape}")

    @property
    def item(self) -> types.Type:
        return BlockType(self.shape[1:]) if self.shape[1:] else types.int64


def _type_of(ctype: Any, field: str) -> types.Type:
    if issubclass(ctype, Record):
        return RecordType(ctype)
    return ArrayType(ctype, field) if issubclass(ctype, ctypes.Array) else types.int64


register_model(RecordType)(models.OpaqueModel)
register_model(ArrayType)(models.OpaqueModel)
register_model(BlockType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _INT64))
typeof_impl.register(Record)(lambda value, context: RecordType(type(value)))
typeof_impl.register(Block)(lambda value, context: BlockType(value.shape))
lower_constant(BlockType)(lambda context, builder, kind, block: _INT64(block.first))


@unbox(RecordType)
def _address_of_record(kind: RecordType, given: Any, unboxing: Any) -> NativeValue:
    buffer = unboxing.pyapi.alloca_buffer()
    failed = cgutils.is_not_null(unboxing.builder, unboxing.pyapi.get_buffer(given, buffer))
    address = unboxing.builder.load(
        unboxing.builder.bitcast(buffer, cgutils.voidptr_t.as_pointer())
    )
    return NativeValue(address, failed, lambda: unboxing.pyapi.release_buffer(buffer))


@infer_getattr
class _Fields(AttributeTemplate):
    key = RecordType

    def generic_resolve(self, record: RecordType, name: str) -> types.Type:
        ctype, _, field = field_of(record.ctype, name)
        return _type_of(ctype, field)


@infer_global(operator.getitem)
@infer_global(operator.setitem)
@infer_global(len)
class _Items(AbstractTemplate):
    def generic(self, arguments: Any, keywords: Any) -> Any:
        held, *others = arguments
        if not isinstance(held, ArrayType | BlockType):
            return None
        if not others:
            return types.int64(held)
        if not isinstance(others[0], _INDEX):
            return None
        if len(others) == 1:
            return held.item(held, types.int64)
        return types.none(held, types.int64, held.item)


@lower_getattr_generic(RecordType)
def _get_field(context: Any, builder: Any, record: RecordType, pointer: Any, name: str) -> Any:
    ctype, offset, field = field_of(record.ctype, name)
    return _read(builder, step(builder, pointer, _INT64(offset)), ctype, field)


@lower_setattr_generic(RecordType)
def _set_field(context: Any, builder: Any, signature: Any, arguments: Any, name: str) -> None:
    ctype, offset, field = field_of(signature.args[0].ctype, name)
    value = context.cast(builder, arguments[1], signature.args[1], _type_of(ctype, field))
    _write(builder, step(builder, arguments[0], _INT64(offset)), ctype, field, value)


@lower_builtin(operator.getitem, ArrayType, types.Integer)
def _get_item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    array = signature.args[0]
    return _read(builder, item_at(builder, array, *arguments), array.ctype._type_, array.field)


@lower_builtin(operator.setitem, ArrayType, types.Integer, types.Any)
def _set_item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    array, item = signature.args[0], item_at(builder, signature.args[0], *arguments[:2])
    _write(builder, item, array.ctype._type_, array.field, arguments[2])
    return context.get_dummy_value()


@lower_builtin(len, ArrayType)
def _length(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return _INT64(signature.args[0].ctype._length_)


@lower_builtin(operator.getitem, BlockType, types.Integer)
def _get_number(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    (length, *inner), (first, index) = signature.args[0].shape, arguments
    _check_below(builder, index, length)
    return builder.add(first, builder.mul(index, _INT64(math.prod(inner))))


def item_at(builder: Any, array: ArrayType, pointer: Any, index: Any) -> Any:
    # An array of no length runs to the end of the memory, past which WebAssembly itself traps.
    size = ctypes.sizeof(array.ctype._type_)
    _check_below(builder, index, array.ctype._length_ or (1 << 32) // size)
    return step(builder, pointer, builder.mul(index, _INT64(size), flags=["nuw", "nsw"]))


def step(builder: Any, pointer: Any, offset: Any) -> Any:
    return builder.gep(pointer, [offset], inbounds=True)


def tagged(access: Any, field: str) -> Any:
    """Tell LLVM that a load or a store touches only this field, so others can stay in registers."""
    module = access.module
    root = module.add_metadata(["kernel"])
    kind = module.add_metadata([field, root, _INT64(0)])
    access.set_metadata("tbaa", module.add_metadata([kind, kind, _INT64(0)]))
    return access


def _read(builder: Any, pointer: Any, ctype: Any, field: str) -> Any:
    if _type_of(ctype, field) != types.int64:
        return pointer
    number = builder.bitcast(pointer, ir.IntType(8 * ctypes.sizeof(ctype)).as_pointer())
    return builder.sext(tagged(builder.load(number), field), _INT64)


def _write(builder: Any, pointer: Any, ctype: Any, field: str, value: Any) -> None:
    if _type_of(ctype, field) != types.int64:
        raise TypeError(f"{field} is no number, and so cannot be assigned to: use `copy`")
    number = ir.IntType(8 * ctypes.sizeof(ctype))
    if number != _INT64:
        _check_below(builder, builder.add(value, _INT64(1 << number.width - 1)), 1 << number.width)
    narrowed = builder.trunc(value, number)
    tagged(builder.store(narrowed, builder.bitcast(pointer, number.as_pointer())), field)


def _check_below(builder: Any, value: Any, limit: int) -> None:
    if CHECKS_BOUNDS:
        trap = cgutils.get_or_insert_function(
            builder.module, ir.FunctionType(ir.VoidType(), []), "llvm.trap"
        )
        with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", value, _INT64(limit))):
            builder.call(trap, [])
            builder.unreachable()
