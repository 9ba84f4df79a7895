"""Runs fragment shaders with no GPU and no display, with numpy arrays in and out.

    pixels = whorl.render("@ripple", size=(256, 256), time=1.5, values={"speed": 2})

The keywords are the options of the `whorl` command, with underscores for dashes.
"""

from . import _c
from .built_in import Effect, copy_effect, effects
from .errors import Diagnostic, Error, Hint, OptionError, ShaderWarning
from .jobs import animate, compare, convert, export, frames, probe, render
from .options import Texture
from .pixels import Picture
from .probes import Probe, ProbeFinding, ProbeLine, ProbeRepeat, ProbeValue
from .program import Parameter, Program, Text
from .renderer import Renderer
from .results import Animation, Comparison, Conversion, Difference, Output

__version__: str = _c.whorl_version().decode()

__all__ = [
    "Animation", "Comparison", "Conversion", "Diagnostic", "Difference", "Effect", "Error", "Hint",
    "OptionError", "Output", "Parameter", "Picture", "Probe", "ProbeFinding", "ProbeLine",
    "ProbeRepeat", "ProbeValue", "Program", "Renderer", "ShaderWarning", "Text", "Texture",
    "animate", "compare", "convert", "copy_effect", "effects", "export", "frames", "probe",
    "render",
]
