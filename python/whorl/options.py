"""The keywords that each function takes, for editors and type checkers.

They are the options of the `whorl` command, which the library reads and checks. None leaves any of
them at its default.
"""

import datetime
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Optional, Protocol, TypedDict, Union


class ArrayLike(Protocol):
    def __array__(self) -> Any: ...


class ImageLike(Protocol):
    """Such as one of Pillow's."""

    @property
    def __array_interface__(self) -> Any: ...


Path = Union[str, "os.PathLike[str]"]
Pixels = Union[ArrayLike, ImageLike, Sequence[Sequence[Any]]]


class Texture:
    """A file or an array, with how to sample it: `Texture(array, "nearest", "repeat")`."""

    def __init__(self, source: Union[Path, Pixels], *options: str) -> None:
        self.source = source
        self.options = options


TextureSource = Union[Path, Pixels, Texture]
# A number, several numbers, or text as for --set: a colour, an expression, a sweep or key frames.
Value = Union[str, float, Sequence[Any], ArrayLike]
# Its text, or its lines. A line may be in parts, as in (0.5, "press", (100, 200)).
EventScript = Union[str, Iterable[Union[str, Sequence[Any]]]]
Point = tuple[int, int]


class _Common(TypedDict, total=False):
    strict: bool
    timeout: Optional[float]


class LoadOptions(_Common, total=False):
    host: Optional[str]
    include: Union[Path, Sequence[Path], None]
    defines: Union[Mapping[str, Union[str, float, None]], Sequence[str], None]
    media: Optional[Path]
    stand_ins: bool
    allow: Union[Path, Sequence[Path], None]
    max_memory: Union[int, str, None]
    cache_folder: Optional[Path]
    cache_size: Union[int, str, None]


class _Defaults(LoadOptions, total=False):
    size: Union[tuple[int, int], str, None]
    values: Optional[Mapping[str, Value]]
    textures: Optional[Mapping[str, TextureSource]]
    image: Optional[TextureSource]
    images: Optional[Sequence[TextureSource]]
    audio: Optional[Path]
    date: Union[datetime.date, str, None]


class _Drawing(_Defaults, total=False):
    mouse: Optional[Point]
    events: Union[Path, EventScript, None]
    threads: Optional[int]
    isa: Optional[str]
    pass_: Optional[str]


class RendererOptions(_Drawing, total=False):
    backend: Optional[str]
    show: Optional[str]
    range: Optional[tuple[float, float]]


class StillOptions(RendererOptions, total=False):
    time: Optional[float]
    fps: Union[float, str, None]
    transition: Optional[float]
    background: Optional[str]
    aa: Optional[int]
    motion_blur: Optional[int]
    dither: Optional[bool]
    scale: Optional[int]
    palette: Union[int, Path, None]
    hard_alpha: bool
    region: Optional[tuple[int, int, int, int]]


class AnimationOptions(StillOptions, total=False):
    frames: Optional[int]
    duration: Optional[float]
    loop: Optional[float]
    crossfade: Optional[float]
    on_progress: Optional[Callable[[int, int], object]]


class ExportOptions(AnimationOptions, total=False):
    sheet: Optional[int]
    padding: Optional[int]
    trim: bool
    quality: Optional[int]
    max_bytes: Union[int, str, None]
    codec: Optional[str]
    depth: Optional[int]
    shard: Optional[tuple[int, int]]
    skip_existing: bool


class ConvertOptions(_Defaults, total=False):
    name: Optional[str]
    fps: Union[float, str, None]
    half_floats: bool
    check: bool


class CompareOptions(TypedDict, total=False):
    tolerance: Optional[float]
    max_pixels: Optional[int]
    diff: Optional[Path]
    junit: Optional[Path]
    timeout: Optional[float]


class ProbeOptions(_Drawing, total=False):
    time: Optional[float]
    fps: Union[float, str, None]
    turns: Optional[Mapping[int, int]]
    calls: Optional[Mapping[str, int]]
