# SPDX-License-Identifier: MIT
"""What the trace tests share."""

import json
import os
import pathlib
import shlex
import subprocess
import tempfile
import unittest

from PIL import Image

BUILD = pathlib.Path(os.environ["WEFT_BUILD"])
CLIENT = BUILD / "tests/trace/client"
SAMPLES = pathlib.Path(__file__).parent / "version1"
TEXT = (SAMPLES / "text.trace").read_text()

QUADRANTS = [(255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (255, 255, 255, 255)]
QUADRANT_PICTURE = [QUADRANTS[y // 4 * 2 + x // 4] for y in range(8) for x in range(8)]


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)

    def run_program(self, *words, status=0, **variables):
        result = subprocess.run(
            [str(word) for word in words], cwd=self.folder, env=os.environ | variables,
            capture_output=True, text=True, errors="replace", timeout=300)
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        return result

    def weft(self, *words, **options):
        return self.run_program(BUILD / "weft", *words, **options)

    def ask(self, *words, **options):
        return json.loads(self.weft(*words, "--json", **options).stdout)

    def follow(self, command):
        """Runs a command that another has printed."""
        return self.ask(*shlex.split(command)[1:])

    def assert_near(self, values, expected, tolerance=1e-6):
        self.assertEqual(len(values), len(expected))
        for value, wanted in zip(values, expected):
            self.assertAlmostEqual(value, wanted, delta=tolerance, msg=f"{values} for {expected}")

    def capture(self, scene, frames, name="a.trace", **options):
        return self.weft("trace", "-o", name, "--", CLIENT, scene, frames, **options)

    def write(self, contents, name="a.trace"):
        data = contents.encode() if isinstance(contents, str) else contents
        (self.folder / name).write_bytes(data)
        return name

    def edited(self, old, new):
        self.assertIn(old, TEXT)
        return self.write(TEXT.replace(old, new, 1))

    def picture(self, name):
        with Image.open(self.folder / name) as picture:
            return picture.convert("RGBA")

    def assert_same_picture(self, a, b):
        self.assertTrue(self.picture(a).tobytes() == self.picture(b).tobytes(), f"{a} and {b}")
