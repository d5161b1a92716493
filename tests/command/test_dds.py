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
            (32, 0xff00, 0xff0000, 0xff000000, 0xff), (32, 0xffff, 0xffff0000, 0, 0),
            (32, 0x7ff, 0x3ff800, 0xffc00000, 0), (16, 0xe0, 0x1c, 3, 0xff00),
            (16, 0x1f, 0x7e0, 0xf800, 0), (16, 0xf800, 0x7c0, 0x3e, 1),
            (24, 0xff0000, 0xff00, 0xff, 0),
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

    def test_ten_bit_masks_are_reversed_as_d3dx_wrote_them(self):
        words = noise(3, 5, 4).view("<u4")[..., 0]
        low, green, high = [(words >> shift & 1023) / 1023 * 255 for shift in (0, 10, 20)]
        for masks, red, blue in ((0x3ff00000, 0xffc00, 0x3ff, 0xc0000000), low, high), \
                                ((0x3ff, 0xffc00, 0x3ff00000, 0xc0000000), high, low):
            file = dds.legacy(5, 3, words, dds.RGB | dds.ALPHA_PIXELS, bits=32, masks=masks)
            self.assert_pixels(self.flat(self.write("a", file)),
                               rgba(red, green, blue, (words >> 30) * 85), 0.6)

    def test_luminance_with_wrong_flags_or_size(self):
        data = noise(3, 5, 2)
        low, high = data[..., 0].copy(), data[..., 1]
        for flags, bits, masks, stored, alpha in [
            (dds.RGB, 8, (0xff, 0, 0, 0), low, 255),
            (dds.RGB | dds.ALPHA_PIXELS, 16, (0xff, 0, 0, 0xff00), data, high),
            (dds.LUMINANCE | dds.ALPHA_PIXELS, 8, (0xff, 0, 0, 0xff00), data, high),
        ]:
            file = dds.legacy(5, 3, stored, flags, bits=bits, masks=masks)
            self.assert_pixels(self.flat(self.write("a", file)), rgba(low, low, low, alpha))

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
        for bits in 8, 24:
            file = dds.legacy(5, 3, bytes(palette) + bytes(indices), dds.PALETTE, bits=bits)
            self.assert_pixels(self.flat(self.write("a", file)), palette[indices])

        palette[:, 3] = 0
        texels = noise(3, 5, 2)
        file = dds.legacy(5, 3, bytes(palette) + bytes(texels), dds.PALETTE | dds.ALPHA_PIXELS,
                          bits=16)
        self.assert_pixels(self.flat(self.write("a", file)),
                           palette[texels[..., 0]] + rgba(0, 0, 0, texels[..., 1]))

    def test_mixed_signs_are_biased(self):
        """U is -1, V is the largest value, and the third channel is 0."""
        for flags, bits, masks, word, expected in [
            (dds.BUMP_LUMINANCE, 16, (0x1f, 0x3e0, 0xfc00, 0), 0x1ff, (0, 123, 255, 255)),
            (dds.BUMP_LUMINANCE, 32, (0xff, 0xff00, 0xff0000, 0), 0x7fff, (0, 127, 255, 255)),
            (dds.BUMP | dds.ALPHA_PIXELS, 32, (0x3ff00000, 0xffc00, 0x3ff, 0xc0000000),
             0x4007ffff, (127, 255, 128, 85)),
        ]:
            file = dds.legacy(1, 1, word.to_bytes(bits // 8, "little"), flags, bits=bits,
                              masks=masks)
            self.assert_pixels(self.flat(self.write("a", file)), expected)

    def test_unusual_packed_formats(self):
        for dxgi, size, word, expected in [
            (89, 4, 384 | 639 << 10 | 894 << 20 | 1 << 30, (0, 127.5, 255, 85)),
            (116, 4, 0x180 | 0x140 << 10 | 0x40 << 20 | 3 << 30, (255, 191.25, 31.9, 255)),
            (117, 4, 0x1c0 | 0x1a0 << 10 | 3 << 30, (255, 191.25, 0, 255)),
            (189, 4, 511 | 1023 << 10 | 128 << 20, (255, 0, 63.9, 0)),
            (190, 1, 0x31, (17, 51, 0, 255)),
            (191, 2, 0x1234, (17, 34, 51, 68)),
        ]:
            file = dds.dx10(1, 1, word.to_bytes(size, "little"), dxgi)
            self.assert_pixels(self.flat(self.write("a", file)), expected, 0.6)

    def test_video(self):
        """BT.601's red and blue as four pixels each, the second of every two darker."""
        y = numpy.array([[81, 60] * 2 + [41, 30] * 2] * 2)
        u, v = numpy.array([[90] * 4 + [240] * 4] * 2), numpy.array([[240] * 4 + [110] * 4] * 2)
        expected = rgba(numpy.where(y == 81, 255, 230 * (y == 60)), 0,
                        numpy.where(y == 41, 255, 242 * (y == 30)))
        chroma = numpy.stack([u, v], -1)
        pairs = numpy.stack([y, chroma[:, ::2].reshape(2, 8)], -1)
        planes = numpy.append(y, chroma[0, ::2])
        for dxgi, data in [
            (100, rgba(v, u, y).astype("u1")),
            (101, (u << 2 | y << 12 | v << 22 | 3 << 30).astype("<u4")),
            (102, (rgba(u, y, v) * [256, 256, 256, 257]).astype("<u2")),
            (103, planes.astype("u1")), (104, (planes << 8).astype("<u2")),
            (107, pairs.astype("u1")), (109, (pairs << 8).astype("<u2")),
            (110, numpy.append(y, [chroma[:, ::4]] * 2).astype("u1")),
        ]:
            with self.subTest(dxgi):
                file = self.write("a", dds.dx10(8, 2, data.tobytes(), dxgi))
                self.assert_pixels(self.flat(file), expected, 1)
        for fourcc, data in (b"YUY2", pairs), (b"UYVY", pairs[..., ::-1]):
            file = self.write("a", dds.legacy(8, 2, data.astype("u1").tobytes(), fourcc=fourcc))
            self.assert_pixels(self.flat(file), expected, 1)

    def test_other_codes_for_blocks(self):
        blocks = noise(16)
        for fourcc, dxgi in (b"RXGB", 77), (b"A2XY", 83), (b"BC7\0", 98), (b"DXT4", 77):
            self.assert_pixels(self.flat(self.write("a", dds.legacy(4, 4, blocks, fourcc=fourcc))),
                               self.flat(self.write("b", dds.dx10(4, 4, blocks, dxgi))))

    def test_nvidias_srgb_flag(self):
        file = dds.legacy(4, 4, bytes(8), dds.FOURCC | dds.NVIDIA_SRGB, b"DXT1")
        for writer, name in (b"NVTT", "BC1_UNORM_SRGB,"), (0, "BC1_UNORM,"):
            self.write("a", dds.patched(file, 68, writer))
            self.assertIn(name, self.weft("explain", "a", "--levels", 1, "--pixel", "0,0").stdout)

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
        for dxgi, data in (40, (depth / 255).astype("<f4")), (45, depth.astype("<u4") * 0x10101), \
                          (20, (depth / 255).astype("<f4").view("<u4").astype("<u8") | 7 << 32):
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


class Quirks(CommandCase):
    def test_headers_that_other_loaders_accept(self):
        blocks = noise(8)
        legacy, dx10 = dds.legacy(4, 4, blocks, fourcc=b"DXT1"), dds.dx10(4, 4, blocks, 71)
        expected = self.load(self.write("a.dds", legacy))
        for quirk, file in [
            ("a code without its flag", dds.patched(dds.patched(legacy, 76, 0), 80, 0)),
            ("a code beside other flags", dds.patched(legacy, 80, dds.FOURCC | dds.RGB)),
            ("sizes of 24", dds.patched(dds.patched(legacy, 4, 24), 76, 24)),
            ("dimension 0", dds.patched(dx10, 132, 0)),
            ("one dimension with a height", dds.patched(dx10, 132, 2)),
            ("levels past 1x1", dds.patched(legacy, 28, 4) + bytes(16)),
            ("levels past 1x1, stored", dds.patched(legacy, 28, 4) + bytes(24)),
            ("levels that are not written", dds.patched(legacy, 28, 3)),
            ("bytes after the end", legacy + b"trailer"),
        ]:
            with self.subTest(quirk):
                self.assert_pixels(self.flat(self.write("a", file)), expected, 1)

    def test_a_file_cut_in_a_level_that_is_left_out(self):
        file = self.write("a", dds.dx10(4, 2, solid(0, 8) + solid(1, 2) + b"\0", levels=3))
        self.refuses_to_write("--levels 2 reads", "render", file)
        self.assert_pixels(self.flat(file, "--levels", 1), COLOURS[0])
        self.assert_pixels(self.flat(file, "--levels", 2, "--min-lod", 1), COLOURS[1])

    def test_a_volume_by_its_depth_flag(self):
        file = dds.legacy(1, 1, solid(0, 1) + solid(1, 1), fourcc=32, depth=2)
        self.write("a", dds.patched(file, 8, 0x801007))
        self.assert_pixels(self.flat("a", "--slice", 1), COLOURS[1])

    def test_a_cube_array_that_counts_faces(self):
        file = self.write("a", dds.dx10(1, 1, solid(3, 6), cube=True, layers=6))
        self.assert_pixels(self.flat(file), COLOURS[3])
        self.refuses_to_write("the last is 0", "render", file, "--layer", 1)

    def test_faces_that_make_no_cube_are_layers(self):
        faces = b"".join(solid(face, 2) for face in range(6))
        for file in (dds.dx10(2, 1, faces, cube=True),
                     dds.legacy(2, 1, faces[:16], fourcc=32, caps2=0x1600)):
            self.assert_pixels(self.flat(self.write("a", file), "--layer", 1), COLOURS[1])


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
            ("impossible array", dds.dx10(1, 1, bytes(4), layers=1 << 31)),
            ("R8G8B8A8_UINT holds integers", dds.dx10(4, 4, bytes(64), 30)),
            ("format AI44", dds.dx10(4, 4, bytes(64), 111)),
            ("300, which is no format's number", dds.dx10(4, 4, bytes(64), 300)),
            ("'ETC1'", dds.legacy(4, 4, bytes(8), fourcc=b"ETC1")),
            ("format CxV8U8", dds.legacy(4, 4, bytes(32), fourcc=117)),
            ("RGB of 12 bits with masks 0x5", dds.legacy(4, 4, bytes(64), dds.RGB, bits=12,
                                                         masks=(5, 2, 8, 0))),
        ]:
            with self.subTest(cause):
                self.refuses_to_write(cause, "render", self.write("a.dds", file))
