# SPDX-License-Identifier: MIT
"""DDS layouts. Expected pixels come from the masks, or from Pillow's block decoders."""

import numpy

import dds
from command import CommandCase, noise, rgba

COLOURS = noise(12, 4)
DRIVERS = [], ["--min", "point", "--mag", "point", "--mip", "point"]


def solid(colour, count):
    return bytes(COLOURS[colour]) * count


class Formats(CommandCase):
    def test_masks(self):
        for bits, *masks in [
            (32, 0xff0000, 0xff00, 0xff, 0xff000000), (32, 0xff0000, 0xff00, 0xff, 0),
            (32, 0xff, 0xff00, 0xff0000, 0xff000000), (32, 0xff, 0xff00, 0xff0000, 0),
            (32, 0x3ff, 0xffc00, 0x3ff00000, 0xc0000000), (32, 0xffff, 0xffff0000, 0, 0),
            (32, 0x3ff00000, 0xffc00, 0x3ff, 0xc0000000), (24, 0xff0000, 0xff00, 0xff, 0),
            (24, 0xff, 0xff00, 0xff0000, 0), (16, 0xf800, 0x7e0, 0x1f, 0),
            (16, 0x7c00, 0x3e0, 0x1f, 0x8000), (16, 0x7c00, 0x3e0, 0x1f, 0),
            (16, 0xf00, 0xf0, 0xf, 0xf000), (16, 0xf00, 0xf0, 0xf, 0), (8, 0xe0, 0x1c, 3, 0),
            (8, 0, 0, 0, 0xff),
        ]:
            with self.subTest(masks=list(map(hex, masks))):
                data = noise(3, 5, bits // 8)
                words = data.astype(int) @ 256 ** numpy.arange(bits // 8)
                expected = rgba(*[(words & mask) / mask * 255 if mask else default
                                  for mask, default in zip(masks, (0, 0, 0, 255))])
                flags = (dds.RGB if masks[0] else 0) | (dds.ALPHA_PIXELS if masks[3] else 0)
                file = self.write("a.dds", dds.legacy(5, 3, data, flags, bits=bits, masks=masks))
                self.assert_pixels(self.flat(file), expected, 0.6)

    def test_luminance(self):
        data = noise(3, 5, 2)
        low, high = data[..., 0].copy(), data[..., 1]
        for bits, masks, grey, alpha in [
            (8, (0xff, 0, 0, 0), low, 255),
            (8, (0xf, 0, 0, 0xf0), low % 16 * 17, low // 16 * 17),
            (16, (0xff, 0, 0, 0xff00), low, high),
            (16, (0xffff, 0, 0, 0), (low + 256.0 * high) / 257, 255),
            (24, (0xff0000, 0xff00, 0xff, 0), low, 255),
            (32, (0xff0000, 0xff00, 0xff, 0xff000000), low, high),
        ]:
            flags = dds.LUMINANCE | (dds.ALPHA_PIXELS if masks[3] else 0)
            file = dds.legacy(5, 3, low if bits % 16 else data, flags, bits=bits, masks=masks)
            self.assert_pixels(self.flat(self.write("a", file)), rgba(grey, grey, grey, alpha), 0.6)

    def test_palette(self):
        palette, indices = noise(256, 4), noise(3, 5)
        file = dds.legacy(5, 3, bytes(palette) + bytes(indices), dds.PALETTE, bits=8)
        self.assert_pixels(self.flat(self.write("a", file)), palette[indices])

    def test_signed(self):
        data = noise(3, 5, 2).view("i1")
        file = dds.legacy(5, 3, data, dds.BUMP, bits=16, masks=(0xff, 0xff00, 0, 0))
        shown = data.clip(0) / 127 * 255
        self.assert_pixels(self.flat(self.write("a", file)), rgba(*shown.transpose(2, 0, 1)), 0.6)

    def test_floats(self):
        pixels = noise(3, 5, 4)
        for file in (dds.legacy(5, 3, (pixels / 255).astype("<f2"), fourcc=113),
                     dds.legacy(5, 3, (pixels / 255).astype("<f4"), fourcc=116),
                     dds.dx10(5, 3, (pixels / 255).astype("<f2"), 10)):
            for driver in DRIVERS:
                self.assert_pixels(self.flat(self.write("a", file), *driver), pixels)

    def test_typeless_srgb_and_depth(self):
        pixels = noise(3, 5, 4)
        for dxgi in 27, 29:
            self.assert_pixels(self.flat(self.write("a", dds.dx10(5, 3, pixels, dxgi))), pixels)
        depth = pixels[..., 0]
        for dxgi, data in (40, (depth / 255).astype("<f4")), (45, depth.astype("<u4") * 0x10101):
            self.assert_pixels(self.flat(self.write("a", dds.dx10(5, 3, data, dxgi))), rgba(depth))

    def test_pairs_that_share_red_and_blue(self):
        pairs = noise(3, 2, 4)
        expected = rgba(pairs[..., 0].repeat(2, 1), pairs[..., 1::2].reshape(3, 4),
                        pairs[..., 2].repeat(2, 1))
        for fourcc, data in (b"RGBG", pairs), (b"GRGB", pairs[..., [1, 0, 3, 2]]):
            file = self.write("a", dds.legacy(4, 3, data, fourcc=fourcc))
            for options in [], ["--levels", 1]:
                self.assert_pixels(self.flat(file, *options), expected)

    def test_one_bit(self):
        bits = noise(3, 16, limit=2)
        file = self.write("a", dds.dx10(16, 3, numpy.packbits(bits, axis=1), 66))
        for options in [], ["--filter", "text_1bit"]:
            self.assert_pixels(self.flat(file, *options), rgba(*[bits * 255] * 3))

    def check_blocks(self, make, block_size, channels=4, tolerance=1, fix=None):
        """As stored, decoded to generate mips, at a size of part blocks, and on Direct3D 9."""
        blocks = noise(6, block_size)
        if fix:
            fix(blocks)
        for size, options in ((12, 8), ["--levels", 1]), ((12, 8), []), ((10, 5), []), \
                             ((12, 8), ["--levels", 1, *DRIVERS[1]]):
            with self.subTest(size=size, options=options):
                file = self.write("a.dds", make(*size, blocks))
                self.assert_pixels(self.flat(file, *options)[..., :channels],
                                   self.load(file)[..., :channels], tolerance)

    def test_bc1_to_bc3(self):
        for fourcc, size in (b"DXT1", 8), (b"DXT3", 16), (b"DXT5", 16):
            self.check_blocks(lambda *image: dds.legacy(*image, fourcc=fourcc), size)

    def test_bc4(self):
        self.check_blocks(lambda *image: dds.legacy(*image, fourcc=b"ATI1"), 8, channels=1)

    def test_bc5(self):
        self.check_blocks(lambda *image: dds.dx10(*image, 83), 16, channels=2)

    def test_bc6h(self):
        def one_region_below_one(blocks):
            for block in blocks:
                ends = sum(int(end) << 10 * i for i, end in enumerate(300 + block[:6] * 3.0 // 4))
                value = int.from_bytes(block, "little") >> 65 << 65 | ends << 5 | 3
                block[:] = list(value.to_bytes(16, "little"))
        self.check_blocks(lambda *image: dds.dx10(*image, 95), 16, fix=one_region_below_one)

    def test_bc7(self):
        def six_modes(blocks):
            blocks[:, 0] = (blocks[:, 0] | 1) << numpy.array([0, 1, 3, 4, 6, 7])
        for dxgi in 98, 99:
            self.check_blocks(lambda *image: dds.dx10(*image, dxgi), 16, tolerance=0, fix=six_modes)


class Layouts(CommandCase):
    def level(self, file, level, *options):
        return self.flat(file, "--min-lod", level, *options)

    def test_stored_levels_are_used(self):
        file = self.write("a", dds.dx10(4, 2, solid(0, 8) + solid(1, 2) + solid(2, 1), levels=3))
        for driver in DRIVERS:
            for level in range(3):
                self.assert_pixels(self.level(file, level, *driver), COLOURS[level])

    def test_a_short_chain_is_completed(self):
        second = noise(2, 2, 4)
        file = self.write("a", dds.dx10(4, 4, solid(0, 16) + bytes(second), levels=2))
        self.assert_pixels(self.level(file, 2), second.mean(axis=(0, 1)), 0.5)
        self.assert_pixels(self.level(file, 2, "--levels", 2, "--size", "2x2"), second)

    def test_rows_padded_to_four_bytes(self):
        pixels = noise(3, 8)
        options = {"flags": dds.LUMINANCE, "bits": 8, "pitch": 8}
        for data in pixels, pixels[:, :5].copy():
            picture = self.flat(self.write("a", dds.legacy(5, 3, data, **options)))
            self.assert_pixels(picture[..., 1], pixels[:, :5])

    def test_array(self):
        data = b"".join(solid(2 * layer, 4) + solid(2 * layer + 1, 1) for layer in range(3))
        file = self.write("a", dds.dx10(2, 2, data, layers=3, levels=2))
        self.assert_pixels(self.level(file, 0), COLOURS[0])
        self.assert_pixels(self.level(file, 1, "--layer", 2), COLOURS[5])
        self.refuses_to_write("no layer 3", "render", file, "--layer", 3)

    def check_cube(self, file, first, *options):
        picture = self.flat(file, "--size", "64x32", *options)
        places = [(16, 48), (16, 16), (0, 5), (31, 5), (16, 32), (16, 0)]
        self.assert_pixels(numpy.array([picture[place] for place in places]),
                           COLOURS[first:first + 6])

    def test_cubes(self):
        faces = b"".join(solid(face, 16) for face in range(12))
        file = self.write("a", dds.legacy(4, 4, faces[:6 * 64], dds.RGB | dds.ALPHA_PIXELS, bits=32,
                                          masks=(0xff, 0xff00, 0xff0000, 0xff000000),
                                          caps2=dds.CUBE))
        for driver in DRIVERS:
            self.check_cube(file, 0, *driver)
        file = self.write("a", dds.dx10(4, 4, faces, cube=True, layers=2))
        self.check_cube(file, 6, "--layer", 1)

    def test_volume(self):
        texels = noise(4, 2, 2, 4)
        for file in (dds.dx10(2, 2, texels, dimension=4, depth=4),
                     dds.legacy(2, 2, (texels / 255).astype("<f4"), fourcc=116, depth=4,
                                caps2=dds.VOLUME)):
            self.write("a", file)
            for driver in DRIVERS:
                self.assert_pixels(self.flat("a", "--slice", 2, *driver), texels[2])
        self.assert_pixels(self.level("a", 2), texels.mean(axis=(0, 1, 2)), 0.6)

    def test_one_dimension(self):
        texels = noise(1, 7, 4)
        for driver in DRIVERS:
            file = self.write("a", dds.dx10(7, 1, texels, dimension=2))
            self.assert_pixels(self.flat(file, *driver), texels)


class BadFiles(CommandCase):
    def test_each_names_its_cause(self):
        good = dds.dx10(4, 4, bytes(64))
        for cause, file in [
            ("inside its header", good[:100]),
            ("inside its DX10 header", good[:140]),
            ("has 211 bytes, and its header needs 212", good[:-1]),
            ("not 124", good[:4] + b"\x7b" + good[5:]),
            ("impossible size 0x4", dds.dx10(0, 4, b"")),
            ("impossible size 4294967295x4", dds.dx10(0xffffffff, 4, b"")),
            ("cut short", dds.dx10(16384, 16384, b"", 2, layers=2048)),
            ("4 mip levels", dds.dx10(4, 4, bytes(200), levels=4)),
            ("impossible array", dds.dx10(1, 1, bytes(4), layers=1 << 31)),
            ("must be square", dds.dx10(4, 2, bytes(200), cube=True)),
            ("1 of its 6 faces", dds.legacy(4, 4, bytes(8), fourcc=b"DXT1", caps2=0x600)),
            ("dimension 1", dds.dx10(4, 4, bytes(64), dimension=1)),
            ("format 30", dds.dx10(4, 4, bytes(64), 30)),
            ("'ETC1'", dds.legacy(4, 4, bytes(8), fourcc=b"ETC1")),
            ("masks 0x5", dds.legacy(4, 4, bytes(64), dds.RGB, bits=32, masks=(5, 2, 8, 0))),
        ]:
            with self.subTest(cause):
                self.refuses_to_write(cause, "render", self.write("a.dds", file))
