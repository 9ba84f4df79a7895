"""A video's sound stays in step with its picture, and its other tracks are kept or named."""

from pathlib import Path

import numpy as np

from support import ffmpeg, shader, streams
from test_clips import ClipTest
from test_media_inputs import FADE, greys, save_video, sound_of, steady_sound


def save_clip(name, seconds, sound, *words):
    save_video(name, greys([99] * round(10 * seconds)), "-f", "lavfi", "-i", sound, "-pix_fmt",
               "yuv420p", *words)


def onsets(name):
    """The hundredths of a second at which sound begins."""
    wave = np.frombuffer(
        ffmpeg("-i", name, "-ac", 1, "-af", "aresample=8000:first_pts=0", "-f", "f32le", "-"), "f4")
    loud = abs(wave[:len(wave) // 80 * 80]).reshape(-1, 80).max(1) > 0.04
    return np.flatnonzero(np.diff(loud.astype(int), prepend=0) > 0)


class Sound(ClipTest):
    def test_a_loop_stays_in_step_whatever_the_sounds_length(self):
        for name, seconds in ("in.mp4", .2), ("in.mkv", .9), ("in.ts", .5):
            with self.subTest(name):
                save_clip(name, .5, f"sine=d=0.1,adelay=50,apad=whole_dur={seconds}", "-c:a", "aac")
                self.copy(name, "out.mov", "--time", .3, "--duration", 10, "--fps", 2)
                self.assert_close(onsets("out.mov"), 25 + 50 * np.arange(20), 1)

    def test_sound_that_needs_no_change_is_copied(self):
        save_clip("in.mp4", 1, "sine=d=1")
        self.copy("in.mp4", "out.mp4")
        self.assert_close(sound_of("out.mp4"), sound_of("in.mp4"))

    def test_a_join_has_the_better_format_at_full_level(self):
        save_video("a.mov", greys([0] * 5), *steady_sound(.25, .5), "-ar", 16000)
        save_clip("b.mov", .5, "aevalsrc=0.5|-0.5:d=0.5:s=48000", "-c:a", "pcm_s24le")
        self.render(self.write("fade.glsl", FADE), "--image", "a.mov", "--image", "b.mov",
                    "--image", "a.mov", "--transition", .1, "-o", "out.mov")
        sound = streams("out.mov")[1]
        self.assertEqual((sound["sample_rate"], sound["channels"], sound["codec_name"]),
                         ("48000", 2, "pcm_s24le"))
        self.assert_close(sound_of("out.mov").reshape(-1, 2)[[9600, 21600, 31200, 52800]],
                          [[.25, .25], [.75 * .5**.5, -.25 * .5**.5], [.5, -.5], [.25, .25]], .002)

    def test_tracks_and_tags_are_kept_or_named(self):
        self.write("s.srt", "1\n00:00:00,100 --> 00:00:00,900\nHello\n")
        self.write("font.ttf", "not really")
        save_video("in.mkv", greys([99] * 10), "-f", "lavfi", "-i", "anullsrc=d=1", "-f", "lavfi",
                   "-i", "sine=d=1", "-i", "s.srt", "-map", 0, "-map", 1, "-map", 2, "-map", 3,
                   "-pix_fmt", "yuv420p", "-c:a", "aac", "-disposition:a:0", 0, "-disposition:a:1",
                   "default", "-metadata:s:a:1", "language=fra", "-metadata", "title=Holiday",
                   "-attach", "font.ttf", "-metadata:s:t", "mimetype=font/ttf")
        for output in "out.mp4", "out.webm", "out.mkv":
            with self.subTest(output):
                said = self.copy("in.mkv", output)
                self.assertEqual("attachment track 4" in said, output != "out.mkv")
                found = streams(output)
                self.assertEqual([one["codec_type"] for one in found[:4]],
                                 ["video", "audio", "audio", "subtitle"])
                self.assertEqual([one["disposition"]["default"] for one in found[1:3]], [0, 1])
                self.assertEqual(found[2]["tags"]["language"], "fra")
                self.assertEqual(len(onsets(output)), 1)
                self.assertIn(b"Hello", ffmpeg("-i", output, "-f", "srt", "-"))
                self.assertIn(b"title=Holiday", ffmpeg("-i", output, "-f", "ffmetadata", "-"))

    def test_the_place_of_recording_is_left_out(self):
        save_video("in.mp4", greys([99] * 4), "-metadata", "location=+48.8500+002.2900/",
                   "-metadata", "title=Holiday")
        self.assertIn(b"+48.85", ffmpeg("-i", "in.mp4", "-f", "ffmetadata", "-"))
        for output in "out.mp4", "out.mkv":
            self.assertIn("the place where it was recorded", self.copy("in.mp4", output))
            tags = ffmpeg("-i", output, "-f", "ffmetadata", "-")
            self.assertNotIn(b"48.85", tags)
            self.assertIn(b"title=Holiday", tags)

    def test_subtitles_move_with_the_start(self):
        self.write("s.srt", "1\n00:00:00,100 --> 00:00:00,200\nHello\n\n"
                   "2\n00:00:00,700 --> 00:00:00,900\nBye\n")
        save_video("in.mp4", greys([99] * 10), "-i", "s.srt", "-c:s", "mov_text")
        self.copy("in.mp4", "out.mkv", "--time", .5)
        self.assertEqual(float(streams("out.mkv")[0]["start_time"]), 0)
        self.assertEqual(ffmpeg("-i", "out.mkv", "-f", "srt", "-").split(),
                         b"1 00:00:00,200 --> 00:00:00,400 Bye".split())

    def test_sound_files_that_ffmpeg_complains_of_are_accepted(self):
        def tone(form, rate):
            return ffmpeg("-f", "lavfi", "-i", f"sine=d=0.2:r={rate},apad=whole_dur=0.5", "-f",
                          form, "-")

        Path("in.wav").write_bytes(tone("wav", 44100))
        Path("in.mp3").write_bytes(tone("mp3", 44100) + tone("mp3", 48000))
        for name, count in ("in.wav", 1), ("in.mp3", 2):
            with self.subTest(name):
                self.copy(name, "out.mp4", "--size", "16x16")
                self.assertEqual(len(onsets("out.mp4")), count)


class Soundtrack(ClipTest):
    def test_it_sets_the_length_and_replaces_a_clips_sound(self):
        ffmpeg(*steady_sound("t/4", 1.5), "song.wav")
        save_clip("in.mp4", .5, "sine=d=0.5")
        self.assertIn("audio track 1",
                      self.copy("in.mp4", "out.mov", "--audio", "song.wav,start=0.5"))
        self.assert_close(sound_of("out.mov"), (.5 + np.arange(44100) / 44100) / 4, .001)
        self.assertEqual(streams("out.mov")[0]["nb_frames"], "10")

    def test_expressions_follow_its_level_and_bands(self):
        ffmpeg(*steady_sound("'0.8*sin(2*PI*t*if(lt(t,1),100,if(lt(t,2),1000,8000)))'", 3),
               "song.wav")
        self.write("a.frag", shader("c", "uniform vec4 c;"))
        got = self.raw_frames("a.frag", "--audio", "song.wav", "--time", .5, "--fps", 1, "--frames",
                              3, "--set", "c=audio_bass,audio_mid,audio_treble,audio_level")
        self.assert_close(got[:, 0, 0], [[204, 0, 0, 204], [0, 204, 0, 204], [0, 0, 204, 204]], 2)

    def test_a_file_without_sound_is_refused_and_never_replaced(self):
        save_video("mute.mp4", greys([0, 9]))
        save_clip("song.mp4", .2, "sine=d=0.2")
        for name, says in ("mute.mp4", "no sound"), ("song.mp4", "replace"):
            self.assertIn(
                says,
                self.render("@ripple", "--audio", name, "-o", "song.mp4", status=1).stderr)
