"""What Whorl has to say, as exceptions and warnings."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Hint:
    """A keyword that would help, or that is at fault if `purpose` is empty."""

    keyword: str
    example: str
    purpose: str


@dataclass(frozen=True)
class Diagnostic:
    """One message. Test its `code`, which stays the same in every release, and not its words."""

    code: str
    message: str
    text: str
    """All of it ready to print, with the hints and the source line."""
    severity: str = "error"
    file: str | None = None
    line: int | None = None
    column: int | None = None
    hints: tuple[Hint, ...] = ()

    def __str__(self) -> str:
        return self.text.removeprefix(f"{self.severity}: ")


class _Report(Exception):
    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        first = next((one for one in diagnostics if one.severity == "error"), diagnostics[0])
        self.diagnostics = diagnostics
        self.code = first.code
        self.message = first.message
        self.file = first.file
        self.line = first.line
        self.column = first.column
        self.hints = first.hints

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class Error(_Report):
    """Any failure. `diagnostics` has all its messages, and the other attributes are the first's."""


class OptionError(Error, TypeError, ValueError):
    """A keyword or an array is wrong. Its code is "invalid_option"."""


class ShaderWarning(_Report, UserWarning):
    """The picture may not be what was meant. It has the attributes of an Error."""


def error_of(*diagnostics: Diagnostic) -> Error:
    return (OptionError if diagnostics[0].code == "invalid_option" else Error)(*diagnostics)


def refusal(message: str, code: str = "invalid_option") -> Error:
    return error_of(Diagnostic(code, message, f"error: {message}"))
