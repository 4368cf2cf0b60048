"""The keyword arguments of a translation, and how they become the library's options."""

from __future__ import annotations

import operator
import os
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypedDict

from ._error import bad_option

if TYPE_CHECKING:
    from typing_extensions import Buffer


class Options(TypedDict, total=False):
    """The keyword arguments of a translation. They are the library's options, which the manual describes.

    `None` and an empty list stand for the default. A function refuses an option that it cannot honour.
    """

    name: str | None
    """What messages call the input."""
    ext: str | Sequence[str] | None
    """The extensions to allow and forbid, such as `["-all", "+SPV_EXT_float8"]`."""
    max_version: str | None
    """The highest version of SPIR-V, such as `"1.4"`."""
    emulate: bool | str | Sequence[str] | None
    """What to replace by plain code: `True` for all, or some, such as `["float8", "int4"]`."""
    link_against: Mapping[str, Buffer] | None
    """SPIR-V libraries by name, whose exports give the imports their parameter attributes."""
    allow_unknown_intrinsics: bool | str | Sequence[str] | None
    """The prefixes of the intrinsics that become imports if they have no translation, or `True` for all."""
    debug_info: str | None
    """`"none"`, `"lines"`, `"ocl-100"`, `"nonsemantic-shader-100"` or `"nonsemantic-shader-200"`."""
    specialize: bool | Mapping[int, int] | None
    """To LLVM IR: fix the specialisation constants, at their defaults or at these bit patterns by `SpecId`."""
    target_env: Literal["SPV-IR", "CL1.2", "CL2.0"] | None
    """To LLVM IR: how calls are named."""
    address_spaces: str | Mapping[int, int] | None
    """To LLVM IR: the address space to use in place of each of SPIR's."""
    verbose: bool | None
    """Log what is dropped or rewritten to the logger `spirv_translate`, at the level INFO."""
    memory_budget: int | None
    """The most bytes that the job may allocate."""
    fp_contract: Literal["on", "off", "fast"] | None
    triple: str | None
    function_address_space: int | None
    argument_names: bool | None
    check: bool | None
    code_section: bool | None
    debug_extras: bool | None
    debug_macros: bool | None
    handles_as_pointers: bool | None
    keep_hints: bool | None
    preserve_argument_types: bool | None
    preserve_auxdata: bool | None
    promote_variables: bool | None
    unpacked: bool | None


class Arguments(NamedTuple):
    """Options in the form that the extension takes."""

    settings: list[tuple[str, str]]
    libraries: list[tuple[str, bytes]]
    constants: dict[int, int] | None
    name: str | None


# The options that take a list, with the list that `True` stands for.
EVERYTHING = {"emulate": "all", "allow_unknown_intrinsics": ""}


def as_bytes(data: str | Buffer) -> bytes:
    """Copies a buffer that another thread could change during the translation."""
    if isinstance(data, str):
        return data.encode(errors="surrogateescape")
    if isinstance(data, os.PathLike):
        raise TypeError("a module is given by its content, and not by its path; pass `Path(path).read_bytes()`")
    return data if isinstance(data, bytes) else memoryview(data).tobytes()


def as_arguments(options: Options) -> Arguments:
    rest: dict[str, Any] = dict(options)
    name = rest.pop("name", None)
    libraries = as_libraries(rest.pop("link_against", None) or {})
    constants = as_constants(rest.pop("specialize")) if isinstance(rest.get("specialize"), Mapping) else None
    settings = [(key, text) for key, value in sorted(rest.items()) if (text := as_text(key, value)) is not None]
    return Arguments(settings, libraries, constants, name)


def as_libraries(libraries: object) -> list[tuple[str, bytes]]:
    if not isinstance(libraries, Mapping) or not all(isinstance(name, str) for name in libraries):
        raise bad_option("`link_against` is no mapping from names to modules", 'write `{"libm.spv": data}`')
    return [(name, as_bytes(module)) for name, module in libraries.items()]


def as_constants(constants: Mapping[Any, Any]) -> dict[int, int]:
    def fits(number: Any, width: int) -> bool:
        return hasattr(number, "__index__") and 0 <= operator.index(number) < 1 << width

    for spec_id, bits in constants.items():
        if not fits(spec_id, 32):
            raise bad_option(f"`specialize` has the key {spec_id!r}", "give a `SpecId`, from 0 to 2**32 - 1")
        if not fits(bits, 64):
            raise bad_option(
                f"`specialize` gives constant {spec_id} the value {bits!r}, which is no bit pattern",
                "give its bits as an unsigned integer: in 32 bits, -1 is 0xffffffff and 1.0 is 0x3f800000",
            )
    return dict(constants)


def as_text(key: str, value: object) -> str | None:
    """The value as the library takes it, or `None` for the default."""
    match value:
        case None:
            return None
        case bool() if key in EVERYTHING:
            return EVERYTHING[key] if value else None
        case bool() if key == "ext":
            raise bad_option("`ext` is a list, and not a switch", 'give "+all" for every extension, or "-all" for none')
        case bool():
            return str(value).lower()
        case str():
            return value
        case Mapping():
            return ",".join(f"{source}:{target}" for source, target in value.items())
        case Sequence() if all(isinstance(item, str) for item in value):
            return ",".join(value) if value else None
        case int() | float():
            return str(value)
    raise bad_option(f"the option `{key}` cannot be {value!r}", "give a bool, a number, a string or a list of strings")
