"""The kernel's `vectors`, its `copy` and two methods of `int`, as machine instructions."""

from __future__ import annotations

import ctypes
import inspect
from collections.abc import Callable, Iterable
from functools import reduce
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, overload_method, type_callable

from quadrangle_widget.kernel.core import records, vectors
from quadrangle_widget.kernel.core.records import Int16

from .record_types import ArrayType, item_at, step, tagged

_INT16, _INT32, _INT64 = map(ir.IntType, (16, 32, 64))
# WebAssembly's vectors have 128 bits.
_SHORTS, _WHOLES = ir.VectorType(_INT16, 8), ir.VectorType(_INT32, 4)
_ZEROS = _SHORTS(None)
# WebAssembly has an instruction for this, which LLVM does not find by itself.
PAIRED_PRODUCTS = "paired_products"


def _instead_of(function: Any, result: types.Type) -> Callable[[Any], None]:
    """The decorated function gets the builder, and each argument as its type and its value."""

    def register(generate: Any) -> None:
        def typer(*given: Any, **named: Any) -> types.Type:
            return result

        def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            value = generate(builder, *zip(signature.args, arguments, strict=True))
            return context.get_dummy_value() if value is None else value

        typer.__signature__ = inspect.signature(function)
        type_callable(function)(lambda context: typer)
        lower_builtin(function, types.VarArg(types.Any))(lower)

    return register


def _parts(builder: Any, array: ArrayType, pointer: Any) -> list[Any]:
    """A pointer to each vector of a row."""
    count, rest = divmod(array.ctype._length_, _SHORTS.count)
    if rest or array.ctype._type_ is not Int16:
        raise TypeError(f"{array.field} is not a row of Int16 in whole vectors")
    first = builder.bitcast(pointer, _SHORTS.as_pointer())
    return [step(builder, first, _INT64(index)) for index in range(count)]


def _load(builder: Any, array: ArrayType, pointer: Any) -> list[Any]:
    parts = _parts(builder, array, pointer)
    return [tagged(builder.load(part, align=2), array.field) for part in parts]


def _store(builder: Any, values: Iterable[Any], array: ArrayType, pointer: Any) -> None:
    for value, part in zip(values, _parts(builder, array, pointer), strict=True):
        tagged(builder.store(value, part, align=2), array.field)


@_instead_of(records.copy, types.none)
def _copy(builder: Any, source: Any, to: Any) -> None:
    """A vector at a time, since a call of memcpy costs more than a short copy does."""
    if source[0] != to[0]:
        raise TypeError(f"A {source[0]} cannot be copied to a {to[0]}")
    size = ctypes.sizeof(source[0].ctype)
    width = min(size, 16)
    vector = ir.VectorType(ir.IntType(8), width).as_pointer()
    for offset in (*range(0, size - width, width), size - width):
        read, written = (step(builder, pointer, _INT64(offset)) for _, pointer in (source, to))
        content = builder.load(builder.bitcast(read, vector), align=1)
        builder.store(content, builder.bitcast(written, vector), align=1)


@_instead_of(vectors.sum_rows, types.none)
def _sum_rows(builder: Any, total: Any, rows: Any, chosen: Any, count: Any) -> None:
    registers = [cgutils.alloca_once_value(builder, _ZEROS) for _ in _parts(builder, *total)]
    with cgutils.for_range(builder, count[1]) as loop:
        number = builder.bitcast(item_at(builder, *chosen, loop.index), _INT16.as_pointer())
        row = builder.zext(tagged(builder.load(number), chosen[0].field), _INT64)
        addends = _load(builder, rows[0].item, item_at(builder, *rows, row))
        for register, addend in zip(registers, addends, strict=True):
            builder.store(builder.add(builder.load(register), addend), register)
    _store(builder, map(builder.load, registers), *total)


@_instead_of(vectors.add, types.none)
def _add(builder: Any, total: Any, values: Any) -> None:
    _store(builder, map(builder.add, _load(builder, *total), _load(builder, *values)), *total)


@_instead_of(vectors.add_positive, types.none)
def _add_positive(builder: Any, total: Any, values: Any) -> None:
    positive = [
        builder.select(builder.icmp_signed(">", part, _ZEROS), part, _ZEROS)
        for part in _load(builder, *values)
    ]
    _store(builder, map(builder.add, _load(builder, *total), positive), *total)


@_instead_of(vectors.dot, types.int64)
def _dot(builder: Any, values: Any, weights: Any) -> Any:
    parts = zip(_load(builder, *values), _load(builder, *weights), strict=True)
    products = [builder.call(_paired_products(builder.module), both) for both in parts]
    add_up = cgutils.get_or_insert_function(
        builder.module, ir.FunctionType(_INT32, [_WHOLES]), "llvm.vector.reduce.add.v4i32"
    )
    return builder.sext(builder.call(add_up, [reduce(builder.add, products)]), _INT64)


def _paired_products(module: Any) -> Any:
    """A function that multiplies eight numbers by eight, and adds the products two by two."""
    signature = ir.FunctionType(_WHOLES, [_SHORTS, _SHORTS])
    function = cgutils.get_or_insert_function(module, signature, PAIRED_PRODUCTS)
    if function.is_declaration:
        function.linkage, builder = "linkonce_odr", ir.IRBuilder(function.append_basic_block())
        wide = (builder.sext(given, ir.VectorType(_INT32, 8)) for given in function.args)
        products = builder.mul(*wide)
        lanes = (_WHOLES([*range(first, 8, 2)]) for first in (0, 1))
        builder.ret(builder.add(*(builder.shuffle_vector(products, products, it) for it in lanes)))
    return function


@intrinsic
def _ones(typing_context: Any, number: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, _, given: builder.ctpop(given[0])


@intrinsic
def _leading_zeros(typing_context: Any, number: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        return builder.ctlz(given[0], cgutils.false_bit)

    return types.int64(types.int64), generate


# Both are for numbers from 0 up.
overload_method(types.Integer, "bit_count")(lambda number: lambda number: _ones(number))
overload_method(types.Integer, "bit_length")(
    lambda number: lambda number: 64 - _leading_zeros(number)
)
