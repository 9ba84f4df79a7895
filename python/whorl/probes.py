"""What the probe found, with the members of `whorl probe --json`."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class ProbeValue:
    kind: str
    name: str
    type: str
    text: str
    numbers: tuple[float, ...]
    earlier_turn: int | None


@dataclass(frozen=True)
class ProbeRepeat:
    """A function's calls, or a loop's turns if `function` is None."""

    function: str | None
    count: int
    reported: int


@dataclass(frozen=True)
class ProbeLine:
    file: str
    line: int
    source: str
    repeats: tuple[ProbeRepeat, ...]
    values: tuple[ProbeValue, ...]


@dataclass(frozen=True)
class ProbeFinding:
    """The first "nan" or "infinity", or an operation whose result is "undefined"."""

    kind: str
    file: str
    line: int
    message: str
    count: int


@dataclass(frozen=True)
class Probe:
    """What one pass did for one pixel. Printing it gives the source with its values."""

    size: tuple[int, int]
    pass_: str
    passes: tuple[str, ...]
    inputs: tuple[ProbeValue, ...]
    lines: tuple[ProbeLine, ...]
    findings: tuple[ProbeFinding, ...]
    color: tuple[float, ...] | None
    """The pass's output, unless it was discarded."""
    rendered: tuple[int, ...]
    """The pixel of the finished picture."""
    text: str = field(repr=False)

    def __getitem__(self, name: str) -> tuple[float, ...]:
        """The numbers of an input, or of a variable on the last line that gives it a value."""
        values = [*self.inputs, *(value for line in self.lines for value in line.values)]
        return {value.name: value.numbers for value in values}[name]

    def __str__(self) -> str:
        return self.text

    def _repr_pretty_(self, printer: Any, is_cycle: bool) -> None:
        printer.text(self.text)


def _numbers(numbers: list[Any]) -> tuple[float, ...]:
    """JSON has words for NaN and the infinities."""
    return tuple(map(float, numbers))


def _values(values: list[Any]) -> tuple[ProbeValue, ...]:
    return tuple(ProbeValue(one["kind"], one["name"], one["type"], one["text"],
                            _numbers(one["numbers"]), one["earlier_turn"]) for one in values)


def probe_of(report: Any) -> Probe:
    lines = tuple(ProbeLine(line["file"], line["line"], line["source"],
                            tuple(ProbeRepeat(**one) for one in line["repeats"]),
                            _values(line["values"])) for line in report["lines"])
    return Probe((report["size"][0], report["size"][1]), report["pass"], tuple(report["passes"]),
                 _values(report["inputs"]), lines,
                 tuple(ProbeFinding(**one) for one in report["findings"]),
                 report["color"] and _numbers(report["color"]), tuple(report["rendered"]),
                 report["text"])
