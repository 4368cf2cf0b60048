#!/usr/bin/env python3
"""Writes build/hot_functions.txt, by which the linker puts the functions that most translations run side by side.

    CARGO_PROFILE_RELEASE_STRIP=false cargo build --release
    benches/hot_functions.py target/release/spirv-translate

It needs valgrind and `.ci/peers/install core sycl real`.
"""

import argparse
import contextlib
import re
import tempfile
from pathlib import Path

from compare import DEBUG, SMALL, WORKLOADS, Command, run, translations

LIST = Path(__file__).resolve().parent.parent / "build/hot_functions.txt"
HEADING = "# Written by benches/hot_functions.py. A line that matches no function does no harm.\n"


def pattern(symbol: str) -> str:
    """A glob for a mangled name, without the hashes that change from build to build."""
    return re.sub(r"17h[0-9a-f]{16}E.*", "17h*", re.sub(r"Cs[0-9A-Za-z]+_", "Cs*_", symbol))


def functions(binary: Path, arguments: Command) -> set[str]:
    """The functions of Rust that a run enters."""
    run("valgrind", "--tool=callgrind", "--demangle=no", "--callgrind-out-file=calls", binary, *arguments, "-o", "out")
    symbols = re.findall(r"^c?fn=\(\d+\) ((?:_ZN|_R)[\w$.]+)", Path("calls").read_text(), re.MULTILINE)
    return set(map(pattern, symbols))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("binary", type=Path, help="a release build with its symbols")
    binary = parser.parse_args().binary.resolve()
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        runs = [functions(binary, arguments) for _, arguments in translations(binary, [SMALL, "darktable", DEBUG])]
        runs.append(functions(binary, ["to-spv", WORKLOADS[SMALL]().with_suffix(".ll")]))
    if not all(runs):
        raise SystemExit(f"{binary} has no symbols")
    # The functions that the same runs enter stand together, so that each run touches few stretches of the file.
    ordered = sorted(set[str]().union(*runs), key=lambda name: ([name not in entered for entered in runs], name))
    LIST.write_text(HEADING + "".join(f"{name}\n" for name in ordered))


if __name__ == "__main__":
    main()
