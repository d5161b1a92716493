# SPDX-License-Identifier: MIT
"""A seed that is refused early leaves a fuzzer nothing to explore, so each must work to its end."""

import os
import pathlib
import subprocess
import tempfile
import unittest

BUILD = pathlib.Path(os.environ["WEFT_BUILD"])
HERE = pathlib.Path(__file__).parent

D3D11 = """weft-trace 1
OpenAdapter10_2(pOpenData = {hAdapter = @a})
d3d10_2.CreateDevice(hAdapter = @a, pCreateData = {Interface = 0xb0010, Flags = 4, hDrvDevice = @d})
d3d11_2.Create%sShader(hDevice = @d, hShader = @s, pShaderCode = `%s`)
"""
D3D9 = """weft-trace 1
OpenAdapter(pOpenData = {Interface = 9, hAdapter = @a})
d3d9.CreateDevice(hAdapter = @a, pCreateData = {Interface = 9, hDevice = @d})
d3d9.Create%s(hDevice = @d, pData = {%s = %d, ShaderHandle = @s}, pCode = `%s`)
"""
STAGES = {"cs": "Compute", "ds": "Domain", "gs": "Geometry", "hs": "Hull", "ps": "Pixel",
          "vs": "Vertex"}
D3D9_STAGES = {"ps": ("PixelShader", "CodeSize"), "vs": ("VertexShaderFunc", "Size")}


class Seeds(unittest.TestCase):
    def setUp(self):
        self.folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))

    def weft(self, *words):
        result = subprocess.run([BUILD / "weft", *words], capture_output=True, cwd=self.folder)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout

    def each(self, paths):
        paths = sorted(paths)
        self.assertTrue(paths)
        return paths

    def test_the_drivers_accept_each_shader(self):
        for path in self.each(HERE.glob("shaders/*")):
            stage, model, _ = path.stem.split("_")
            with self.subTest(path.name):
                if int(model) < 4:
                    size = len(self.weft("asm", path, "-o", "-"))
                    trace = D3D9 % (*D3D9_STAGES[stage], size, path.read_text())
                else:
                    trace = D3D11 % (STAGES[stage], path.read_text())
                (self.folder / "a.trace").write_text(trace)
                self.weft("replay", "a.trace")

    def test_each_texture_is_read(self):
        for path in self.each(BUILD.glob("tests/fuzz/*.dds")):
            with self.subTest(path.name):
                self.weft("explain", path)

    def test_each_trace_replays_and_its_capture_draws_the_same(self):
        for path in self.each(HERE.glob("traces/*")):
            with self.subTest(path.name):
                self.weft("trace", "-o", "a.trace", BUILD / "weft", "replay", path, "-o", "a.png")
                self.weft("replay", "a.trace", "-o", "b.png")
                self.weft("diff", "a.png", "b.png")
