# SPDX-License-Identifier: MIT
"""Capturing programs, and replaying what they drew."""

import os
import re
import subprocess

from common import BUILD, CLIENT, QUADRANT_PICTURE, SAMPLES, Case


class Capture(Case):
    def check_scene(self, scene, frames):
        self.run_program(CLIENT, scene, frames, WEFT_PRESENT="png:plain-%d.png")
        self.capture(scene, frames, WEFT_PRESENT="png:traced-%d.png")
        self.weft("dump", "--full", "a.trace", "-o", "text.trace")
        self.weft("diff", "a.trace", "text.trace")
        self.weft("replay", "text.trace", "--frame", "all", "-o", "text-%d.png")
        for threads in "014":
            self.weft("replay", "a.trace", "--frame", "all", "-o", f"{threads}-%d.png",
                      LP_NUM_THREADS=threads)
        for frame in range(frames):
            self.assertGreater(len(set(self.picture(f"plain-{frame}.png").getdata())), 100)
            for kind in "traced", "text", "0", "1", "4":
                self.assert_same_picture(f"plain-{frame}.png", f"{kind}-{frame}.png")

    def test_direct3d_10(self):
        self.check_scene("d3d10", 3)

    def test_direct3d_9(self):
        self.check_scene("d3d9", 3)

    def test_resource_shared_between_devices(self):
        self.check_scene("shared", 1)

    def test_direct3d_9_image_shared_between_devices(self):
        self.capture("shared9", 0)
        self.assertEqual(self.weft("dump", "a.trace").stdout.count("trace.Share"), 1)
        self.weft("replay", "a.trace")

    def test_what_another_process_writes_to_an_exported_texture(self):
        for generation in 9, 10:
            self.capture("exporting", generation)
            self.weft("replay", "a.trace", "--frame", "all", "-o", "%d.png")
            self.assertEqual([self.picture(f"{n}.png").getpixel((0, 0)) for n in range(3)],
                             [(level, level, level, 255) for level in (0x11, 0x77, 0x77)])
            # The new texture, the process's own write and the other's, each once.
            dump = self.weft("dump", "a.trace").stdout
            self.assertEqual(dump.count("trace.Write") + dump.count("UpdateSubresource"), 3)

    def test_an_image_from_outside_the_trace_reads_back_the_same(self):
        self.capture("imported", 0)
        self.assertIn("trace.Read", self.weft("dump", "a.trace").stdout)
        self.weft("replay", "a.trace")

    def test_the_direct3d_9_resource_tests_read_back_the_same(self):
        self.weft("trace", "-o", "a.trace", "--", BUILD / "tests/umd/d3d9/test_resources")
        self.assertGreater(self.weft("dump", "a.trace").stdout.count("trace.Read"), 10)
        self.weft("replay", "a.trace")

    def test_version_1_traces_replay(self):
        self.assertIn("7 passed", self.weft("replay", SAMPLES, "--jobs", 2).stdout)

    def test_version_1_traces_of_the_public_apis_open_whole(self):
        for name, calls in ("api9", 106), ("api10", 62), ("api11", 69):
            self.weft("dump", "--full", SAMPLES / f"{name}.trace", "-o", "text.trace")
            for trace in SAMPLES / f"{name}.trace", "text.trace":
                result = self.weft("replay", trace, "-o", "out.png")
                self.assertEqual((result.stdout.split()[0], result.stderr), (str(calls), ""))
                self.assertEqual(list(self.picture("out.png").getdata()), QUADRANT_PICTURE)

    def test_planar_surfaces_keep_the_pitch_that_version_1_recorded(self):
        # NV12 and YV12, from 2 to 4096 pixels wide. Each is stretched, and read back.
        self.assertIn("285 calls", self.weft("replay", SAMPLES / "planar.bin").stdout)

    def test_version_1_names_are_all_known(self):
        self.assertIn("721 calls", self.weft("replay", SAMPLES / "vocabulary.bin").stdout)

    def test_nested_locks_and_appends_lose_no_write(self):
        self.capture("locks", 0)
        self.assertEqual(self.weft("dump", "a.trace").stdout.count("trace.Read"), 2)
        self.weft("replay", "a.trace")

    def test_failed_call_keeps_its_result(self):
        self.capture("d3d10", 0)
        text = self.weft("dump", "a.trace", "--name", "pssetsamplers").stdout
        self.assertRegex(text, r"NumSamplers = 0x40000000\) = E_INVALIDARG")

    def test_changed_read_backs_are_reported(self):
        self.capture("d3d10", 1)
        text = self.weft("dump", "--full", "a.trace").stdout
        self.write(text.replace("VertexCount = 3", "VertexCount = 0", 1))
        messages = self.weft("replay", "a.trace", status=1).stderr
        self.assertRegex(messages, r"call \d+ \(trace.Read\): byte")
        self.assertRegex(messages, r"call \d+ \(d3d10.QueryGetData\): byte")
        self.weft("replay", "a.trace", "--no-read-backs")
        self.weft("replay", ".", "--update", status=1)
        self.weft("replay", ".", "--no-read-backs")

    def test_killed_program_leaves_its_frames_and_the_draws_after_them(self):
        self.run_program(CLIENT, "d3d10", 3, WEFT_PRESENT="png:plain-%d.png")
        self.capture("killed", 2, status=137)
        result = self.weft("replay", "a.trace", "-o", "last.png")
        self.assertIn("2 frames", result.stdout)
        self.assertRegex(result.stderr, r"cut after call \d+ .*, in frame 2")
        self.assert_same_picture("plain-2.png", "last.png")
        self.weft("replay", "a.trace", "--frame", 1, "-o", "frame.png")
        self.assert_same_picture("plain-1.png", "frame.png")

    def test_cut_trace_that_has_lost_its_tail(self):
        self.capture("killed", 2, status=137)
        self.write((self.folder / "a.trace").read_bytes()[:-1])
        self.assertIn("cut", self.weft("replay", "a.trace").stderr)

    def test_killed_before_a_frame_but_after_closing_an_adapter(self):
        self.capture("killed", 0, status=137)
        self.assertIn("cut", self.weft("replay", "a.trace").stderr)

    def test_a_signal_handler_may_exit_in_the_middle_of_a_record(self):
        self.capture("faulting", 0, status=3)
        self.assertIn("cut", self.weft("replay", "a.trace").stderr)

    def test_a_forked_child_gets_a_trace_of_its_own(self):
        self.capture("forking", 1)
        result = self.weft("replay", "a.trace")
        self.assertIn("2 frames", result.stdout)
        self.assertEqual(result.stderr, "")
        self.assertIn("1 frames", self.weft("replay", "a.trace.2").stdout)

    def test_file_size_limit_stops_only_the_trace(self):
        # Neither the shader cache nor the counters of coverage may write a larger file.
        result = self.run_program("prlimit", "--fsize=20000", CLIENT, "d3d10", 100,
                                  WEFT_TRACE="a.trace", MESA_SHADER_CACHE_DISABLE="true",
                                  GCOV_PREFIX="/dev/null")
        self.assertEqual(result.stderr.count("File too large"), 1)
        result = self.weft("replay", "a.trace")
        self.assertRegex(result.stdout, r" [1-9]\d? frames")
        self.assertIn("cut", result.stderr)

    def test_trace_cut_within_a_frame(self):
        self.capture("d3d9", 3)
        self.write((self.folder / "a.trace").read_bytes()[:-200])
        result = self.weft("replay", "a.trace")
        self.assertIn("2 frames", result.stdout)
        self.assertIn("cut", result.stderr)

    def test_full_disk_is_reported_and_the_program_goes_on(self):
        result = self.capture("d3d10", 2, "/dev/full", WEFT_PRESENT="png:%d.png")
        self.assertEqual(result.stderr.count("No space left on device"), 1)
        self.assertTrue((self.folder / "1.png").exists())

    def test_program_without_calls_keeps_the_old_trace_and_its_status(self):
        self.write("old")
        result = self.weft("trace", "-o", "a.trace", "--", "sh", "-c", "exit 7", status=7)
        self.assertIn("no calls", result.stderr)
        self.assertEqual((self.folder / "a.trace").read_text(), "old")

    def test_each_process_gets_a_file(self):
        self.weft("trace", "-o", "a.trace", "--", "sh", "-c", '"$0" d3d9 1; "$0" d3d9 2', CLIENT)
        self.assertIn("1 frames", self.weft("replay", "a.trace").stdout)
        self.assertIn("2 frames", self.weft("replay", "a.trace.2").stdout)

    def test_draws_are_saved_by_call_number(self):
        self.capture("d3d9", 1, WEFT_PRESENT="png:frame.png")
        draws = re.findall(r"^\d+", self.weft("dump", "a.trace", "--name", "Draw*").stdout, re.M)
        self.weft("replay", "a.trace", "--draw", "all", "-o", "%d.png")
        self.assertEqual(self.picture(f"{draws[0]}.png").getpixel((70, 5)), (0, 0, 255, 255))
        self.assertNotEqual(self.picture(f"{draws[1]}.png").getpixel((70, 5)), (0, 0, 255, 255))
        self.assert_same_picture(f"{draws[-1]}.png", "frame.png")

        stopped = self.weft("replay", "a.trace", "--stop", draws[1], "-o", "stop.png")
        self.assertIn("2 draws, 0 frames", stopped.stdout)
        self.assert_same_picture(f"{draws[1]}.png", "stop.png")

    def peak_memory_kib(self, *words):
        # AddressSanitizer would hold freed memory back.
        options = os.environ.get("ASAN_OPTIONS", "") + ":quarantine_size_mb=0"
        child = subprocess.Popen([BUILD / "weft", *words], cwd=self.folder, stdout=subprocess.PIPE,
                                 env=os.environ | {"ASAN_OPTIONS": options})
        with child.stdout:
            _, child.returncode, usage = os.wait4(child.pid, 0)
        self.assertEqual(child.returncode, 0)
        return usage.ru_maxrss

    def test_loops_free_the_devices_that_a_trace_leaves(self):
        few, many = (self.peak_memory_kib("replay", SAMPLES / "text.trace", "--loop", loops)
                     for loops in ("2", "12"))
        self.assertLess(many, few * 1.5)

    def test_ten_times_the_frames_need_no_more_memory_and_repeats_are_stored_once(self):
        self.capture("d3d10", 200, "short.trace")
        self.capture("d3d10", 2000, "long.trace")
        short, long = (self.peak_memory_kib("replay", f"{n}.trace") for n in ("short", "long"))
        self.assertLess(long, short * 1.05)
        # Each frame writes a vertex buffer of 4096 bytes, which is always the same.
        data = (self.folder / "long.trace").read_bytes()
        at, stored = 16, 0
        while at < len(data):
            stored += data[at] == 4
            at += 16 + int.from_bytes(data[at + 4:at + 8], "little")
        self.assertLess(stored, 20)
