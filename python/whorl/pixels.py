"""Arrays as the library's pictures, which are RGBA with the top row first."""

from __future__ import annotations

import ctypes
import sys
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _c
from ._answers import check
from ._calls import Monitor
from .errors import refusal

if TYPE_CHECKING:
    from numpy.typing import DTypeLike

    Array = np.ndarray[Any, np.dtype[Any]]
else:
    Array = np.ndarray

# In the order of WhorlFormat.
DTYPES = (np.dtype(np.uint8), np.dtype(np.float32))


class Picture(Array):
    """A numpy array of height x width x 4 that also shows itself in a notebook."""

    def png(self) -> bytes:
        """The content of a PNG file. Floats are clamped, and get 16 bits a channel."""
        image = image_of(as_rgba(self))
        png, length = _c.Handle(_c.whorl_free), ctypes.c_size_t()
        Monitor().run(lambda: check(_c.whorl_encode_png(image, png, length)))
        return ctypes.string_at(png, length.value)

    def _repr_png_(self) -> bytes | None:
        is_picture = self.ndim == 3 and self.shape[2] in (3, 4) and self.size > 0
        return self.png() if is_picture and self.dtype in DTYPES else None

    def __array_wrap__(self, array: Any, *context: Any) -> Any:
        # Otherwise a sum or a mean would be a Picture with no dimensions, and not a number.
        return array[()] if array.ndim == 0 else array.view(Picture)


def _has_rgba_rows(array: Array) -> bool:
    """Whether the library can use the array's own memory. Its rows may lie anywhere."""
    height, width, channels = array.shape
    row, column, channel = array.strides
    size = array.itemsize
    return (channels == 4 and channel == size and (column == 4 * size or width == 1)
            and (abs(row) >= 4 * size * width or height == 1) and array.flags.aligned)


def _plain_array(picture: Any) -> Array:
    pillow = sys.modules.get("PIL.Image")
    if pillow is not None and isinstance(picture, pillow.Image):
        # Pillow keeps 16-bit grey in 32-bit integers, and a palette apart from the pixels.
        if picture.mode == "I":
            return np.asarray(picture).clip(0, 65535).astype(np.uint16)
        if not picture.mode.startswith(("RGBA", "I;16", "F")):
            picture = picture.convert("RGBA")
    try:
        return np.asarray(picture)
    except ValueError as error:
        raise refusal(f"a picture must be an array of numbers: {error}") from None


def _levels(array: Array) -> Array:
    """As bytes, or as floats that are 1 for white."""
    kind, size = array.dtype.kind, array.itemsize
    if kind == "f":
        return array.astype(np.float32, copy=False)
    if kind == "b":
        return array.astype(np.uint8) * np.uint8(255)
    if kind == "u" and size <= 2:
        return array if size == 1 else np.divide(array, np.float32(65535), dtype=np.float32)
    raise refusal(f"a picture of {array.dtype} does not say which number is white; "
                  "give uint8, uint16, bool or floats")


def as_rgba(picture: Any) -> Array:
    """The array itself if the library can read it in place, and otherwise a converted copy."""
    array = _plain_array(picture)
    if array.ndim == 2:
        array = array[..., np.newaxis]
    if array.ndim != 3 or not 1 <= array.shape[2] <= 4 or array.size == 0:
        given = f"of shape {array.shape}" if array.ndim else f"a {type(picture).__name__}"
        raise refusal("a picture is height x width, or height x width x 1 to 4 channels, "
                      f"and this is {given}")
    array = _levels(array)
    if _has_rgba_rows(array):
        return array
    channels = array.shape[2]
    rgba = np.empty((*array.shape[:2], 4), array.dtype)
    # numpy copies a channel at a time much faster than a pixel at a time.
    for channel in range(3):
        rgba[..., channel] = array[..., channel if channels >= 3 else 0]
    opaque = 255 if array.dtype == np.uint8 else 1
    rgba[..., 3] = array[..., -1] if channels in (2, 4) else opaque
    return rgba


def image_of(array: Array) -> _c.WhorlImage:
    height, width, _ = array.shape
    image = _c.WhorlImage(array.ctypes.data, width, height, DTYPES.index(array.dtype),
                          array.strides[0] if height > 1 else 0)
    # It keeps its pixels alive.
    image.array = array
    return image


def format_of(dtype: DTypeLike) -> int:
    """Python's own `float` is taken for float32."""
    try:
        return DTYPES.index(np.dtype(np.float32 if dtype is float else dtype))
    except (TypeError, ValueError):
        raise refusal(f"Whorl draws uint8 or float32, and not {dtype}") from None


def writable(out: Any) -> Array:
    """The memory of an array or another buffer, as an array."""
    try:
        array = np.asarray(out if isinstance(out, np.ndarray) else memoryview(out))
    except TypeError:
        raise refusal(f"out must be an array or a buffer, not a {type(out).__name__}") from None
    if not array.flags.writeable:
        raise refusal("out is read-only")
    return array


def target_of(out: Array, shape: tuple[int, ...], pixel_format: int) -> _c.WhorlImage:
    """The first frame of `out`, which must have this shape or be flat and of this size."""
    if out.ndim == 1 and out.flags.c_contiguous and out.size == np.prod(shape):
        out = out.reshape(shape)
    if out.shape != shape or out.dtype != DTYPES[pixel_format]:
        raise refusal(f"out must be {DTYPES[pixel_format]} of shape {shape}, "
                      f"and this is {out.dtype} of shape {out.shape}")
    first = out[0] if out.ndim == 4 else out
    if not (_has_rgba_rows(first) if out.ndim == 3 else out.flags.c_contiguous):
        raise refusal("out cannot be drawn into in place, because its pixels are not side by side")
    return image_of(first)
