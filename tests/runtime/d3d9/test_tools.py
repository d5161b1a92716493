# SPDX-License-Identifier: MIT
"""The debug flag and `weft trace`, with the tests beside this file as the programs."""

import os
import pathlib
import subprocess
import tempfile
import unittest

from PIL import Image

BUILD = pathlib.Path(os.environ["WEFT_BUILD"])
PROGRAMS = BUILD / "tests/runtime/d3d9"


class Tools(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)

    def run_program(self, *words, debug="", present="none"):
        variables = {"WEFT_DEBUG": debug, "WEFT_PRESENT": present}
        result = subprocess.run(words, cwd=self.folder, env=os.environ | variables,
                                capture_output=True, text=True, timeout=300)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result

    def capture(self, *program):
        self.run_program(BUILD / "weft", "trace", "-o", "a.trace", "--", *program)

    def test_debug_flag_names_the_method_and_cause(self):
        program = PROGRAMS / "test_device", "bad_shaders_*"
        messages = self.run_program(*program, debug="errors").stderr
        self.assertIn("weft: SetVertexShaderConstantF: 1 constants from 256", messages)
        self.assertRegex(messages, r"weft: CreatePixelShader: pixel shader: \w")
        self.assertNotIn("weft:", self.run_program(*program).stderr)

    def test_refused_draws_are_told_by_default_and_briefly(self):
        messages = self.run_program(PROGRAMS / "test_draws", "refused_*").stderr
        self.assertIn("weft: DrawPrimitive: there is no vertex declaration", messages)
        self.assertIn("weft: DrawIndexedPrimitive: there are no indices", messages)
        self.assertEqual(messages.count("6000000 primitives"), 1)
        self.assertIn("WEFT_DEBUG=errors", messages)
        self.assertLess(messages.count("weft:"), 20)

    def test_targets_that_do_not_fit_are_told(self):
        program = PROGRAMS / "test_draws"
        self.assertIn("depth buffer is not used", self.run_program(program, "small_*").stderr)
        self.assertIn("target gets nothing", self.run_program(program, "stale_*").stderr)

    def test_ninth_light_is_told(self):
        self.assertIn("MaxActiveLights",
                      self.run_program(PROGRAMS / "test_state", "ninth_*").stderr)
        self.assertNotIn("weft:", self.run_program(PROGRAMS / "test_state", "state_block_*").stderr)

    def test_gamma_ramp_shows_on_a_full_screen_only(self):
        self.run_program(PROGRAMS / "test_frames", "gamma_*", present="png:%d.png")
        for name, color in ("0.png", (200, 100, 50)), ("1.png", (100, 100, 205)):
            with Image.open(self.folder / name) as frame:
                self.assertEqual(frame.convert("RGB").getcolors(), [(640 * 480, color)])

    def test_trace_holds_rectangles_and_screenshots(self):
        self.capture(PROGRAMS / "test_frames", "destination_*")
        self.run_program(BUILD / "weft", "replay", "a.trace", "-o", "frame.png")
        with Image.open(self.folder / "frame.png") as frame:
            self.assertEqual(frame.convert("RGB").getpixel((3, 3)), (0, 255, 0))

    def test_trace_replays_the_frame(self):
        self.capture(PROGRAMS / "test_device", "presented_*")
        self.run_program(BUILD / "weft", "replay", "a.trace", "-o", "frame.png")
        with Image.open(self.folder / "frame.png") as frame:
            self.assertEqual(frame.convert("RGB").getcolors(), [(16 * 16, (0, 255, 0))])

    def test_trace_holds_every_write_to_a_resource(self):
        # Replay fails if any pixel that the program read back comes out differently.
        self.capture(PROGRAMS / "test_resources")
        self.run_program(BUILD / "weft", "replay", "a.trace")

    def test_trace_holds_patches_palettes_and_depth_levels(self):
        for program in "test_patches", "test_extensions":
            with self.subTest(program):
                self.capture(PROGRAMS / program)
                self.run_program(BUILD / "weft", "replay", "a.trace")
