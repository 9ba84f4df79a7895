"""Turns what the C API returns into Python's values and exceptions."""

from __future__ import annotations

import ctypes
import json
import os
import pathlib
import re
from typing import Any

from . import _c
from .errors import Diagnostic, Hint, error_of

# A mapping stands for each of these options of the command line, so its keyword is a plural.
KEYWORDS = {"set": "values", "texture": "textures", "define": "defines", "turn": "turns",
            "call": "calls", "pass": "pass_"}


def _literal(value: str) -> str:
    """Numbers, and placeholders in capitals, need no quotes."""
    return value if re.fullmatch(r"[A-Z]+|[-\d.]+", value) else f'"{value}"'


def _hint(hint: _c.WhorlHint) -> Hint:
    option, value, purpose = (text.decode(errors="replace")
                              for text in (hint.option, hint.value, hint.purpose))
    keyword = KEYWORDS.get(option, option)
    name, equals, assigned = value.partition("=")
    if option == "pixel":
        example = f"whorl.probe(source, ({value.replace(',', ', ')}))"
    elif not value:
        example = keyword + ("=True" if option in _flags() and purpose else "")
    elif equals and option in KEYWORDS:
        example = f"{keyword}={{{_literal(name)}: {_literal(assigned)}}}"
    else:
        example = f"{keyword}={'(W, H)' if value == 'WxH' else _literal(value)}"
    return Hint(keyword, example if option else "", purpose)


def _flags() -> set[str]:
    return {name for job in (_c.WHORL_LOAD, _c.WHORL_EXPORT)
            for name, option in json_from(_c.whorl_named_options, job).items()
            if not option["value"]}


def diagnostic_of(pointer: Any) -> Diagnostic:
    found = pointer.contents
    hints = tuple(_hint(found.hints[i]) for i in range(found.hint_count))
    spellings = _c.text_list([hint.example.encode() for hint in hints])
    text = text_from(_c.whorl_diagnostic_text, pointer, spellings) if hints else found.text
    return Diagnostic(
        code=found.code.decode(), message=found.message.decode(errors="replace"),
        text=text.decode(errors="replace").rstrip("\n"),
        severity=("note", "warning", "error")[found.severity],
        file=os.fsdecode(found.file) if found.file else None, line=found.line or None,
        column=found.column or None, hints=hints)


def check(errors: Any) -> None:
    """Raises the errors that a function returned, if there are any."""
    if not errors:
        return
    try:
        diagnostics = []
        each = errors
        while each:
            diagnostics.append(diagnostic_of(each))
            each = each.contents.next
    finally:
        _c.whorl_errors_free(errors)
    raise error_of(*diagnostics)


def handle_from(function: Any, *arguments: object, free: Any) -> _c.Handle:
    """Calls a function that makes something in its last argument."""
    made = _c.Handle(free)
    check(function(*arguments, made))
    return made


def text_from(function: Any, *arguments: object) -> bytes:
    return ctypes.string_at(handle_from(function, *arguments, free=_c.whorl_free))


def json_from(function: Any, *arguments: object) -> Any:
    return json.loads(text_from(function, *arguments))


def path_in(folder: Any, reported: str) -> pathlib.Path:
    """A file in `folder`, as JSON named it. JSON loses any bytes of a name that are not UTF-8."""
    start = pathlib.Path(os.fsdecode(folder))
    return start.joinpath(*pathlib.Path(reported).parts[len(start.parts):])
