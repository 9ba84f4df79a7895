"""Holds the package's declarations to the header and to the table of options."""

import ctypes
import os
import re
import subprocess
import typing

from package import TOP, PackageTest
from whorl import _c, _keywords, options

HEADER = (TOP / "include/whorl/c_api.h").read_text()
CODE = re.sub("//.*", "", HEADER)
STRUCTS = {name: value for name, value in vars(_c).items() if name.startswith("Whorl")}
SCALARS = {"bool": ctypes.c_bool, "int": ctypes.c_int, "double": ctypes.c_double,
           "size_t": ctypes.c_size_t, "ptrdiff_t": ctypes.c_ssize_t, "int64_t": ctypes.c_int64,
           "void": None, "WhorlAllocate": _c.Allocate, **STRUCTS,
           **{name: ctypes.c_int for name in re.findall(r"typedef enum (\w+)", CODE)}}


def types_for(declaration):
    """What ctypes may call a C type, which may have a name after it."""
    base, stars = re.match(r"\s*(\w+)\s*([* ]*)", re.sub("const|struct", "", declaration)).groups()
    depth = stars.count("*")
    if depth == 0:
        return [SCALARS[base]]
    if base == "char" and depth == 1:
        return [ctypes.c_char_p, ctypes.c_void_p]
    if base == "char":
        return [_c.Texts if "const" in declaration else _c.Made]
    if SCALARS.get(base) is None:
        return [ctypes.c_void_p, ctypes.py_object] if depth == 1 else [_c.Made]
    pointer = ctypes.POINTER(SCALARS[base])
    return [pointer if depth == 1 else ctypes.POINTER(pointer)]


class Declarations(PackageTest):
    def assert_takes(self, declared, parameters):
        parameters = [one for one in parameters.split(",") if one != "void"]
        self.assertEqual(len(declared), len(parameters))
        for one, parameter in zip(declared, parameters):
            self.assertIn(one, types_for(parameter), parameter)

    def test_structs_have_the_headers_members(self):
        self.assertGreater(len(STRUCTS), 8)
        for name, struct in STRUCTS.items():
            members = re.search(rf"struct {name} {{(.*?);\s*}}", CODE, re.S)[1].split(";")
            self.assertEqual(len(struct._fields_), len(members), name)
            for (field, declared), member in zip(struct._fields_, members):
                with self.subTest(name, field=field):
                    if callback := re.search(rf"\(\*{field}\)\((.*)\)", member, re.S):
                        self.assert_takes(declared._argtypes_, callback[1])
                    else:
                        self.assertEqual(member.split()[-1], field)
                        self.assertIn(declared, types_for(member))

    def test_the_c_compiler_agrees_on_offsets_and_constants(self):
        facts = {name: value for name, value in vars(_c).items() if name.startswith("WHORL_")}
        for name, struct in STRUCTS.items():
            facts[f"sizeof({name})"] = ctypes.sizeof(struct)
            for field, _ in struct._fields_:
                facts[f"offsetof({name}, {field})"] = getattr(struct, field).offset
        self.write("facts.c", "#include <whorl/c_api.h>\n" + "".join(
            f'_Static_assert({fact} == {value}, "{fact}");\n' for fact, value in facts.items()))
        subprocess.run([os.environ.get("CC", "cc"), "-fsyntax-only", f"-I{TOP}/include", "facts.c"],
                       check=True)

    def test_functions_have_the_headers_signatures(self):
        functions = {name: value for name, value in vars(_c).items() if name.startswith("whorl_")}
        self.assertGreater(len(functions), 25)
        for name, function in functions.items():
            with self.subTest(name):
                result, parameters = re.search(rf"^(.*) {name}\(([^)]*)\)", CODE, re.M).groups()
                self.assertIn(function.restype, types_for(result))
                self.assert_takes(function.argtypes, parameters)
        self.assert_takes(_c.Allocate._argtypes_, re.search(r"WhorlAllocate\)\((.*)\)", CODE)[1])

    def test_every_option_has_a_type_in_options_py_and_nothing_else_has(self):
        reading = _keywords.keywords_of(_c.WHORL_LOAD)
        for job, typed in ((_c.WHORL_LOAD, options.LoadOptions),
                           (_c.WHORL_RENDERER, options.RendererOptions),
                           (_c.WHORL_STILL, options.StillOptions),
                           (_c.WHORL_ANIMATION, options.AnimationOptions),
                           (_c.WHORL_EXPORT, options.ExportOptions),
                           (_c.WHORL_CONVERT, options.ConvertOptions),
                           (_c.WHORL_PROBE, options.ProbeOptions)):
            with self.subTest(typed.__name__):
                self.assertEqual(set(typing.get_type_hints(typed)),
                                 _keywords.keywords_of(job) | reading)
        self.assertEqual(set(typing.get_type_hints(options.CompareOptions)),
                         _keywords.keywords_of(_c.WHORL_COMPARE))
