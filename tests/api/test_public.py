# SPDX-License-Identifier: MIT
"""What a client sees: the headers, the library's symbols and the example."""

import os
import pathlib
import re
import subprocess
import tempfile
import unittest

from PIL import Image

BUILD = pathlib.Path(os.environ["WEFT_BUILD"])
SOURCE = pathlib.Path(os.environ["WEFT_SOURCE"])
INCLUDE = SOURCE / "include"
HEADERS = sorted(INCLUDE.glob("weft/*.h"))


class Public(unittest.TestCase):
    def compile_each_header(self, compiler, language, standard):
        self.assertTrue(HEADERS)
        for header in HEADERS:
            result = subprocess.run(
                [compiler, "-x", language, f"-std={standard}", "-Wall", "-Wextra", "-Werror",
                 "-fsyntax-only", f"-I{INCLUDE}", "-"],
                input=f"#include <weft/{header.name}>\n", capture_output=True, text=True)
            self.assertEqual(result.returncode, 0, result.stderr)

    def test_headers_compile_alone_as_c(self):
        self.compile_each_header("cc", "c", "c11")

    def test_headers_compile_alone_as_cpp(self):
        self.compile_each_header("c++", "c++", "c++11")

    def test_library_exports_what_the_headers_declare_and_nothing_else(self):
        text = "".join(header.read_text() for header in HEADERS)
        declared = set(re.findall(r"^WEFT_API[^(]*?(\w+)\(", text, flags=re.M))
        symbols = subprocess.check_output(
            ["nm", "-D", "--defined-only", BUILD / "src/libweft.so"], text=True)
        self.assertIn("OpenAdapter10", declared)
        self.assertEqual(set(re.findall(r" [^A] (\w+)", symbols)), declared)

    def test_example_draws_a_textured_triangle(self):
        with tempfile.TemporaryDirectory() as folder:
            path = pathlib.Path(folder) / "triangle.png"
            subprocess.run([BUILD / "tools/examples/triangle", path], check=True)
            picture = Image.open(path).convert("RGBA")

        self.assertEqual(picture.size, (256, 256))
        self.assertEqual(picture.getpixel((10, 10)), (0, 0, 0, 255))
        for x, y in (128, 20), (20, 250), (236, 250), (110, 140):
            # The texture fills the picture: red and green above blue and white.
            u, v = (min(max((at + 0.5) / 128 - 0.5, 0), 1) for at in (x, y))
            expected = (1 - u) * (1 - v) + u * v, u, v, 1
            for got, wanted in zip(picture.getpixel((x, y)), expected):
                self.assertAlmostEqual(got, wanted * 255, delta=2)
