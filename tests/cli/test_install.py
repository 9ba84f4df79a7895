"""Whorl as others get it: the Debian package, `cmake --install`, and a clone."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

import numpy as np
from PIL import Image

from support import ROOT, WHORL, WhorlTest, animation, ffmpeg

BUILD = Path(WHORL).parent
SETTINGS = (BUILD / "CMakeCache.txt").read_text()
HAS_STUDIO = "WHORL_STUDIO:BOOL=ON" in SETTINGS
# A build with conda's libraries cannot be made into Debian's packages.
HAS_DEBIANS_TOOLS = (all(map(shutil.which, ["dpkg-shlibdeps", "patchelf"]))
                     and "\nfmt_DIR:PATH=/usr/lib" in SETTINGS)
RIPPLE_IN_PYTHON = ("import sys, whorl\n"
                    "sys.stdout.buffer.write(whorl.render('@ripple', size=(64, 64), time=1.5))")
SMALL_JOB = ["render", "@whirlpool", "--size", "64x64", "--frames", "3", "-o"]


def output(*words, **options):
    done = subprocess.run([str(word) for word in words], capture_output=True, **options)
    if done.returncode != 0:
        raise AssertionError(f"{words} failed:\n{(done.stdout + done.stderr).decode()}")
    return done.stdout


def make_venv(folder, *to_install, **options):
    """It has this Python's numpy, so pip needs no index."""
    output(sys.executable, "-m", "venv", "--without-pip", folder)
    packages, = Path(folder).glob("lib/*/site-packages")
    for path in Path(np.__file__).parents[1].glob("numpy*"):
        (packages / path.name).symlink_to(path)
    output(sys.executable, "-m", "pip", "--python", Path(folder, "bin/python"), "install",
           "--no-index", "--no-cache-dir", *to_install, **options)
    return Path(folder)


@unittest.skipUnless(HAS_DEBIANS_TOOLS, "the packages are made on Debian")
class Installed(WhorlTest):
    """The package is unpacked far from /usr, where it was made for."""

    @classmethod
    def setUpClass(cls):
        folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        output("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", folder)
        cls.packages = {path.name.split("_")[0]: path for path in folder.glob("*.deb")}
        for package in cls.packages.values():
            output("dpkg-deb", "--extract", package, folder / "root")
        cls.prefix = folder / "root/usr"
        cls.library, = cls.prefix.glob("lib*/**/libwhorl.so")

    def setUp(self):
        super().setUp()
        self.environment["XDG_CACHE_HOME"] = str(Path.cwd() / "cache")
        self.environment["PATH"] = f"{self.prefix}/bin:{os.environ['PATH']}"

    def run_installed(self, *words, **variables):
        return output(*words, env={**self.environment, **variables})

    def field(self, package, name):
        return output("dpkg-deb", "--field", self.packages[package], name).decode().strip()

    def test_the_package_depends_on_what_it_links_and_no_more(self):
        depends = self.field("whorl", "Depends")
        for name in "libc6", "libtbb12", "libmuparser", "libjpeg", "libtiff6", "libwebp7":
            self.assertIn(name, depends)
        self.assertNotRegex(depends, "(?i)qt|llvm|glslang|libe?gl|x11|ffmpeg|whorl")
        self.assertEqual(self.field("whorl", "Recommends"), "ffmpeg, librsvg2-bin")
        self.assertEqual(self.run_installed("whorl", "--version").decode(),
                         f"whorl {self.field('whorl', 'Version')}\n")
        self.assertIn(f"## {self.field('whorl', 'Version')} ", (ROOT / "CHANGELOG.md").read_text())

    def test_each_library_that_it_names_is_in_it_or_in_one_of_debians_packages(self):
        for file in self.prefix / "bin/whorl", self.library, self.prefix / "lib/frei0r-1/whorl.so":
            loaded = dict(re.findall(r"(\S+) => (\S+)", output("ldd", file).decode()))
            for name in loaded.keys() & output("patchelf", "--print-needed", file).decode().split():
                path = Path(loaded[name]).resolve()
                if self.prefix.resolve() not in path.parents:
                    self.assertIn(b": /", output("dpkg-query", "--search", f"*/{path.name}"))

    def test_each_package_carries_the_licences_of_what_is_linked_in(self):
        for package in self.packages:
            folder = self.prefix / "share/doc" / package
            self.assertEqual((folder / "copyright").read_text(), (ROOT / "LICENSE").read_text())
            for project in "llvm", "glslang", "spirv-tools", "glibc", "gcc", "libwebp", "cli11":
                self.assertTrue(any(folder.glob(f"licenses/{project}*.txt")), project)

    def test_the_package_says_how_much_room_it_takes(self):
        listing = output("dpkg-deb", "--contents", self.packages["whorl"]).splitlines()
        kibibytes = sum(int(line.split()[2]) for line in listing) / 1024
        self.assertAlmostEqual(int(self.field("whorl", "Installed-Size")) / kibibytes, 1,
                               delta=0.05)

    @unittest.skipUnless(HAS_STUDIO, "the build has no studio")
    def test_the_studio_has_a_package_of_its_own_and_compiles_a_shader(self):
        self.assertRegex(self.field("whorl-studio", "Depends"), r"^whorl \(= .*libqt6widgets6")
        self.assertNotIn(b"whorl-studio", output("dpkg-deb", "--contents", self.packages["whorl"]))
        homes = {name: os.getcwd() for name in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME",
                                                "XDG_STATE_HOME", "XDG_RUNTIME_DIR")}
        studio = subprocess.Popen(["whorl", "studio", "@ripple", "--backend", "cpu"], env={
            **self.environment, **homes, "QT_QPA_PLATFORM": "offscreen"})
        self.addCleanup(studio.wait)
        self.addCleanup(studio.kill)
        deadline = time.monotonic() + 60
        while not any(path.is_file() for path in Path("cache/whorl").rglob("*")):
            self.assertIsNone(studio.poll())
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.1)

    def test_the_program_does_the_main_job(self):
        self.run_installed("whorl", *SMALL_JOB, "installed.gif")
        self.whorl(*SMALL_JOB, "built.gif")
        self.assertEqual(len(animation("installed.gif")[0]), 3)
        self.assertEqual(Path("installed.gif").read_bytes(), Path("built.gif").read_bytes())

    def test_ffmpeg_loads_the_plug_in_from_a_linked_folder(self):
        os.symlink(self.prefix / "lib/frei0r-1", "plug-ins")
        got = ffmpeg("-filter_complex", "frei0r_src=64x64:30:whorl_source:@ripple", "-frames:v", 1,
                     "-f", "rawvideo", "-", env={**self.environment, "FREI0R_PATH": "plug-ins"})
        self.assertEqual(got, self.raw_frames("@ripple", size=(64, 64)).tobytes())

    def test_only_the_public_interface_is_exported(self):
        def exports(path):
            return output("nm", "-DCj", "--defined-only", path).decode().splitlines()

        names = exports(self.library)
        self.assertEqual([name for name in names
                          if not re.match(r"whorl_\w+$|whorl::(\w+[(\[]|[A-Z])", name)], [])
        self.assertEqual([name for name in names if re.search("llvm|glslang|spv", name)], [])
        headers = "".join(path.read_text() for path in (self.prefix / "include/whorl").iterdir())
        functions = re.findall(r"^(?!typedef)[a-zA-Z][^(=\n]* (\w+)\(", headers, re.M)
        self.assertGreater(len(functions), 30)
        for function in functions:
            self.assertTrue(any(re.match(rf"(whorl::)?{function}\b", name) for name in names),
                            function)
        for name in exports(self.prefix / "lib/frei0r-1/whorl.so"):
            self.assertRegex(name, "^f0r_")

    def assert_draws_the_gold_ripple(self, program):
        want = self.raw_frames("@ripple", "--set", "color=gold", "--time", 1.5, size=(256, 256))
        self.assertEqual(self.run_installed(program).split(b"ENDHDR\n")[1], want.tobytes())

    def test_the_examples_build_with_find_package_and_run(self):
        output("cmake", "-S", self.prefix / "share/doc/whorl/examples", "-B", "b", "-G", "Ninja",
               f"-DCMAKE_PREFIX_PATH={self.prefix}")
        output("cmake", "--build", "b")
        self.assert_draws_the_gold_ripple("b/draw")
        self.assert_draws_the_gold_ripple("b/draw_c")

        self.run_installed("b/whirlpool_game", 4, "game.bmp", SDL_VIDEODRIVER="dummy")
        game = np.array(Image.open("game.bmp").convert("RGB"))
        sea = self.raw_frames("@whirlpool", "--set", f"radius={0.5 + 4 / 512}", "--time", 3 / 60,
                              "--fps", 60, size=(512, 512))[0, ..., :3]
        boat = (game != sea).any(axis=2)
        self.assertAlmostEqual(boat.sum(), 24 * 12, delta=40)
        self.assert_close(game[boat], [200, 70, 40])

    def test_the_c_example_builds_with_pkg_config(self):
        flags = self.run_installed("pkg-config", "--cflags", "--libs", "whorl",
                                   PKG_CONFIG_PATH=str(self.library.parent / "pkgconfig"))
        output("cc", "-std=c99", "-pedantic", "-Wall", "-Werror", ROOT / "examples/draw.c",
               *flags.decode().split(), "-o", "draw")
        self.assert_draws_the_gold_ripple("./draw")

    def test_the_manual_page_and_the_completions_have_every_option(self):
        commands = re.findall(r"^  (\w+)  ", self.whorl("--help").stdout.decode(), re.M)
        helps = "".join(self.whorl(command, "--help").stdout.decode() for command in commands)
        options = set(re.findall(r"^  (?:-\w,)?--([\w-]+)", helps, re.M))
        self.assertGreater(len(options), 40)
        for path in ("man/man1/whorl.1", "bash-completion/completions/whorl",
                     "zsh/vendor-completions/_whorl", "fish/vendor_completions.d/whorl.fish"):
            text = (self.prefix / "share" / path).read_text()
            text = text.replace("\\-", "-").replace("-l ", "--")
            self.assertEqual(options - set(re.findall(r"--([\w-]+)", text)), set(), path)

    def test_bash_completes_commands_options_choices_and_files(self):
        self.write("shader.frag", "")
        script = ('source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); compopt() { :; };'
                  '_whorl whorl "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}"')
        for line, offers in (("ren", "render"), ("render a --sha", "--shard"),
                             ("new whi", "whirlpool"), ("check --host game", "gamemaker"),
                             ("render @spo", "@spotlight"), ("render --strict sh", "shader.frag"),
                             ("render --size sh", "")):
            got = output("bash", "-c", script,
                         self.prefix / "share/bash-completion/completions/whorl", "whorl",
                         *line.split())
            self.assertEqual(got.decode().strip(), offers, line)


class FromSource(WhorlTest):
    def test_an_install_may_be_moved_and_uses_nothing_of_the_build(self):
        output("cmake", "--install", BUILD, "--prefix", "first")
        os.rename("first", "my programs")
        command = ["my programs/bin/whorl", *SMALL_JOB, "a.gif"]
        output(*command, env={**self.environment, "XDG_CACHE_HOME": str(Path.cwd() / "cache")})
        self.assertEqual(len(animation("a.gif")[0]), 3)
        shutil.rmtree("my programs/libexec")
        with self.assertRaisesRegex(AssertionError, "cannot find 'whorl-glslang'"):
            output(*command, env=self.environment)


class Clone(WhorlTest):
    """The clone is of the files as they are now, so ccache has every object."""

    def setUp(self):
        super().setUp()
        output("git", "init", "--bare", "origin")
        git = ["git", "--git-dir=origin", f"--work-tree={ROOT}", "-c", "user.name=test",
               "-c", "user.email=", "-c", "commit.gpgsign=false"]
        output(*git, "add", "--all", ":/")
        output(*git, "commit", "--no-verify", "-m", "Snapshot")
        self.url = Path("origin").resolve().as_uri()
        self.environment["CCACHE_DIR"] = output("ccache", "-k", "cache_dir").decode().strip()

    def assert_pip_installs(self, *source):
        venv = make_venv(tempfile.mkdtemp(dir=Path.cwd()), *source, env=self.environment)
        want = self.raw_frames("@ripple", "--time", 1.5, size=(64, 64)).tobytes()
        self.assertEqual(output(venv / "bin/python", "-c", RIPPLE_IN_PYTHON, cwd=venv,
                                env=self.environment), want)
        self.assertEqual(output(venv / "bin/whorl", "--version"), output(WHORL, "--version"))

    def test_it_does_the_main_job_with_the_readmes_command_and_pip_installs_it(self):
        output("git", "clone", self.url, "whorl")
        command = re.search(r"```sh\n(scripts/run .*)\n", Path("whorl/README.md").read_text())[1]
        output("bash", "-c", command, cwd="whorl", env=self.environment)
        with Image.open(Path("whorl", command.split()[-1])) as gif:
            self.assertEqual((gif.size, gif.n_frames), ((512, 512), 60))
        self.assert_pip_installs("./whorl")
        self.assert_pip_installs("--editable", "./whorl")

    def test_pip_installs_from_a_git_url(self):
        self.assert_pip_installs(f"git+{self.url}")
