# SPDX-License-Identifier: MIT
"""The disk cache gives code back only to the sampler and the instruction set that made it."""

import os
import pathlib
import subprocess
import tempfile
import unittest

BUILD = pathlib.Path(os.environ["WEFT_BUILD"])
PROGRAM = BUILD / "tools/conformance/weft-conformance"
TEXTURE = pathlib.Path(os.environ["WEFT_SOURCE"]) / "docs/gallery.png"


class DiskCache(unittest.TestCase):
    def setUp(self):
        self.folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.cache = {
            "MESA_SHADER_CACHE_DIR": str(self.folder),
            "MESA_SHADER_CACHE_DISABLE": "false",
            "MESA_DISK_CACHE_MULTI_FILE": "true",
        }
        self.everything = self.new_entries()

    def new_entries(self, **variables):
        """Draws one case, which stock llvmpipe may get wrong, and counts what that compiled."""
        before = set(self.folder.glob("*/??/*"))
        run = subprocess.run(
            [PROGRAM, "--api", "d3d10", "--cases", "0", "--pictures", self.folder / "pictures"],
            env=os.environ | {"WEFT_DEBUG": "compile"} | variables | self.cache,
            capture_output=True,
            text=True,
        )
        self.assertIn(run.returncode, (0, 1), run.stderr)
        return len(set(self.folder.glob("*/??/*")) - before)

    def test_a_second_run_compiles_nothing(self):
        self.assertGreater(self.everything, 0)
        self.assertEqual(self.new_entries(), 0)

    def test_a_small_draw_compiles_nothing(self):
        self.assertEqual(self.new_entries(WEFT_DEBUG="", GALLIUM_OVERRIDE_CPU_CAPS="sse2"), 0)

    def test_a_large_draw_compiles(self):
        before = set(self.folder.glob("*/??/*"))
        subprocess.run([BUILD / "weft", "render", TEXTURE, "--size=512x512", "-o",
                        self.folder / "out.png"], env=os.environ | self.cache, check=True)
        self.assertTrue(set(self.folder.glob("*/??/*")) - before)

    def test_stock_compiles_its_own_sampler(self):
        self.assertGreater(self.new_entries(WEFT_DEBUG="stock,compile"), 0)

    def test_vector_levels_share_nothing(self):
        flags = pathlib.Path("/proc/cpuinfo").read_text().split()
        if "avx2" not in flags:
            self.skipTest("the CPU lacks avx2")

        for level in ["sse2", "sse4.1"] + ["avx"] * ("avx512f" in flags):
            with self.subTest(level):
                self.assertEqual(self.new_entries(GALLIUM_OVERRIDE_CPU_CAPS=level), self.everything)

    def test_the_vector_width_of_llvmpipe_changes_nothing(self):
        self.assertEqual(self.new_entries(LP_NATIVE_VECTOR_WIDTH="128"), 0)
