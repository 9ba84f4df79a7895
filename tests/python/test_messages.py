"""Exceptions, warnings and notes."""

import json
import os
import pickle
import warnings
from pathlib import Path

from package import PackageTest, whorl

UNSET = whorl.Text("uniform float gain;\nvoid main() { gl_FragColor = vec4(gain, 1, 1, 1); }")


class Messages(PackageTest):
    def test_an_error_has_its_place_and_survives_pickling(self):
        name = os.fsdecode(b"caf\xe9.frag")
        Path(name).write_text("void main() {\n  gl_FragColor = missing;\n}")
        for source, file in (Path(name), name), (whorl.Text(Path(name).read_text(), "é"), "é"):
            raised = self.refusal(whorl.render, source)
            for error in raised, pickle.loads(pickle.dumps(raised)):
                self.assertEqual((error.code, error.file, error.line, error.column),
                                 ("shader_error", file, 2, 18))
                self.assertIn("missing", error.message)
                self.assertIn("gl_FragColor = missing;\n", str(error))

    def test_codes(self):
        for code, source, keywords in (
                ("unreadable_file", "none.frag", {}), ("unknown_name", "@riple", {}),
                ("unknown_name", "@ripple", {"values": {"sped": 1}}),
                ("limit", "@ripple", {"size": (99999, 1)}),
                ("unset_uniform", UNSET, {"strict": True, "size": (1, 1)}),
                ("not_allowed", whorl.Text(f'#include "{__file__}"'), {})):
            with self.subTest(code):
                self.assertEqual(self.refusal(whorl.render, source, **keywords).code, code)

    def test_a_bad_keyword_is_named(self):
        for words, keywords in (
                ("did you mean 'size'", {"sise": 1}), ("did you mean 'values'", {"set": {}}),
                ("size cannot be '0x4'", {"size": (0, 4)}), ("size cannot be '9'", {"size": 9}),
                ("motion_blur cannot be '1.5'", {"motion_blur": 1.5}), ("(see aa)", {"aa": 0}),
                ("time cannot be 'nan'", {"time": float("nan")}), ("export", {"quality": 9}),
                ("values must be a dict", {"values": [1]}), ("'speed'", {"values": {"speed": {}}}),
                ("zero byte", {"image": "a\0.png"}), ("float64", {"dtype": "float64"}),
                ("timeout cannot", {"timeout": 0})):
            with self.subTest(words):
                error = self.refusal(whorl.render, "@ripple", **keywords)
                self.assertIn(words, str(error))
                self.assertIsInstance(error, (TypeError, ValueError))
        self.assertIn("Program", str(self.refusal(whorl.render, whorl.Program("@ripple"),
                                                  defines=["A"])))
        self.assertIn("whorl.Text", str(self.refusal(whorl.render, UNSET.text)))
        self.assertIn("pixel", str(self.refusal(whorl.probe, "@ripple", (2**32, 0))))

    def test_hints_are_keywords(self):
        channel = whorl.Text("void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p); }")
        for source, example in ((UNSET, 'values={"gain": '), (channel, 'textures={"iChannel0": F')):
            with self.subTest(example):
                error = self.refusal(whorl.render, source, size=(2, 2), strict=True)
                self.assertIn(example, str(error))
                self.assertNotRegex(str(error), "--|::")
        stock = {"channel": 0, "ctype": "texture", "src": "/media/a/wood.jpg"}
        saved = json.dumps({"Shader": {"renderpass": [
            {"type": "image", "code": channel.text, "inputs": [stock]}]}})
        self.assertRegex(str(self.refusal(whorl.render, whorl.Text(saved, "saved.json"))),
                         "use media=DIR to name its folder, or stand_ins=True for")
        error = self.refusal(whorl.export, "@ripple", "a.png", frames=2)
        self.assertEqual(error.hints, (whorl.Hint("sheet", "sheet=COLUMNS", "for a sprite sheet"),))

    def test_a_warning_points_at_the_callers_line(self):
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            whorl.render(UNSET, size=(1, 1))
            whorl.Renderer(UNSET, size=(1, 1)).render()
        self.assertEqual([(one.category, one.message.code, one.filename) for one in caught],
                         [(whorl.ShaderWarning, "unset_uniform", __file__)] * 2)
        self.assertEqual(pickle.loads(pickle.dumps(caught[0].message)).code, "unset_uniform")

    def test_notes_go_to_the_log_and_nothing_is_printed(self):
        with self.assertLogs("whorl", "INFO") as logs:
            whorl.export("@ripple", "a.png", size=(2, 2))
        self.assertIn("wrote 'a.png'", logs.output[0])
        self.assertEqual(self.run_python(
            'import whorl; whorl.export("@ripple", "a.png", size=(2, 2))'), "")
