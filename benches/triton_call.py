"""Times one call of Triton's translator, and of the one that `install()` puts in its place, in one process.

    $PEERS/triton/bin/python benches/triton_call.py KERNEL.ll...

Both take the text of a kernel, keep its line information, and give the module and the kernel's name. Each figure is the
best of several calls. Those are made first in a row, and then in turns, so that each finds the processor's caches filled
by the other.
"""

import argparse
import statistics
import time
from collections.abc import Callable
from pathlib import Path

import spirv_translate
import spirv_translate.triton
from triton._C.libtriton import intel

Translator = Callable[[str], tuple[bytes, str]]


def milliseconds(translate: Translator, ir: str) -> float:
    start = time.perf_counter()
    translate(ir)
    return 1000 * (time.perf_counter() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("kernels", type=Path, nargs="+", help="LLVM IR from Triton")
    parser.add_argument("--calls", type=int, default=10, help="how often each translator is called on each kernel")
    arguments = parser.parse_args()
    theirs: Translator = intel.translate_to_spirv
    spirv_translate.triton.install()
    ours: Translator = intel.translate_to_spirv

    print(f"{'':32}{'in a row':>37}{'in turns':>37}")
    print(f"{'kernel':24}{'IR, kB':>8}" + 2 * f"{'Triton, ms':>12}{'ours, ms':>10}{'times as fast':>15}")
    rows = []
    for path in arguments.kernels:
        ir = path.read_text()
        results = [theirs(ir), ours(ir)]
        if len({name for _, name in results}) != 1 or not all(b"OpenCL.DebugInfo.100" in spv for spv, _ in results):
            raise SystemExit(f"{path}: the two differ in the kernel's name, or one has no line information")
        calls = range(arguments.calls)
        in_a_row = [min(milliseconds(translate, ir) for _ in calls) for translate in (theirs, ours)]
        turns = [(milliseconds(theirs, ir), milliseconds(ours, ir)) for _ in calls]
        in_turns = [min(times) for times in zip(*turns, strict=True)]
        cells = [(their_time, our_time, their_time / our_time) for their_time, our_time in (in_a_row, in_turns)]
        rows.append([ratio for _, _, ratio in cells])
        print(f"{path.stem:24}{len(ir) / 1000:8.0f}" + "".join("{:12.2f}{:10.3f}{:15.1f}".format(*it) for it in cells))
    means = [statistics.geometric_mean(ratios) for ratios in zip(*rows, strict=True)]
    print(f"{'geometric mean':32}" + "".join(f"{mean:37.1f}" for mean in means))


if __name__ == "__main__":
    main()
