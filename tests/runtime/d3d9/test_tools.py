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

    def run_program(self, *words, debug=""):
        result = subprocess.run(words, cwd=self.folder, env=os.environ | {"WEFT_DEBUG": debug},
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

    def test_trace_replays_the_frame(self):
        self.capture(PROGRAMS / "test_device", "presented_*")
        self.run_program(BUILD / "weft", "replay", "a.trace", "-o", "frame.png")
        with Image.open(self.folder / "frame.png") as frame:
            self.assertEqual(frame.convert("RGB").getcolors(), [(16 * 16, (0, 255, 0))])

    def test_trace_holds_every_write_to_a_resource(self):
        # Replay fails if any pixel that the program read back comes out differently.
        self.capture(PROGRAMS / "test_resources")
        self.run_program(BUILD / "weft", "replay", "a.trace")
