"""The build enforces the layers of src/: what each may include, and where public functions are."""

import json
import re
import shlex
import shutil
import subprocess
from pathlib import Path

from support import ROOT, WHORL, WhorlTest

PROJECT = """cmake_minimum_required(VERSION 4.4)
project(layers CXX)
add_library(fmt::fmt INTERFACE IMPORTED)
add_library(TBB::tbb INTERFACE IMPORTED)
include(cmake/toolchain.cmake)
include(cmake/layers.cmake)
whorl_layer(base)
whorl_layer(os USES base)
whorl_layer(graph USES base)
whorl_layer(render USES graph)
"""


def run(*words):
    return subprocess.run(words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


class Includes(WhorlTest):
    def build_with(self, layer, line):
        """Builds a small project that has Whorl's CMake files, with this line in one layer."""
        source = Path(f"src/{layer}/a.cpp")
        source.write_text(f"{line}\n")
        done = run("cmake", "--build", "build")
        source.write_text("")
        return done

    def test_a_wrong_include_fails_the_build(self):
        shutil.copytree(ROOT / "cmake", "cmake")
        self.write("CMakeLists.txt", PROJECT)
        for layer in ("base", "os", "graph", "render"):
            self.write(f"src/{layer}/a.cpp", "")
            self.write(f"src/{layer}/a.h", "")
        done = run("cmake", "-S", ".", "-B", "build", "-G", "Ninja")
        self.assertEqual(done.returncode, 0, done.stdout)

        for layer, line in [("graph", '#include "base/a.h"'), ("os", "#include <fcntl.h>")]:
            with self.subTest(layer, allowed=line):
                done = self.build_with(layer, line)
                self.assertEqual(done.returncode, 0, done.stdout)

        for layer, line in [("base", '#include "graph/a.h"'),  # a layer above
                            ("graph", '#include "os/a.h"'),  # one below that it does not name
                            ("graph", '#include "../render/a.h"'),
                            ("graph", '#include "base/../render/a.h"'),
                            ("graph", "#include <render/a.h>"),
                            ("graph", "#include <unistd.h>"),
                            ("graph", "#include <sys/mman.h>")]:
            with self.subTest(layer, refused=line):
                done = self.build_with(layer, line)
                self.assertNotEqual(done.returncode, 0)
                self.assertRegex(" ".join(done.stdout.split()), "may not use|belong in src/os")


class PublicFunctions(WhorlTest):
    def symbols(self):
        """For each layer, the functions that its objects define, and those that they call."""
        defined, called = {}, {}
        for unit in json.loads((Path(WHORL).parent / "compile_commands.json").read_text()):
            words = shlex.split(unit["command"])
            path = Path(unit["directory"], words[words.index("-o") + 1])
            if layer := re.search(r"/CMakeFiles/whorl_(\w+)\.dir/.*", str(path)):
                if not any((ROOT / "src").glob(f"**/{layer[1]}/")) or "/apps/" in str(path):
                    continue
                listing = subprocess.check_output(["nm", "-C", path], text=True)
                for table, kind in (defined, "T"), (called, "U"):
                    table.setdefault(layer[1], set()).update(
                        re.findall(rf"^.{{16}} {kind} (whorl.*)", listing, re.M))
        return defined, called

    def test_only_the_api_layer_defines_or_calls_them(self):
        defined, called = self.symbols()
        entry_points = defined.pop("api")
        self.assertGreater(len(entry_points), 50)
        self.assertGreater(len(defined), 10)

        headers = "".join(path.read_text() for path in (ROOT / "include/whorl").iterdir())
        functions = re.findall(r"^(?!typedef)[a-zA-Z\[][^(=\n]* (\w+)\(", headers, re.M)
        types = re.findall(r"^(?:class|struct) (\w+)[^;\n]*{", headers, re.M)
        public = re.compile(rf"whorl_|whorl::(({'|'.join(functions)})[(\[]|({'|'.join(types)})::)")
        self.assertGreater(len(list(filter(public.match, entry_points))), 50)

        for layer in defined:
            with self.subTest(layer):
                self.assertEqual(called[layer] & entry_points, set())
                self.assertEqual(list(filter(public.match, defined[layer])), [])
