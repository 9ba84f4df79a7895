"""Writes keywords as the C API's options. The library reads and checks what they say."""

from __future__ import annotations

import ctypes
import datetime
import difflib
import os
import struct
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any

import numpy as np

from . import _c
from ._answers import KEYWORDS, json_from
from ._calls import Monitor
from .errors import refusal
from .options import Texture
from .pixels import as_rgba, image_of

PATHS = (str, bytes, os.PathLike)
# The keywords that are not named options of the C API.
OWN_KEYWORDS = {_c.WHORL_LOAD: {"cache_folder"}, _c.WHORL_ANIMATION: {"on_progress"},
                _c.WHORL_EXPORT: {"on_progress"}}


@cache
def _table(job: int) -> dict[str, tuple[str, str, bool]]:
    """By keyword: the option's name, the form of its value, and whether it repeats."""
    return {KEYWORDS.get(name, name): (name, option["value"], option["repeats"])
            for name, option in json_from(_c.whorl_named_options, job).items()}


@cache
def keywords_of(job: int) -> frozenset[str]:
    images = {"images"} if "image" in _table(job) else set()
    return frozenset({*_table(job), *OWN_KEYWORDS.get(job, ()), *images, "timeout"})


def check_keywords(given: Iterable[str], known: frozenset[str]) -> None:
    for keyword in given:
        if keyword in known:
            continue
        if keyword in keywords_of(_c.WHORL_LOAD) and "size" in known:
            raise refusal(f"'{keyword}' says how to read the input, so give it to Program")
        if keyword in keywords_of(_c.WHORL_EXPORT):
            raise refusal(f"'{keyword}' has no meaning here; whorl.export takes it")
        near = difflib.get_close_matches(KEYWORDS.get(keyword, keyword), known, 1)
        raise refusal(f"there is no keyword '{keyword}' here; " + (
            f"did you mean '{near[0]}'?" if near else "they are " + ", ".join(sorted(known))))


def c_text(text: Any) -> bytes:
    if not isinstance(text, PATHS):
        raise refusal(f"expected text or a path, and not {text!r:.60}")
    encoded = os.fsencode(text)
    if b"\0" in encoded:
        raise refusal(f"{text!r:.60} has a zero byte in it")
    return encoded


def c_point(keyword: str, point: Any) -> tuple[int, int]:
    """ctypes would silently wrap a number that is too large for C."""
    try:
        x, y = struct.unpack("ii", struct.pack("ii", *point))
    except (TypeError, struct.error):
        raise refusal(f"{keyword} must be (x, y) in whole numbers, and not {point!r:.60}") from None
    return x, y


def _spelt(value: Any, separator: str = ",") -> str:
    if isinstance(value, PATHS):
        return os.fsdecode(value)
    if isinstance(value, (bool, np.bool_)):
        return "true" if value else "false"
    if isinstance(value, (tuple, list, np.ndarray)):
        return separator.join(map(_spelt, value.flat if isinstance(value, np.ndarray) else value))
    return value.isoformat() if isinstance(value, datetime.date) else str(value)


def value_text(name: str, value: Any) -> bytes:
    """Numbers get a point, without which 100 would be a colour's hex digits."""
    if isinstance(value, (str, bool)):
        return c_text(_spelt(value))
    if isinstance(value, float):
        return repr(float(value)).encode()
    try:
        numbers = np.asarray(value)
        if numbers.dtype.kind in "biuf":
            return ",".join(map(repr, numbers.astype(float).ravel().tolist())).encode()
        if isinstance(value, (tuple, list)):
            return b",".join(value_text(name, part) for part in value)
    except ValueError:
        pass
    raise refusal(f"the value of '{name}' must be numbers or text, and not {value!r:.60}")


def events_text(events: Any) -> bytes:
    lines = [events] if isinstance(events, str) else events
    return c_text("\n".join(line if isinstance(line, str) else " ".join(map(_spelt, _listed(line)))
                            for line in _listed(lines)))


def _names_a_file(events: Any) -> bool:
    """Any line of a script has a space in it."""
    if isinstance(events, str):
        return len(events.split()) == 1 or os.path.exists(events)
    return isinstance(events, PATHS)


def _listed(value: Any) -> Iterable[Any]:
    return value if isinstance(value, Iterable) and not isinstance(value, PATHS) else [value]


def items_of(keyword: str, value: Any) -> Iterable[tuple[Any, Any]]:
    if not isinstance(value, Mapping):
        raise refusal(f"{keyword} must be a dict by name, and not {value!r:.60}")
    return value.items()


def _words(job: int, keyword: str, value: Any) -> Iterator[bytes]:
    name, form, repeats = _table(job)[keyword]
    start = name.encode() + b"="
    if keyword == "values":
        for key, one in items_of(keyword, value):
            yield start + c_text(key) + b"=" + value_text(key, one)
    elif repeats and isinstance(value, Mapping):
        for key, one in value.items():
            yield start + c_text(f"{key}" if one is None else f"{key}={_spelt(one)}")
    else:
        separator = {"WxH": "x", "I/N": "/"}.get(form, ",")
        for one in _listed(value) if repeats else [value if form else bool(value)]:
            yield start + c_text(_spelt(one, separator))


def named_options(job: int, keywords: Mapping[str, Any]) -> Any:
    table = _table(job)
    return _c.text_list([word for keyword, value in keywords.items()
                         if value is not None and keyword in table
                         for word in _words(job, keyword, value)])


def _texture(sampler: str | None, given: Any) -> _c.WhorlTexture:
    source, options = (given.source, given.options) if isinstance(given, Texture) else (given, ())
    is_file = isinstance(source, PATHS)
    return _c.WhorlTexture(
        sampler=None if sampler is None else c_text(sampler),
        source=b",".join(map(c_text, [source if is_file else "", *options])),
        pixels=None if is_file else ctypes.pointer(image_of(as_rgba(source))))


def load_options(keywords: Mapping[str, Any], monitor: Monitor) -> _c.WhorlLoadOptions:
    folder = keywords.get("cache_folder")
    return _c.WhorlLoadOptions(cache_folder=None if folder is None else c_text(folder),
                               monitor=monitor.for_c(),
                               named=named_options(_c.WHORL_LOAD, keywords))


def render_options(job: int, keywords: Mapping[str, Any], monitor: Monitor,
                   pixel_format: int = _c.WHORL_RGBA8) -> _c.WhorlRenderOptions:
    named = {keyword: value for keyword, value in keywords.items() if value is not None}
    options = _c.WhorlRenderOptions(format=pixel_format, monitor=monitor.for_c())
    images = [named.pop("image")] if "image" in named else []
    images += _listed(named.pop("images", ()))
    sources = [*items_of("textures", named.pop("textures", {})), *((None, one) for one in images)]
    if sources:
        options.textures = (_c.WhorlTexture * len(sources))(*(_texture(*one) for one in sources))
        options.texture_count = len(sources)
    if "events" in named and not _names_a_file(named["events"]):
        options.events = events_text(named.pop("events"))
    options.named = named_options(job, named)
    return options
