"""A renderer that is kept from frame to frame."""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from . import _c
from ._answers import check, handle_from, json_from
from ._calls import Monitor
from ._keywords import c_point, c_text, events_text, items_of, render_options, value_text
from .errors import refusal
from .options import EventScript, Pixels, Point, RendererOptions, Value
from .pixels import DTYPES, Picture, as_rgba, format_of, image_of, target_of, writable
from .program import Source, inherited, loader_for

if TYPE_CHECKING:
    from numpy.typing import DTypeLike
    from typing_extensions import Unpack

T = TypeVar("T")
# A function of the C API, and its arguments after the renderer.
Step = tuple[Any, ...]


class Renderer:
    """A program as machine code, with its values, textures, events and buffers.

    Threads that share one take turns. `timeout` holds for each call.
    """

    def __init__(self, source: Source, *, dtype: DTypeLike = np.uint8,
                 fps: float | str | None = None, **options: Unpack[RendererOptions]) -> None:
        self._monitor = monitor = Monitor()
        self._format = format_of(dtype)
        self._timeout = options.get("timeout")
        rate = None if fps is None else _rate(fps)
        load = loader_for(_c.WHORL_RENDERER, source, options, monitor)
        given = render_options(_c.WHORL_RENDERER, inherited(source, options), monitor, self._format)

        def create() -> tuple[_c.Handle, Any]:
            program = load()
            made = handle_from(_c.whorl_renderer_create, program, given,
                               free=_c.whorl_renderer_free)
            made.needs = monitor
            return made, json_from(_c.whorl_program_describe, program)["fps"]

        handle, own_fps = monitor.run(create, self._timeout)
        self._handle: _c.Handle | None = handle
        self.size: tuple[int, int] = (_c.whorl_renderer_width(handle),
                                      _c.whorl_renderer_height(handle))
        """The frame's width and height."""
        self.fps: float = rate or own_fps or 30
        """How many steps feedback takes in a second."""

    def __repr__(self) -> str:
        return "<whorl.Renderer of {}x{} {}>".format(*self.size, DTYPES[self._format])

    def __enter__(self) -> Renderer:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()

    def close(self) -> None:
        """Frees its memory and its decoders, as dropping the last reference to it also does."""
        self._handle = None

    def render(self, time: float = 0, *, values: Mapping[str, Value] | None = None,
               image: Pixels | None = None, textures: Mapping[str, Pixels] | None = None,
               progress: float = 0, out: Any = None, origin: Point | None = None) -> Picture:
        """Makes the changes that `set` would, and draws the frame at `time` seconds.

        `progress` runs from 0 to 1 in sweeps and transitions. With `origin`, `out` takes only the
        part of the frame that has its top left pixel there.
        """
        shape = (self.size[1], self.size[0], 4)
        pixels = np.empty(shape, DTYPES[self._format]) if out is None else writable(out)
        if origin is not None and pixels.ndim == 3:
            shape = (pixels.shape[0], pixels.shape[1], 4)
        target = image_of(pixels) if out is None else target_of(pixels, shape, self._format)
        corner = (0, 0) if origin is None else c_point("origin", origin)
        try:
            frame = _c.WhorlFrame(time, self.fps, progress, *corner)
        except TypeError as error:
            raise refusal(f"time, fps and progress are numbers: {error}") from None
        self._take(*_changes(values, image, textures), (_c.whorl_render, frame, target))
        return pixels.reshape(shape).view(Picture)

    def set(self, values: Mapping[str, Value] | None = None, *, image: Pixels | None = None,
            textures: Mapping[str, Pixels] | None = None) -> None:
        """Changes values, and replaces arrays that it was created with by others of their size."""
        self._take(*_changes(values, image, textures))

    def set_mouse(self, pixel: Point | None) -> None:
        """Holds the pointer down at a pixel, from the top left, or lets it go."""
        point = (0, 0) if pixel is None else c_point("pixel", pixel)
        self._take((_c.whorl_renderer_set_mouse, pixel is not None, *point))

    def send(self, events: EventScript) -> None:
        """Adds the events of a script's text or lines, such as "0.5 press 100,200"."""
        self._take((_c.whorl_renderer_send, events_text(events)))

    def clear_events(self) -> None:
        """Forgets every event, and so all that they did to the pointer and the keys."""
        self._run(_c.whorl_renderer_clear_events)

    def buffer_names(self) -> list[str]:
        """The buffers that the last frame depended on."""
        return list(self._run(_buffers))

    def buffer(self, name: str) -> Picture:
        """A copy of a buffer as the last frame left it, in its own size and format."""
        return self._run(partial(_read_buffer, name))

    def _run(self, work: Callable[[_c.Handle], T]) -> T:
        if self._handle is None:
            raise refusal("the renderer has been closed")
        return self._monitor.run(partial(work, self._handle), self._timeout)

    def _take(self, *steps: Step) -> None:
        """No other thread's call comes between the steps."""
        def take(handle: _c.Handle) -> None:
            for function, *arguments in steps:
                check(function(handle, *arguments))

        self._run(take)


def _rate(fps: float | str) -> float:
    try:
        rate = float(Fraction(fps) if isinstance(fps, str) else fps)
    except (TypeError, ValueError, ArithmeticError):
        rate = 0
    if not 0 < rate < float("inf"):
        raise refusal(f"fps cannot be {fps!r:.60}: expected a rate, such as 25 or '30000/1001'")
    return rate


def _changes(values: Any, image: Any, textures: Any) -> list[Step]:
    steps: list[Step] = []
    if values is not None:
        steps += [(_c.whorl_renderer_set, c_text(name), value_text(name, value))
                  for name, value in items_of("values", values)]
    if image is not None:
        steps.append((_c.whorl_renderer_set_texture, None, image_of(as_rgba(image))))
    if textures is not None:
        steps += [(_c.whorl_renderer_set_texture, c_text(name), image_of(as_rgba(picture)))
                  for name, picture in items_of("textures", textures)]
    return steps


def _buffers(handle: _c.Handle) -> dict[str, tuple[int, int, int]]:
    """By name: the height, the width and the format."""
    buffers, count = ctypes.POINTER(_c.WhorlBuffer)(), ctypes.c_size_t()
    check(_c.whorl_renderer_buffers(handle, buffers, count))
    return {one.name.decode(errors="replace"): (one.height, one.width, one.format)
            for one in buffers[:count.value]}


def _read_buffer(name: str, handle: _c.Handle) -> Picture:
    # The library words the error for an unknown name.
    height, width, pixel_format = _buffers(handle).get(name, (1, 1, _c.WHORL_RGBA8))
    pixels = np.empty((height, width, 4), DTYPES[pixel_format])
    check(_c.whorl_renderer_read_buffer(handle, c_text(name), image_of(pixels)))
    return pixels.view(Picture)
