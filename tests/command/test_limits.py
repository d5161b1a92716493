# SPDX-License-Identifier: MIT
"""Files and pictures just past the limits of docs/limits.md, under a memory cap."""

import os
import zlib

import numpy

import dds
from command import CommandCase
from png import chunk, encode

TEXEL = numpy.zeros((1, 1, 4), "u1")


class Limits(CommandCase):
    def refuses_capped(self, cause, *arguments):
        self.assertIn(cause, self.weft(*arguments, "-o", "out", status=2, cap_memory=True).stderr)

    def test_textures(self):
        for cause, at_limit, past in [
                ("from 1 to 16384", *(dds.dx10(n, 1, bytes(4 * n)) for n in (16384, 16385))),
                ("from 1 to 16384", *(dds.dx10(1, n, bytes(4 * n)) for n in (16384, 16385))),
                ("from 1 to 2048", *(dds.dx10(1, 1, bytes(4 * n), dimension=4, depth=n)
                                     for n in (2048, 2049))),
                ("2049 layers", *(dds.dx10(1, 1, bytes(4 * n), layers=n) for n in (2048, 2049))),
                ("limit of 16384", encode(TEXEL.repeat(16384, 1), 6),
                 encode(TEXEL, 6, size=(16385, 16385)))]:
            with self.subTest(cause):
                self.weft("explain", self.write("a", at_limit), cap_memory=True)
                self.refuses_capped(cause, "render", self.write("a", past))

    def test_files(self):
        for start, size, *command in [(encode(TEXEL, 6), 1 << 31, "render"),
                                      (encode(TEXEL, 6), 1 << 31, "diff", "a"),
                                      (dds.dx10(1, 1, bytes(4)), 1 << 31, "render"),
                                      (b"ps_4_0", 64 << 20, "asm"), (b"DXBC", 16 << 20, "disasm")]:
            os.truncate(self.folder / self.write("a", start), size + 1)
            self.refuses_capped(f"limit of {size} bytes", *command, "a")

    def test_picture(self):
        self.assertEqual(self.render(self.png(TEXEL), "--size", "8192x1").shape, (1, 8192, 4))
        self.refuses_capped("from 1 to 8192", "render", "in.png", "--size", "8193x8192")

    def test_a_texture_that_memory_cannot_hold(self):
        if os.environ.get("WEFT_INSTRUMENT") in ("address", "thread"):
            self.skipTest("a sanitizer's cap does not make allocations fail")
        self.refuses_capped("out of memory", "render",
                            self.write("a", encode(TEXEL, 6, size=(16384, 16384))))

    def test_text_in_a_png_is_not_inflated(self):
        text = chunk(b"zTXt", b"Comment\0\0" + zlib.compress(b" " * 7000000))
        # The text would leave no room for the texels.
        file = self.write("a", encode(numpy.zeros((2048, 4096), "u1"), 0, extra=text * 200))
        self.weft("explain", file, "--levels", 1, cap_memory=True)
