"""The types of the extension module, which python/native/lib.rs implements."""

from typing import ClassVar, final

from ._error import Error

VERSION: str

@final
class Target:
    Spirv: ClassVar[Target]
    Builtins: ClassVar[Target]
    LlvmText: ClassVar[Target]
    LlvmBitcode: ClassVar[Target]

@final
class Translator:
    def __init__(
        self,
        settings: list[tuple[str, str]],
        libraries: list[tuple[str, bytes]],
        constants: dict[int, int] | None,
        name: str | None,
    ) -> None: ...
    def translate(self, input: bytes, target: Target) -> tuple[bytes, list[str]]: ...
    def check(self, input: bytes) -> tuple[list[Error], str | None]: ...
    def inspect(self, input: bytes) -> str: ...

def builtins() -> str: ...
