"""Which options each call honours. The library ignores the others, so the package refuses them."""

from __future__ import annotations

from typing import NamedTuple

from . import _native
from ._error import bad_option
from ._options import Arguments


class Job(NamedTuple):
    """A function with a kind of input."""

    title: str
    options: frozenset[str]


_ANY = frozenset({"name", "memory_budget"})
_TRANSLATING = _ANY | {"ext", "max_version", "check", "verbose"}
_LOWERING = _TRANSLATING | {"emulate", "link_against"}
_RAISING = _TRANSLATING | {"unpacked"}
_BETWEEN_FORMATS = {"debug_info", "preserve_auxdata"}
_FROM_IR = _BETWEEN_FORMATS | {
    "allow_unknown_intrinsics",
    "debug_extras",
    "debug_macros",
    "fp_contract",
    "keep_hints",
    "preserve_argument_types",
    "promote_variables",
}
_TO_IR = _BETWEEN_FORMATS | {
    "address_spaces",
    "argument_names",
    "code_section",
    "function_address_space",
    "handles_as_pointers",
    "specialize",
    "target_env",
    "triple",
}

IR_TO_SPIRV = Job("a translation from LLVM IR to SPIR-V", _LOWERING | _FROM_IR)
SPIRV_TO_SPIRV = Job("a translation from SPIR-V to SPIR-V", _LOWERING)
TO_LLVM = Job("a translation to LLVM IR", _RAISING | _TO_IR)
TO_BUILTINS = Job("a translation to builtins", _RAISING)
CHECK_IR = Job("a check of LLVM IR", IR_TO_SPIRV.options - {"check", "verbose"})
CHECK_SPIRV = Job("a check of SPIR-V", _ANY)
INSPECT = Job("an inspection", frozenset({"name"}))

_MAGIC = 0x07230203


def is_spirv(data: bytes) -> bool:
    return data.startswith((_MAGIC.to_bytes(4, "little"), _MAGIC.to_bytes(4, "big")))


def translator_for(job: Job, arguments: Arguments) -> _native.Translator:
    """Refuses an option that the job would ignore, unless it is a switch at its default."""
    # First, so that an unknown option is reported as one.
    translator = _native.Translator(*arguments)
    given = [key for key, text in arguments.settings if text != ("true" if key == "check" else "false")]
    if arguments.libraries:
        given.append("link_against")
    if arguments.constants is not None:
        given.append("specialize")
    for key in given:
        if key.replace("-", "_") not in job.options:
            raise bad_option(
                f"the option `{key}` does not apply to {job.title}",
                f"leave it out; these apply: {', '.join(sorted(job.options))}",
            )
    return translator
