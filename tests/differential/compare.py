#!/usr/bin/env python3
"""Takes random programs to SPIR-V and back, optimises them, and checks that they compute what they did before.

A seed decides the kind of program, the target, the optimisation before the translation, and the translator's flags.
The programs run on this processor, which must be an x86-64 with AVX2. Needs the outside tools.
"""
import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from random import Random

from arithmetic import floats, vectors
from flow import control_flow
from ir import Builder
from lanes import lane_intrinsics, long_vectors
from library import with_builtins
from memory import intrinsics, pointers
from poison import poison

HERE = Path(__file__).resolve().parent
GENERATORS: dict[str, Callable[[Builder], None]] = {
    "floats": floats,
    "vectors": vectors,
    "long": long_vectors,
    "lanes": lane_intrinsics,
    "pointers": pointers,
    "memory": intrinsics,
    "poison": poison,
    "flow": control_flow,
}
KINDS = ["csmith", *GENERATORS]
# The ABI x32 has the pointers of `spir` and aligns numbers as it does, and its code runs in a process of 64 bits.
HOSTS = {"spir64": "x86_64-linux-gnu", "spir": "x86_64-linux-gnux32"}
PASSES = ("verify", "sroa", "default<O1>", "default<O2>")
COMMANDS = (
    "to-spv",
    "to-spv",
    "to-spv --max-version=1.4",
    "to-spv --ext=-all",
    "to-spv --ext=+SPV_KHR_poison_freeze",
    "to-spv --ext=+all",
    "llvm-spirv --spirv-mem2reg",
)
CSMITH = "--no-argc --max-funcs 4 --max-block-depth 3 --max-array-dim 2 --max-expr-complexity 6"
NARROW_LENGTH = re.compile(r"call void (@llvm\.mem[\w.]+)\.(i8|i16)\((.*), i\d+ ([%\w-]+), (i1 \w+\))")
# The exit code of host.c.
ENDLESS = 3
AGREES, DIFFERS, UNJUDGED = "agree", "fail", "cannot be judged"


class Failure(Exception):
    """A step that did not succeed."""


class Unfit(Exception):
    """A program of csmith's does not end, or compares pointers in a way that OpenCL C forbids. Another is drawn."""


def run(folder: Path, *command: object) -> str:
    try:
        words = list(map(str, command))
        done = subprocess.run(words, cwd=folder, capture_output=True, text=True, timeout=120, check=False)
    except subprocess.TimeoutExpired:
        raise Failure(f"{command[0]}: no answer") from None
    if done.returncode == ENDLESS and command[0] == "./program" or "non-overlapping address spaces" in done.stderr:
        raise Unfit
    if done.returncode:
        lines = " ".join(done.stderr.splitlines()[:2])
        raise Failure(f"{Path(str(command[0])).name}: exit {done.returncode}: {lines[:240]}")
    return done.stdout


def with_wide_length(call: re.Match[str]) -> str:
    """LLVM 22 gives the C library a length of 8 or 16 bits without extending it."""
    name, ty, operands, length, rest = call.groups()
    wide = f"%wide.{call.start()}"
    return f"{wide} = zext {ty} {length} to i32\n  call void {name}.i32({operands}, i32 {wide}, {rest}"


@dataclass
class Trial:
    """One program, whose files are in `folder`."""

    folder: Path
    kind: str
    triple: str
    random: Random

    def generate(self) -> None:
        """Writes original.ll."""
        if self.kind in GENERATORS:
            builder = Builder(self.random, self.triple)
            GENERATORS[self.kind](builder)
            (self.folder / "original.ll").write_text(builder.module())
            return
        source = run(self.folder, "csmith", "--seed", self.random.getrandbits(31), *CSMITH.split())
        # In OpenCL C, `long long` has 128 bits.
        (self.folder / "original.cl").write_text(re.sub(r"(?<=[\dA-FU])LL\b", "L", source))
        language = ["-cl-std=CL2.0", "-cl-no-stdinc", "-w", f"-I{HERE}", "-I/usr/include/csmith"]
        # The IR is fit for optimising, and not optimised yet.
        output = ["-O1", "-Xclang", "-disable-llvm-passes", "-fno-strict-aliasing", "-S", "-emit-llvm"]
        run(self.folder, "clang-22", f"--target={self.triple}", *language, *output, "original.cl")

    def compile(self, name: str, source: str, level: str) -> None:
        """Writes NAME.s, in which the function `run` has that name and no other symbol is seen from outside."""
        code = re.sub(r"\bspir_func ", "", (self.folder / source).read_text()).replace("@run(", f"@{name}(")
        (self.folder / f"{name}.host.ll").write_text(NARROW_LENGTH.sub(with_wide_length, code))
        target = [f"-mtriple={HOSTS[self.triple]}", "-mattr=+avx2,+fma,+f16c", "-relocation-model=static"]
        assembly = run(self.folder, "llc-22", level, *target, f"{name}.host.ll", "-o", "-")
        assembly = re.sub(rf"^\t\.globl\t(?!{name}\b).*$", "", assembly, flags=re.MULTILINE)
        if self.triple == "spir":
            assembly = re.sub(r"\b(memcpy|memmove|memset)\b", r"narrow_\1", assembly)
        (self.folder / f"{name}.s").write_text(assembly)

    def compare(self, source: str) -> None:
        """Optimises `source`, and runs it beside the original."""
        run(self.folder, "opt-22", "-O2", "-S", source, "-o", "optimised.ll")
        self.compile("returned", "optimised.ll", "-O1")
        objects = ["original.s", "returned.s", self.folder.parent / "host.o"]
        run(self.folder, "clang-22", "-no-pie", "--rtlib=compiler-rt", *objects, "-lm", "-o", "program")
        run(self.folder, "./program")

    def translate(self, product: Path, command: list[str]) -> None:
        """Takes input.ll to returned.ll."""
        run(self.folder, product, *command, "input.ll", "-o", "module.spv")
        # It does not know the vendors' extensions that `+all` brings in.
        if "--ext=+all" not in command:
            run(self.folder, "spirv-val", "module.spv")
        module = run(self.folder, product, "to-builtins", "module.spv", "--emit", "ll")
        (self.folder / "returned.ll").write_text(with_builtins(module))

    def judge(self, product: Path) -> tuple[str, str]:
        passes = self.random.choice(PASSES)
        command = self.random.choice(COMMANDS).split()
        setting = " ".join([self.kind, self.triple, passes, *command])
        try:
            self.generate()
            self.compile("original", "original.ll", "-O0")
            run(self.folder, "opt-22", f"-passes={passes}", "-S", "original.ll", "-o", "input.ll")
        except Failure as failure:
            return UNJUDGED, f"{setting}: {failure}"
        try:
            self.translate(product, command)
        except Failure as failure:
            return DIFFERS, f"{setting}: {failure}"
        try:
            self.compare("returned.ll")
        except Failure as failure:
            return DIFFERS if self.agrees_untranslated() else UNJUDGED, f"{setting}: {failure}"
        return AGREES, setting

    def agrees_untranslated(self) -> bool:
        """Whether LLVM agrees with itself on this program. If not, it or the generator has a fault."""
        control = Trial(self.folder.with_suffix(".control"), self.kind, self.triple, self.random)
        shutil.copytree(self.folder, control.folder)
        try:
            control.compare("input.ll")
        except (Failure, Unfit):
            return False
        finally:
            shutil.rmtree(control.folder)
        return True


def try_seed(product: Path, scratch: Path, keep: Path | None, seed: int) -> tuple[str, str]:
    kind = KINDS[seed % len(KINDS)]
    triple = list(HOSTS)[seed // len(KINDS) % len(HOSTS)]
    folder = scratch / str(seed)
    folder.mkdir()
    for attempt in count():
        try:
            verdict, text = Trial(folder, kind, triple, Random(f"{seed}.{attempt}")).judge(product)
            break
        except Unfit:
            continue
    if keep and verdict != AGREES:
        shutil.copytree(folder, keep / str(seed), dirs_exist_ok=True)
    shutil.rmtree(folder)
    return verdict, text


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--seeds", type=int, default=140, help="how many seeds to go through")
    parser.add_argument("--kind", choices=KINDS, help="skip the seeds of other kinds")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--keep", type=Path, help="a folder for the files of each seed that does not agree")
    given = parser.parse_args()
    seeds = [s for s in range(given.first, given.first + given.seeds) if given.kind in (None, KINDS[s % len(KINDS)])]
    verdicts: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as name, ProcessPoolExecutor(given.jobs) as pool:
        scratch = Path(name)
        run(scratch, "clang-22", "-O2", "-Wall", "-Wextra", "-Werror", "-c", HERE / "host.c")
        trials = [pool.submit(try_seed, given.binary.resolve(), scratch, given.keep, seed) for seed in seeds]
        for seed, trial in zip(seeds, trials):
            verdict, text = trial.result()
            verdicts[verdict] += 1
            if verdict != AGREES:
                print(f"seed {seed} ({verdict}): {text}", flush=True)
    print(", ".join(f"{verdicts[verdict]} {verdict}" for verdict in (AGREES, DIFFERS, UNJUDGED)))
    # LLVM has a few faults of its own, but many such seeds mean that a generator or a tool is broken.
    return int(verdicts[DIFFERS] > 0 or 50 * verdicts[UNJUDGED] >= len(seeds))


if __name__ == "__main__":
    sys.exit(main())
