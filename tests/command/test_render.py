# SPDX-License-Identifier: MIT
"""Each option of weft render, against pixels worked out from the specification."""

import math
import os

import numpy

import dds
from command import D3D9_FILTERS, FILTERS, CommandCase, noise, rgba

STEP = [[0, 255]]
LINEAR = ["--filter", "min_mag_mip_linear"]
D3D9_LINEAR = ["--min", "linear", "--mag", "linear", "--mip", "linear"]
D3D9_POINT = ["--min", "point", "--mag", "point"]


class Filters(CommandCase):
    def magnified_step(self, *options):
        """Pixel centres lie 1/8, 3/8, 5/8 and 7/8 of the way between the two texels."""
        return self.flat(self.png(STEP), "--size", "8x1", *options)[0, 2:6, 0]

    def test_all_37_magnify_as_their_bits_say(self):
        ramp = numpy.array([1, 3, 5, 7]) / 8 * 255
        for value in FILTERS:
            with self.subTest(hex(value)):
                smooth = value & 0x80000004
                expected = [ramp, ramp, 0, 255][value >> 7 & 3] if smooth else [0, 0, 255, 255]
                self.assert_pixels(self.magnified_step("--filter", value), expected, 1)

    def test_direct3d_9_types(self):
        def gaussian(d):
            return math.exp(-2 * d * d) - math.exp(-2)
        fractions = numpy.array([1, 3, 5, 7]) / 8
        expected = {"none": [0, 0, 1, 1], "point": [0, 0, 1, 1], "gaussianquad":
                    [gaussian(1 - f) / (gaussian(f) + gaussian(1 - f)) for f in fractions]}
        for name in D3D9_FILTERS:
            with self.subTest(name):
                self.assert_pixels(self.magnified_step("--min", name, "--mag", name),
                                   255 * numpy.array(expected.get(name, fractions)), 1)

    def test_spellings_of_a_filter(self):
        file = self.png(noise(8, 8, 4))
        pictures = [self.render(file, "--size", "32X24", f"--filter={name}") for name in
                    ("anisotropic", "D3D10_DDI_FILTER_ANISOTROPIC", "d3d11_filter_Anisotropic",
                     "85", "0x55", "min-mag-mip-linear")]
        for picture in pictures[1:-1]:
            self.assert_pixels(picture, pictures[0])
        self.assertTrue((pictures[-1] != pictures[0]).any())

    def test_comparison(self):
        depth = noise(4, 8)
        file, point = self.png(depth), ["--filter", "comparison_min_mag_mip_point"]
        for options, passed in [([], depth >= 128), (["--reference", 0.25], depth >= 64),
                                (["--comparison", "greater"], depth < 128)]:
            self.assert_pixels(self.flat(file, *point, *options), rgba(*[passed * 255] * 3))

    def test_colour_becomes_brightness(self):
        file = self.png([[[255, 0, 255, 255], [0, 255, 0, 255], [255, 255, 255, 0]]])
        for name in "comparison_min_mag_mip_point", "text_1bit":
            self.assert_pixels(self.flat(file, "--filter", name)[0, :, 0], [0, 255, 0])

    def test_one_bit_kernel(self):
        bits = noise(9, 21, limit=2)
        padded = numpy.pad(bits, ((1, 1), (2, 2)))
        boxes = numpy.lib.stride_tricks.sliding_window_view(padded, (3, 5)).mean(axis=(2, 3))
        for options in ["--filter", "text_1bit"], ["--min", "convolutionmono"]:
            self.assert_pixels(self.flat(self.png(bits * 255), "--kernel", "5x3", *options),
                               rgba(*[boxes * 255] * 3), 1)

    def test_srgb_filters_light(self):
        light = numpy.array([1, 3, 5, 7]) / 8
        for options in LINEAR, D3D9_LINEAR:
            self.assert_pixels(self.magnified_step("--srgb", *options),
                               255 * (1.055 * light ** (1 / 2.4) - 0.055), 1)


class Members(CommandCase):
    def test_address_modes(self):
        texels = noise(1, 2, 4)
        row = numpy.concatenate([texels[0], [[255, 0, 51, 102]]])
        for mode, indices in [("wrap", [0, 1, 0, 1, 0, 1]), ("mirror", [1, 0, 0, 1, 1, 0]),
                              ("clamp", [0, 0, 0, 1, 1, 1]), ("border", [2, 2, 0, 1, 2, 2]),
                              ("mirroronce", [1, 0, 0, 1, 1, 1])]:
            for driver in [], D3D9_POINT:
                picture = self.flat(self.png(texels), "--zoom", 1 / 3, "--size", "6x3", *driver,
                                    "--address-u", mode, "--border", "1,0,0.2,0.4")
                self.assert_pixels(picture, row[indices])

    def test_bias_and_clamps(self):
        levels = b"".join(bytes([60 * i, 0, 0, 255]) * (8 >> i) ** 2 for i in range(4))
        file = self.write("a.dds", dds.dx10(8, 8, levels, levels=4))
        for options, lod in [(["--bias", 1.5], 1.5), (["--bias", -1, "--size", "2x2"], 1),
                             (["--min-lod", 2.25], 2.25), (["--bias", 3, "--max-lod", 0.5], 0.5)]:
            self.assert_pixels(self.flat(file, *LINEAR, *options)[..., 0], 60 * lod, 1)

    def test_generated_levels(self):
        texels = noise(4, 8, 4)
        self.assert_pixels(self.flat(self.png(texels), "--size", "4x2"),
                           texels.reshape(2, 2, 4, 2, 4).mean(axis=(1, 3)), 0.5)
        odd = noise(5, 7, 4)
        self.assert_pixels(self.flat(self.png(odd), "--min-lod", 9), odd.mean(axis=(0, 1)), 1)
        self.assert_pixels(self.flat(self.png(STEP), "--min-lod", 1, "--srgb")[..., 0], 188, 1)


class Plane(CommandCase):
    def stripes(self):
        """They run away from the viewer, so only anisotropy keeps them apart in the distance."""
        return self.png(numpy.tile(numpy.repeat([0, 255], 16), (64, 2)))

    def test_default_size_and_tiling(self):
        picture = self.render(self.stripes())
        self.assertEqual(picture.shape, (600, 800, 4))
        edges = numpy.count_nonzero(numpy.diff(picture[[-1, 300], :, 0]), axis=1)
        self.assertGreater(edges[0], 8)
        self.assertGreater(edges[1], 1.5 * edges[0])

    def test_anisotropy_shows(self):
        def contrast(*options):
            return self.render(self.stripes(), "--size", "200x150", *options)[1, 90:110, 0].std()
        self.assertLess(contrast(*LINEAR), 1)
        self.assertLess(contrast("--filter", "anisotropic", "--anisotropy", 1), 1)
        self.assertGreater(contrast("--filter", "anisotropic"), 60)
        self.assertGreater(contrast("--min", "anisotropic", "--mip", "linear"), 60)

    def test_both_drivers_draw_the_same(self):
        file = self.png(noise(16, 16, 4))
        self.assert_pixels(self.render(file, "--size", "128x64", *D3D9_LINEAR),
                           self.render(file, "--size", "128x64", *LINEAR), 2)

    def test_pipes(self):
        pixels = noise(3, 5, 4)
        texture = (self.folder / self.png(pixels)).read_bytes()
        result = self.weft("render", "-", "--flat", "-o", "-", input=texture, text=False)
        self.assert_pixels(self.load(self.write("out.png", result.stdout)), pixels)

    def test_threads_change_nothing(self):
        file, outputs = self.png(noise(16, 16, 4)), set()
        for threads in "0", "3":
            self.weft("render", file, "--filter", "anisotropic", "-o", "out.png",
                      env={**os.environ, "LP_NUM_THREADS": threads})
            outputs.add((self.folder / "out.png").read_bytes())
        self.assertEqual(len(outputs), 1)


class Mistakes(CommandCase):
    def test_options(self):
        file = self.png(STEP)
        for cause, *options in [
            ("--size", "--size", "0x4"), ("--size", "--size", "100000x100000"),
            ("--size", "--size", "-4x4"), ("--size", "--size", "64"), ("--zoom", "--zoom", "nan"),
            ("--levels", "--levels", 0), ("0x2", "--filter", "0x2"), ("17", "--anisotropy", 17),
            ("1 to 7", "--kernel", "8x8"), ("no layer 1", "--layer", 1), ("volume", "--slice", 1),
            ("filter", "--filter", 0, "--min", "point"),
            ("--empty-slot", "--empty-slot", "--mip", 1),
        ]:
            with self.subTest(options):
                self.refuses_to_write(cause, "render", file, *options)

    def test_filters_that_a_texture_rules_out(self):
        volume = self.write("a", dds.dx10(1, 1, bytes(8), dimension=4, depth=2))
        self.refuses_to_write("comparison", "render", volume, "--filter", "0x80")
        self.refuses_to_write("one-bit", "render", volume, "--filter", "text_1bit")

    def test_outputs(self):
        file = self.png(STEP)
        self.refuses("-o", "render", file)
        self.refuses("No such file", "render", file, "-o", "nowhere/out.png")
        self.refuses("No space", "render", file, "-o", "/dev/full")
