# SPDX-License-Identifier: MIT
"""A flat view with the point filter gives a PNG's own pixels back, however it was saved."""

import struct
import zlib

import numpy
from PIL import Image

from command import CommandCase, noise, rgba

ADAM7 = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2),
         (0, 1, 1, 2)]


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def encode(pixels, colour_type, interlaced=False, extra=b"", size=None):
    """For what Pillow cannot write."""
    parts = [pixels[y::dy, x::dx] for x, y, dx, dy in ADAM7] if interlaced else [pixels]
    rows = b"".join(b"\0" + row.astype(pixels.dtype.newbyteorder(">")).tobytes()
                    for part in parts for row in part if row.size)
    header = struct.pack(">IIBBBBB", *(size or pixels.shape[1::-1]), 8 * pixels.itemsize,
                         colour_type, 0, 0, interlaced)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + extra +
            chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b""))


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
