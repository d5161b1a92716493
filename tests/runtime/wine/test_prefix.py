# SPDX-License-Identifier: MIT
"""Which Direct3D plain "wine" gives a program after each kind of install, and after removal."""

import os
import pathlib
import shutil
import subprocess
import tempfile

from wine_rig import CHOSEN, WEFT, WineCase, on_weft, snapshot
from wine_session import copy_prefix, serve

WAYS = ("name", "flag", "path", "safe")
KEY = r"HKCU\Software\Wine\DllOverrides"


class Wide(WineCase):
    def setUp(self):
        folder = self.enterContext(tempfile.TemporaryDirectory(dir=self.work))
        self.prefix = pathlib.Path(folder, "prefix")

    def change(self, action):
        subprocess.run([WEFT, "wine", action, "--prefix", self.prefix], check=True,
                       stdout=subprocess.DEVNULL)

    def adapters(self, session, *ways):
        output = session.run(["wine", self.program, *ways])[1]
        return [line for line in output.splitlines() if line.startswith(WAYS)]

    def test_a_folder_serves_plain_wine_or_says_that_it_cannot(self):
        copy_prefix(self.wine, self.prefix)
        with serve(self.wine, self.prefix) as session:
            said = session.check(WEFT, "wine", "install", self.program.parent)
            self.addCleanup(subprocess.run, [WEFT, "wine", "remove", self.program.parent],
                            check=True, stdout=subprocess.DEVNULL)
            if (CHOSEN, self.bits) == ("10-new", 32):
                self.assertRegex(said, "would bypass them.*--prefix.*run")
                return
            self.assertNotIn("bypass", said)
            for way in "name", "safe":
                self.assertEqual(self.adapters(session, way), on_weft(way))

    def test_every_way_of_loading_with_no_z_drive(self):
        copy_prefix(self.wine, self.prefix, os.symlink)
        (self.prefix / "dosdevices/z:").unlink()
        (self.prefix / "dosdevices/d:").symlink_to(self.program.parent)
        before = snapshot(self.prefix)
        self.change("install")
        self.change("remove")
        self.assertEqual(snapshot(self.prefix), before)

        self.change("install")
        with serve(self.wine, self.prefix) as session:
            for way in WAYS:
                self.assertEqual(self.adapters(session, way), on_weft(way))
            self.assertEqual(self.adapters(session, *WAYS), on_weft(*WAYS))

    def test_while_wine_runs_with_overrides_that_it_has_not_saved(self):
        copy_prefix(self.wine, self.prefix, os.symlink)
        with serve(self.wine, self.prefix) as session:
            for name in "d3d9", "*dxgi":
                session.check("wine", "reg", "add", KEY, "/v", name, "/d", "builtin")
            before = session.check("wine", "reg", "query", KEY)
            self.change("install")
            self.assertEqual(self.adapters(session, "name"), on_weft("name"))
            self.change("remove")
            self.assertEqual(session.check("wine", "reg", "query", KEY), before)
            self.assertNotIn("Weft", session.run(["wine", self.program, "name"])[1])

    def test_weft_outlasts_an_update(self):
        if (CHOSEN, self.bits) != ("10-old", 32):
            self.skipTest("it is slow, and runs once, with --full")
        copy_prefix(self.wine, self.prefix, shutil.copy)
        self.change("install")
        with serve(self.wine, self.prefix) as session:
            session.check("wine", "wineboot", "--update", timeout=1200)
            self.assertEqual(self.adapters(session, "path"), on_weft("path"))


class Narrow(Wide):
    bits = 32
