#!/usr/bin/env python3
"""Checks the debug information of kernels in each format.

The module must be valid, and the Khronos translator must read it. Without its debug instructions, it must be the module
that `--debug-info=none` gives, apart from the numbers of ids. LLVM must accept the IR that comes back from it.
"""
import argparse
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

FORMATS = ("ocl-100", "nonsemantic-shader-100", "nonsemantic-shader-200")
DEBUG = re.compile(r'Op(No)?Line\b|OpString|OpModuleProcessed|DebugInfo|"SPV_KHR_non_semantic_info"')
SHARED = re.compile(r"Op(Type(?!ForwardPointer)|Constant|Undef)")
ID = re.compile(r"%\d+")


class Failure(Exception):
    """A step that did not succeed."""


def succeeds(*command: object) -> bool:
    return not subprocess.run([str(word) for word in command], capture_output=True, check=False).returncode


def run(*command: object) -> subprocess.CompletedProcess[str]:
    words = [str(word) for word in command]
    done = subprocess.run(words, capture_output=True, text=True, errors="replace", timeout=600, check=False)
    if done.returncode or "invalid debug info" in done.stderr:
        lines = [line for line in done.stderr.splitlines() if "WARNING" not in line]
        raise Failure(f"{Path(words[0]).name} exits with {done.returncode}: {' '.join(lines[:2])[:300]}")
    return done


def code(module: Path) -> list[str]:
    """The instructions that are not of debug information. Types and constants are spelt out where they are used."""
    lines = run("spirv-dis", "--raw-id", "--no-header", "--no-indent", module).stdout.splitlines()
    sets = [line.split()[0] for line in lines if "OpExtInstImport" in line and DEBUG.search(line)]
    names: dict[str, str] = {}
    kept: list[str] = []
    for line in lines:
        words = line.split()
        if DEBUG.search(line) or words[2:3] == ["OpExtInst"] and words[4] in sets or not line.startswith(("%", "Op")):
            continue
        if words[1:2] == ["="] and SHARED.match(words[2]):
            names[words[0]] = str(hash(ID.sub(lambda found: names.get(found[0], "?"), " ".join(words[2:]))))
            continue
        if words[1:2] == ["="]:
            names[words[0]] = f"%{len(kept)}"
        kept.append(line)
    return [ID.sub(lambda found: names[found[0]], line) for line in kept]


def check(product: Path, source: Path, compiler: list[str], extras: bool) -> str | None:
    """What is wrong, which is nothing if all is well. None if the source does not compile."""
    with tempfile.TemporaryDirectory() as folder:
        given, plain, module, back = (Path(folder) / name for name in ("in.bc", "plain.spv", "debug.spv", "back.bc"))
        if source.suffix in (".ll", ".bc"):
            given = source
        elif not succeeds(*compiler, "-w", "-c", "-emit-llvm", source, "-o", given):
            return None
        form = "none"
        try:
            run(product, "to-spv", given, "-o", plain, "--debug-info=none")
            expected = code(plain)
            is_readable = succeeds("khronos", "to-llvm", plain, back)
            for form in FORMATS:
                run(product, "to-spv", given, "-o", module, f"--debug-info={form}", *["--debug-extras"] * extras)
                if not extras:
                    run("spirv-val", module)
                    if code(module) != expected:
                        raise Failure("the code differs")
                if is_readable:
                    run("khronos", "to-llvm", module, back)
                run(product, "to-builtins", module, "-o", back)
                run("opt-22", "-passes=verify", "-disable-output", back)
        except Failure as failure:
            return f"{form}: {failure}"
    return ""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("product", type=Path, help="the spirv-translate binary")
    parser.add_argument("sources", type=Path, nargs="+", help="OpenCL C, C++ for OpenCL, or IR")
    parser.add_argument("--compiler", default="clang-22 --target=spir64 -O2 -g", metavar="COMMAND")
    parser.add_argument("--extras", action="store_true", help="pass --debug-extras, and so do not validate")
    args = parser.parse_args()
    with ThreadPoolExecutor(2) as pool:
        faults = list(pool.map(lambda path: check(args.product, path, args.compiler.split(), args.extras), args.sources))
    for source, fault in zip(args.sources, faults):
        if fault:
            print(f"{source.name}\t{fault}")
    tried = sum(fault is not None for fault in faults)
    print(f"{faults.count('')} of {tried} kernels pass in each format")
    return int(tried == 0 or faults.count("") < tried)


if __name__ == "__main__":
    sys.exit(main())
