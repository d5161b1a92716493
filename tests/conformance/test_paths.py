# SPDX-License-Identifier: MIT
"""Conformance on the paths that this CPU, a roomy memory and small draws would never take."""

import os
import pathlib
import re
import subprocess
import unittest

BUILD = pathlib.Path(os.environ["WEFT_BUILD"])
PROGRAM = BUILD / "tools/conformance/weft-conformance"


class Paths(unittest.TestCase):
    def check(self, options, **variables):
        run = subprocess.run(
            [PROGRAM, "--pictures", BUILD / "conformance-failures", *options.split()],
            env=os.environ | {"WEFT_DEBUG": "compile"} | variables,
            capture_output=True,
            text=True,
        )
        self.assertEqual(run.returncode, 0, f"with {variables}:\n{run.stdout}{run.stderr}")
        return run.stdout

    def check_tiers(self, options):
        compiled, interpreted = (
            re.findall("^hash .*", self.check(f"{options} --hashes", WEFT_DEBUG=tier), re.MULTILINE)
            for tier in ("compile", "interpret"))
        self.assertTrue(compiled)
        self.assertEqual(interpreted, compiled)

    def test_both_tiers_sample_alike(self):
        self.check_tiers("")

    def test_both_tiers_draw_alike(self):
        self.check_tiers("--suite pipeline --slice")

    def check_level(self, override, cpu_flag):
        if cpu_flag not in pathlib.Path("/proc/cpuinfo").read_text().split():
            self.skipTest(f"the CPU lacks {cpu_flag}")
        self.check("--slice", GALLIUM_OVERRIDE_CPU_CAPS=override)

    def test_avx2(self):
        """Mesa's "avx" turns off only AVX-512."""
        self.check_level("avx", "avx2")

    def test_sse4(self):
        self.check_level("sse4.1", "sse4_1")

    def test_sse2(self):
        self.check_level("sse2", "sse2")

    def test_compressed_formats_without_decoded_copies(self):
        listing = subprocess.check_output([PROGRAM, "--api", "d3d10", "--list"], text=True)
        variants = re.findall(r"^d3d10 (\S+): .*?, (BC\w+),", listing, re.MULTILINE)
        last_of_each = {name: cases for cases, name in variants}
        self.assertEqual(len(last_of_each), 14)

        for name, cases in last_of_each.items():
            with self.subTest(name):
                self.check(f"--api d3d10 --cases {cases} --per-variant 4", WEFT_DECODED_MIB="0")
