"""An input that has been read and accepted."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Union

from . import _c
from ._answers import handle_from, json_from
from ._calls import Monitor
from ._keywords import c_text, check_keywords, keywords_of, load_options
from .errors import refusal
from .options import LoadOptions, Path

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class Text:
    """A shader, a scene or a saved Shadertoy as text. `name` stands for its file in messages."""

    text: str
    name: str = "shader.frag"


@dataclass(frozen=True)
class Parameter:
    """A uniform, sampler, knob or scene parameter that is yours to set."""

    name: str
    type: str
    default: str | None
    min: float | None
    max: float | None
    description: str
    choices: dict[str, int]
    knob: bool


class Program:
    """Reads a file, a built-in `@effect` or a Text once, for any number of jobs and threads."""

    def __init__(self, source: Path | Text, **options: Unpack[LoadOptions]) -> None:
        check_keywords(options, keywords_of(_c.WHORL_LOAD))
        monitor = Monitor()
        self._handle = monitor.run(_loader(source, options, monitor), options.get("timeout"))
        self._strict = options.get("strict")
        self.name = source.name if isinstance(source, Text) else os.fsdecode(source)

    def __repr__(self) -> str:
        return f"<whorl.Program {self.name!r} for {self.host}>"

    @cached_property
    def _facts(self) -> Any:
        return json_from(_c.whorl_program_describe, self._handle)

    @property
    def host(self) -> str:
        """What it was written for, such as "shadertoy"."""
        return str(self._facts["host"])

    @property
    def parameters(self) -> dict[str, Parameter]:
        return {one["name"]: Parameter(
            one["name"], one["type"], one["default"], one["min"], one["max"], one["description"],
            {choice["label"]: choice["value"] for choice in one["choices"]}, "knob" in one)
            for one in self._facts["parameters"]}

    @property
    def size(self) -> tuple[int, int] | None:
        """The width and height that it declares, if it does. The next three are alike."""
        size = self._facts["size"]
        return size and (size[0], size[1])

    @property
    def fps(self) -> float | None:
        return self._declared("fps")

    @property
    def duration(self) -> float | None:
        return self._declared("duration")

    @property
    def loop(self) -> float | None:
        return self._declared("loop")

    def _declared(self, name: str) -> float | None:
        return None if self._facts[name] is None else float(self._facts[name])


Source = Union[Path, Text, Program]


def _loader(source: Path | Text, keywords: Mapping[str, Any],
            monitor: Monitor) -> Callable[[], _c.Handle]:
    if isinstance(source, Text):
        # A path is in the system's encoding, but a shader is always in UTF-8.
        text = source.text.encode(errors="replace") if isinstance(source.text, str) else source.text
        call = [_c.whorl_program_load_text, c_text(text), c_text(source.name)]
    elif isinstance(source, str) and "{" in source and ";" in source and not os.path.exists(source):
        raise refusal("a string names a file; give a shader's code as whorl.Text(code)")
    else:
        call = [_c.whorl_program_load, c_text(source)]
    return partial(handle_from, *call, load_options(keywords, monitor), free=_c.whorl_program_free)


def inherited(source: Source, keywords: Mapping[str, Any]) -> Mapping[str, Any]:
    """A job is as strict as its program, unless it says otherwise."""
    if isinstance(source, Program) and keywords.get("strict") is None:
        return {**keywords, "strict": source._strict}
    return keywords


def loader_for(job: int, source: Source, keywords: Mapping[str, Any],
               monitor: Monitor) -> Callable[[], _c.Handle]:
    """Checks a job's keywords. The result gives the job its program, on the helper's thread."""
    if isinstance(source, Program):
        check_keywords(keywords, keywords_of(job))
        program = source
        return lambda: program._handle
    check_keywords(keywords, keywords_of(job) | keywords_of(_c.WHORL_LOAD))
    return _loader(source, keywords, monitor)
