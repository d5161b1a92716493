# SPDX-License-Identifier: MIT
"""Runs the weft command as a user does, in a folder of its own."""

import os
import pathlib
import subprocess
import tempfile
import unittest

import numpy
from PIL import Image

from memory_cap import capped

BUILD = pathlib.Path(os.environ["WEFT_BUILD"]).resolve()

FILTERS = [reduction | base for reduction in (0, 0x80, 0x100, 0x180)
           for base in (0x00, 0x01, 0x04, 0x05, 0x10, 0x11, 0x14, 0x15, 0x55)] + [0x80000000]
D3D9_FILTERS = ["none", "point", "linear", "anisotropic", "pyramidalquad", "gaussianquad",
                "convolutionmono"]


def noise(*shape, seed=1, limit=256):
    values = numpy.random.default_rng(seed).integers(0, limit, shape)
    return values.astype("u1" if limit <= 256 else "<u2")


def rgba(red, green=0, blue=0, alpha=255):
    return numpy.stack(numpy.broadcast_arrays(red, green, blue, alpha), axis=-1)


class CommandCase(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)

    def weft(self, *arguments, status=0, cap_memory=False, **options):
        options = {"stdout": subprocess.PIPE, "text": True, **options}
        command = [BUILD / "weft", *map(str, arguments)]
        result = subprocess.run(capped(*command) if cap_memory else command, cwd=self.folder,
                                stderr=subprocess.PIPE, timeout=120, **options)
        self.assertEqual(result.returncode, status, f"{arguments}\n{result.stdout}{result.stderr}")
        return result

    def refuses(self, cause, *arguments):
        result = self.weft(*arguments, status=2)
        self.assertEqual(result.stdout, "")
        self.assertRegex(result.stderr, r"\Aweft[ a-z]*: [^\n]+\n\Z")
        self.assertIn(cause, result.stderr)

    def refuses_to_write(self, cause, *arguments):
        """Also checks that the old output stays, and that nothing is left beside it."""
        self.write("kept", b"precious")
        before = sorted(self.folder.iterdir())
        self.refuses(cause, *arguments, "-o", "kept")
        self.assertEqual((self.folder / "kept").read_bytes(), b"precious")
        self.assertEqual(sorted(self.folder.iterdir()), before)

    def write(self, name, data):
        (self.folder / name).write_bytes(data)
        return name

    def png(self, pixels):
        Image.fromarray(numpy.asarray(pixels, "u1")).save(self.folder / "in.png")
        return "in.png"

    def load(self, name):
        with Image.open(self.folder / name) as image:
            return numpy.asarray(image.convert("RGBA")).astype(int)

    def render(self, *arguments):
        result = self.weft("render", *arguments, "-o", "out.png")
        self.assertEqual(result.stdout + result.stderr, "")
        return self.load("out.png")

    def flat(self, *arguments):
        return self.render(*arguments, "--flat")

    def assert_pixels(self, actual, expected, tolerance=0):
        numpy.testing.assert_allclose(actual, numpy.broadcast_to(expected, actual.shape), rtol=0,
                                      atol=tolerance)
