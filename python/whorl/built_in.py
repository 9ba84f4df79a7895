"""The effects and textures that come with Whorl."""

from __future__ import annotations

import pathlib
from dataclasses import dataclass, field
from functools import partial

from . import _c
from ._answers import json_from, path_in
from ._calls import Monitor
from ._keywords import c_text
from .options import Path


@dataclass(frozen=True)
class Effect:
    """Draw it as "@" + name. `Program("@" + name)` has its parameters."""

    name: str
    kind: str
    """Either "effect", or "texture" for a still that is meant for samplers."""
    description: str
    source: str = field(repr=False)


def effects() -> list[Effect]:
    return [Effect(**one) for one in json_from(_c.whorl_effects)]


def copy_effect(name: str, folder: Path) -> pathlib.Path:
    """Writes an effect's files for you to edit, overwriting none. Returns the one to draw."""
    copy = Monitor().run(partial(json_from, _c.whorl_effect_copy, c_text(name), c_text(folder)))
    return path_in(folder, copy["input"])
