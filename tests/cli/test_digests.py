"""Pins the bytes of a few dozen frames, which must be the same on every machine.

WHORL_PIN_DIGESTS=1 writes them again, for a change that is meant to alter them.
"""

import hashlib
import json
import os
from pathlib import Path

from support import ROOT, WhorlTest

PINNED = Path(__file__).with_name("digests.json")
INPUTS = {
    **{path.name: [path] for path in sorted((ROOT / "bench/shaders").glob("*.frag"))
       if not path.name.startswith("waves")},
    **{path.name: [path] for path in sorted((ROOT / "examples/tutorial").iterdir())},
    **{name: [name] for name in ("@whirlpool", "@portal", "@glass-ball", "@water", "@radar")},
}


class Digests(WhorlTest):
    def digests(self, words, *more):
        frames = self.raw_frames(*words, "--time", 1.25, "--fps", 2, "--frames", 2, *more,
                                 size=(99, 61))
        return [hashlib.sha256(frame.tobytes()).hexdigest()[:16] for frame in frames]

    def test_frames_have_their_pinned_bytes(self):
        drawn = {name: self.digests(words) for name, words in INPUTS.items()}
        if os.environ.get("WHORL_PIN_DIGESTS"):
            PINNED.write_text(json.dumps(drawn, indent=1) + "\n")
        self.assertEqual(drawn, json.loads(PINNED.read_text()))
        self.assertGreaterEqual(len({one for pair in drawn.values() for one in pair}), 30)

    def test_portable_code_on_one_thread_has_them_too(self):
        for name, pinned in json.loads(PINNED.read_text()).items():
            with self.subTest(name):
                self.assertEqual(self.digests(INPUTS[name], "--isa", "generic", "--threads", 1),
                                 pinned)
