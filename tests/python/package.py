"""Imports the checkout's package, with a cache of the tests' own, and what its tests share."""

import os
import subprocess
import sys
import textwrap
import warnings
from pathlib import Path

import numpy as np

TOP = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(TOP / "python"), str(TOP / "tests/cli")]

import support  # noqa: E402
import whorl  # noqa: E402

os.environ["XDG_CACHE_HOME"] = support.CACHE.name
os.environ["PYTHONPATH"] = str(TOP / "python")
os.environ["PYTHONDONTWRITEBYTECODE"] = "1"

COPY = whorl.Text("uniform sampler2D image;\n"
                  "void main() { gl_FragColor = texelFetch(image, ivec2(gl_FragCoord.xy), 0); }")
# Every pixel takes most of the budget of a loop, so a large frame takes minutes.
SLOW = ("void mainImage(out vec4 color, vec2 xy) { float sum = xy.x;"
        " for (int i = 0; i < 200000; ++i) sum = sin(sum + xy.y); color = vec4(sum, 1, 1, 1); }")


def noise(*shape, dtype=np.uint8):
    generator = np.random.default_rng(1)
    if dtype == np.float32:
        return generator.normal(0, 3, shape).astype(dtype)
    return generator.integers(0, np.iinfo(dtype).max, shape, dtype, endpoint=True)


class PackageTest(support.WhorlTest):
    """A warning that a test does not expect fails it."""

    def setUp(self):
        super().setUp()
        caught = warnings.catch_warnings()
        caught.__enter__()
        self.addCleanup(caught.__exit__, None, None, None)
        warnings.simplefilter("error", whorl.ShaderWarning)

    def assert_same(self, got, want):
        self.assertEqual((got.shape, got.dtype), (want.shape, want.dtype))
        np.testing.assert_array_equal(got, want)

    def command_still(self, *words):
        self.render(*words, "-o", "command.png")
        return support.picture("command.png")

    def refusal(self, function, *arguments, **keywords):
        with self.assertRaises(whorl.Error) as caught:
            function(*arguments, **keywords)
        return caught.exception

    def start_python(self, code):
        process = subprocess.Popen([sys.executable, "-c", textwrap.dedent(code)], text=True,
                                   stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def run_python(self, code):
        """Returns what a new interpreter prints, which must be all that it says."""
        process = self.start_python(code)
        printed, errors = process.communicate(timeout=200)
        self.assertEqual((process.returncode, errors), (0, ""))
        return printed.strip()
