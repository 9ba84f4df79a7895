"""Options, messages, exit statuses, timing, and what a failed run leaves behind."""

import json
import os
import pty
import resource
import signal
import subprocess
import threading
from pathlib import Path

import numpy as np
from PIL import Image

from support import WHORL, WhorlTest, picture, shader

CLOCK = shader("vec4(u_time * 50. / 255., float(u_frame) / 255., 0, 1)")
NOISE = shader("fract(sin(dot(uv, vec2(12.9, 78.2)) + u_time + vec4(0, 1, 2, 3)) * 43758.5)")


class Usage(WhorlTest):
    def test_help_and_version(self):
        self.assertRegex(self.whorl("--version").stdout, rb"^whorl \d+\.\d+\.\d+\n$")
        self.assertIn(b"render", self.whorl("--help").stdout)
        self.assertIn(b"--motion-blur N", self.whorl("render", "--help").stdout)
        self.assertIn("render", self.whorl(status=2).stderr)
        self.assertIn("whorl render a.frag", self.whorl("a.frag", status=2).stderr)

    def test_malformed_command_lines_exit_2_before_any_file_is_read(self):
        for words, says in [
            ("", "--output"),
            ("-o a.png --bogus", "--bogus"),
            ("-o a.bmp", ".png"),
            ("-o a.png --size 12", "WIDTHxHEIGHT"),
            ("-o a.png --size 0x5", "at least 1"),
            ("-o a.png --time 1,5", "2.5"),
            ("-o a.png --time nan", "number"),
            ("-o a.png --set speed", "NAME=VALUE"),
            ("-o a.png --mouse 3", "X,Y"),
            ("-o a.png --frames 2", "%04d"),
            ("-o a.gif --frames 0", "--frames"),
            ("-o a.gif --fps 1/0", "rate"),
            ("-o a.gif --duration -1", "--duration"),
            ("-o a.gif --frames 2 --duration 1", "not both"),
            ("-o a%d.gif", "numbered"),
            ("-o a.png --background blurple", "colour"),
            ("-o a.png --aa 17", "limit of 16"),
            ("-o a.png --depth 12", "8 or 16"),
            ("-o a.mp4 --codec prores", "h264"),
            ("-o a.png --codec h264", "--codec"),
            ("-o a.jpg --quality 101", "1 to 100"),
            ("-o a.gif --sheet 4", "sheet"),
            ("-o a_strip4.png --frames 5", "4 frames"),
            ("-o a%d.png --shard 3/2", "--shard"),
            ("-o a.png --host unity", "shadertoy"),
            ("-o a.png --date tomorrow", "2024-02-29"),
            ("-o a.png --timeout 0", "over 0"),
        ]:
            with self.subTest(words):
                self.assertIn(says, self.render("missing.frag", *words.split(), status=2).stderr)
        self.assertEqual(os.listdir(), [])

    def test_failures_exit_1_and_name_the_cause(self):
        self.write("a.frag", CLOCK)
        self.write("bad.frag", "void main() {\n  gl_FragColor = misspelt;\n}\n")
        for words, says in [
            ("missing.frag -o a.png", "missing.frag"),
            ("bad.frag -o a.png", "bad.frag:2"),
            ("a.frag -o no/a.png", "no/a.png"),
            ("a.frag -o a.png --set nope=1", "nope"),
            ("a.frag -o a.png --size 8x8 --region 4,4,5,1", "outside"),
            ("a.frag -o a.png --size 1000000x1000000", "limit"),
            ("a.frag -o a.png --sheet 99 --frames 9999", "limit"),
            ("a.frag -o a.wav", "sound"),
            ("a.frag -o a.gif --duration 1 --crossfade 2", "longer"),
        ]:
            with self.subTest(words):
                self.assertIn(says, self.render(*words.split(), status=1).stderr)
        self.assertEqual(sorted(os.listdir()), ["a.frag", "bad.frag"])

    def test_strict_and_quiet(self):
        self.write("a.frag", shader("vec4(level, 0, 0, 1)", "uniform float level;"))
        words = ["a.frag", "--size", "8x8", "-o", "a.png"]
        self.assertIn("level", self.render(*words, "--strict", status=1).stderr)
        self.assertFalse(Path("a.png").exists())
        self.assertIn("warning", self.render(*words).stderr)
        self.assertEqual(self.render(*words, "--quiet").stderr, "")

    def test_check_goes_on_after_a_bad_input(self):
        self.write("bad.frag", "void main() { oops; }")
        self.write(
            "a.frag", "// loop = 2\n" +
            shader("vec4(speed)", '\nuniform float speed; // = 4.0 [0, 10] how "fast"\n'))
        done = self.whorl("check", "bad.frag", "a.frag", status=1)
        self.assertIn("bad.frag:1", done.stderr)
        self.assertRegex(done.stdout.decode(), r"a.frag: ok.*\n.*float speed = 4")
        bad, good = json.loads(self.whorl("check", "--json", "bad.frag", "a.frag", status=1).stdout)
        self.assertEqual((bad["ok"], bad["diagnostics"][0]["line"]), (False, 1))
        speed, = good["parameters"]
        self.assertEqual(
            (good["ok"], good["loop"], speed["name"], speed["max"], speed["description"]),
            (True, 2, "speed", 10, 'how "fast"'))

    def test_compare(self):
        for name, pixels in [("a", [[9, 9, 9, 255], [1, 2, 3, 0]]), ("wide", [[0] * 4] * 3),
                             ("b", [[9, 12, 9, 255], [200, 0, 0, 0]])]:
            Image.fromarray(np.array([pixels], "u1")).save(f"{name}.png")
        for words, status in [("a.png", 0), ("b.png --diff d.png", 1), ("b.png --tolerance 2", 1),
                              ("b.png --tolerance 3", 0), ("b.png --max-pixels 1", 0),
                              ("wide.png", 1), ("missing.png", 2), ("b.png --diff ./a.png", 2)]:
            with self.subTest(words):
                self.whorl("compare", "a.png", *words.split(), status=status)
        self.assert_close(picture("d.png"), [[[255, 0, 0, 255], [255, 255, 255, 255]]])


class Timing(WhorlTest):
    def test_times_and_frame_numbers(self):
        self.write("a.frag", CLOCK)
        for words, times, first in [
            ("", [0], 0),
            ("--time 1", [1], 30),
            ("--time 1 --fps 10 --frames 3", [1, 1.1, 1.2], 10),
            ("--duration .6 --fps 10/2", [0, .2, .4], 0),
            ("--loop 1.2 --fps 2.4", [0, .4, .8], 0),
            ("--loop 2 --frames 4", [0, .5, 1, 1.5], 0),
            ("--frames 5 --fps 1 --shard 2/2", [2, 3, 4], 2),
        ]:
            with self.subTest(words):
                frames = self.raw_frames("a.frag", *words.split())[:, 0, 0]
                self.assertEqual(frames[:, 0].tolist(), [round(50 * t) for t in times])
                self.assertEqual(frames[:, 1].tolist(), [first + k for k in range(len(times))])

    def test_a_sequence_is_numbered_by_frame_and_can_resume(self):
        words = [self.write("a.frag", CLOCK), "--size", "4x4", "--time", 1, "--frames", 3]
        self.render(*words[:-1], 2, "-o", "out/%03d.png")
        said = self.render(*words, "--skip-existing", "--strict", "-o", "out/%03d.png").stderr
        self.assertIn("kept 2 of 3 frames", said)
        self.assertEqual(sorted(os.listdir("out")), ["030.png", "031.png", "032.png"])
        self.assertEqual(picture("out/032.png")[0, 0, 1], 32)

    def test_a_sequence_lasts_for_the_loop_or_five_seconds(self):
        for folder, source, count in [("plain", CLOCK, 150),
                                      ("loop", "// loop = 0.5\n" + CLOCK, 15)]:
            self.render(self.write("a.frag", source), "--size", "2x2", "-o", f"{folder}/%d.png")
            self.assertEqual(len(os.listdir(folder)), count)

    def test_every_way_of_writing_raw_frames_gives_the_same_bytes(self):
        words = [self.write("a.frag", NOISE), "--frames", 9]
        for size in [(33, 17), (600, 500)]:
            piped = self.raw_frames(*words, size=size)
            for threads in (0, 1):
                self.render(*words, "--size", "{}x{}".format(*size), "--threads", threads, "-o",
                            "a.rgba")
                self.assertTrue(Path("a.rgba").read_bytes() == piped.tobytes())

    def test_a_region_is_that_part_of_the_frame(self):
        whole = self.raw_frames(self.write("a.frag", NOISE), size=(40, 30))[0]
        self.render("a.frag", "--size", "40x30", "--region", "3,5,20,11", "-o", "a.png")
        self.assert_close(picture("a.png"), whole[5:16, 3:23])


class Endings(WhorlTest):
    """However a run ends, an existing file is unharmed and no other appears."""
    def setUp(self):
        super().setUp()
        self.write("a.frag", NOISE)

    def endless(self, name):
        return ["a.frag", "--size", "64x64", "--frames", "100000000", "-o", self.write(name, "old")]

    def assert_untouched(self, name):
        self.assertEqual(Path(name).read_bytes(), b"old")
        self.assertEqual(sorted(os.listdir()), sorted(["a.frag", name]))
        os.remove(name)

    def test_timeout(self):
        for name in ["out.gif", "out.mp4"]:
            self.assertIn("--timeout",
                          self.render(*self.endless(name), "--timeout", .3, status=1).stderr)
            self.assert_untouched(name)

    def test_ctrl_c_once_the_progress_bar_shows(self):
        for name in ["out.apng", "out.mp4"]:
            screen, terminal = pty.openpty()
            with subprocess.Popen([WHORL, "render", *self.endless(name), "--timeout", "60"],
                                  stderr=terminal,
                                  env={
                                      **self.environment, "TERM": "xterm"
                                  }) as process:
                os.close(terminal)
                shown = b""
                while b"/100000000" not in shown:
                    shown += os.read(screen, 1000)
                process.send_signal(signal.SIGINT)
            os.close(screen)
            self.assertEqual(process.returncode, -signal.SIGINT)
            self.assert_untouched(name)

    def test_no_room(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

        for ending in "png rgba gif apng webp mp4 mov".split():
            with self.subTest(ending):
                name = self.write(f"out.{ending}", "old")
                frames = 1 if ending == "png" else 8
                done = self.render("a.frag",
                                   "--size",
                                   "256x256",
                                   "--frames",
                                   frames,
                                   "-o",
                                   name,
                                   status=1,
                                   preexec_fn=limit)
                self.assertRegex(done.stderr, f"{name}.*File too large")
                self.assert_untouched(name)

    def test_a_pipe_is_written_in_place(self):
        os.mkfifo("pipe.png")
        reader = threading.Thread(
            daemon=True, target=lambda: Path("got.png").write_bytes(Path("pipe.png").read_bytes()))
        reader.start()
        self.render("a.frag", "--size", "8x8", "-o", "pipe.png")
        reader.join()
        self.assertTrue(Path("pipe.png").is_fifo())
        self.assert_close(picture("got.png"), self.raw_frames("a.frag")[0])
