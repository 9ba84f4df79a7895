"""Plays the results of `whorl convert` in the real Godot, LÖVE and Chromium, many to a launch.

A folder holds each result in a folder of its name. An engine runs its player from players/, which
reads a plan: the target, the names, the size, the frame rate, and the input in each frame. The
player leaves each last frame in NAME.png, and what the engine says goes to log.txt.
"""

import dataclasses
import functools
import http.server
import json
import os
import re
import shutil
import signal
import subprocess
import threading
import time
from pathlib import Path

PLAYERS = Path(__file__).resolve().parent / "players"
FPS = 30
PATIENCE = 150  # The seconds that one result may take.

GODOT_PROJECT = """[rendering]
renderer/rendering_method="gl_compatibility"
limits/time/time_rollover_secs={}
[physics]
common/physics_jitter_fix=0.0
[display]
window/size/viewport_width=64
window/size/viewport_height=64
"""
LOVE_SETTINGS = "function love.conf(t) t.modules.audio = false end"
CHROMIUM_FLAGS = ["--headless", "--use-angle=swiftshader", "--enable-unsafe-swiftshader",
                  "--disable-quic", "--no-first-run", "--disable-background-networking",
                  "--disable-component-update", "--disable-sync", "--disable-gpu-watchdog",
                  "--user-data-dir=profile", "--enable-logging=stderr",
                  *["--no-sandbox"] * (os.geteuid() == 0)]


@dataclasses.dataclass
class Frame:
    """The input while one frame is drawn. The first frame must have the defaults."""
    x: int = 0
    y: int = 0
    button: bool = False
    left_arrow: bool = False


class PictureReceiver(http.server.SimpleHTTPRequestHandler):
    def do_PUT(self) -> None:
        picture = Path(self.translate_path(self.path))
        part = picture.with_name("drawing.png")
        part.write_bytes(self.rfile.read(int(self.headers["Content-Length"])))
        part.rename(picture)
        self.send_response(204)
        self.end_headers()

    def log_message(self, *words: object) -> None:
        pass


@dataclasses.dataclass
class Engine:
    target: str
    folder: Path
    size: tuple[int, int]
    frames: list[Frame]
    godot: str = "godot"

    def play(self, names: list[str]) -> None:
        """A result that stops the engine gets an empty file, and the rest get another launch."""
        handler = functools.partial(PictureReceiver, directory=self.folder)
        with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            while names:
                names = self.launch(self.prepare(names, server.server_port), names)
                if names:
                    (self.folder / f"{names.pop(0)}.png").touch()
            server.shutdown()

    def prepare(self, names: list[str], port: int) -> list[str]:
        """Writes the plan and the player, and returns the command that starts them."""
        plan = json.dumps({"target": self.target, "names": names, "fps": FPS,
                           "width": self.size[0], "height": self.size[1],
                           "frames": list(map(dataclasses.asdict, self.frames))})
        (self.folder / "plan.json").write_text(plan)
        if self.target == "godot":
            shutil.copy(PLAYERS / "godot.gd", self.folder)
            # A little short, so that rounding never leaves TIME below a frame's moment.
            rollover = len(self.frames) / FPS - 1e-7
            (self.folder / "project.godot").write_text(GODOT_PROJECT.format(rollover))
            subprocess.run([self.godot, "--headless", "--import"], cwd=self.folder, check=True,
                           capture_output=True)
            return [self.godot, "--audio-driver", "Dummy", "--fixed-fps", str(FPS),
                    "--script", "godot.gd"]
        if self.target == "love":
            table = re.sub(r'"(\w+)":', r"\1 =", plan).replace("[", "{").replace("]", "}")
            (self.folder / "plan.lua").write_text(f"return {table}")
            (self.folder / "conf.lua").write_text(LOVE_SETTINGS)
            shutil.copy(PLAYERS / "love.lua", self.folder / "main.lua")
            return ["xvfb-run", "-a", "love", "."]
        for file in "browser.html", "shadertoy.js":
            shutil.copy(PLAYERS / file, self.folder)
        return ["chromium", *CHROMIUM_FLAGS,
                f"http://127.0.0.1:{port}/browser.html"]

    def launch(self, command: list[str], names: list[str]) -> list[str]:
        """Returns the names that the engine did not reach."""
        with (self.folder / "log.txt").open("a") as log, subprocess.Popen(
                command, cwd=self.folder, stdout=log, stderr=log, process_group=0) as engine:
            deadline = time.monotonic() + PATIENCE
            while names:
                has_ended = engine.poll() is not None or time.monotonic() > deadline
                if (self.folder / f"{names[0]}.png").exists():
                    names, deadline = names[1:], time.monotonic() + PATIENCE
                elif has_ended:
                    break
                else:
                    time.sleep(0.05)
            if engine.poll() is None:
                os.killpg(engine.pid, signal.SIGTERM)
        return names
