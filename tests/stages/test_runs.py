# SPDX-License-Identifier: MIT
"""What only several runs, or a run under a limit, can show of the stages."""

import os
import pathlib
import subprocess
import tempfile
import unittest

from memory_cap import capped
from scenes import hashes

RENDER = pathlib.Path(os.environ["WEFT_BUILD"]) / "tests/render/render"


class SameBytes(unittest.TestCase):
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        cls.cache = pathlib.Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.cold = cls.draw(LP_NUM_THREADS="2", WEFT_DEBUG="compile")

    @classmethod
    def draw(cls, **variables):
        return hashes(RENDER, MESA_SHADER_CACHE_DIR=str(cls.cache),
                      MESA_SHADER_CACHE_DISABLE="false", MESA_DISK_CACHE_MULTI_FILE="true",
                      **variables)

    def test_a_warm_cache(self):
        self.assertTrue(any(self.cache.glob("*/??/*")))
        self.assertEqual(self.draw(LP_NUM_THREADS="2"), self.cold)

    def test_the_interpreter(self):
        self.assertEqual(self.draw(WEFT_DEBUG="interpret"), self.cold)

    def test_changing_tiers_within_a_draw(self):
        self.assertEqual(hashes(RENDER, MESA_SHADER_CACHE_DISABLE="true", LP_NUM_THREADS="4"),
                         self.cold)

    def test_any_count_of_threads(self):
        for threads in "1", "7":
            with self.subTest(threads):
                self.assertEqual(self.draw(LP_NUM_THREADS=threads), self.cold)

    def test_avx2_and_avx512(self):
        if "avx512f" not in pathlib.Path("/proc/cpuinfo").read_text().split():
            self.skipTest("the CPU lacks AVX-512")
        self.assertEqual(self.draw(GALLIUM_OVERRIDE_CPU_CAPS="avx", WEFT_DEBUG="compile"),
                         self.cold)


class Memory(unittest.TestCase):
    def test_huge_draws_take_little(self):
        run = subprocess.run(capped(RENDER, pathlib.Path(__file__).with_name("huge.test")),
                             env=os.environ | {"LP_NUM_THREADS": "4"}, capture_output=True,
                             text=True)
        self.assertEqual(run.returncode, 0, run.stdout + run.stderr)
