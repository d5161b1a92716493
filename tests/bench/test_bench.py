# SPDX-License-Identifier: MIT
"""The benchmarks' contenders do the same work. No time is judged here."""

import os
import pathlib
import re
import subprocess
import unittest

BUILD = pathlib.Path(os.environ["WEFT_BUILD"])


def bench(*arguments):
    return subprocess.run([BUILD / "tools/bench/weft-bench", "--time", "0", *arguments],
                          capture_output=True, text=True, timeout=300)


class Bench(unittest.TestCase):
    def test_contenders_draw_the_same_picture(self):
        for name, count in ("trilinear", 2), ("ddi-fill", 2), ("d3d9-fill", 1), ("small-draws", 1):
            with self.subTest(name):
                result = bench(name)
                self.assertEqual(result.returncode, 0, result.stderr)
                differences = [float(text) for text in re.findall(r"differs (\S+)", result.stdout)]
                self.assertEqual(len(differences), count, result.stdout)
                # Unrelated pictures of filtered noise are about 40 steps apart.
                self.assertLess(max(differences), 2)

    def test_frames_draw_what_their_bare_loops_draw(self):
        if "frames-kinds" not in bench("--list").stdout:
            self.skipTest("the Direct3D runtime is not built")
        result = bench("--rounds", "1", "frames*", "waits", "serial-depth")
        self.assertEqual(result.returncode, 0, result.stderr)
        differences = re.findall(r"bare .* differs (\S+)", result.stdout)
        self.assertEqual(len(differences), 8, result.stdout)
        self.assertLess(max(map(float, differences)), 0.5)

    def test_another_build(self):
        result = bench("--rounds", "1", "--against", BUILD / "src", "scene")
        self.assertRegex(result.stdout, r"scene +other .* weft .* differs 0.00 +\[1 rounds\]")

        result = bench("--against", BUILD / "tools", "scene")
        self.assertEqual(result.returncode, 2)
        self.assertIn("tools/libweft.so.0", result.stderr)

    def test_markdown(self):
        rows = bench("--markdown", "no-texture").stdout.splitlines()
        self.assertEqual([row.count("|") for row in rows], [7, 7, 7])
        self.assertRegex(rows[2], r"\| No texture \|.* [\d.]+x \([\d.]+-[\d.]+\) \|")

    def test_unknown_name(self):
        result = bench("nothing")
        self.assertEqual(result.returncode, 2)
        self.assertIn("'nothing'", result.stderr)
