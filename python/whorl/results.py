"""What the jobs on files return. A notebook shows the files that a browser can."""

from __future__ import annotations

import base64
import pathlib
from dataclasses import dataclass, field
from typing import Any

from .options import Path

MEDIA_TYPES = {"png": "image/png", "apng": "image/png", "jpg": "image/jpeg", "jpeg": "image/jpeg",
               "gif": "image/gif", "webp": "image/webp", "mp4": "video/mp4", "webm": "video/webm"}
# A notebook holds the whole file, and is slow to save and to open with more.
MOST_BYTES_SHOWN = 20_000_000


@dataclass(frozen=True)
class Animation:
    """The content of a file, and its ending without the dot."""

    data: bytes = field(repr=False)
    format: str

    def save(self, path: Path) -> None:
        pathlib.Path(path).write_bytes(self.data)

    def _repr_html_(self) -> str | None:
        media_type = MEDIA_TYPES.get(self.format)
        if media_type is None:
            return None
        address = f"data:{media_type};base64,{base64.b64encode(self.data).decode()}"
        if media_type.startswith("video"):
            return f'<video src="{address}" controls autoplay loop muted></video>'
        return f'<img src="{address}">'


@dataclass(frozen=True)
class Output:
    """What an export wrote. It serves as a path."""

    path: pathlib.Path

    def __fspath__(self) -> str:
        return str(self.path)

    def _repr_html_(self) -> str | None:
        if not self.path.is_file() or self.path.stat().st_size > MOST_BYTES_SHOWN:
            return None
        return Animation(self.path.read_bytes(), self.path.suffix[1:].lower())._repr_html_()


@dataclass(frozen=True)
class Conversion:
    files: tuple[pathlib.Path, ...]
    instructions: pathlib.Path
    """The file to open first."""
    agreement: float | None
    """The share of pixels, from 0 to 1, that match the original's. None if it was not checked."""


@dataclass(frozen=True)
class Difference:
    name: str
    outcome: str
    """One of "different", "only_in_first", "only_in_second" and "unreadable"."""
    message: str
    different_pixels: int
    largest_difference: float
    """In 255ths."""
    frames: tuple[int, ...]
    """Those that differ, from 0."""


@dataclass(frozen=True)
class Comparison:
    """It is true if all is the same, and printing it says what is not."""

    compared: int
    differences: tuple[Difference, ...]

    def __bool__(self) -> bool:
        return not self.differences

    def __str__(self) -> str:
        return "\n".join(f"{one.name}: {one.message}" for one in self.differences) or "same"


def comparison_of(report: Any) -> Comparison:
    return Comparison(report["compared"], tuple(
        Difference(one["name"], one["outcome"], one["message"], one.get("different_pixels", 0),
                   # JSON has null for the infinity between NaN and a number.
                   float("inf" if (largest := one.get("largest_difference", 0)) is None
                         else largest),
                   tuple(frame["frame"] for frame in one.get("frames", ())))
        for one in report["differences"]))
