# SPDX-License-Identifier: MIT

import os
import re

import numpy

import dds
from command import D3D9_FILTERS, FILTERS, CommandCase, noise


def numbers(text, label):
    line = re.search(rf"^  {label} +(.*)", text, re.M)[1]
    return [float(word) for word in re.findall(r"-?[\d.]+(?:e[-+]\d+)?", line)]


def texel_rows(text):
    table = text.split("\ntexels\n")[1].split("\nresult")[0]
    return [line.split() for line in table.splitlines()[1:]]


class State(CommandCase):
    def test_defaults(self):
        text = self.weft("explain").stdout
        self.assertRegex(text, r"wrap_s +PIPE_TEX_WRAP_CLAMP_TO_EDGE")
        self.assertRegex(text, r"min_img_filter +PIPE_TEX_FILTER_NEAREST")
        self.assertEqual(numbers(text, "anisotropy"), [16])

    def test_empty_slot(self):
        text = self.weft("explain", "--empty-slot").stdout
        self.assertRegex(text, r"min_img_filter +PIPE_TEX_FILTER_LINEAR")
        self.assertEqual(numbers(text, "border"), [1, 1, 1, 1])

    def test_options_reach_the_gallium_state(self):
        text = self.weft("explain", "--filter", "0x1d5", "--anisotropy", 4, "--bias", -2).stdout
        self.assertRegex(text, r"reduction_mode +PIPE_TEX_REDUCTION_MAX")
        self.assertEqual(numbers(text, "max_anisotropy") + numbers(text, "lod_bias"), [4, -2])
        self.assertIn("Gaussian mag", self.weft("explain", "--mag", "D3DTEXF_GAUSSIANQUAD").stdout)


class Pixel(CommandCase):
    def test_a_worked_example(self):
        text = self.weft("explain", self.png([[0, 255]]), "--flat", "--size", "8x1",
                         "--pixel", "3,0", "--filter", "min_mag_mip_linear").stdout
        numpy.testing.assert_allclose(numbers(text, "coordinates"), [3.5 / 8, 0.5], atol=1e-6)
        numpy.testing.assert_allclose(numbers(text, "derivative in x"), [0.25, 0], atol=1e-6)
        self.assertIn("magnified", text)
        weights = {row[2]: float(row[3]) for row in texel_rows(text) if float(row[3])}
        self.assertEqual(weights, {"0,0": 0.625, "1,0": 0.375})
        self.assertAlmostEqual(numbers(text, "ideal")[0], 0.375, 5)
        self.assertLess(numbers(text, "allowed from")[0], 0.375)
        self.assertGreater(numbers(text, "allowed to")[0], 0.375)

    def check(self, *options, pixels=((41, 7),)):
        """The texels add up to the ideal, and the driver's value is the pixel that render draws."""
        options += ("--size", "65x49")
        picture = self.render(*options)
        for x, y in pixels:
            text = self.weft("explain", *options, "--pixel", f"{x},{y}").stdout
            self.assertIn("is inside", text)
            self.assertAlmostEqual(numbers(text, "driver")[0] * 255, picture[y, x, 0], delta=1)
            rows = numpy.array([row[3:5] for row in texel_rows(text)], float)
            self.assertAlmostEqual(rows[:, 0].sum(), 1, 3)
            if re.search("reduction +average", text, re.I):
                self.assertAlmostEqual(rows[:, 0] @ rows[:, 1], numbers(text, "ideal")[0], 3)
        return text

    def test_each_family(self):
        file = self.png(noise(32, 32, 4))
        for value in FILTERS[7::9] + FILTERS[8::9] + FILTERS[-1:]:
            with self.subTest(hex(value)):
                self.check(file, "--filter", value, pixels=[(41, 7), (64, 48)])

    def test_direct3d_9_types(self):
        file = self.png(noise(32, 32, 4))
        for name in D3D9_FILTERS:
            with self.subTest(name):
                self.check(file, "--min", name, "--mag", name, "--mip", "linear")

    def test_kinds(self):
        for kind, file in [("cube", dds.dx10(8, 8, noise(6, 8, 8, 4), cube=True)),
                           ("volume", dds.dx10(8, 8, noise(8, 8, 8, 4), dimension=4, depth=8)),
                           ("1D", dds.dx10(64, 1, noise(64, 4), dimension=2))]:
            with self.subTest(kind):
                self.assertIn(f"  {kind}, ", self.check(self.write("a", file), "--filter", "0x15"))

    def test_a_wrong_driver_is_caught(self):
        result = self.weft("explain", self.png(noise(32, 32, 4)), "--filter", "anisotropic",
                           "--pixel", "400,10", status=1, env={**os.environ, "WEFT_DEBUG": "stock"})
        self.assertIn("OUTSIDE", result.stdout)

    def test_mistakes(self):
        file = self.png([[0]])
        self.refuses("--pixel needs a texture", "explain", "--pixel", "1,1")
        self.refuses("outside the picture of 800x600", "explain", file, "--pixel", "800,0")
        self.refuses("two whole numbers", "explain", file, "--pixel", "1.5,2")
