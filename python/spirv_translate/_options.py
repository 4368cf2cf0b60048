"""The keyword arguments of a translation, and how they become the library's options."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypedDict

if TYPE_CHECKING:
    from typing_extensions import Buffer


class Options(TypedDict, total=False):
    """The keyword arguments of a translation. They are the library's options, which the manual describes.

    `None` and an empty list stand for the default.
    """

    name: str | None
    """What messages call the input."""
    ext: str | Sequence[str] | None
    """The extensions to allow and forbid, such as `["-all", "+SPV_EXT_float8"]`."""
    max_version: str | None
    """The highest version of SPIR-V, such as `"1.4"`."""
    emulate: bool | str | Sequence[str] | None
    """What to replace by integer code: `True` for all, or some, such as `["float8", "int4"]`."""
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
    return data if isinstance(data, bytes) else memoryview(data).tobytes()


def as_arguments(options: Options) -> Arguments:
    rest: dict[str, Any] = dict(options)
    name = rest.pop("name", None)
    libraries = [(name, as_bytes(module)) for name, module in (rest.pop("link_against", None) or {}).items()]
    constants = dict(rest.pop("specialize")) if isinstance(rest.get("specialize"), Mapping) else None
    settings = [(key, text) for key, value in sorted(rest.items()) if (text := as_text(key, value)) is not None]
    return Arguments(settings, libraries, constants, name)


def as_text(key: str, value: object) -> str | None:
    """The value as the library takes it, or `None` for the default."""
    match value:
        case None:
            return None
        case bool() if key in EVERYTHING:
            return EVERYTHING[key] if value else None
        case bool():
            return str(value).lower()
        case str():
            return value
        case Mapping():
            return ",".join(f"{source}:{target}" for source, target in value.items())
        case Sequence():
            return ",".join(value) if value else None
        case int() | float():
            return str(value)
    raise TypeError(f"the option `{key}` cannot be a {type(value).__name__}")
