"""The exception of the package."""


class Error(Exception):
    """Why an input or an option was refused. It prints like a compiler's diagnostic.

    Attributes:
        kind: "malformed", "unsupported", "builtin", "not_allowed", "link", "limit", "options" or "internal". Later
            releases may add kinds.
        message: The cause alone. Names in it are as the input has them, unescaped.
        help: What to do about it.
        line: The line of the input, counted from 1. Only text has lines.
        column: The column in that line, in characters and counted from 1.
        function: The function that the error is in, by the name that the input has for it.
    """

    __module__ = "spirv_translate"

    def __init__(
        self, text: str, kind: str, message: str, help: str, line: int | None, column: int | None, function: str | None
    ) -> None:
        # With every argument in `args`, it can be pickled, and so can leave a pool of processes.
        super().__init__(text, kind, message, help, line, column, function)
        self.kind = kind
        self.message = message
        self.help = help
        self.line = line
        self.column = column
        self.function = function

    def __str__(self) -> str:
        return str(self.args[0])


def bad_option(message: str, help: str) -> Error:
    return Error(f"{message}\n   = help: {help}", "options", message, help, None, None, None)
