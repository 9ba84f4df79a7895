"""How the scripts find and get what the build needs. Every package manager here is a stand-in."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from support import ROOT, WhorlTest

MANAGERS = "apt-get", "apt-cache", "dpkg-query", "sudo", "micromamba", "mamba", "conda"


class Dependencies(WhorlTest):
    def setUp(self):
        """The PATH becomes one folder, which links to every program but the package managers."""
        super().setUp()
        self.bin = Path("bin").resolve()
        self.bin.mkdir()
        self.programs = {path.name: path for folder in reversed(os.get_exec_path())
                         for path in Path(folder).glob("*")}
        for name in self.programs.keys() - set(MANAGERS):
            self.stand_in(name, None)
        self.environment.update(PATH=str(self.bin), XDG_DATA_HOME=str(Path("data").resolve()))
        self.write("calls", "")

    def stand_in(self, name, script):
        """With no script, it is the real program."""
        path = self.bin / name
        path.unlink(missing_ok=True)
        if script is None and name in ("llvm-config", "pkg-config", "cmake"):
            # These find their own files from the path that they are run by.
            path.write_text(f'#!/bin/sh\nexec "{self.programs[name]}" "$@"\n')
        elif script is None:
            return path.symlink_to(self.programs[name])
        else:
            path.write_text(f'#!/bin/sh\necho "{name} $*" >>"{Path.cwd()}/calls"\n{script}\n')
        path.chmod(0o755)

    def hide(self, *names):
        for name in names:
            (self.bin / name).unlink(missing_ok=True)

    def add_apt(self, lacks="nothing"):
        """It can install Ninja."""
        self.stand_in("sudo", 'exec "$@"')
        self.stand_in("apt-cache", f'[ "$2" = {lacks} ] || echo "  Candidate: 1.0"')
        self.stand_in("apt-get", f'[ "$1" = update ] || ln -s /bin/true "{self.bin}/ninja"')

    def require(self, groups, status=0):
        """What it says, and how the stand-ins were called."""
        done = subprocess.run(["bash", "-euo", "pipefail", "-c",
                               f'source "$0"; require {groups}', ROOT / "scripts/common.sh"],
                              env=self.environment, capture_output=True, text=True)
        self.assertEqual((done.returncode, done.stdout), (status, ""), done.stderr)
        return done.stderr, Path("calls").read_text()

    def test_without_apt_it_uses_what_is_installed(self):
        self.assertEqual(self.require("build"), ("", ""))

    def test_it_asks_for_no_root_when_nothing_is_missing(self):
        self.add_apt()
        self.stand_in("dpkg-query", "exit 1")
        self.hide("mold", "ccache")
        self.assertEqual(self.require("build"), ("", ""))

    def test_it_asks_for_no_root_for_what_is_only_wanted_and_apt_lacks(self):
        self.add_apt()
        self.hide("ffmpeg")
        self.stand_in("apt-cache", 'echo " 500 file:/mirror stable/main amd64 Packages"')
        self.assertNotRegex(self.require("build video")[1], "sudo|apt-get")
        # With no lists, it cannot know what apt has.
        self.stand_in("apt-cache", "")
        self.assertIn("apt-get update", self.require("build video")[1])

    def test_it_lists_exactly_what_is_missing(self):
        self.hide("ninja", "llvm-config-22")
        self.stand_in("llvm-config", "echo 19.1.7")
        self.stand_in("cmake", "echo cmake version 4.3.5")
        said, _ = self.require("build", status=1)
        self.assertEqual(re.findall(r"^  (\S+) +(.*)", said, re.M), [
            ("cmake", "CMake 4.4 or newer"), ("ninja-build", "the program ninja"),
            ("llvm-22-dev", "LLVM 22 or newer, with its headers")])

    def test_an_old_default_compiler_gives_way_to_gcc_16_or_is_named(self):
        compiler = self.environment.pop("CXX", self.programs.get("c++"))
        self.stand_in("c++", "echo 15")
        self.hide("g++-16")
        self.assertRegex(self.require("build", status=1)[0], r"\n  g\+\+-16 +GCC 16 or newer\n")
        self.stand_in("g++-16", f'exec "{shutil.which(compiler)}" "$@"')
        said, calls = self.require("build")
        self.assertEqual(said, "")
        self.assertIn("g++-16 -xc++", calls)

    def test_it_looks_for_headers_where_the_compiler_and_cmake_do(self):
        self.write("compiler/png.h", "")
        self.write("prefix/include/fmt/format.h", "")
        self.stand_in("c++", f'echo " {Path.cwd()}/compiler"')
        self.environment.update(CXX="c++", CMAKE_PREFIX_PATH=f"{Path.cwd()}/prefix")
        said, _ = self.require("build", status=1)
        self.assertRegex(said, "libtiff-dev +the header tiffio.h")
        self.assertNotRegex(said, "libpng|libfmt")

    def test_apt_installs_only_what_is_missing_and_what_it_has(self):
        self.add_apt(lacks="mold")
        self.hide("ninja")
        _, calls = self.require("build")
        self.assertRegex(calls, "apt-get install .*recommends ninja-build ccache librsvg2-bin\n$")

    def test_it_waits_for_a_busy_apt_and_does_not_turn_to_conda_if_that_fails(self):
        self.add_apt()
        self.hide("ninja")
        self.stand_in("apt-get", '[ "$1" = update ]')
        self.stand_in("micromamba", "true")
        _, calls = self.require("build", status=1)
        self.assertIn("DPkg::Lock::Timeout", calls)
        self.assertNotIn("micromamba", calls)

    def test_a_name_is_no_regular_expression_to_the_real_apt(self):
        if "apt-cache" not in self.programs:
            self.skipTest("there is no apt")
        self.stand_in("apt-cache", None)
        statuses = [subprocess.run(["bash", "-c", 'source "$0"; apt_offers "$1"',
                                    ROOT / "scripts/common.sh", name],
                                   env=self.environment).returncode for name in ("bash", "bas++h")]
        self.assertEqual(statuses, [0, 1])

    def test_it_goes_on_without_a_program_that_is_only_wanted(self):
        self.hide("ffmpeg")
        self.assertRegex(self.require("build video")[0], "^Going on without these:\n  ffmpeg ")

    def test_conda_is_used_where_apt_lacks_something_and_only_once(self):
        self.add_apt(lacks="ninja-build")
        self.hide("ninja")
        programs = Path.cwd() / "data/whorl-environment/bin"
        compiler = self.environment.get("CXX", self.programs.get("c++"))
        self.write("c++", f'#!/bin/sh\nexec "{compiler}" "$@"\n')
        self.stand_in("micromamba", f'mkdir -p "{programs}" && install c++ "{programs}" && '
                                    f'ln -s /bin/true "{programs}/ninja"')
        _, calls = self.require("build")
        self.assertRegex(calls, "micromamba env create .*/environment.yml\n$")
        self.assertNotIn("apt-get install", calls)
        self.assertEqual(self.require("build"), ("", calls))


class Subproject(WhorlTest):
    def optimisation(self, *options):
        """The flags that one of the library's files is compiled with."""
        self.write("CMakeLists.txt", "cmake_minimum_required(VERSION 4.4)\nproject(game CXX)\n"
                                     f'add_subdirectory("{ROOT}" whorl)\n')
        subprocess.run(["cmake", "-B", "b", "-G", "Ninja", "-DCMAKE_CXX_FLAGS=", *options],
                       check=True, stdout=subprocess.DEVNULL)
        commands = subprocess.check_output(["ninja", "-C", "b", "-t", "commands", "whorl_ir"],
                                           text=True)
        return set(re.findall(r" (-O\w+) ", commands))

    def test_it_is_optimised_unless_a_build_type_says_otherwise(self):
        self.assertEqual(self.optimisation("-DCMAKE_BUILD_TYPE="), {"-O2"})
        self.assertEqual(self.optimisation("-DCMAKE_BUILD_TYPE=Debug"), set())
