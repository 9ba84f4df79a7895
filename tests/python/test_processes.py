"""Threads, `fork` and signals. What could hang or crash runs in an interpreter of its own."""

import os
import signal
import textwrap
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from package import SLOW, PackageTest, support, whorl


class Threads(PackageTest):
    def test_threads_share_a_program_and_a_renderer(self):
        program = whorl.Program("@ripple")
        shared = whorl.Renderer(program, size=(32, 32))
        speeds = [1 + step / 8 for step in range(24)]

        def alone(speed):
            return whorl.render(program, size=(32, 32), time=1, values={"speed": speed}).tobytes()

        want = list(map(alone, speeds))
        self.assertGreater(len(set(want)), 8)
        with ThreadPoolExecutor(4) as pool:
            self.assertEqual(list(pool.map(alone, speeds)), want)
            self.assertEqual(list(pool.map(
                lambda speed: shared.render(1, values={"speed": speed}).tobytes(), speeds)), want)

    def test_a_timeout(self):
        error = self.refusal(whorl.render, whorl.Text(SLOW), size=(4000, 4000), timeout=0.2)
        self.assertEqual(error.code, "limit")


class Signals(PackageTest):
    def test_python_runs_during_a_draw_and_a_renderer_outlives_ctrl_c(self):
        renderer = whorl.Renderer(whorl.Text(SLOW), size=(2000, 2000), threads=1)
        out = np.zeros((2000, 2000, 4), np.uint8)

        def interrupt_once_drawing():
            while not out[[0, -1], 0].any():
                time.sleep(0.01)
            os.kill(os.getpid(), signal.SIGINT)

        threading.Thread(target=interrupt_once_drawing, daemon=True).start()
        with self.assertRaises(KeyboardInterrupt):
            renderer.render(out=out)
        self.assertFalse(out[1000].any())
        self.assertEqual(renderer.render(out=out[:1, :1], origin=(0, 0))[0, 0, 1], 255)

    def test_ctrl_c_ends_a_script_and_leaves_no_file(self):
        process = self.start_python("""
            import signal, whorl
            signal.signal(signal.SIGINT, signal.default_int_handler)
            whorl.export("@ripple", "a.mp4", size=(64, 64), frames=10**8,
                         on_progress=lambda done, steps: done == 1 and print(flush=True))""")
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(100), -signal.SIGINT)
        self.assertTrue(process.stderr.read().endswith("KeyboardInterrupt\n"))
        self.assertEqual(os.listdir(), [])

    def test_an_interruption_at_any_instant_leaves_all_working(self):
        self.assertEqual(self.run_python("""
            import os, signal, whorl
            def interrupt(*_):
                raise KeyboardInterrupt
            signal.signal(signal.SIGALRM, interrupt)
            renderer = whorl.Renderer("@ripple", size=(8, 8))
            want = renderer.render()
            for step in range(1, 1000):
                try:
                    signal.setitimer(signal.ITIMER_REAL, (1 + step % 200) * 1e-6)
                    renderer.render()
                    signal.setitimer(signal.ITIMER_REAL, 0)
                except KeyboardInterrupt:
                    pass
            if os.fork() == 0:
                os._exit(0)
            print((renderer.render() == want).all())"""), "True")

    def test_a_handler_that_raises_nothing_stops_nothing(self):
        self.assertEqual(self.run_python("""
            import os, signal, whorl
            heard = []
            signal.signal(signal.SIGINT, lambda *_: heard.append(1))
            frames = whorl.frames("@ripple", size=(8, 8), frames=50, on_progress=lambda done, _:
                                  done == 1 and os.kill(os.getpid(), signal.SIGINT))
            print(len(frames), heard)"""), "50 [1]")

    def test_python_exits_while_another_thread_draws(self):
        self.assertEqual(self.run_python(f"""
            import threading, time, numpy, whorl
            out = numpy.zeros((2000, 2000, 4), "u1")
            renderer = whorl.Renderer(whorl.Text({SLOW!r}), size=(2000, 2000))
            def draw():
                try:
                    renderer.render(out=out)
                except whorl.Error:
                    pass
            threading.Thread(target=draw, daemon=True).start()
            while not out[[0, -1]].any():
                time.sleep(0.01)"""), "")


class Forks(PackageTest):
    def test_children_draw_compile_and_use_every_core(self):
        self.assertEqual(self.run_python("""
            import os, sys, whorl
            def threads():
                return len(os.listdir("/proc/self/task"))
            def draw():
                return whorl.render("@ripple", size=(512, 512)).tobytes()
            kept = whorl.Renderer("@ripple", size=(512, 512), threads=1)
            want = draw()
            for generation in range(3):
                assert kept.render().tobytes() == draw() == want
                if child := os.fork():
                    assert draw() == want
                    sys.exit(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
                code = f"void main() {{ gl_FragColor = vec4({generation + 1}. / 255.); }}"
                assert whorl.render(whorl.Text(code), size=(1, 1))[0, 0, 3] == generation + 1
                assert draw() == want
                # The main thread, the helper, and workers if there are cores for them.
                assert threads() > 2 or len(os.sched_getaffinity(0)) == 1
            print("done")"""), "done")

    def test_pools_start_while_other_threads_draw(self):
        self.write("pools.py", textwrap.dedent("""
            import multiprocessing, threading, whorl
            def draw(source):
                return whorl.render(source, size=(128, 128))
            def keep_drawing():
                while not done.is_set():
                    assert (draw("@ripple") == want).all()
            if __name__ == "__main__":
                want, done = draw("@ripple"), threading.Event()
                thread = threading.Thread(target=keep_drawing)
                thread.start()
                for _ in range(3):
                    with multiprocessing.get_context("fork").Pool(2) as pool:
                        assert all((one == want).all() for one in pool.map(draw, ["@ripple"] * 4))
                done.set()
                with multiprocessing.get_context("spawn").Pool(1) as pool:
                    try:
                        pool.apply(draw, [whorl.Text("\\nvoid main() { oops; }")])
                    except whorl.Error as error:
                        print(error.code, error.line)"""))
        self.assertEqual(self.run_python(
            "import os, sys; os.execv(sys.executable, [sys.executable, '-Wignore', 'pools.py'])"),
            "shader_error 2")

    def test_a_child_leaves_its_parents_clip_and_gpu_alone(self):
        support.ffmpeg("-f", "lavfi", "-i", "testsrc=s=320x240:r=30:d=2", "in.mp4")
        self.assertEqual(self.run_python("""
            import os, warnings, whorl
            # From 3.12, Python remarks on the threads that these two renderers keep.
            warnings.filterwarnings("ignore", "This process", DeprecationWarning)
            shader = whorl.Text("uniform sampler2D image; void main() {"
                                " gl_FragColor = texture2D(image, gl_FragCoord.xy / 8.); }")
            options = {"size": (8, 8), "image": "in.mp4"}
            kept = [whorl.Renderer(shader, **options),
                    whorl.Renderer("@ripple", size=(8, 8), backend="gpu")]
            [renderer.render() for renderer in kept]
            if os.fork() == 0:
                while kept:
                    try:
                        kept.pop().render()
                    except whorl.Error as error:
                        print(error.code, end=" ", flush=True)
                os._exit(0)
            os.wait()
            print((kept[0].render(1.5) == whorl.render(shader, time=1.5, **options)).all())
            """), "unsupported unsupported True")
