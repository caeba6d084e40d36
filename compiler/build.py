"""Builds the kernel's WebAssembly module: `python run.py kernel`.

numba types the Python and writes LLVM's IR, llvmlite optimises that for WebAssembly, and the
wasm-ld that comes with Zig links it.
"""

from __future__ import annotations

import argparse
import ctypes
import inspect
import os
import re
import subprocess
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path
from typing import Any, get_type_hints

# numba is to leave all optimising to the WebAssembly back end, and know nothing of this machine.
os.environ |= {"NUMBA_OPT": "0", "NUMBA_CPU_NAME": "generic", "NUMBA_LOOP_VECTORIZE": "0"}

import llvmlite.binding as llvm
import numba

from quadrangle_widget.kernel.core.entries import CALL_AT, ENTRIES, SEARCH_AT, Call, Entry
from quadrangle_widget.kernel.core.records import Int32

from .functions import COMPILED
from .instructions import PAIRED_PRODUCTS
from .record_types import CHECKS_BOUNDS, RecordType
from .stamp import MODULE, pinned_tools, stamp

_TRIPLE = "wasm32-unknown-unknown"
# What Chrome 110, Firefox 115 and Safari 16.4 all have.
_FEATURES = "+simd128,+bulk-memory,+sign-ext"
_STACK_BYTES = CALL_AT // 2

# By numba's convention a function returns a status, and puts its result and any error in memory.
_EXPORT = """
define void @{name}() {{
  %result = alloca i64
  %error = alloca ptr
  {loads}
  %status = call i32 @{compiled}(ptr %result, ptr %error, {arguments})
  %failed = icmp ne i32 %status, 0
  br i1 %failed, label %trap, label %done
trap:
  unreachable
done:
  %long = load i64, ptr %result
  %short = trunc i64 %long to i32
  store i32 %short, {result}
  ret void
}}
"""


def _address(number: int) -> str:
    return f"ptr inttoptr (i32 {number} to ptr)"


def _entry_in_ir(entry: Entry) -> str:
    search, *numbers = inspect.signature(entry).parameters
    given = RecordType(get_type_hints(entry)[search]), *[numba.int64] * len(numbers)
    compiled = COMPILED[entry]
    compiled.compile(given)
    loads, arguments = [], [_address(SEARCH_AT)]
    for index, name in enumerate(numbers):
        at = _address(CALL_AT + Call.arguments.offset + index * ctypes.sizeof(Int32))
        loads.append(f"%{name}.32 = load i32, {at}\n  %{name} = sext i32 %{name}.32 to i64")
        arguments.append(f"i64 %{name}")
    export = _EXPORT.format(
        name=entry.__name__,
        compiled=compiled.overloads[given].fndesc.mangled_name,
        loads="\n  ".join(loads),
        arguments=", ".join(arguments),
        result=_address(CALL_AT + Call.result.offset),
    )
    return compiled.overloads[given].library.get_llvm_str() + export


def _for_webassembly(text: str) -> Any:
    text = re.sub(r'(?m)^target (triple|datalayout).*|"target-(cpu|features)"="[^"]*"', "", text)
    text = text.replace(f"call <4 x i32> @{PAIRED_PRODUCTS}", "call <4 x i32> @llvm.wasm.dot")
    # No offset is negative, though one may pass 2 GB. Knowing that, LLVM can fold it into the load.
    return llvm.parse_assembly(text.replace("getelementptr inbounds", "getelementptr nuw"))


def _object_file() -> bytes:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    target = llvm.Target.from_triple(_TRIPLE)
    machine = target.create_target_machine(cpu="mvp", features=_FEATURES, opt=3)
    module = llvm.parse_assembly("")
    module.triple, module.data_layout = _TRIPLE, str(machine.target_data)
    for entry in ENTRIES:
        module.link_in(_for_webassembly(_entry_in_ir(entry)))
    exported = [entry.__name__ for entry in ENTRIES]
    for value in (*module.global_variables, *module.functions):
        if not value.is_declaration and value.name not in exported:
            value.linkage = "internal"
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    # The kernel's loops are short. Either would make the module half as large again, and no faster.
    tuning.loop_vectorization = tuning.loop_unrolling = False
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)
    return bytes(machine.emit_object(module))


def build(*, with_names: bool) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        unlinked, linked = Path(folder, "kernel.o"), Path(folder, "kernel.wasm")
        unlinked.write_bytes(_object_file())
        options = [
            *("--no-entry", "--import-memory", "--stack-first", f"-zstack-size={_STACK_BYTES}"),
            f"--initial-memory={CALL_AT}",  # which fails if the constants reach that far
            *(f"--export={entry.__name__}" for entry in ENTRIES),
            *(() if with_names else ("--strip-all",)),
        ]
        linker = sys.executable, "-m", "ziglang", "wasm-ld"
        subprocess.run([*linker, *options, unlinked, "-o", linked], check=True)
        # A build for debugging gets no stamp, so that it cannot be shipped by mistake.
        return linked.read_bytes() + (b"" if with_names or CHECKS_BOUNDS else stamp())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=MODULE)
    parser.add_argument("--names", action="store_true", help="keep them, for a profiler")
    options = parser.parse_args()
    for pin in pinned_tools():
        name, _, wanted = pin.partition("==")
        if version(name) != wanted:
            parser.error(f"the build needs {pin}, and {version(name)} is installed")
    options.out.write_bytes(build(with_names=options.names))
    print(f"{options.out.name}: {options.out.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
