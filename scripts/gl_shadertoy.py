#!/usr/bin/python3
"""Plays a saved Shadertoy on the system's OpenGL driver, and writes raw RGBA frames to stdout.

It shares no code with Whorl, so compare-passes uses it as the reference. The pointer is pressed
at POINTER in frame PRESS_FRAME and stays down; no key is touched, and all sound is silent.
"""

import argparse
import ctypes as c
import json
import re
import struct
import sys
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

# An entry of a saved Shadertoy's "renderpass", and one of that entry's "inputs".
Tab = dict[str, Any]
Channel = dict[str, Any]
Size = tuple[int, int]
Texels = NDArray[np.uint8 | np.float32]

FPS = 30
PRESS_FRAME = 3
POINTER = (50, 30)  # from the top left
CUBE_A = "41"
# Unset variables are zero, as in WebGL, and llvmpipe takes none of its short cuts in sampling.
MESA = {"LIBGL_ALWAYS_SOFTWARE": "1", "glsl_zero_init": "true",
        "GALLIVM_PERF": "no_aos_sampling,no_quad_lod"}
# The starts of the names of the stock textures that the site loads with one channel.
SINGLE_CHANNEL = ("0a405623", "0c7bf5fe", "85a6d686", "ad56fba9")

TEXTURE_2D, TEXTURE_3D, CUBE, CUBE_FACE = 0x0DE1, 0x806F, 0x8513, 0x8515
RGBA, RGBA8, RGBA32F, BYTE, FLOAT = 0x1908, 0x8058, 0x8814, 0x1401, 0x1406
NEAREST, LINEAR, TRILINEAR, CLAMP, REPEAT = 0x2600, 0x2601, 0x2703, 0x812F, 0x2901
FRAMEBUFFER, ATTACHMENT, SEAMLESS_CUBES = 0x8D40, 0x8CE0, 0x884F

VERTEX = """#version 300 es
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }"""

HEADER = """#version 300 es
precision highp float; precision highp int;
precision highp sampler2D; precision highp sampler3D; precision highp samplerCube;
#define HW_PERFORMANCE 1
uniform vec3 iResolution, iChannelResolution[4]; uniform vec4 iMouse, iDate; uniform int iFrame;
uniform float iTime, iTimeDelta, iFrameRate, iSampleRate, iChannelTime[4];
uniform mat3 reference_face; out vec4 reference_color;
void st_assert(bool holds) {} void st_assert(bool holds, int id) {}
"""

MAINS = {
    "image": "mainImage(reference_c, gl_FragCoord.xy); reference_c.a = 1.;",
    "buffer": "mainImage(reference_c, gl_FragCoord.xy);",
    "cubemap": "mainCubemap(reference_c, gl_FragCoord.xy, vec3(0), "
               "normalize(reference_face * vec3(gl_FragCoord.xy / 512. - 1., 1)));",
}

# For each face, the directions in which s and t grow, and its axis, from OpenGL's table.
FACES = [(0, 0, -1, 0, -1, 0, 1, 0, 0), (0, 0, 1, 0, -1, 0, -1, 0, 0),
         (1, 0, 0, 0, 0, 1, 0, 1, 0), (1, 0, 0, 0, 0, -1, 0, -1, 0),
         (1, 0, 0, 0, -1, 0, 0, 0, 1), (-1, 0, 0, 0, -1, 0, 0, 0, -1)]


class OpenGL:
    """`gl.Name(...)` calls glName. Arrays are passed by address."""

    def __init__(self) -> None:
        self.egl = egl = c.CDLL("libEGL.so.1")
        for name in "eglGetProcAddress", "eglGetPlatformDisplay", "eglCreateContext":
            getattr(egl, name).restype = c.c_void_p
        surfaceless, desktop_api = 0x31DD, 0x30A2
        display = c.c_void_p(egl.eglGetPlatformDisplay(surfaceless, None, None))
        if not egl.eglInitialize(display, None, None) or not egl.eglBindAPI(desktop_api):
            sys.exit("there is no EGL display")
        context = c.c_void_p(egl.eglCreateContext(display, None, None, None))
        if not egl.eglMakeCurrent(display, None, None, context):
            sys.exit("there is no OpenGL context")

    def __getattr__(self, name: str) -> Callable[..., int]:
        function = c.CFUNCTYPE(c.c_int)(self.egl.eglGetProcAddress(f"gl{name}".encode()))
        return lambda *words: function(
            *(word.ctypes.data_as(c.c_void_p) if isinstance(word, np.ndarray) else word
              for word in words))

    def new(self, kind: str) -> int:
        name = c.c_uint()
        getattr(self, f"Gen{kind}")(1, c.byref(name))
        return name.value


class Texture:
    def __init__(self, gl: OpenGL, target: int, layers: Texels) -> None:
        """`layers` is an array of layers, rows, columns and four channels."""
        self.gl, self.target, self.name = gl, target, gl.new("Textures")
        self.changed = True
        depth, height, width, _ = layers.shape
        self.size = (width, height, depth if target == TEXTURE_3D else 1)
        layers = np.ascontiguousarray(layers)
        inner, kind = (RGBA32F, FLOAT) if layers.dtype == np.float32 else (RGBA8, BYTE)
        gl.BindTexture(target, self.name)
        if target == TEXTURE_3D:
            gl.TexImage3D(target, 0, inner, width, height, depth, 0, RGBA, kind, layers)
            return
        for index, layer in enumerate(layers):
            gl.TexImage2D(self.layer(index), 0, inner, width, height, 0, RGBA, kind, layer)

    def layer(self, index: int) -> int:
        return CUBE_FACE + index if self.target == CUBE else self.target

    def bind(self, unit: int, sampler: dict[str, str]) -> None:
        gl = self.gl
        gl.ActiveTexture(0x84C0 + unit)
        gl.BindTexture(self.target, self.name)
        if sampler["filter"] == "mipmap" and self.changed:
            gl.GenerateMipmap(self.target)
            self.changed = False
        smaller = {"mipmap": TRILINEAR, "linear": LINEAR}.get(sampler["filter"], NEAREST)
        wrap = CLAMP if sampler["wrap"] == "clamp" else REPEAT
        state = gl.new("Samplers")
        for key, value in {0x2801: smaller, 0x2800: min(smaller, LINEAR),
                           0x2802: wrap, 0x2803: wrap, 0x8072: wrap}.items():
            gl.SamplerParameteri(state, key, value)
        gl.BindSampler(unit, state)


def link(gl: OpenGL, fragment: str) -> int:
    program, status, log = gl.CreateProgram(), c.c_int(), c.create_string_buffer(2000)
    for stage, text in (0x8B31, VERTEX), (0x8B30, fragment):
        shader = gl.CreateShader(stage)
        gl.ShaderSource(shader, 1, c.byref(c.c_char_p(text.encode(errors="replace"))), None)
        gl.CompileShader(shader)
        gl.GetShaderiv(shader, 0x8B81, c.byref(status))
        if not status.value:
            gl.GetShaderInfoLog(shader, len(log), None, log)
            sys.exit(log.value.decode(errors="replace"))
        gl.AttachShader(program, shader)
    gl.LinkProgram(program)
    gl.GetProgramiv(program, 0x8B82, c.byref(status))
    if not status.value:
        sys.exit("the program does not link")
    return program


def face_files(path: Path) -> list[Path]:
    return [path] + [path.with_stem(f"{path.stem}_{face}") for face in range(1, 6)]


def write_media(tabs: list[Tab], folder: Path) -> None:
    """Smooth random colours, so that a slightly different coordinate reads a similar texel."""
    for source in (source for tab in tabs for source in tab["inputs"]):
        path = folder / Path(source["src"]).name
        kind = source["ctype"]
        if kind == "volume":
            texels = np.random.default_rng(1).integers(0, 256, (8, 8, 8, 4), "u1")
            path.write_bytes(struct.pack("<4I2BH", 0x4E4942, 8, 8, 8, 4, 0, 0) + texels.tobytes())
        if kind not in ("texture", "video", "cubemap"):
            continue
        for file in face_files(path) if kind == "cubemap" else [path]:
            cells = np.random.default_rng(zlib.crc32(file.name.encode())).integers(
                0, 256, (4, 16, 16), "u1")
            channels = [Image.fromarray(np.tile(channel, (3, 3))).resize((768, 768), Image.BICUBIC)
                        .crop((256, 256, 512, 512)) for channel in cells]
            if not file.exists():
                Image.merge("RGBA", channels).save(file, "png")


def stock_texels(source: Channel, media: Path) -> tuple[int, Texels]:
    """The texture's target, and its layers."""
    kind, path = source["ctype"], media / Path(source["src"]).name
    flip = source["sampler"]["vflip"] == "true"

    def rows(file: Path) -> Texels:
        texels = np.array(Image.open(file).convert("RGBA"))[::-1 if flip else 1]
        if file.name.startswith(SINGLE_CHANNEL):
            texels[..., 1:] = 0, 0, 255
        return texels

    if kind in ("texture", "video"):
        return TEXTURE_2D, rows(path)[None]
    if kind == "cubemap":
        order = (0, 1, 3, 2, 4, 5) if flip else range(6)
        return CUBE, np.array([rows(face_files(path)[face]) for face in order])
    if kind == "volume":
        width, height, depth = struct.unpack_from("<3I", path.read_bytes(), 4)
        texels = np.fromfile(path, "u1", offset=20).reshape(depth, height, width, 4)
        return TEXTURE_3D, texels
    texels = np.zeros((1, 3, 256, 4) if kind == "keyboard" else (1, 2, 512, 4), "u1")
    texels[..., 3] = 255
    if kind != "keyboard":
        texels[0, 1, :, 0] = 128
    return TEXTURE_2D, texels


def drawn_tabs(tabs: list[Tab]) -> list[Tab]:
    return [tab for kind in ("buffer", "cubemap", "image") for tab in tabs if tab["type"] == kind]


class Player:
    def __init__(self, tabs: list[Tab], size: Size, media: Path, prelude: str) -> None:
        self.gl = gl = OpenGL()
        self.size = size
        self.buffers: dict[str, list[Texture]] = {}
        self.picture = Texture(gl, TEXTURE_2D, np.zeros((1, size[1], size[0], 4), "u1"))
        self.tabs = drawn_tabs(tabs)
        for tab in self.tabs:
            tab["program"] = link(gl, self.fragment(tab, prelude, tabs))
            for source in tab["inputs"]:
                if source["ctype"] == "buffer" or str(source["id"]) == CUBE_A:
                    source["pair"] = self.pair(str(source["id"]))
                else:
                    source["pair"] = [Texture(gl, *stock_texels(source, media))]
        gl.Enable(SEAMLESS_CUBES)
        gl.BindFramebuffer(FRAMEBUFFER, gl.new("Framebuffers"))

    @staticmethod
    def fragment(tab: Tab, prelude: str, tabs: list[Tab]) -> str:
        common = "".join([one["code"] for one in tabs if one["type"] == "common"][-1:])
        types = {source["channel"]: source["ctype"] for source in tab["inputs"]}
        samplers = {"cubemap": "samplerCube", "volume": "sampler3D"}
        channels = "".join(f"uniform {samplers.get(types.get(i, ''), 'sampler2D')} iChannel{i};\n"
                           for i in range(4))
        # Browsers on a desktop compute every precision in 32 bits.
        code = re.sub(r"\b(mediump|lowp)\b", "highp", f"{common}\n{tab['code']}")
        return (f"{HEADER}{channels}{prelude}\n{code}\nvoid main() {{ vec4 reference_c = vec4(0); "
                f"{MAINS[tab['type']]} reference_color = reference_c; }}")

    def pair(self, name: str) -> list[Texture]:
        """A buffer's two textures: the one to read, then the one to draw."""
        if name not in self.buffers:
            target, shape = ((CUBE, (6, 1024, 1024, 4)) if name == CUBE_A
                             else (TEXTURE_2D, (1, self.size[1], self.size[0], 4)))
            self.buffers[name] = [Texture(self.gl, target, np.zeros(shape, "f4")) for _ in range(2)]
        return self.buffers[name]

    def set_uniforms(self, tab: Tab, frame: int, target: Texture) -> None:
        gl, program = self.gl, tab["program"]

        def place(name: str) -> int:
            return gl.GetUniformLocation(program, name.encode())

        sizes = np.zeros((4, 3))
        for unit in range(4):
            gl.Uniform1i(place(f"iChannel{unit}"), unit)
            gl.ActiveTexture(0x84C0 + unit)
            gl.BindTexture(TEXTURE_2D, 0)
        for source in tab["inputs"]:
            plain = {"filter": "nearest", "wrap": "clamp"}
            texture = source["pair"][0]
            texture.bind(source["channel"],
                         plain if source["ctype"] == "keyboard" else source["sampler"])
            sizes[source["channel"]] = texture.size
        x, y = POINTER[0], self.size[1] - POINTER[1]
        mouse = (x, y, x, y if frame == PRESS_FRAME else -y) if frame >= PRESS_FRAME else (0,) * 4
        values = {"iResolution": target.size, "iChannelResolution": sizes, "iMouse": mouse,
                  "iDate": (2000, 0, 1, frame / FPS), "iTime": frame / FPS, "iTimeDelta": 1 / FPS,
                  "iFrameRate": FPS, "iSampleRate": 44100}
        for name, value in values.items():
            rows = np.array(value, "f4", ndmin=2)
            getattr(gl, f"Uniform{rows.shape[1]}fv")(place(name), len(rows), rows)
        gl.Uniform1i(place("iFrame"), frame)

    def draw(self, frame: int) -> None:
        gl = self.gl
        for tab in self.tabs:
            is_cube = tab["type"] == "cubemap"
            pair = ([self.picture] if tab["type"] == "image"
                    else self.pair(CUBE_A if is_cube else str(tab["outputs"][0]["id"])))
            target = pair[-1]
            gl.UseProgram(tab["program"])
            self.set_uniforms(tab, frame, target)
            gl.Viewport(0, 0, *target.size[:2])
            for face in range(6 if is_cube else 1):
                gl.FramebufferTexture2D(FRAMEBUFFER, ATTACHMENT, target.layer(face), target.name, 0)
                gl.UniformMatrix3fv(gl.GetUniformLocation(tab["program"], b"reference_face"), 1, 0,
                                    np.array(FACES[face], "f4"))
                if target is self.picture:
                    gl.Clear(0x4000)
                gl.DrawArrays(4, 0, 3)
            target.changed = True
            pair.reverse()
        gl.Finish()

    def read(self) -> bytes:
        """The frame's bytes, the top row first."""
        pixels = np.zeros((self.size[1], self.size[0], 4), "u1")
        self.gl.ReadPixels(0, 0, *self.size, RGBA, BYTE, pixels)
        return pixels[::-1].tobytes()


def read_tabs(path: Path) -> list[Tab]:
    saved = json.loads(path.read_text())
    return list(saved.get("Shader", saved)["renderpass"])


def read_size(text: str) -> Size:
    width, height = text.split("x")
    return int(width), int(height)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shader", type=Path, help="JSON as Shadertoy's API gives it")
    parser.add_argument("--media", type=Path, required=True)
    parser.add_argument("--size", type=read_size, required=True)
    parser.add_argument("--frames", type=int, required=True)
    parser.add_argument("--prelude", default="", help="GLSL to put before each pass")
    args = parser.parse_args()
    player = Player(read_tabs(args.shader), args.size, args.media, args.prelude)
    for frame in range(args.frames):
        player.draw(frame)
        sys.stdout.buffer.write(player.read())


if __name__ == "__main__":
    main()
