# SPDX-License-Identifier: MIT
"""The headless back ends, and displays that cannot be opened."""

import pathlib
import tempfile
import unittest

from numpy.testing import assert_array_equal

from pictures import DRIVERS, load, local_client, pattern


class Headless(unittest.TestCase):
    def setUp(self):
        self.folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))

    def test_frames_go_to_numbered_files(self):
        for driver in DRIVERS:
            with local_client(driver, f"PNG:{self.folder}/{driver}-%02d.png") as client:
                client.do("mode 640 480")
                self.assertEqual(client.do("size").partition("@")[0], "640x480")
                client.do("frame 33 17 1")
                client.do("frame 17 33 2 rgba")
            assert_array_equal(load(self.folder / f"{driver}-00.png"), pattern(33, 17, 1))
            assert_array_equal(load(self.folder / f"{driver}-01.png"), pattern(17, 33, 2))
        self.assertEqual(len(list(self.folder.iterdir())), 2 * len(DRIVERS))

    def test_there_is_nothing_to_wait_for_or_export(self):
        with local_client("d3d10", "none") as client:
            client.do("frame 8 8 0")
            self.assertEqual(client.do("wait -1"), "closed")
            self.assertIn("only a KMS display", client.ask("export 0 0"))

    def test_a_display_that_cannot_be_opened_says_why(self):
        (self.folder / "file").touch()
        for display, words in (("x12", "did you mean 'x11'"),
                               ("x11", "DISPLAY is not set"),
                               ("x11:one", "not the name of an X display"),
                               (f"kms:{self.folder}/card9", "there is no device"),
                               (f"kms:{self.folder}/file", "cannot set display modes")):
            with self.subTest(display), local_client("d3d10", display, DISPLAY="") as client:
                self.assertIn(words, client.greeting)
