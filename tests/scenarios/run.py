#!/usr/bin/env python3
"""run.py BINARY CASE-OR-FOLDER...: tries small inputs on a spirv-translate binary. Needs the outside tools.

A case is a .ll, .cl, .rs, .zig or .spvasm file. Its comments are steps, each of which works on what the last one made:

  CC COMMAND       compiles the source anew; without it, DEFAULT_CC compiles a .cl file
  DO ARGUMENTS     runs the binary; spirv-val or LLVM's verifier must accept the result
  TRY ARGUMENTS    the same, but a refusal passes the case too
  BLIND ARGUMENTS  as DO, for an extension that spirv-val does not know
  REFUSE ARGUMENTS must exit with 1 and leave no output
  OPT ARGUMENTS    runs opt-22
  KHRONOS          has the Khronos translator read the module
  HAS, LACKS REGEX of the result's text
  RUN IN => REGEX  runs `k` on both runtimes (see host.c); RUN-INTEL on Intel's alone
  AGAIN            goes back to the source
"""
import os
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

DEFAULT_CC = "clang-22 --target=spir64 -cl-std=CL3.0 -O2 -emit-llvm"
# What makes rustc and Zig write IR to a file. They have no such target as `spir64`, and no kernels for it.
EMIT_IR = {".rs": "--emit=llvm-ir={}", ".zig": "-femit-llvm-ir={}"}
KERNEL = """
define spir_kernel void @k(ptr addrspace(1) %words) {
  %flat = addrspacecast ptr addrspace(1) %words to ptr
  call void @work(ptr %flat)
  ret void
}
"""
STEP = re.compile(r"(?m)^(?:;|//) (CC|DO|TRY|BLIND|REFUSE|OPT|KHRONOS|HAS|LACKS|RUN-INTEL|RUN|AGAIN)\b ?(.*)$")


class Failure(Exception):
    """A step that did not give what the case says."""


def attempt(*command: object) -> subprocess.CompletedProcess[str]:
    try:
        words = [str(word) for word in command]
        return subprocess.run(words, capture_output=True, text=True, errors="replace", timeout=60, check=False)
    except subprocess.TimeoutExpired:
        raise Failure(f"{command[0]}: no answer") from None


def run(*command: object) -> str:
    done = attempt(*command)
    if done.returncode:
        lines = [line for line in done.stderr.splitlines() if line and "WARNING" not in line]
        raise Failure(f"{Path(str(command[0])).name}: exit {done.returncode}: {' '.join(lines[:1])[:160]}")
    return done.stdout


def is_spirv(file: Path) -> bool:
    return file.read_bytes()[:4] == b"\x03\x02\x23\x07"


def text_of(file: Path) -> str:
    """IR or assembly, or only the strings of a module that spirv-dis cannot read."""
    if not is_spirv(file):
        return run("opt-22", "-S", file)
    done = attempt("spirv-dis", file)
    return file.read_text(errors="replace") if done.returncode else done.stdout


def source_of(case: Path, compiler: str, made: Path) -> Path:
    if case.suffix == ".ll":
        return case
    if case.suffix == ".spvasm":
        run("spirv-as", "--target-env", "spv1.4", case, "-o", made)
    elif case.suffix in EMIT_IR:
        run(*shlex.split(compiler), case, EMIT_IR[case.suffix].format(made))
        made.write_text(re.sub(r"(?m)^target triple.*", 'target triple = "spir64"', made.read_text()) + KERNEL)
    else:
        run(*shlex.split(compiler), "-c", case, "-o", made)
    return made


def judge(product: str, case: Path, scratch: Path) -> None:
    steps = STEP.findall(case.read_text(errors="replace"))
    if not steps:
        raise Failure("it has no step")
    compiler = next((rest for step, rest in steps if step == "CC"), DEFAULT_CC)
    current = source = source_of(case, compiler, scratch / f"{case.name}.source")
    for number, (step, rest) in enumerate(steps):
        made = scratch / f"{case.name}.{number}"
        if step in ("DO", "TRY", "BLIND", "REFUSE"):
            command = product, *shlex.split(rest), current, "-o", made
            if step in ("TRY", "REFUSE") and attempt(*command).returncode == 1 and not made.exists():
                return
            run(*command)
            if step == "REFUSE":
                raise Failure("it is not refused")
            if step != "BLIND":
                run(*(("spirv-val",) if is_spirv(made) else ("opt-22", "-passes=verify", "-disable-output")), made)
            current = made
        elif step == "CC" and rest != compiler:
            current = source = source_of(case, compiler := rest, made)
        elif step == "OPT":
            run("opt-22", *shlex.split(rest), current, "-o", current := made)
        elif step == "KHRONOS":
            run("khronos", "to-llvm", current, current := Path(f"{made}.bc"))
        elif step in ("HAS", "LACKS") and bool(re.search(rest, text_of(current))) != (step == "HAS"):
            raise Failure(f"not so: {step} {rest}")
        elif step.startswith("RUN"):
            words, expected = rest.split(" => ")
            for runtime in ("on-pocl", "on-intel")[step == "RUN-INTEL" :]:
                if not re.fullmatch(expected, got := run(runtime, scratch / "host", current, *words.split())):
                    raise Failure(f"{runtime} gives {got}, not {expected}")
        elif step == "AGAIN":
            current = source


def main() -> int:
    product, *given = sys.argv[1:]
    cases = [case for path in map(Path, given) for case in (sorted(path.iterdir()) if path.is_dir() else [path])]
    failed = 0
    with tempfile.TemporaryDirectory() as folder:
        os.environ["POCL_CACHE_DIR"] = folder
        run("cc", Path(__file__).parent / "host.c", "-lOpenCL", "-o", Path(folder) / "host")
        for case in cases:
            try:
                judge(product, case, Path(folder))
            except Failure as failure:
                failed += 1
                print(f"{case.name}: {failure}", flush=True)
    print(f"{len(cases) - failed} passed, {failed} failed")
    return int(failed > 0 or not cases)


if __name__ == "__main__":
    sys.exit(main())
