"""Times one call of Triton's translator, and of the one that `install()` puts in its place, in one process.

    $PEERS/triton/bin/python benches/triton_call.py KERNEL.ll...

Both take the text of a kernel, keep its line information, and give the module and the kernel's name. Each figure is the
best of several calls, which are made in turns.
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

    print(f"{'kernel':24}{'IR, kB':>8}{'Triton, ms':>12}{'ours, ms':>10}{'times as fast':>15}")
    ratios = []
    for path in arguments.kernels:
        ir = path.read_text()
        results = [theirs(ir), ours(ir)]
        if len({name for _, name in results}) != 1 or not all(b"OpenCL.DebugInfo.100" in spv for spv, _ in results):
            raise SystemExit(f"{path}: the two differ in the kernel's name, or one has no line information")
        turns = [(milliseconds(theirs, ir), milliseconds(ours, ir)) for _ in range(arguments.calls)]
        their_time, our_time = (min(times) for times in zip(*turns, strict=True))
        ratios.append(their_time / our_time)
        print(f"{path.stem:24}{len(ir) / 1000:8.0f}{their_time:12.2f}{our_time:10.2f}{ratios[-1]:15.1f}")
    print(f"{'geometric mean':54}{statistics.geometric_mean(ratios):15.1f}")


if __name__ == "__main__":
    main()
