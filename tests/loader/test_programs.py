# SPDX-License-Identifier: MIT
"""Unmodified GL programs, on Weft and on stock llvmpipe."""

import json
import os
import pathlib
import re
import tempfile
import unittest

import numpy
from PIL import Image

from gl_support import STOCK, output_of
from xvfb import xvfb


def setUpModule():
    os.environ["DISPLAY"] = unittest.enterModuleContext(xvfb())


class Contexts(unittest.TestCase):
    def test_glxinfo(self):
        output = output_of("glxinfo", "-B")
        self.assertIn("direct rendering: Yes", output)
        self.assertIn("OpenGL renderer string: weft", output)

    def test_glx_offers_what_llvmpipe_does(self):
        varies = re.compile("renderer string|[vV]endor|Device:| MB")

        def offer(*driver):
            lines = output_of(*driver, "glxinfo", "-l").splitlines()
            return [line for line in lines if not varies.search(line)]

        self.assertEqual(offer(), offer(*STOCK))

    def test_each_platform_and_api_has_llvmpipes_version_and_extensions(self):
        apis = (["gl"], ["gl", "--version", "3.2", "--profile", "core"], ["gles3"])
        for platform in ("surfaceless_egl", "x11_egl", "glx"):
            for api in apis:
                with self.subTest(platform=platform, api=api):
                    command = ["wflinfo", "--format=json", "--platform", platform, "--api", *api]
                    ours = json.loads(output_of(*command))["OpenGL"]
                    stock = json.loads(output_of(*STOCK, *command))["OpenGL"]
                    self.assertRegex(ours["renderer string"], "^weft")
                    self.assertRegex(stock["renderer string"], "^llvmpipe")
                    self.assertEqual(ours["version string"], stock["version string"])
                    self.assertLessEqual(set(stock["extensions"]), set(ours["extensions"]))


class Pictures(unittest.TestCase):
    def test_glmark2_validates(self):
        output = output_of("glmark2", "--validate", "--off-screen")
        self.assertRegex(output, "GL_RENDERER: +weft")
        verdicts = re.findall(r"Validation: (\w+)", output)
        self.assertNotIn("Failure", verdicts, output)
        self.assertGreater(verdicts.count("Success"), 20)

    def test_apitrace_captures_and_replays(self):
        folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))
        trace = folder / "glmark2.trace"
        scenes = [f"--benchmark={scene}:nframes=3" for scene in (
            "texture:texture-filter=linear", "texture:texture-filter=mipmap", "effect2d",
            "shading:shading=phong")]
        output = output_of("apitrace", "trace", "--output", trace, "glmark2", "--size=256x256",
                           *scenes)
        self.assertRegex(output, "GL_RENDERER: +weft")

        def replay(name, *driver):
            output_of(*driver, "glretrace", "--headless", f"--snapshot-prefix={folder}/{name}",
                      trace)
            return [numpy.asarray(Image.open(path).convert("RGB"), dtype=int)
                    for path in sorted(folder.glob(name + "*.png"))]

        ours, stock = replay("weft"), replay("stock", *STOCK)
        self.assertGreaterEqual(len(ours), 3 * len(scenes))
        for frame, expected in zip(ours, stock, strict=True):
            self.assertGreater(expected.std(), 10, "the frame is blank")
            # Two filters with 8-bit weights, each rounding at three stages.
            self.assertLessEqual(abs(frame - expected).max(), 3)
