"""Sharing a render among machines, with a shader whose every frame depends on those before."""

import os
import subprocess
from pathlib import Path

import numpy as np
from support import ROOT, WHORL, WhorlTest, ffmpeg, picture, streams

TRAILS = """uniform sampler2D backbuffer; uniform vec2 resolution; uniform float time;
void main() {
  vec2 uv = gl_FragCoord.xy / resolution;
  gl_FragColor = vec4(mix(texture2D(backbuffer, uv + .1).gbr, vec3(uv, sin(time)), .3), 1.);
}"""

# Runs each task at once, as Slurm would in the end.
SBATCH = """#!/bin/bash -e
tasks=1
while [[ $1 == --* ]]; do [[ $1 != --array=* ]] || tasks=${1#*-*-*-}; shift; done
for ((task = tasks; task > 0; task--)); do
  SLURM_ARRAY_TASK_ID=$task SLURM_CPUS_PER_TASK=1 "$@"
done
echo 1
"""


class Farms(WhorlTest):
    def setUp(self):
        super().setUp()
        self.words = self.write("my trails.frag", TRAILS), "--size", "32x18", "--frames", 10
        self.render(*self.words, "-o", "whole/%d.png")

    def assert_same_files(self, folder):
        self.assertEqual(*({path.name: path.read_bytes() for path in Path(name).iterdir()}
                           for name in (folder, "whole")))

    def test_shards_in_any_order_make_the_same_files(self):
        for shard in "3/3", "1/3", "2/3":
            self.render(*self.words, "--shard", shard, "-o", "shards/%d.png")
        self.assert_same_files("shards")

    def test_a_sequence_with_gaps_is_filled_in(self):
        for shard in "1/4", "3/4":
            self.render(*self.words, "--shard", shard, "-o", "resumed/%d.png")
        self.render(*self.words, "--skip-existing", "-o", "resumed/%d.png")
        self.assert_same_files("resumed")

    def test_a_region_still_sees_the_whole_of_the_frame_before(self):
        self.render(*self.words, "--region", "5,3,9,7", "-o", "part/%d.png")
        self.assert_close(picture("part/9.png"), picture("whole/9.png")[3:10, 5:14])

    def test_the_slurm_script_joins_every_frame_in_order(self):
        os.chmod(self.write("bin/sbatch", SBATCH), 0o755)
        path = f"{Path('bin').resolve()}:{Path(WHORL).parent}:{os.environ['PATH']}"
        output = "-it's 100%d: *.mp4"
        subprocess.run([ROOT / "examples/slurm-video", "3", "30", output, *map(str, self.words)],
                       env={**self.environment, "PATH": path}, check=True, capture_output=True)
        self.assertEqual(streams(output)[0]["r_frame_rate"], "30/1")
        video = ffmpeg("-i", f"file:{output}", "-f", "rawvideo", "-pix_fmt", "rgba", "-")
        got = np.frombuffer(video, "u1").reshape(-1, 18, 32, 4)
        want = np.array([picture(f"whole/{frame}.png") for frame in range(10)])
        self.assert_close(got.mean((1, 2)), want.mean((1, 2)), 3)
        self.assertEqual(list(Path().glob("frames-*")), [])
