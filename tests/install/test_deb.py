# SPDX-License-Identifier: MIT
"""Build the Debian package, install it on this machine, use it and remove it."""

import os
import pathlib
import shutil
import subprocess
import tempfile
import unittest

from installed import SOURCE, check_commands, run


def is_known_to_dpkg():
    return subprocess.run(["dpkg", "--status", "weft"], capture_output=True).returncode == 0


class Package(unittest.TestCase):
    def test_install_use_and_remove(self):
        if not shutil.which("dpkg") or os.geteuid() != 0:
            self.skipTest("installing a package needs root on Debian")
        if is_known_to_dpkg():
            self.skipTest("it would replace the weft package that is installed")

        folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))
        package = run(SOURCE / "tools/package/deb", folder).strip()
        depends = run("dpkg-deb", "--field", package, "Depends")
        for name in ("libllvm19", "libdrm2", "libxcb-shm0", "libpng16", "libx11-6"):
            self.assertIn(name, depends)
        self.assertNotRegex(depends, "-dev|mesa|weft")

        try:
            run("dpkg", "--install", package)
            files = [name for name in run("dpkg", "--listfiles", "weft").split("\n")
                     if "weft" in name]
            check_commands(self, "/usr/bin/weft", folder)
            self.assertIn("libweft.so", run("/sbin/ldconfig", "--print-cache"))
            self.assertIn("-lweft", run("pkg-config", "--libs", "weft"))
            self.assertIn("renderer string: llvmpipe",
                          run("wflinfo", "--platform", "surfaceless_egl", "--api", "gl",
                              env={"LIBGL_ALWAYS_SOFTWARE": "true"}))
        finally:
            run("dpkg", "--remove", "weft")

        self.assertFalse(is_known_to_dpkg())
        self.assertEqual([name for name in files if os.path.lexists(name)], [])
        self.assertNotIn("weft", run("/sbin/ldconfig", "--print-cache"))
