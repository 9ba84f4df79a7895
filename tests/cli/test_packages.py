"""The archive and the wheel that scripts/package makes, used far from the checkout."""

import re
import shutil
import subprocess
import sys
import tempfile
import unittest
import zipfile
from pathlib import Path

from support import ROOT, WHORL, WhorlTest, ffmpeg
from test_install import HAS_DEBIANS_TOOLS, RIPPLE_IN_PYTHON, make_venv, output

GLIBC = re.compile(r"/(lib(c|m|dl|pthread)|ld-linux[\w-]*)\.so\.\d$")
RIPPLE = "@ripple", "--time", 1.5


def package(*words, **options):
    return subprocess.run([sys.executable, "-B", "-m", "whorl_packaging", "--build",
                           Path(WHORL).parent, *words], cwd=ROOT / "scripts", **options)


def loaded_files(program):
    return set(re.findall(r"(/.*) \(0x", output("ldd", program).decode()))


def dynamic_files(folder):
    return [path for path in folder.rglob("*")
            if path.is_file() and (".so" in path.name or path.name == "whorl")
            and path.read_bytes().startswith(b"\x7fELF")]


@unittest.skipUnless(HAS_DEBIANS_TOOLS, "packages are made on Debian")
class Packages(WhorlTest):
    @classmethod
    def setUpClass(cls):
        folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        package("--only", "archive", "wheel", "--output", folder, check=True,
                stdout=subprocess.DEVNULL)
        cls.root = folder / "root"
        (cls.root / "my programs").mkdir(parents=True)
        output("tar", "-xf", *folder.glob("whorl-*.tar.gz"), "-C", cls.root / "my programs")
        cls.top, = (cls.root / "my programs").iterdir()
        cls.wheel, = folder.glob("whorl-*.whl")
        cls.venv = make_venv(folder / "venv", cls.wheel)
        cls.native, = cls.venv.glob("lib/*/site-packages/whorl/_native")

    def setUp(self):
        super().setUp()
        self.want = self.raw_frames(*RIPPLE, size=(64, 64)).tobytes()
        self.environment["XDG_CACHE_HOME"] = str(Path.cwd() / "cache")

    def run_installed(self, *words, **variables):
        return output(*words, env={**self.environment, **variables})

    def test_they_need_only_glibc_2_34(self):
        self.assertRegex(self.wheel.name, r"-py3-none-manylinux_2_34_\w+\.whl$")
        for folder in self.top, self.native:
            files = dynamic_files(folder)
            self.assertGreater(len(files), 10)
            for file in files:
                with self.subTest(file.name):
                    self.assertNotIn(b"not found", output("ldd", file))
                    self.assertEqual([path for path in loaded_files(file) if not GLIBC.search(path)
                                      and folder not in Path(path).resolve().parents], [])
                    versions = re.findall(rb"GLIBC_([\w.]+)", output("objdump", "-p", file))
                    self.assertEqual([version for version in versions if not re.fullmatch(
                        rb"2\.([12]?\d|3[0-4])(\.\d)?", version)], [])

    def test_both_commands_draw_the_builds_bytes_and_report_errors(self):
        self.write("bad.frag", "void main() {\n  gl_FragColor = nothing;\n}\n")
        self.render(*RIPPLE, "--size", "64x64", "-o", "built.exr")
        for command in self.top / "bin/whorl", self.venv / "bin/whorl":
            job = command, "render", *RIPPLE, "--size", "64x64", "-o"
            self.assertEqual(self.run_installed(*job, "-"), self.want)
            self.run_installed(*job, "packed.exr")
            self.assertEqual(Path("packed.exr").read_bytes(), Path("built.exr").read_bytes())
            with self.assertRaisesRegex(AssertionError, "bad.frag:2.*nothing"):
                self.run_installed(command, "render", "bad.frag", "-o", "-")

    def test_the_archive_runs_in_a_root_with_nothing_but_the_c_library(self):
        enter = ["unshare", "--map-root-user", "--mount"]
        if subprocess.run([*enter, "true"], capture_output=True).returncode != 0:
            self.skipTest("this user may not make namespaces")
        for path in filter(GLIBC.search, loaded_files(self.top / "bin/whorl")):
            (self.root / path[1:]).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, self.root / path[1:])
        (self.root / "proc").mkdir()
        script = 'mount --rbind /proc "$0/proc" && exec unshare --root "$0" "$@"'
        got = self.run_installed(*enter, "sh", "-c", script, self.root,
                                 "/" / self.top.relative_to(self.root) / "bin/whorl", "render",
                                 *RIPPLE, "--size", "64x64", "-o", "-")
        self.assertEqual(got, self.want)

    def test_ffmpeg_loads_the_archives_plug_in_beside_its_own_libraries(self):
        got = ffmpeg("-filter_complex", "frei0r_src=64x64:30:whorl_source:@ripple", "-frames:v", 1,
                     "-f", "rawvideo", "-",
                     env={**self.environment, "FREI0R_PATH": self.top / "lib/frei0r-1"})
        self.assertEqual(got, self.raw_frames("@ripple", size=(64, 64)).tobytes())

    def test_programs_in_c_and_c_plus_plus_link_the_archives_library(self):
        want = self.raw_frames(*RIPPLE, "--set", "color=gold", size=(256, 256)).tobytes()
        for *compiler, source in ("cc", "draw.c"), ("c++", "-std=c++20", "draw.cpp"):
            output(*compiler, ROOT / "examples" / source, f"-I{self.top}/include",
                   f"-L{self.top}/lib", f"-Wl,-rpath,{self.top}/lib", "-lwhorl", "-o", "draw")
            self.assertEqual(self.run_installed("./draw").split(b"ENDHDR\n")[1], want)

    def test_the_wheel_draws_the_commands_bytes_beside_the_systems_c_plus_plus_library(self):
        for mode in "RTLD_LOCAL", "RTLD_GLOBAL":
            code = f"import ctypes; ctypes.CDLL('libstdc++.so.6', ctypes.{mode})\n"
            self.assertEqual(self.run_installed(self.venv / "bin/python", "-c",
                                                code + RIPPLE_IN_PYTHON), self.want)

    def test_both_carry_the_licences_of_what_is_in_them(self):
        zipfile.ZipFile(self.wheel).extractall("wheel")
        for folder in self.top / "share/doc/whorl/licenses", *Path("wheel").glob("*/licenses"):
            notices = " ".join(path.stem for path in folder.glob("*.txt"))
            for project in ("whorl", "llvm", "glslang", "glibc", "gcc", "cli11", "nlohmann",
                            "onetbb", "libpng", "openexr", "tiff", "jbigkit", "muparser"):
                self.assertIn(project, notices)
            self.assertIn("Apache License", (folder / "common-licenses/Apache-2.0").read_text())


@unittest.skipUnless(HAS_DEBIANS_TOOLS, "packages are made on Debian")
class NewGlibc(WhorlTest):
    """Small programs stand for what a newer system would build."""

    def make_portable(self, code, glibc=(2, 34)):
        sys.path.insert(0, str(ROOT / "scripts"))
        self.addCleanup(sys.path.pop, 0)
        from whorl_packaging.portable import make_portable
        folder = Path("package").resolve()
        folder.mkdir()
        output("cc", self.write("main.c", code), "-lm", "-o", folder / "main")
        make_portable(folder, folder, folder, glibc)
        return folder / "main"

    def test_newer_symbols_are_replaced(self):
        program = self.make_portable(
            "#define _GNU_SOURCE\n#include <math.h>\n#include <stdio.h>\n#include <stdlib.h>\n"
            "int main(int count, char** words) { long n = strtol(words[1], 0, 0); arc4random();\n"
            '  printf("%g %g", hypot(n, 4), fmod(7.5, n)); }')
        self.assertNotRegex(output("objdump", "-p", program), rb"GLIBC_2\.(3[5-9]|[4-9]\d)")
        self.assertEqual(output(program, "0x3"), b"5 1.5")

    def test_a_symbol_that_cannot_be_replaced_is_named_with_what_to_do(self):
        with self.assertRaisesRegex(Exception, r"(?s)main needs GLIBC_2.34, for __libc_start_main.*"
                                               r"Debian 12.*--glibc 2.34"):
            self.make_portable("int main() {}", glibc=(2, 33))
