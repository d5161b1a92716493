# SPDX-License-Identifier: MIT
"""The AArch64 build under qemu-user. ci/arm64 builds it and runs this."""

import json
import os
import pathlib
import re
import subprocess
import tempfile
import unittest

from scenes import hashes

BUILD = pathlib.Path(os.environ["WEFT_BUILD"])
NATIVE = pathlib.Path(os.environ["WEFT_NATIVE_BUILD"])
EMULATOR = os.environ["WEFT_EMULATOR"]
TEXTURE = pathlib.Path(__file__).resolve().parents[2] / "docs/gallery.png"

# Each filter is within 0.6 of a step of the ideal, so two of them round at most one step apart.
TOLERANCE = "1"


class Emulated(unittest.TestCase):
    def setUp(self):
        self.folder = self.enterContext(tempfile.TemporaryDirectory())

    def check(self, *command, **env):
        result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                                text=True, cwd=self.folder, env={**os.environ, **env})
        self.assertEqual(result.returncode, 0, f"{command}\n{result.stdout[-6000:]}")
        return result.stdout

    def weft(self, *arguments, **env):
        return self.check(EMULATOR, BUILD / "weft", *arguments, **env)


class UnitTests(Emulated):
    def check_suite(self, suite):
        """Scripts are left out, because they would start programs without the emulator."""
        tests = json.loads((BUILD / "meson-info/intro-tests.json").read_text())
        names = [test["name"] for test in tests if test["suite"] == [f"weft:{suite}"]
                 and pathlib.Path(test["cmd"][0]).is_relative_to(BUILD)]
        self.assertTrue(names)
        self.check(os.environ["WEFT_MESON"], "test", "-C", BUILD, "--print-errorlogs",
                   "--timeout-multiplier=20", "--suite", f"weft:{suite}", *names)

    def test_sampler(self):
        self.check_suite("sampler")

    def test_reference(self):
        self.check_suite("reference")

    def test_shader(self):
        self.check_suite("shader")

    def test_render(self):
        self.check_suite("render")

    def test_vgpu(self):
        self.check_suite("vgpu")

    def test_d3d9(self):
        self.check_suite("d3d9")

    def test_d3d10(self):
        self.check_suite("d3d10")


class Jit(Emulated):
    def test_cpu_path(self):
        self.assertEqual(json.loads(self.weft("info", "--json"))["cpu_path"], "NEON")

    def test_scenes_have_the_bytes_of_x86_64(self):
        self.maxDiff = None
        for tier in "compile", "interpret":
            with self.subTest(tier):
                self.assertEqual(hashes(EMULATOR, BUILD / "tests/render/render", WEFT_DEBUG=tier),
                                 hashes(NATIVE / "tests/render/render"))

    def test_conformance_of_every_filter(self):
        self.check(EMULATOR, BUILD / "tools/conformance/weft-conformance", "--slice",
                   "--pictures", BUILD / "conformance-failures", WEFT_DEBUG="compile")

    def test_filters_compile_to_vector_instructions(self):
        for name in ("min_mag_linear_mip_point", "min_mag_mip_linear", "anisotropic"):
            with self.subTest(name):
                listing = self.weft("render", TEXTURE, "--filter", name, "--size=8x8", "--levels=2",
                                    "-o", "out.png", GALLIVM_DEBUG="asm",
                                    WEFT_DEBUG="samplers,compile",
                                    MESA_SHADER_CACHE_DISABLE="true")
                self.assertEqual(set(re.findall("weft: sampler: (.*)", listing)), {"ours"})

                # The pixel shader, with its sampler inlined, is the longest function.
                code = max(re.findall(r"^weft:\n((?:.+\n)+)", listing, re.MULTILINE), key=len)
                vector = len(re.findall(r"\bf(add|sub|mul|ml[as]|div)\s+v\d+\.4s", code))
                scalar = len(re.findall(r"\bf(add|sub|mul|madd|div)\s+s\d+", code))
                # A bilinear filter blends four channels three times.
                self.assertGreaterEqual(vector, 12)
                self.assertGreater(vector, 4 * scalar)

    def test_traces_from_x86_64_replay(self):
        render = [NATIVE / "weft", "render", TEXTURE, "--size=128x96", "-o", "out.png"]
        for program in ([NATIVE / "tools/examples/triangle"],
                        [*render, "--filter=min_mag_mip_linear"],
                        [*render, "--filter=anisotropic"],
                        [*render, "--min=gaussianquad", "--mag=pyramidalquad", "--mip=linear"]):
            with self.subTest(program[-1]):
                self.check(NATIVE / "weft", "trace", "-o", "x86.trace", "--", *program)
                self.check(NATIVE / "weft", "replay", "x86.trace", "-o", "x86.png")
                self.weft("replay", "x86.trace", "-o", "arm.png")
                self.check(NATIVE / "weft", "diff", "x86.png", "arm.png", "--tolerance", TOLERANCE)
