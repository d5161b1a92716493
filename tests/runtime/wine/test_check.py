# SPDX-License-Identifier: MIT
"""weft check around a Windows program, in a prefix that has no drive for the findings' folder."""

import json
import os
import pathlib
import subprocess

from wine_rig import WEFT, WineCase
from wine_session import TARGETS, copy_prefix

SOURCE = pathlib.Path(__file__).parents[2] / "command/mistakes.c"


class Check(WineCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        prefix = cls.work / "prefix"
        copy_prefix(cls.wine, prefix, os.symlink)
        (prefix / "dosdevices/z:").unlink(missing_ok=True)
        cls.program = prefix / "drive_c/mistakes.exe"
        subprocess.run([f"{TARGETS[cls.bits]}-gcc", "-Wall", "-Werror", "-o", cls.program, SOURCE,
                        "-ld3d9", "-ld3d11"], check=True)
        cls.environment = os.environ | cls.wine.environment | {
            "WINEPREFIX": str(prefix), "TMPDIR": str(cls.work), "XDG_CACHE_HOME": str(cls.work)}

    def test_the_dlls_and_the_driver_both_report(self):
        result = subprocess.run(
            [WEFT, "check", "--strict", "--json", "--", WEFT, "wine", "run", r"C:\mistakes.exe",
             "cull", "draw11", "unwritten", "leak"],
            env=self.environment, capture_output=True, text=True, timeout=1200)
        self.assertEqual(result.returncode, 1, result.stderr)
        found = {each["id"]: each["count"] for each in json.loads(result.stdout)["findings"]}
        self.assertGreater(found.pop("STRICT_UNWRITTEN_READ"), 0)
        self.assertEqual(found, {"D3D9_STATE_INVALID_VALUE": 3, "D3D9_LIVE_DEVICE": 1,
                                 "DEVICE_DRAW_VERTEX_SHADER_NOT_SET": 1})
        self.assertEqual(list(self.work.glob("weft-check-*")), [])
