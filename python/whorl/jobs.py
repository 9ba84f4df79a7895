"""Whole jobs, each in one call, which give what the `whorl` command does."""

from __future__ import annotations

import os
import pathlib
import tempfile
from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from . import _c
from ._answers import check, json_from, path_in
from ._calls import Monitor
from ._keywords import c_point, c_text, check_keywords, keywords_of, named_options, render_options
from .errors import refusal
from .options import (AnimationOptions, CompareOptions, ConvertOptions, ExportOptions, Path, Point,
                      ProbeOptions, StillOptions)
from .pixels import DTYPES, Array, Picture, format_of, image_of, target_of, writable
from .probes import Probe, probe_of
from .program import Source, inherited, loader_for
from .results import Animation, Comparison, Conversion, Output, comparison_of

if TYPE_CHECKING:
    from numpy.typing import DTypeLike
    from typing_extensions import Unpack

T = TypeVar("T")


def render(source: Source, *, dtype: DTypeLike | None = None, out: Any = None,
           **options: Unpack[StillOptions]) -> Picture:
    """Draws one frame as height x width x 4, in uint8 or in unclamped float32.

    It draws straight into `out`, if that is given, and returns a view of it.
    """
    return _draw(_c.WHORL_STILL, source, dtype, out, options).view(Picture)


def frames(source: Source, *, dtype: DTypeLike | None = None, out: Any = None,
           **options: Unpack[AnimationOptions]) -> Picture:
    """Draws an animation as frames x height x width x 4."""
    return _draw(_c.WHORL_ANIMATION, source, dtype, out, options).view(Picture)


def export(source: Source, output: Path, **options: Unpack[ExportOptions]) -> Output:
    """Writes a picture, an animation, a video or a sheet. The ending picks the format."""
    name = c_text(output)
    _run(_c.WHORL_EXPORT, source, options, lambda *job: check(_c.whorl_export(*job, name)))
    return Output(pathlib.Path(os.fsdecode(name)))


def animate(source: Source, format: str = "webp", **options: Unpack[ExportOptions]) -> Animation:
    """Makes an animated file in memory, which plays in a notebook."""
    ending = format.lstrip(".").lower()
    if not ending.isalnum():
        raise refusal(f"format cannot be '{format}': expected an ending, such as gif or mp4")
    with tempfile.TemporaryDirectory(prefix="whorl-") as folder:
        written = export(source, os.path.join(folder, f"animation.{ending}"), **options)
        return Animation(written.path.read_bytes(), ending)


def convert(source: Source, target: str, folder: Path,
            **options: Unpack[ConvertOptions]) -> Conversion:
    """Writes the input for an engine such as "godot", and never overwrites a file."""
    where = c_text(target), c_text(folder)
    done = _run(_c.WHORL_CONVERT, source, options,
                lambda *job: json_from(_c.whorl_convert, *job, *where))
    return Conversion(tuple(path_in(folder, file) for file in done["files"]),
                      path_in(folder, done["instructions"]), done["agreement"])


def probe(source: Source, pixel: Point, **options: Unpack[ProbeOptions]) -> Probe:
    """Follows one pixel, counted from the top left, through the shader line by line."""
    point = c_point("pixel", pixel)
    return probe_of(_run(_c.WHORL_PROBE, source, options,
                         lambda *job: json_from(_c.whorl_probe, *job, *point)))


def compare(first: Path, second: Path, **options: Unpack[CompareOptions]) -> Comparison:
    """Compares the files of two pictures or animations, or two folders of them."""
    check_keywords(options, keywords_of(_c.WHORL_COMPARE))
    monitor = Monitor()
    work = partial(json_from, _c.whorl_compare, c_text(first), c_text(second),
                   named_options(_c.WHORL_COMPARE, options), monitor.cancel)
    return comparison_of(monitor.run(work, options.get("timeout")))


def _run(job: int, source: Source, keywords: Mapping[str, Any], work: Callable[..., T],
         pixel_format: int = _c.WHORL_RGBA8) -> T:
    """`work` takes the program and the options."""
    monitor = Monitor()
    load = loader_for(job, source, keywords, monitor)
    options = render_options(job, inherited(source, keywords), monitor, pixel_format)
    return monitor.run(lambda: work(load(), options), keywords.get("timeout"),
                       keywords.get("on_progress"))


class _Memory:
    """Gives the library an array to draw into, once it knows the shape."""

    pixels: Array

    def __init__(self, out: Array | None, is_animation: bool) -> None:
        self.out, self.is_animation = out, is_animation
        self.errors: list[Exception] = []

    def allocate(self, first: _c.WhorlImage, count: int) -> None:
        shape = (count, first.height, first.width, 4)[0 if self.is_animation else 1:]
        if self.out is None:
            self.pixels = np.empty(shape, DTYPES[first.format])
            image = image_of(self.pixels[0] if self.is_animation else self.pixels)
        else:
            image = target_of(self.out, shape, first.format)
            self.pixels = self.out.reshape(shape)
        first.pixels, first.stride = image.pixels, image.stride

    def draw(self, program: _c.Handle, options: _c.WhorlRenderOptions) -> Array:
        errors = _c.whorl_export_to_memory(program, options, self.is_animation, _allocate, self)
        if self.errors:
            _c.whorl_errors_free(errors)
            raise self.errors.pop()
        check(errors)
        return self.pixels


def _hear_of_size(first: Any, count: int, memory: _Memory) -> None:
    """An exception cannot pass through C, so it is kept for later."""
    try:
        memory.allocate(first.contents, count)
    except MemoryError as error:
        memory.errors.append(refusal(str(error), "out_of_memory"))
    except Exception as error:
        memory.errors.append(error)


_allocate = _c.Allocate(_hear_of_size)


def _draw(job: int, source: Source, dtype: DTypeLike | None, out: Any,
          keywords: Mapping[str, Any]) -> Array:
    given = None if out is None else writable(out)
    if dtype is None:
        dtype = np.uint8 if given is None else given.dtype
    memory = _Memory(given, job == _c.WHORL_ANIMATION)
    return _run(job, source, keywords, memory.draw, format_of(dtype))
