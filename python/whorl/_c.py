"""The library, and the declarations of <whorl/c_api.h>. A test holds the two to each other."""

from __future__ import annotations

import ctypes
import os
from ctypes import (CFUNCTYPE, POINTER, Structure, c_bool, c_char_p, c_double, c_int, c_int64,
                    c_size_t, c_ssize_t, c_void_p, py_object)
from pathlib import Path
from typing import Any

WHORL_NOTE, WHORL_WARNING, WHORL_ERROR = range(3)
WHORL_RGBA8, WHORL_RGBA32F = range(2)
(WHORL_LOAD, WHORL_RENDERER, WHORL_STILL, WHORL_ANIMATION, WHORL_EXPORT, WHORL_CONVERT,
 WHORL_PROBE, WHORL_COMPARE) = range(8)

Texts = POINTER(c_char_p)
# Where a function puts a handle or a text.
Made = POINTER(c_void_p)


class WhorlHint(Structure):
    _fields_ = [("option", c_char_p), ("value", c_char_p), ("purpose", c_char_p)]


class WhorlDiagnostic(Structure):
    pass


Errors = POINTER(WhorlDiagnostic)
WhorlDiagnostic._fields_ = [
    ("severity", c_int), ("message", c_char_p), ("file", c_char_p), ("line", c_int),
    ("column", c_int), ("text", c_char_p), ("next", Errors), ("code", c_char_p),
    ("hints", POINTER(WhorlHint)), ("hint_count", c_size_t)]

OnDiagnostic = CFUNCTYPE(None, Errors, py_object)
OnProgress = CFUNCTYPE(None, c_int64, c_int64, py_object)


class WhorlMonitor(Structure):
    _fields_ = [("on_diagnostic", OnDiagnostic), ("context", py_object), ("strict", c_bool),
                ("cancel", c_void_p), ("on_progress", OnProgress)]


class WhorlLoadOptions(Structure):
    _fields_ = [("host", c_char_p), ("include_folders", Texts), ("defines", Texts),
                ("allowed_folders", Texts), ("media_folder", c_char_p), ("stand_ins", c_bool),
                ("cache_folder", c_char_p), ("monitor", WhorlMonitor), ("named", Texts)]


class WhorlImage(Structure):
    _fields_ = [("pixels", c_void_p), ("width", c_int), ("height", c_int), ("format", c_int),
                ("stride", c_ssize_t)]


class WhorlTexture(Structure):
    _fields_ = [("sampler", c_char_p), ("source", c_char_p), ("width", c_int), ("height", c_int),
                ("format", c_int), ("pixels", POINTER(WhorlImage))]


class WhorlRenderOptions(Structure):
    _fields_ = [("width", c_int), ("height", c_int), ("format", c_int),
                ("textures", POINTER(WhorlTexture)), ("texture_count", c_size_t),
                ("backend", c_int), ("threads", c_int), ("expected_frames", c_int64),
                ("monitor", WhorlMonitor), ("named", Texts), ("events", c_char_p)]


class WhorlFrame(Structure):
    _fields_ = [("seconds", c_double), ("fps", c_double), ("progress", c_double), ("left", c_int),
                ("top", c_int)]


class WhorlBuffer(Structure):
    _fields_ = [("name", c_char_p), ("width", c_int), ("height", c_int), ("format", c_int)]


Image = POINTER(WhorlImage)
LoadOptions = POINTER(WhorlLoadOptions)
RenderOptions = POINTER(WhorlRenderOptions)
Allocate = CFUNCTYPE(None, Image, c_int64, py_object)


def _find_library() -> str:
    """The environment's choice, or else a wheel's own, or else that of a checkout."""
    if chosen := os.environ.get("WHORL_LIBRARY"):
        return chosen
    package = Path(__file__).resolve().parent
    folders = [package / "_native", package.parent.parent / "build"]
    # A wheel has it only under its soname, which the wheel's command asks for.
    for place in [*folders[0].glob("libwhorl.so.*"), folders[1] / "libwhorl.so"]:
        if place.exists():
            return str(place)
    raise ImportError(f"Whorl's library is not in {folders[0]} or {folders[1]}; install the "
                      "package with pip, or set WHORL_LIBRARY to the path of libwhorl.so")


try:
    # A call through the first gives up the GIL. One through the second is too brief to be worth it.
    _slow = ctypes.CDLL(_find_library())
    _quick = ctypes.PyDLL(_slow._name, handle=_slow._handle)
except OSError as error:
    raise ImportError(f"cannot load Whorl's library: {error}") from error


def _declare(library: ctypes.CDLL, name: str, result: Any, *arguments: Any) -> Any:
    function = getattr(library, name)
    function.restype, function.argtypes = result, arguments
    return function


whorl_version = _declare(_quick, "whorl_version", c_char_p)
whorl_free = _declare(_quick, "whorl_free", None, c_void_p)
whorl_release_threads = _declare(_slow, "whorl_release_threads", None)
whorl_errors_free = _declare(_quick, "whorl_errors_free", None, Errors)
whorl_diagnostic_text = _declare(_quick, "whorl_diagnostic_text", Errors, Errors, Texts, Made)
whorl_named_options = _declare(_quick, "whorl_named_options", Errors, c_int, Made)
whorl_cancel_create = _declare(_quick, "whorl_cancel_create", c_void_p)
whorl_cancel_set = _declare(_quick, "whorl_cancel_set", None, c_void_p, c_bool)
whorl_cancel_free = _declare(_quick, "whorl_cancel_free", None, c_void_p)

whorl_program_load = _declare(_slow, "whorl_program_load", Errors, c_char_p, LoadOptions, Made)
whorl_program_load_text = _declare(_slow, "whorl_program_load_text", Errors, c_char_p, c_char_p,
                                   LoadOptions, Made)
whorl_program_free = _declare(_quick, "whorl_program_free", None, c_void_p)
whorl_program_describe = _declare(_quick, "whorl_program_describe", Errors, c_void_p, Made)
whorl_effects = _declare(_quick, "whorl_effects", Errors, Made)
whorl_effect_copy = _declare(_slow, "whorl_effect_copy", Errors, c_char_p, c_char_p, Made)

whorl_renderer_create = _declare(_slow, "whorl_renderer_create", Errors, c_void_p, RenderOptions,
                                 Made)
whorl_renderer_free = _declare(_quick, "whorl_renderer_free", None, c_void_p)
whorl_renderer_width = _declare(_quick, "whorl_renderer_width", c_int, c_void_p)
whorl_renderer_height = _declare(_quick, "whorl_renderer_height", c_int, c_void_p)
whorl_renderer_set = _declare(_slow, "whorl_renderer_set", Errors, c_void_p, c_char_p, c_char_p)
whorl_renderer_set_texture = _declare(_slow, "whorl_renderer_set_texture", Errors, c_void_p,
                                      c_char_p, Image)
whorl_renderer_set_mouse = _declare(_quick, "whorl_renderer_set_mouse", Errors, c_void_p, c_bool,
                                    c_int, c_int)
whorl_renderer_send = _declare(_slow, "whorl_renderer_send", Errors, c_void_p, c_char_p)
whorl_renderer_clear_events = _declare(_quick, "whorl_renderer_clear_events", None, c_void_p)
whorl_render = _declare(_slow, "whorl_render", Errors, c_void_p, POINTER(WhorlFrame), Image)
whorl_renderer_buffers = _declare(_quick, "whorl_renderer_buffers", Errors, c_void_p,
                                  POINTER(POINTER(WhorlBuffer)), POINTER(c_size_t))
whorl_renderer_read_buffer = _declare(_slow, "whorl_renderer_read_buffer", Errors, c_void_p,
                                      c_char_p, Image)

whorl_export = _declare(_slow, "whorl_export", Errors, c_void_p, RenderOptions, c_char_p)
whorl_export_to_memory = _declare(_slow, "whorl_export_to_memory", Errors, c_void_p, RenderOptions,
                                  c_bool, Allocate, py_object)
whorl_encode_png = _declare(_slow, "whorl_encode_png", Errors, Image, Made, POINTER(c_size_t))
whorl_convert = _declare(_slow, "whorl_convert", Errors, c_void_p, RenderOptions, c_char_p,
                         c_char_p, Made)
whorl_compare = _declare(_slow, "whorl_compare", Errors, c_char_p, c_char_p, Texts, c_void_p, Made)
whorl_probe = _declare(_slow, "whorl_probe", Errors, c_void_p, RenderOptions, c_int, c_int, Made)


class Handle(c_void_p):
    """A pointer that is freed with its last reference, so never during another thread's call."""

    # What must outlive it.
    needs: object = None

    def __init__(self, free: Any, address: int | None = None) -> None:
        super().__init__(address)
        self._free = free

    def __del__(self) -> None:
        self._free(self)


def text_list(texts: list[bytes]) -> Any:
    return (c_char_p * (len(texts) + 1))(*texts)
