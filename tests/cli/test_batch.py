"""`whorl batch`, and `render --json`."""

import json
import os
import subprocess
from pathlib import Path

import numpy as np

from support import WHORL, WhorlTest, picture, shader


def job(name, *words):
    return json.dumps({"id": name, "args": [*words, "--size", "8x8"]})


def lines_of(output):
    return [json.loads(line) for line in output.splitlines()]


class Batch(WhorlTest):
    def setUp(self):
        super().setUp()
        self.write("a.frag", shader("vec4(level, uv, 1)", "uniform float level; // = 0.2\n"))

    def batch(self, lines, *words, status=0):
        """The answers, in the order of the lines."""
        done = self.whorl("batch", "-", *words, input="\n".join(lines).encode(), status=status)
        self.assertEqual(done.stderr, "")
        return sorted(lines_of(done.stdout), key=lambda answer: answer["line"])

    def worker(self):
        process = subprocess.Popen([WHORL, "batch", "-"], env=self.environment, text=True,
                                   stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=1)
        self.enterContext(process)
        self.addCleanup(process.kill)
        return process

    def test_a_job_writes_what_render_does_and_leaves_no_options_behind(self):
        jobs = [["--set", "level=1", "--scale", 2], [], ["--show", "uv"]]
        self.batch([job(i, "a.frag", *words, "-o", f"{i}.png") for i, words in enumerate(jobs)])
        for i, words in enumerate(jobs):
            self.render("a.frag", *words, "--size", "8x8", "-o", "want.png")
            self.assertEqual(Path(f"{i}.png").read_bytes(), Path("want.png").read_bytes())

    def test_it_outlives_every_failure(self):
        self.write("bad.frag", "void main() { nothing; }")
        self.write("big.fs", '/*{"PASSES": [{"TARGET": "a", "WIDTH": 9000, "HEIGHT": 9000}, {}]}'
                   "*/ void main() { gl_FragColor = IMG_THIS_NORM_PIXEL(a); }")
        endless = ["a.frag", "--frames", 10**9, "-o", "/dev/null"]
        cases = [
            ("{not json", "invalid_input"),
            ("[" * 100_000, "invalid_input"),
            ('{"args": ["%s"]}' % ("a" * 2_000_000), "invalid_input"),
            ('{"args": "a.frag"}', "invalid_input"),
            (job(0, "a.frag", "-o", "a.png\0.txt"), "invalid_input"),
            (job(0, "a.frag"), "invalid_option"),
            (job(0, "a.frag", "--help"), "invalid_option"),
            (job(0, "a.frag", "--aa", "x", "-o", "a.png"), "invalid_option"),
            (job(0, "a.frag", "--watch", "-o", "a.png"), "invalid_option"),
            (job(0, "a.frag", "-o", "-"), "invalid_option"),
            (job(0, "a.frag", "-o", "/dev/stdout"), "invalid_option"),
            (job(0, "a.frag", "--image", "-", "-o", "a.png"), "invalid_option"),
            (job(0, "/dev/stdin", "-o", "a.png"), "shader_error"),
            (job(0, "none.frag", "-o", "a.png"), "unreadable_file"),
            (job(0, "bad.frag", "-o", "a.png"), "shader_error"),
            (job(0, "a.frag", "-o", "none/a.png"), "cannot_write"),
            (job(0, "big.fs", "--max-memory", "9GB", "-o", "a.png"), "limit"),
            (job(0, *endless, "--timeout", 0.1), "limit")]
        *failed, last = self.batch([line for line, _ in cases] + [job(1, "a.frag", "-o", "b.png")],
                                   "--max-memory", "200MB", status=1)
        self.assertEqual([(one["ok"], one["diagnostics"][-1]["code"]) for one in failed],
                         [(False, code) for _, code in cases])
        self.assertTrue(last["ok"])
        self.assertEqual([path.name for path in Path().glob("*.png")], ["b.png"])

    def test_a_job_may_ask_for_json(self):
        self.assertTrue(self.batch([job(0, "a.frag", "--json", "-o", "a.png")])[0]["ok"])

    def test_the_encoding_of_the_file(self):
        line = job(0, "a.frag", "-o", "a.png")
        self.assertEqual([one["line"] for one in self.batch(["\ufeff", line])], [2])
        done = self.whorl("batch", "-", input=f"{line}\r\n{line}\r\n".encode("utf-16"), status=1)
        answer, = lines_of(done.stdout)
        self.assertIn("UTF-16", answer["diagnostics"][0]["message"])

    def test_jobs_that_cannot_stop_are_abandoned(self):
        os.mkfifo("in.frag")
        os.mkfifo("out.png")
        answers = self.batch([job(0, "in.frag", "-o", "a.png", "--timeout", 0.1),
                              job(1, "a.frag", "-o", "out.png", "--timeout", 1),
                              job(2, "a.frag", "-o", "a.png")], "--jobs", 1, status=1)
        self.assertEqual([one["ok"] or one["diagnostics"][-1]["code"] for one in answers],
                         ["limit", "limit", True])

    def test_only_so_many_are_abandoned(self):
        os.mkfifo("in.frag")
        worker = self.worker()
        for i in range(24):
            print(job(i, "in.frag", "-o", f"{i}.png", "--timeout", 0.05), file=worker.stdin)
            self.assertFalse(json.loads(worker.stdout.readline())["ok"])
            if i == 8:
                threads = len(os.listdir(f"/proc/{worker.pid}/task"))
        self.assertLessEqual(len(os.listdir(f"/proc/{worker.pid}/task")), threads)

    def test_an_abandoned_job_never_writes(self):
        worker = self.worker()
        print(job(0, "a.frag", "-o", "a.gif"), file=worker.stdin)
        self.assertTrue(json.loads(worker.stdout.readline())["ok"])
        os.mkfifo("late.gif")
        print(job(1, "a.frag", "-o", "late.gif", "--timeout", 1), file=worker.stdin)
        self.assertEqual(json.loads(worker.stdout.readline())["diagnostics"][-1]["code"], "limit")
        self.assertEqual(subprocess.check_output(["cat", "late.gif"], timeout=30), b"")
        worker.stdin.close()
        self.assertEqual((worker.stdout.read(), worker.wait()), ("", 1))

    def test_ids_come_back_as_they_were_written(self):
        ids = ["123456789012345678901234567890", "1.10", "-0", "null", "true", r'"é\u00e9\"}"',
               '{"id": [1, {"b": 2, "a": 1e2}]}', "[]"]
        text = "\ufeff" + "\r\n\r\n".join(
            f'{{"more": {{"id": 0}}, "id" : {one} , "args": []}}' for one in ids)
        done = self.whorl("batch", self.write("jobs", text), "--jobs", 1, status=1)
        for one, line in zip(ids, done.stdout.decode().splitlines(), strict=True):
            self.assertTrue(line.startswith(f'{{"id":{one},"line":'), line)

    def test_of_jobs_with_one_output_the_last_wins(self):
        self.batch([job(0, "a.frag", "--set", "level=0", "--motion-blur", 1024, "-o", "./a.png"),
                    job(1, "a.frag", "--set", "level=1", "-o", "a.png")])
        self.assert_close(picture("a.png")[..., 0], 255)

    def test_a_worker_answers_at_once_and_sees_files_change(self):
        worker = self.worker()
        print(job("slow", "a.frag", "--frames", 10**9, "-o", "/dev/null"), file=worker.stdin)
        self.write("b.frag", '#include "level.glsl"\n' + shader("vec4(LEVEL, 0, 0, 1)"))
        for level in (0, 1):
            # Neither the size nor the date tells that it has changed.
            os.utime(self.write("level.glsl", f"#define LEVEL {level}"), (0, 0))
            print(job(level, "b.frag", "-o", "b.png"), file=worker.stdin)
            self.assertEqual(json.loads(worker.stdout.readline())["id"], level)
            self.assert_close(picture("b.png")[..., 0], 255 * level)
        worker.terminate()
        slow = json.loads(worker.stdout.readline())
        self.assertEqual(slow["diagnostics"][0]["code"], "cancelled")
        self.assertEqual(worker.wait(), -15)

    def test_it_keeps_nothing_of_a_job(self):
        worker = self.worker()

        def holdings_after(count):
            for i in range(count):
                print(job(i, "a.frag", "--time", i, "-o", "a.png"), file=worker.stdin)
                self.assertTrue(json.loads(worker.stdout.readline())["ok"])
            process = Path(f"/proc/{worker.pid}")
            return np.array([len(os.listdir(process / "fd")),
                             (process / "maps").read_text().count(" r-xp ")])

        self.assert_close(holdings_after(10), holdings_after(50))


class JsonLines(WhorlTest):
    def test_progress_diagnostics_and_the_result(self):
        self.write("a.frag", shader("vec4(uv, unset, 1)", "uniform float unset;"))
        done = self.render("a.frag", "--size", "8x8", "--frames", 3, "-o", "a.gif", "--json")
        lines = lines_of(done.stdout)
        self.assertEqual(done.stderr, "")
        self.assertIn({"type": "progress", "done": 3, "total": 3}, lines)
        self.assertIn("unset_uniform", [line.get("code") for line in lines])
        self.assertEqual(lines[-1], {"type": "result", "ok": True})

    def test_they_keep_out_of_the_pixels(self):
        done = self.render("@ripple", "--size", "8x8", "-o", "-", "--json")
        self.assertEqual(len(done.stdout), 256)
        self.assertEqual(lines_of(done.stderr)[-1], {"type": "result", "ok": True})

    def test_failures(self):
        for words, code in [(["none.frag"], "unreadable_file"),
                            (["@ripple", "--frames", 10**9, "--timeout", 0.2], "limit")]:
            done = self.render(*words, "--size", "8x8", "-o", "/dev/null", "--json", status=1)
            *_, error, result = lines_of(done.stdout)
            self.assertEqual((error["code"], result["ok"], done.stderr), (code, False, ""))

    def test_check_ends_its_list_when_the_time_runs_out(self):
        os.mkfifo("stuck.frag")
        for before in ([], ["@ripple"]):
            done = self.whorl("check", *before, "stuck.frag", "--json", "--timeout", 3, status=1)
            *good, last = json.loads(done.stdout)
            self.assertEqual([one["input"] for one in good], before)
            self.assertEqual((last["input"], last["ok"], last["diagnostics"][0]["code"]),
                             ("stuck.frag", False, "limit"))
