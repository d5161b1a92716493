# SPDX-License-Identifier: MIT
"""A flat view with the point filter gives a PNG's own pixels back, however it was saved."""

import struct

import numpy
from PIL import Image

from command import CommandCase, noise, rgba
from png import chunk, encode


class Layouts(CommandCase):
    def test_modes(self):
        source = Image.fromarray(noise(7, 13, 4))
        images = {mode: (source.convert(mode), {}) for mode in ("RGBA", "RGB", "LA", "L", "1")}
        images["palette"] = source.convert("RGB").quantize(200), {}
        images["palette of 2 bits"] = source.convert("RGB").quantize(4), {"bits": 2}
        images["palette with alpha"] = source.quantize(50), {}
        images["colour key"] = source.convert("RGB"), {"transparency": source.getpixel((0, 0))[:3]}
        for name, (image, options) in images.items():
            with self.subTest(name):
                image.save(self.folder / "in.png", **options)
                self.assert_pixels(self.flat("in.png"), self.load("in.png"))

    def test_sixteen_bits(self):
        pixels = noise(5, 9, 4, limit=65536)
        self.assert_pixels(self.flat(self.write("a", encode(pixels, 6))), pixels / 257, 0.6)
        grey = pixels[..., 0]
        self.assert_pixels(self.flat(self.write("a", encode(grey, 0))),
                           rgba(*[grey / 257] * 3), 0.6)

    def test_interlaced(self):
        pixels = noise(11, 10, 4)
        self.assert_pixels(self.flat(self.write("a", encode(pixels, 6, interlaced=True))), pixels)

    def test_gamma_changes_nothing(self):
        pixels = noise(4, 4, 4)
        linear = chunk(b"gAMA", struct.pack(">I", 100000))
        self.assert_pixels(self.flat(self.write("a", encode(pixels, 6, extra=linear))), pixels)

    def test_one_texel(self):
        self.assert_pixels(self.render(self.png([[[1, 2, 3, 4]]]), "--size", "5x3"), [1, 2, 3, 4])


class BadFiles(CommandCase):
    def test_cut_anywhere(self):
        data = encode(noise(8, 8, 4), 6)
        for size in (6, 20, 45, len(data) // 2, len(data) - 5):
            self.refuses_to_write("cut short", "render", self.write("a.png", data[:size]))

    def test_damaged(self):
        data = bytearray(encode(noise(8, 8, 4), 6))
        data[100] ^= 1
        self.refuses_to_write("a.png: invalid PNG", "render", self.write("a.png", data))

    def test_impossible_sizes(self):
        for cause, size in ("2000000x8", (2000000, 8)), ("invalid PNG", (0, 8)):
            data = encode(numpy.zeros((1, 1, 4), "u1"), 6, size=size)
            self.refuses_to_write(cause, "render", self.write("a.png", data))

    def test_other_things(self):
        self.refuses_to_write("empty", "render", self.write("a.png", b""))
        self.refuses_to_write("neither a PNG nor a DDS", "render", self.write("a.png", b"GIF89a"))
        self.refuses_to_write("No such file", "render", "missing.png")
        self.refuses_to_write("Is a directory", "render", ".")
