# SPDX-License-Identifier: MIT
"""Capturing programs that use the public APIs. Replay compares all that they read back."""

import re

from common import BUILD, QUADRANT_PICTURE, Case

PROGRAM = BUILD / "tests/trace/program"

# Capture compares all of the first, and only the written pages of the second.
SIZES = 4096, (1 << 20) + 64


class Programs(Case):
    def record(self, *words, **options):
        # They keep their devices, and LeakSanitizer takes an open disk cache for a leak.
        return self.weft("trace", "-o", "a.trace", "--", PROGRAM, *words,
                         MESA_SHADER_CACHE_DISABLE="true", **options)

    def check(self, *words):
        self.record(*words)
        self.assertIn("trace.Read", self.weft("dump", "a.trace").stdout)
        self.assertEqual(self.weft("replay", "a.trace").stderr, "")

    def test_every_call_that_returned_outlives_the_program(self):
        # So many draws fill the tail more than once.
        self.record("headless", 20000)
        calls = int(self.weft("replay", "a.trace").stdout.split()[0])
        for end, status in ("abort", 134), ("segv", 139), ("kill", 137), ("_exit", 3):
            with self.subTest(end):
                self.record("headless", 20000, end, status=status)
                result = self.weft("replay", "a.trace", "-o", f"{end}.png")
                self.assertIn(f"{calls} calls, 20000 draws", result.stdout)
                self.assertIn(f"cut after call {calls - 1} (d3d11_3.SetPredication)", result.stderr)
                self.assertEqual(list(self.picture(f"{end}.png").getdata()), QUADRANT_PICTURE)

    def test_a_file_that_cannot_be_mapped_loses_nothing_either(self):
        self.run_program("sh", "-c", 'WEFT_TRACE=/dev/stdout "$0" headless 5 kill | cat >a.trace',
                         PROGRAM)
        self.assertIn("SetPredication", self.weft("replay", "a.trace").stderr)

    def test_what_is_printed_to_a_closed_stream_stays_out_of_the_trace(self):
        self.run_program("sh", "-c", '"$0" headless 5 2>&-', PROGRAM, WEFT_TRACE="a.trace",
                         WEFT_DEBUG="shaders")
        self.assertIn("5 draws", self.weft("replay", "a.trace").stdout)

    def test_a_deferred_draw_is_explained_and_trimmed(self):
        self.record("deferred")
        decision = self.ask("explain", "a.trace", "--pixel", "5,6")["decided_by"]
        self.assertEqual(decision["samples"][0]["coordinates"], [3])
        self.assertEqual(decision["value"]["reference"], [1, 1, 1, 1])
        self.weft("trim", "a.trace", "--call", decision["call"], "-o", "small.trace")
        self.weft("replay", "small.trace", "-o", "small.png")
        self.assertEqual(list(self.picture("small.png").getdata()), QUADRANT_PICTURE)

    def test_levels_written_through_the_top_one(self):
        self.check("mips9")

    def test_memory_that_the_program_lends(self):
        self.check("lent9")

    def test_writes_outside_a_range_and_during_and_after_a_lock(self):
        for size in SIZES:
            self.check("locks9", size)

    def test_texture_that_is_drawn_while_locked(self):
        self.check("locked_texture9")

    def test_bytes_written_again_after_a_copy_erased_them(self):
        for size in SIZES:
            self.check("overwritten", size)

    def test_system_calls_and_signal_handlers_work_as_before(self):
        for size in SIZES:
            self.check("system_call", size)

    def test_size_follows_what_changed(self):
        for size in SIZES:
            self.check("ring", size)
            self.assertLess((self.folder / "a.trace").stat().st_size, size + 300 * 256)

    def test_large_buffers_without_a_memory_file(self):
        # The limit is below the buffer's size, and above the trace's.
        self.run_program("prlimit", "--fsize=500000", PROGRAM, "locks9", SIZES[1],
                         WEFT_TRACE="a.trace", MESA_SHADER_CACHE_DISABLE="true",
                         GCOV_PREFIX="/dev/null")
        self.assertEqual(self.weft("replay", "a.trace").stderr, "")

    def test_the_program_draws_on_when_the_trace_has_stopped(self):
        result = self.run_program("prlimit", "--fsize=80000", PROGRAM, "ring", 70000,
                                  WEFT_TRACE="a.trace", MESA_SHADER_CACHE_DISABLE="true",
                                  GCOV_PREFIX="/dev/null")
        self.assertIn("the trace stops here", result.stderr)
        self.assertIn("cut after call", self.weft("replay", "a.trace").stderr)

    def assert_depth_of_a_quarter(self, name):
        self.assertEqual(list(self.picture(name).getdata()), [
            (64, 64, 64, 255) if x < 4 and y < 4 else (255,) * 4 for y in range(8) for x in range(8)
        ])

    def test_draws_without_colour(self):
        for samples in 1, 4:
            self.record("depth11", samples)
            dump = self.weft("dump", "a.trace", "--name", "Draw").stdout
            depth, nothing, integers, colour, _ = re.findall(r"^\d+", dump, re.M)
            result = self.weft("replay", "a.trace", "--draw", "all", "-o", "%d.png")
            self.assertIn("2 draws have no 2D target", result.stderr)
            self.assert_depth_of_a_quarter(f"{depth}.png")
            self.assertEqual(self.picture(f"{integers}.png").size, (8, 8))
            self.assertEqual(list(self.picture(f"{colour}.png").getdata()), QUADRANT_PICTURE)

        self.weft("replay", "a.trace", "-o", "last.png")
        self.assert_same_picture(f"{colour}.png", "last.png")
        self.weft("replay", "a.trace", "--draw", nothing, status=2)

    def test_draw_into_the_null_format(self):
        self.record("depth9")
        self.weft("replay", "a.trace", "-o", "depth.png")
        self.assert_depth_of_a_quarter("depth.png")
