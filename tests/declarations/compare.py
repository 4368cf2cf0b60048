#!/usr/bin/env python3
"""Compares the functions that `llvm-spirv -r` declares with those that the other translators declare.

Runtimes link by name. For each form of names, a module agrees if it declares exactly what one of the peers does: the
Khronos translator 22 (which has only CL1.2 here), Intel's fork, or llvm-spirv-19. The intrinsics of LLVM do not count,
since nothing has to define them. A module that no peer reads is left out. Needs the outside tools.
"""
import argparse
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

FORMS = ("CL1.2", "CL2.0", "SPV-IR")
# Where `.ci/peers/install` puts the outside tools.
PEERS = Path(os.environ.get("PEERS", Path.home() / ".cache/spirv-translate-peers"))
DECLARATION = re.compile(r'^declare [^@\n]*@("[^"]*"|[^(]*)\(', re.MULTILINE)


def declared(command: list[str], output: Path) -> set[str] | None:
    """What the IR that `command` writes to `output` declares, or None if it writes none."""
    if subprocess.run(command, capture_output=True, timeout=60, check=False).returncode:
        return None
    text = output.read_bytes()
    if text.startswith(b"BC"):
        text = subprocess.run(["llvm-dis-22", output, "-o", "-"], capture_output=True, check=False).stdout
    names = {name.strip('"') for name in DECLARATION.findall(text.decode(errors="replace"))}
    return {name for name in names if not name.startswith("llvm.")} if text else None


def compare(binary: str, module: Path, form: str) -> str | None:
    """How `module` differs from the nearest peer: empty if it agrees, and None if no peer reads it."""
    with tempfile.TemporaryDirectory() as folder:
        text = Path(folder, "out.ll")
        bitcode = Path(folder, "out.bc")
        flags = ["-r", f"--spirv-target-env={form}", str(module), "-o", str(bitcode)]
        ours = declared([binary, "llvm-spirv", *flags], bitcode)
        commands = [(["khronos", "to-llvm", str(module), str(text)], text)] if form == "CL1.2" else []
        for program in ("icx/bin/compiler/llvm-spirv", "pocl/bin/llvm-spirv-19"):
            commands.append(([str(PEERS / program), *flags], bitcode))
        answers = []
        for command, output in commands:
            theirs = declared(command, output)
            if theirs is not None and theirs == ours:
                return ""
            answers += [] if theirs is None else [theirs]
    if not answers:
        return None
    if ours is None:
        return "refused"
    nearest = min(answers, key=lambda theirs: len(theirs ^ ours))
    return " ".join([f"-{name}" for name in sorted(nearest - ours)] + [f"+{name}" for name in sorted(ours - nearest)])


def share(binary: str, modules: list[Path], form: str) -> float:
    """Prints the modules that differ in `form`, and gives the percentage of those that agree."""
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda module: compare(binary, module, form), modules))
    for module, difference in zip(modules, results, strict=True):
        if difference:
            print(f"{form}\t{module}\t{difference}")
    agreed = results.count("")
    total = len(results) - results.count(None)
    percent = 100 * agreed / max(total, 1)
    print(f"{form}: {agreed} of {total} modules declare the same functions ({percent:.1f}%)", flush=True)
    return percent


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("paths", type=Path, nargs="+", help="modules, or folders of them")
    parser.add_argument("--form", choices=FORMS, action="append")
    parser.add_argument("--need", type=float, default=100, metavar="PERCENT", help="the share that must agree")
    args = parser.parse_args()
    modules = [module for path in args.paths for module in (sorted(path.rglob("*.spv")) if path.is_dir() else [path])]
    return int(min(share(args.binary, modules, form) for form in args.form or FORMS) < args.need)


if __name__ == "__main__":
    sys.exit(main())
