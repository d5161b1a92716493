# SPDX-License-Identifier: MIT
"""A user's first run: clone the last commit into a path with a space, and build everything anew."""

import pathlib
import shutil
import tempfile
import unittest

from installed import SOURCE, build_with_pkg_config, run


class Clone(unittest.TestCase):
    def test_demo_gl_and_install(self):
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

        tree = clone.with_name("my tools")
        run("tools/install", tree, cwd=clone)
        self.assertEqual(run("git", "status", "--porcelain", cwd=clone), "")
        shutil.rmtree(clone)

        program = build_with_pkg_config(tree / "lib/pkgconfig",
                                        SOURCE / "tools/examples/hlsl_test.c", tree / "test")
        self.assertIn("ok - pixel 7", run(tree / "bin/weft", "trace", "-o", "test.trace", "--",
                                          program, cwd=tree))
        run(tree / "bin/weft", "replay", "test.trace", cwd=tree)
