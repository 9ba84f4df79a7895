"""What the end-to-end tests share. The environment's WHORL names the program."""

import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from PIL import Image, ImageSequence

ROOT = Path(__file__).resolve().parents[2]
WHORL = str(Path(os.environ.get("WHORL", ROOT / "build/whorl")).resolve())
SIZE_REPORT = re.compile("^note: wrote ('.*[0-9] (?:bytes|[kMG]B))\n", re.M)
CACHE = tempfile.TemporaryDirectory()


def shader(color, declarations=""):
    """A shader that gives one expression over uv, u_time, u_frame and u_resolution."""
    return (f"varying vec2 vUv; uniform float u_time; uniform int u_frame;\n"
            f"uniform vec2 u_resolution; {declarations}\n"
            f"void main() {{ vec2 uv = vUv; gl_FragColor = {color}; }}\n")


def needs(*programs):
    """For programs that scripts/packages.txt only wants, because some systems cannot get them."""
    return unittest.skipUnless(all(map(shutil.which, programs)), f"it needs {', '.join(programs)}")


def is_built_with_conda():
    settings = Path(WHORL).with_name("CMakeCache.txt").read_text()
    return Path(re.search("^LLVM_CONFIG:.*?=(.*)/bin/", settings, re.M)[1], "conda-meta").is_dir()


def ffmpeg_has_frei0r():
    """Debian's has, and conda-forge's has not."""
    return b" frei0r " in ffmpeg("-filters")


class WhorlTest(unittest.TestCase):
    """Each test runs in an empty folder of its own."""

    backend = None  # What `render` draws on, if not the default.

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)
        self.environment = {**os.environ, "XDG_CACHE_HOME": CACHE.name}

    def write(self, name, text):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)
        return name

    def whorl(self, *words, status=0, **options):
        """Runs the program and checks its exit status. Standard error comes back as text."""
        options = {"stdout": subprocess.PIPE, "env": self.environment, "timeout": 120, **options}
        done = subprocess.run([WHORL, *map(str, words)], stderr=subprocess.PIPE, **options)
        done.stderr = done.stderr.decode()
        # Every export ends with its size, which is kept apart from the messages that tests expect.
        done.sizes = SIZE_REPORT.findall(done.stderr)
        done.stderr = SIZE_REPORT.sub("", done.stderr)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def render(self, *words, **options):
        if not self.backend:
            return self.whorl("render", *words, **options)
        done = self.whorl("render", *words, "--backend", self.backend, **options)
        done.stderr = re.sub("^note: drawing on .*\n", "", done.stderr, flags=re.M)
        return done

    def raw_frames(self, *words, size=(8, 8), **options):
        """An array of frames, rows, columns and channels."""
        done = self.render(*words, "--size", "{}x{}".format(*size), "-o", "-", **options)
        return np.frombuffer(done.stdout, "u1").reshape(-1, size[1], size[0], 4)

    def assert_close(self, got, want, tolerance=0):
        got, want = np.asarray(got, float), np.asarray(want, float)
        self.assertEqual(got.shape, np.broadcast_shapes(got.shape, want.shape))
        self.assertGreater(got.size, 0)
        self.assertLessEqual(abs(got - want).max(), tolerance)


def picture(path):
    with Image.open(path) as image:
        return np.array(image.convert("RGBA"))


def animation(path):
    """Pillow's frames, each one's milliseconds, and the loop count."""
    with Image.open(path) as image:
        loop = image.info.get("loop")
        pairs = [(np.array(frame.convert("RGBA")), frame.info["duration"])
                 for frame in ImageSequence.Iterator(image)]
    return np.array([frame for frame, _ in pairs]), [delay for _, delay in pairs], loop


def ffmpeg(*words, **options):
    return subprocess.run(["ffmpeg", "-v", "error", "-y", *map(str, words)], check=True,
                          stdout=subprocess.PIPE, **{"input": b"", **options}).stdout


def streams(path):
    command = ["ffprobe", "-v", "error", "-show_streams", "-of", "json", f"file:{path}"]
    return json.loads(subprocess.check_output(command))["streams"]
