# SPDX-License-Identifier: MIT
"""Dear ImGui's back ends, as Debian ships them, against a plain drawing of ImGui's triangles."""

import os
import pathlib
import subprocess
import tempfile
import unittest

import numpy as np
from client import CFLAGS, LIBS, compile_client

BACKENDS = pathlib.Path("/usr/share/doc/libimgui-dev/examples/backends")
SIDE = 256
BACKGROUND = (0.2, 0.4, 0.6)


def sample(font, uv):
    """Bilinear, with wrapping."""
    at = uv * font.shape[1::-1] - 0.5
    first = np.floor(at).astype(int)
    weights = np.stack([1 - (at - first), at - first])
    return sum(font[(first[:, 1] + j) % font.shape[0], (first[:, 0] + i) % font.shape[1]]
               * (weights[i, :, 0] * weights[j, :, 1])[:, None] for i in (0, 1) for j in (0, 1))


def draw(triangles, font):
    """By the specification's snapping (3.4.1) and top-left rule (3.4.2.1), blended over."""
    picture = np.full((SIDE, SIDE, 3), BACKGROUND)
    for triangle in triangles:
        corners = np.rint(triangle[:, :2] * 256)
        low = np.maximum(corners.min(0) // 256, triangle[0, 8:10].astype(int)).clip(0, SIDE)
        high = np.minimum(corners.max(0) // 256 + 1, triangle[0, 10:12].astype(int)).clip(0, SIDE)
        x, y = map(np.ravel, np.meshgrid(*map(range, low.astype(int), high.astype(int))))

        start, along = corners[[1, 2, 0]], corners[[2, 0, 1]] - corners[[1, 2, 0]]
        area = along[0, 0] * along[1, 1] - along[0, 1] * along[1, 0]
        if not area or not len(x):
            continue
        along *= np.sign(area)
        edges = (along[:, 0] * (256 * y[:, None] + 128 - start[:, 1])
                 - along[:, 1] * (256 * x[:, None] + 128 - start[:, 0]))
        top_left = (along[:, 1] < 0) | (along[:, 1] == 0) & (along[:, 0] > 0)
        inside = ((edges > 0) | (edges == 0) & top_left).all(1)

        values = edges[inside] / abs(area) @ triangle
        colour = values[:, 4:8] * sample(font, values[:, 2:4])
        x, y, alpha = x[inside], y[inside], colour[:, 3:]
        picture[y, x] = np.rint((colour[:, :3] * alpha + picture[y, x] * (1 - alpha)) * 255) / 255
    return np.rint(picture * 255)


@unittest.skipUnless(BACKENDS.exists(), "libimgui-dev or its examples are not installed")
class ImGui(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = pathlib.Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        imgui = subprocess.check_output(["pkg-config", "--cflags", "--libs", "imgui"], text=True)
        compile_client("c++", "-Wall", pathlib.Path(__file__).with_name("imgui.cpp"),
                       *(BACKENDS / f"imgui_impl_dx{api}.cpp" for api in (9, 10, 11)),
                       "-I/usr/include/imgui/backends", *imgui.split(), *CFLAGS, *LIBS,
                       "-o", cls.folder / "imgui")

    def check(self, api):
        width, *lines = subprocess.check_output(["./imgui", api], cwd=self.folder).splitlines()
        triangles = np.array([line.split() for line in lines], float).reshape(-1, 3, 12)
        font = np.fromfile(self.folder / "font", np.uint8).reshape(-1, int(width), 4) / 255
        picture = np.fromfile(self.folder / "picture", np.uint8).reshape(SIDE, SIDE, 4)

        self.assertGreater(len(triangles), 150)
        # A step for the 8 bits of the filter's weights, and one for the blend's rounding.
        np.testing.assert_allclose(picture[..., 2::-1], draw(triangles, font), atol=2)

    def test_the_debug_layer_is_silent(self):
        for api in "9", "10", "11":
            run = subprocess.run(["./imgui", api], cwd=self.folder, capture_output=True, text=True,
                                 env=os.environ | {"WEFT_DEBUG": "layer"}, check=True)
            self.assertEqual(run.stderr, "")

    def test_direct3d_9(self):
        self.check("9")

    def test_direct3d_10(self):
        self.check("10")

    def test_direct3d_11(self):
        self.check("11")
