"""`whorl compare`, for folders and animations."""

import json
import os
from pathlib import Path
from xml.etree import ElementTree

from PIL import Image

from support import WhorlTest, picture


def save(name, *colors, size=(4, 4), **options):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    first, *rest = [Image.new("RGB", size, color) for color in colors]
    first.save(name, **({"save_all": True, "append_images": rest, "duration": 100, **options}
                        if rest else {}))


class Compare(WhorlTest):
    def differences(self, *words, status=1):
        report = json.loads(self.whorl("compare", *words, "--json", status=status).stdout)
        self.assertEqual(report["same"], status == 0)
        return {one["name"]: one for one in report["differences"]}

    def test_linked_folders_are_followed_but_not_round_a_loop(self):
        for folder, color in ("a", "red"), ("b", "blue"):
            save(f"{folder}/same.png", "red")
            save(f"{color}/color.png", color)
            os.symlink(f"../{color}", f"{folder}/linked")
            os.symlink(".", f"{folder}/loop")
        self.assertEqual(list(self.differences("a", "b")), ["linked/color.png"])

    def test_what_a_sheets_json_says_is_compared(self):
        def sheet(folder, duration=100, tag="walk"):
            save(f"{folder}/s.png", "red")
            self.write(f"{folder}/other.json", json.dumps(folder))
            frames = [{"frame": {"x": x, "y": 0, "w": 2, "h": 4}, "duration": duration}
                      for x in (0, 2)]
            self.write(f"{folder}/s.json", json.dumps({"frames": frames, "meta": {
                "image": "s.png", "frameTags": [{"name": tag, "from": 0, "to": 1}]}}))

        sheet("a")
        sheet("b")
        self.whorl("compare", "a", "b")
        sheet("b", duration=200)
        self.assertEqual(self.differences("a", "b")["s.json"]["mistimed_frame"], 0)
        self.whorl("compare", "a/s.json", "b/s.json", status=1)
        sheet("b", tag="run")
        self.assertTrue(self.differences("a", "b")["s.json"]["different_tags"])

    def test_a_failure_replaces_a_report_that_passed(self):
        save("a/one.png", "red")
        self.whorl("compare", "a", "a", "--junit", "new/report.xml")
        self.whorl("compare", "a", "missing", "--junit", "new/report.xml", status=2)
        self.assertIn("missing", ElementTree.parse("new/report.xml").find(".//error").text)
        self.whorl("compare", "a", "missing", "--junit", "a/one.png", status=2)
        picture("a/one.png")

    def test_only_its_own_stale_differences_are_deleted(self):
        for name in "fixed", "gone", "edited", "still":
            save(f"a/{name}.png", "red")
            save(f"b/{name}.png", "blue")
        save("other.png", "blue")
        save("diff/mine.png", "green")
        self.whorl("compare", "a", "b", "--diff", "diff", status=1)
        self.whorl("compare", "a/still.png", "other.png", "--diff", "diff", status=1)
        for name in "diff/edited.png", "b/edited.png", "b/fixed.png":
            save(name, "red")
        for folder in "ab":
            os.remove(f"{folder}/gone.png")
        self.whorl("compare", "a", "b", "--diff", "diff", status=1)
        self.assertCountEqual([path.stem for path in Path("diff").glob("*.png")],
                              ["mine", "edited", "still", "other"])

    def test_folders(self):
        for folder in "ab":
            save(f"{folder}/same.png", "red")
            self.write(f"{folder}/notes.txt", folder)
        self.whorl("compare", "a", "b")
        save("a/deep/color.png", "red")
        save("b/deep/color.png", "blue")
        save("a/size.png", "red")
        save("b/size.png", "red", size=(2, 2))
        save("a/old.png", "red")
        save("b/new.png", "red")
        want = {"deep/color.png": "different", "new.png": "only_in_second",
                "old.png": "only_in_first", "size.png": "different"}
        found = self.differences("a", "b", "--diff", "diff")
        self.assertEqual({name: one["outcome"] for name, one in found.items()}, want)
        self.assertEqual(found["deep/color.png"]["different_pixels"], 16)
        self.assertEqual(list(Path("diff").rglob("*.png")), [Path("diff/deep/color.png")])
        *lines, total = self.whorl("compare", "a", "b", status=1).stdout.decode().splitlines()
        self.assertEqual([line.split(":")[0] for line in lines], list(want))
        self.assertIn("4 of 5", total)

    def test_trouble(self):
        os.mkdir("empty")
        save("a/a.png", "red")
        save("b/a.png", "blue")
        for words in ["empty empty", "a none", "a a/a.png", "a b --diff b", "a b --diff d.png",
                      "a b --junit b/a.png", "a/a.png b/a.png --diff d.jpg"]:
            with self.subTest(words):
                self.assertEqual(self.differences(*words.split(), status=2), {})
        self.assert_close(picture("b/a.png"), [0, 0, 255, 255])

    def test_animations_frame_by_frame(self):
        save("a.gif", "red", "lime", "blue")
        save("same.webp", "red", "lime", "blue", lossless=True)
        save("other.png", "red", "white", "blue")
        save("short.gif", "red", "lime")
        save("slow.gif", "red", "lime", "blue", duration=[100, 500, 100])
        for i, color in enumerate(["red", "lime", "blue"]):
            save(f"frames/{i}.png", color)
        self.whorl("compare", "a.gif", "same.webp")
        self.whorl("compare", "a.gif", "frames/%d.png")
        other = self.differences("a.gif", "other.png", "--diff", "diff")["other.png"]
        self.assertEqual([one["frame"] for one in other["frames"]], [1])
        self.assertEqual(os.listdir("diff"), ["other.png.0001.png"])
        self.assertIn(b"frame 1:", self.whorl("compare", "a.gif", "other.png", status=1).stdout)
        self.assertEqual(self.differences("a.gif", "short.gif")["short.gif"]["lengths"], [3, 2])
        self.assertEqual(self.differences("a.gif", "slow.gif")["slow.gif"]["mistimed_frame"], 1)

    def test_junit_keeps_names_as_text(self):
        odd = "<a b=\"&amp;\">]]>é\n\x01\udcff\udced\udca0\udc80.png"
        for folder, color in [("a", "red"), ("b", "blue")]:
            save(f"{folder}/{odd}", color)
            save(f"{folder}/same.png", "red")
            save(f"{folder}/torn.png", "red")
        os.truncate("b/torn.png", 40)
        self.whorl("compare", "a", "b", "--junit", "report.xml", status=2)
        suite = ElementTree.parse("report.xml").find("testsuite")
        self.assertEqual([suite.get(key) for key in ("tests", "failures", "errors")],
                         ["3", "1", "1"])
        self.assertEqual([(case.get("name"), [part.tag for part in case]) for case in suite],
                         [("<a b=\"&amp;\">]]>é\n" + 5 * "\ufffd" + ".png", ["failure"]),
                          ("same.png", []), ("torn.png", ["error"])])
