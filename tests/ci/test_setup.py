# SPDX-License-Identifier: MIT
"""Set-up on machines other than this one, whose programs and mirror are shell functions here."""

import os
import pathlib
import shutil
import subprocess
import tempfile
import unittest

SOURCE = pathlib.Path(os.environ["WEFT_SOURCE"])


class SetUp(unittest.TestCase):
    def setUp(self):
        self.root = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copytree(SOURCE / "ci", self.root / "ci")
        (self.root / "src/hlsl/vkd3d").mkdir(parents=True)

    def shell(self, script, status=0):
        result = subprocess.run(["bash", "-euo", "pipefail", "-c", f". ci/setup.sh\n{script}"],
                                cwd=self.root, capture_output=True, text=True, timeout=120)
        self.assertEqual(result.returncode, status, result.stderr)
        return result.stderr

    def test_an_unknown_distribution_hears_of_everything_at_once(self):
        (self.root / "bin").mkdir()
        for name in "sed", "sort", "uname", "patch":
            (self.root / "bin" / name).symlink_to(shutil.which(name))
        message = self.shell("""
            debian_release() { return 1; }
            meson() { echo 1.0.1; }
            pkg-config() { [ "$2" = zlib ]; }
            PATH=$PWD/bin
            set_up build
        """, status=2)
        self.assertEqual(message.count("weft: "), 1)
        for name in ("c++", "ninja", "meson, 1.3", "LLVM 19", "json-c", "xcb-shm", "vkd3d-shader"):
            self.assertIn(f"\n  {name}", message)
        self.assertNotRegex(message, "zlib|patch|not found")
        self.assertEqual(sorted(path.name for path in self.root.iterdir()), ["bin", "ci", "src"])

    def obtain_vkd3d(self, **versions):
        """Each suite has a package of its version, if it has one."""
        if not shutil.which("dpkg-deb"):
            self.skipTest("this is not Debian")
        for suite, version in versions.items():
            for name, text in (("usr/lib/any/libvkd3d-shader.a", suite),
                               ("usr/share/doc/libvkd3d-dev/copyright", "the authors\n"),
                               ("DEBIAN/control", f"Package: libvkd3d-dev\nVersion: {version}\n"
                                "Architecture: all\nMaintainer: none\nDescription: none\n")):
                (self.root / suite / name).parent.mkdir(0o755, parents=True)
                (self.root / suite / name).write_text(text)
        return self.shell("""
            debian_release() { echo bookworm; }
            private_apt() { dpkg-deb --build "$root/$2" . >/dev/null 2>&1; }
            obtain_vkd3d x86_64
        """)

    def test_vkd3d_may_move_on(self):
        self.obtain_vkd3d(testing="10.0+ds-3")
        licence = (self.root / ".deps/vkd3d/x86_64/LICENSE").read_text()
        for text in "10.0+ds-3", "the authors", "GNU LESSER GENERAL PUBLIC LICENSE":
            self.assertIn(text, licence)

    def test_vkd3d_may_leave_testing(self):
        self.obtain_vkd3d(unstable="2.2-1", stable="1.2-15")
        self.assertEqual((self.root / ".deps/vkd3d/x86_64/libvkd3d-shader.a").read_text(),
                         "unstable")

    def test_the_build_goes_on_without_vkd3d(self):
        self.assertIn("no HLSL compiler", self.obtain_vkd3d(stable="1.2-15"))
        self.assertFalse((self.root / ".deps/vkd3d/x86_64").exists())
        self.assertEqual(self.obtain_vkd3d(), "", "it does not ask the mirror again at once")
