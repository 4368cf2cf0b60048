#!/usr/bin/env python3
"""Translates IR that is changed at random but still valid. Needs `.ci/peers/install core`.

Each mutant must be refused, or give a module that spirv-val accepts or that `check` lists as an exception. No refusal
may blame the translator.
"""

import argparse
import ctypes
import os
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

# Words that can stand for each other.
KINDS = [
    kind.split()
    for kind in """
    i1 i2 i4 i8 i16 i24 i32 i33 i64 i128
    half bfloat float double
    addrspace(0) addrspace(1) addrspace(2) addrspace(3) addrspace(4) addrspace(5) addrspace(7)
    <1 <2 <3 <4 <5 <8 <16 <32
    add sub mul udiv sdiv urem srem shl lshr ashr and or xor
    fadd fsub fmul fdiv frem
    eq ne ult ule ugt uge slt sle sgt sge
    oeq one olt ole ogt oge ord uno ueq une
    zext sext trunc bitcast fptoui fptosi uitofp sitofp fpext fptrunc ptrtoint inttoptr addrspacecast
    unordered monotonic acquire release acq_rel seq_cst
    xchg max min umax umin nand fmax fmin uinc_wrap udec_wrap
    private internal external weak weak_odr linkonce_odr available_externally common extern_weak
    global constant
    spir_func spir_kernel fastcc
    undef poison zeroinitializer null true false
    zeroext signext noalias nocapture readonly readnone writeonly noundef nonnull inreg
    nounwind convergent alwaysinline noinline optnone noreturn nofree
    """.strip().splitlines()
]
KIND_OF = {word: kind for kind in KINDS for word in kind}
WORD = re.compile(r'addrspace\(\d+\)|<\d+|[%@!]?"[^"\n]*"|[%@!#]?-?[\w.$]+')
NUMBERS = ["0", "1", "2", "3", "4", "7", "8", "16", "64", "255", "256", "-1", "65536", "2147483647"]
ADDITIONS = {
    "load": ["volatile"],
    "store": ["volatile"],
    "ptr": ["byval(i32)", "sret(i32)", "noalias", "readonly", "align 8", "dereferenceable(16)", "addrspace(1)"],
    "call": ["fast", "nnan", "spir_func"],
    "define": ["internal", "linkonce_odr", "spir_kernel", "zeroext"],
    "add": ["nsw", "nuw"],
    "fadd": ["fast", "reassoc", "contract"],
    "getelementptr": ["inbounds", "nuw"],
}
FLAGS = [[], [], ["--ext=+all"], ["--ext=-all"], ["--emulate"], ["--max-version=1.0"], ["--max-version=1.4"]]


def other_word(word: str, text: str, symbols: list[str], dice: random.Random) -> str | None:
    if word in ADDITIONS and dice.random() < 0.5:
        return f"{word} {dice.choice(ADDITIONS[word])}"
    if word in KIND_OF:
        return dice.choice(KIND_OF[word])
    if re.fullmatch(r"-?\d+", word):
        return dice.choice(NUMBERS)
    if word[0] == "@":
        return dice.choice(symbols)
    if word[0] in "%!":
        peers = [other for other in WORD.findall(text) if other[0] == word[0]]
        return dice.choice(peers if dice.random() < 0.6 else ["undef", "poison", "zeroinitializer"])
    return None


def mutate(text: str, symbols: list[str], dice: random.Random) -> str:
    lines = text.splitlines()
    if len(lines) > 1 and dice.random() < 0.1:
        line = lines.pop(dice.randrange(len(lines)))
        for _ in range(dice.randrange(3)):
            lines.insert(dice.randrange(len(lines) + 1), line)
        return "\n".join(lines)
    words = list(WORD.finditer(text))
    if not words:
        return text
    found = dice.choice(words)
    new = other_word(found[0], text, symbols, dice)
    if new is None:
        return text
    # A type or a name seldom stays valid unless it changes everywhere.
    if dice.random() < 0.5:
        return WORD.sub(lambda word: new if word[0] == found[0] else word[0], text)
    return text[: found.start()] + new + text[found.end() :]


def verifier() -> Callable[[bytes], bool]:
    """LLVM's parser and verifier, as a library: starting its tools would take most of the time."""
    llvm = ctypes.CDLL("libLLVM.so.22.1")
    pointer = ctypes.c_void_p
    llvm.LLVMContextCreate.restype = llvm.LLVMCreateMemoryBufferWithMemoryRangeCopy.restype = pointer
    return_status = 2

    def is_valid(text: bytes) -> bool:
        # LLVM ends the process on some invalid input.
        if child := os.fork():
            return os.waitpid(child, 0)[1] == 0
        os.close(2)
        buffer = llvm.LLVMCreateMemoryBufferWithMemoryRangeCopy(text, ctypes.c_size_t(len(text)), b"")
        module, message = pointer(), pointer()
        context = pointer(llvm.LLVMContextCreate())
        failed = llvm.LLVMParseIRInContext(context, pointer(buffer), ctypes.byref(module), ctypes.byref(message))
        os._exit(failed or llvm.LLVMVerifyModule(module, return_status, None))

    return is_valid


def read_seeds(paths: list[Path]) -> Iterator[str]:
    """The modules of the files, which may each hold several cases, without comments."""
    for path in paths:
        for case in re.split(r"^;;; .*$", path.read_text(errors="replace"), flags=re.MULTILINE):
            text = re.sub(r"^\s*(;.*)?\n", "", case, flags=re.MULTILINE)
            if text.strip():
                yield text if "target triple" in text else 'target triple = "spir64"\n' + text


def judge(binary: Path, text: bytes, flags: list[str], module: Path) -> tuple[str, str]:
    """The outcome, and what is wrong with it, if anything."""

    def run(*command: str | Path, given: bytes = b"") -> tuple[int, str]:
        done = subprocess.run(command, input=given, capture_output=True, timeout=60, check=False)
        return done.returncode, done.stderr.decode(errors="replace").partition("\n")[0]

    code, message = run(binary, "to-spv", "-", "-o", module, *flags, given=text)
    if code not in (0, 1):
        return "crashed", f"exit code {code}: {message}"
    if code:
        return ("blamed on the translator", message) if "the translator has a fault" in message else ("refused", "")
    code, message = run("spirv-val", module)
    if not code:
        return "valid", ""
    return ("an exception", "") if "spirv-val" in run(binary, "check", module)[1] else ("invalid", message)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("sources", type=Path, nargs="+", help="IR as text")
    parser.add_argument("--count", type=int, default=1000, help="how many valid mutants to try")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="where to write the mutants that fail")
    args = parser.parse_args()
    is_valid = verifier()
    seeds = [text for text in read_seeds(args.sources) if is_valid(text.encode())]
    symbols = sorted({word for text in seeds for word in WORD.findall(text) if word[0] == "@"})
    dice = random.Random(args.seed)
    outcomes: Counter[str] = Counter()
    faults = 0
    with tempfile.TemporaryDirectory() as folder:
        while outcomes.total() < args.count:
            original = text = dice.choice(seeds)
            for _ in range(dice.randint(1, 4)):
                if (changed := mutate(text, symbols, dice)) != text and is_valid(changed.encode()):
                    text = changed
            if text == original:
                continue
            flags = dice.choice(FLAGS)
            outcome, fault = judge(args.binary.resolve(), text.encode(), flags, Path(folder, "module.spv"))
            outcomes[outcome] += 1
            if fault:
                faults += 1
                name = f"{args.seed}-{outcomes.total()}.ll"
                print(f"{name} {' '.join(flags)}\t{outcome}\t{fault}", flush=True)
                if args.keep:
                    args.keep.mkdir(parents=True, exist_ok=True)
                    (args.keep / name).write_text(text)
    print(", ".join(f"{count} {outcome}" for outcome, count in outcomes.most_common()))
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main())
