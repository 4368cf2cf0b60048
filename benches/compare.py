#!/usr/bin/env python3
"""Measures builds of spirv-translate as whole processes. Needs `.ci/peers/install core sycl real checks`."""

import argparse
import contextlib
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

Command = Sequence[str | Path]

PEERS = Path(os.environ.get("PEERS", Path.home() / ".cache/spirv-translate-peers"))
WIDEN = "@_Z36__builtin_spirv_ConvertE4M3ToFP16EXTDv4_c"
NARROW = "@_Z43__builtin_spirv_ClampConvertFP16ToE5M2INTELDv4_Dh"
SMALL = "one small kernel"
MANY = "1,000 FP8 kernels"
DEBUG = "darktable with -g"


def run(*command: str | Path) -> str:
    """What a command writes to standard error. If it fails, so does the benchmark."""
    done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, check=False)
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stderr}")
    return done.stderr


def step(n: int, previous: str) -> str:
    """Two blocks that load, widen, scale, narrow and store four lanes."""
    return f"""
  %p{n} = getelementptr inbounds <4 x i8>, ptr addrspace(1) %data, i64 {previous}
  %q{n} = load <4 x i8>, ptr addrspace(1) %p{n}, align 4
  %i{n} = add nsw i64 {previous}, {n + 1}
  %c{n} = icmp ult i64 %i{n}, %size
  br i1 %c{n}, label %work{n}, label %next{n}
work{n}:
  %h{n} = call spir_func <4 x half> {WIDEN}(<4 x i8> %q{n})
  %m{n} = fmul <4 x half> %h{n}, %h{n}
  %r{n} = call spir_func <4 x i8> {NARROW}(<4 x half> %m{n})
  store <4 x i8> %r{n}, ptr addrspace(1) %p{n}, align 4
  br label %next{n}
next{n}:"""


def generate(name: str, kernels: int, steps: int) -> Path:
    """Writes NAME.ll, and gives its bitcode."""
    body = "".join(step(n, f"%i{n - 1}" if n else "%id") for n in range(steps))
    text = 'target triple = "spir64-unknown-unknown"\n' + "".join(
        f"define spir_kernel void @k{k}(ptr addrspace(1) noalias %data, i64 %size) {{\n"
        f"  %id = call spir_func i64 @_Z13get_global_idj(i32 0){body}\n  ret void\n}}\n"
        for k in range(kernels)
    )
    text += f"declare spir_func i64 @_Z13get_global_idj(i32)\ndeclare spir_func <4 x half> {WIDEN}(<4 x i8>)\n"
    text += f"declare spir_func <4 x i8> {NARROW}(<4 x half>)\n"
    Path(f"{name}.ll").write_text(text)
    run("llvm-as-22", f"{name}.ll")
    return Path(f"{name}.bc")


def darktable(name: str, *flags: str) -> Path:
    source = PEERS / "real/usr/share/darktable/kernels/basic.cl"
    run("clang-22", "--target=spir64", "-cl-std=CL1.2", "-w", "-c", "-emit-llvm", *flags, source, "-o", name)
    return Path(name)


WORKLOADS: dict[str, Callable[[], Path]] = {
    SMALL: lambda: generate("small", 1, 4),
    MANY: lambda: generate("many", 1000, 10),
    "one long kernel": lambda: generate("long", 1, 2000),
    "Intel's math library": lambda: PEERS / "icx/lib/libsycl-fallback-imf.bc",
    "Intel's fp64 library": lambda: PEERS / "icx/lib/libsycl-fallback-imf-fp64.bc",
    "darktable": lambda: darktable("darktable.bc", "-O2"),
    DEBUG: lambda: darktable("debug.bc", "-O0", "-g"),
}


def to_spirv(workload: str) -> list[str]:
    """Khronos's translator keeps debug information unasked."""
    return ["to-spv", "-g"] if workload == DEBUG else ["to-spv"]


def seconds(command: Command) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def race(commands: Sequence[Command], runs: int) -> list[float]:
    """The best time of each command. They take turns, so that a change in the machine's load bears on all."""
    rounds = [[seconds(command) for command in commands] for _ in range(runs)]
    return [min(times) for times in zip(*rounds)]


def megabytes(command: Command) -> float:
    return int(run("time", "-f", "%M", *command).split()[-1]) / 1024


def growth(binary: Path) -> float:
    """The most that ten times the input multiplies the time by."""
    factors = []
    for sizes in ([(1000, 10), (10_000, 10)], [(1, 2000), (1, 20_000)]):
        sources = [generate(f"growth{n}", *size) for n, size in enumerate(sizes)]
        there = race([[binary, "to-spv", source, "-o", source.with_suffix(".spv")] for source in sources], 3)
        back = race([[binary, "to-builtins", source.with_suffix(".spv"), "-o", "back.bc"] for source in sources], 3)
        factors += [there[1] / there[0], back[1] / back[0]]
    return max(factors)


def beside_khronos(binary: Path, workloads: list[str], need: float) -> bool:
    ratios = []
    short = 0
    print(f"{'':34}{'ours':>18}{'Khronos':>18}{'speed':>8}")
    for name in workloads:
        source = WORKLOADS[name]()
        # Starting any process costs about a twelfth of Khronos's time on the small kernel.
        least = need / 2 if name == SMALL else need
        ways: dict[str, tuple[Command, Command, Command]] = {
            "to SPIR-V": (
                [binary, *to_spirv(name), source, "-o", "ours.spv"],
                ["khronos", "to-spv", source, "peer.spv"],
                ["spirv-val", "ours.spv"],
            ),
            "to IR": (
                [binary, "to-builtins", "peer.spv", "-o", "ours.bc"],
                ["khronos", "to-llvm", "peer.spv", "peer.bc"],
                ["opt-22", "-passes=verify", "-disable-output", "ours.bc"],
            ),
        }
        for way, (ours, theirs, check) in ways.items():
            times = race([ours, theirs], 7)
            run(*check)
            memory = [megabytes(ours), megabytes(theirs)]
            ratios.append(times[1] / times[0])
            short += ratios[-1] < least or 3 * memory[0] > memory[1]
            cells = "".join(f"{1000 * taken:8.1f} ms{used:4.0f} MB" for taken, used in zip(times, memory))
            print(f"{name + ', ' + way:34}{cells}{ratios[-1]:7.1f}x", flush=True)
    mean = statistics.geometric_mean(ratios)
    print(f"{min(ratios):.1f}x to {max(ratios):.1f}x the speed of Khronos, {mean:.1f}x in the mean")
    print(f"{short} rows fall short in time or memory")
    factor = growth(binary)
    print(f"ten times the input takes up to {factor:.1f}x the time")
    return short == 0 and factor <= 15


def translations(binary: Path, workloads: list[str]) -> Iterator[tuple[str, Command]]:
    """The name and arguments of each translation that is counted. `binary` makes the one input that no peer can."""
    for name in workloads:
        source = WORKLOADS[name]()
        module = f"{source.stem}.spv"
        run("khronos", "to-spv", source, module)
        yield f"{name}, to SPIR-V", [*to_spirv(name), source]
        yield f"{name}, to IR", ["to-builtins", module, "--emit=bc"]
        if name == MANY:
            run(binary, "to-builtins", module, "-o", "calls.spv")
            yield f"{name}, from text", ["to-spv", source.with_suffix(".ll")]
            yield f"{name}, to text", ["to-builtins", module, "--emit=ll"]
            yield f"{name}, raise", ["to-builtins", module, "--emit=spv"]
            yield f"{name}, lower", ["to-spv", "calls.spv"]
            yield f"{name}, emulate", ["to-spv", "calls.spv", "--emulate"]


def instructions(binary: Path, arguments: Command) -> int:
    report = run("valgrind", "--tool=callgrind", f"--callgrind-out-file={os.devnull}", binary, *arguments)
    (count,) = re.findall(r"Collected : (\d+)", report)
    return int(count)


def count_instructions(binaries: list[Path], workloads: list[str], allowed: float) -> bool:
    changes = []
    for name, arguments in translations(binaries[0], workloads):
        counts = [instructions(binary, arguments) for binary in binaries]
        changes.append(100 * (counts[-1] / counts[0] - 1))
        change = f"{changes[-1]:+8.1f}%" if len(counts) > 1 else ""
        print(f"{name:34}{''.join(f'{count:16,}' for count in counts)}{change}", flush=True)
    return max(changes) <= allowed


def parse_arguments() -> argparse.Namespace:
    common = argparse.ArgumentParser(add_help=False)
    common.add_argument("binary", type=Path, help="a release build")
    common.add_argument("--only", default="", metavar="REGEX", help="the workloads whose name matches")
    parser = argparse.ArgumentParser(description=__doc__)
    measures = parser.add_subparsers(dest="measure", required=True)
    khronos = measures.add_parser("khronos", parents=[common], help="time and memory beside the Khronos translator")
    khronos.add_argument("--need", type=float, default=10, metavar="RATIO", help="least speed ratio for exit 0")
    counts = measures.add_parser("instructions", parents=[common], help="instruction counts, by callgrind")
    counts.add_argument("changed", type=Path, nargs="?", help="a second build to compare with the first")
    counts.add_argument("--allow", type=float, default=5, metavar="PERCENT", help="most growth for exit 0")
    return parser.parse_args()


def main() -> int:
    args = parse_arguments()
    workloads = [name for name in WORKLOADS if re.search(args.only, name)]
    if not workloads:
        sys.exit(f"no workload matches; there are: {'; '.join(WORKLOADS)}")
    binaries = [path.resolve() for path in (args.binary, getattr(args, "changed", None)) if path]
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        if args.measure == "khronos":
            return int(not beside_khronos(binaries[0], workloads, args.need))
        return int(not count_instructions(binaries, workloads, args.allow))


if __name__ == "__main__":
    sys.exit(main())
