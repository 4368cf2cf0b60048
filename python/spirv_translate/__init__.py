"""Translates between LLVM IR and SPIR-V, in memory and without libLLVM.

An input is a `str` or any buffer, and its kind comes from its content. The keyword arguments are those of `Options`.
Each function lets other threads run while it works, and raises `Error` for what it refuses. That includes an
option that it cannot honour.
"""

from __future__ import annotations

import json
import logging
from typing import TYPE_CHECKING, Any

from . import _jobs, _native
from ._error import Error
from ._options import Options, as_arguments, as_bytes

if TYPE_CHECKING:
    from typing_extensions import Buffer, Unpack

__all__ = ["Error", "Options", "builtins", "check", "inspect", "to_bitcode", "to_builtins", "to_llvm", "to_spirv"]
__version__: str = _native.VERSION

_log = logging.getLogger(__name__)


def to_spirv(data: str | Buffer, **options: Unpack[Options]) -> bytes:
    """Translates LLVM IR (text or bitcode) or SPIR-V to SPIR-V in which the builtins are real instructions."""
    data = as_bytes(data)
    job = _jobs.SPIRV_TO_SPIRV if _jobs.is_spirv(data) else _jobs.IR_TO_SPIRV
    return _translate(data, _native.Target.Spirv, _translator(job, options))


def to_llvm(data: Buffer, **options: Unpack[Options]) -> str:
    """Translates SPIR-V to the text form of LLVM IR, with the builtins restored as calls."""
    return _translate(data, _native.Target.LlvmText, _translator(_jobs.TO_LLVM, options)).decode()


def to_bitcode(data: Buffer, **options: Unpack[Options]) -> bytes:
    """Translates SPIR-V to LLVM bitcode, with the builtins restored as calls."""
    return _translate(data, _native.Target.LlvmBitcode, _translator(_jobs.TO_LLVM, options))


def to_builtins(data: Buffer, **options: Unpack[Options]) -> bytes:
    """Turns the narrow conversions of a SPIR-V module into calls of the builtins, and gives SPIR-V."""
    return _translate(data, _native.Target.Builtins, _translator(_jobs.TO_BUILTINS, options))


def check(data: str | Buffer, **options: Unpack[Options]) -> list[Error]:
    """Raises `Error` unless a SPIR-V module is valid. LLVM IR is first translated.

    It returns warnings, for where the specification and spirv-val differ on the module.
    """
    data = as_bytes(data)
    job = _jobs.CHECK_SPIRV if _jobs.is_spirv(data) else _jobs.CHECK_IR
    warnings, caveat = _translator(job, options).check(data)
    if caveat:
        _log.info(caveat)
    return warnings


def inspect(data: str | Buffer, *, name: str | None = None) -> dict[str, Any]:
    """Reports what a SPIR-V module offers, imports and needs, as `spirv-translate inspect --json` does.

    LLVM IR is first translated with the default options. Messages call the input `name`.
    """
    report: dict[str, Any] = json.loads(_translator(_jobs.INSPECT, {"name": name}).inspect(as_bytes(data)))
    return report


def builtins() -> list[dict[str, Any]]:
    """Lists the `__builtin_spirv_` functions, as `spirv-translate builtins --json` does."""
    rows: list[dict[str, Any]] = json.loads(_native.builtins())
    return rows


def _translator(job: _jobs.Job, options: Options) -> _native.Translator:
    return _jobs.translator_for(job, as_arguments(options))


def _translate(data: str | Buffer, target: _native.Target, translator: _native.Translator) -> bytes:
    output, notes = translator.translate(as_bytes(data), target)
    for note in notes:
        _log.info(note)
    return output
