# SPDX-License-Identifier: MIT
"""A user's first run: clone the last commit into a path with a space, and build everything anew."""

import pathlib
import tempfile
import unittest

from installed import SOURCE, run


class Clone(unittest.TestCase):
    def test_demo_and_gl(self):
        if not (SOURCE / ".git").exists():
            self.skipTest("the source is not a git checkout")
        clone = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory())) / "my projects/weft"
        run("git", "clone", SOURCE.as_uri(), clone)

        run("tools/run", cwd=clone)
        picture, = clone.glob("*.png")
        self.assertGreater(picture.stat().st_size, 100000)
        self.assertEqual(list(clone.glob("build/**/libmesa.a")), [], "the demo needs no GL")

        output = run("tools/run", "run", "--", "wflinfo", "--platform", "surfaceless_egl",
                     "--api", "gl", cwd=clone)
        self.assertIn("renderer string: weft", output)
        self.assertEqual(run("git", "status", "--porcelain", cwd=clone), "")
