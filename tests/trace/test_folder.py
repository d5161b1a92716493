# SPDX-License-Identifier: MIT
"""Comparing pictures, and replaying a folder against them."""

import os
import re
import shutil
import signal
import subprocess
from xml.etree import ElementTree

from common import BUILD, SAMPLES, TEXT, Case

ODD_NAME = "<b>&\"é\x01.trace"


class Folder(Case):
    def setUp(self):
        super().setUp()
        (self.folder / "suite/deep").mkdir(parents=True)
        self.write(TEXT, "suite/deep/same.trace")
        self.write(TEXT.replace("00ff00ff", "00fc00ff"), f"suite/{ODD_NAME}")
        for name in "deep/same.png", ODD_NAME.replace(".trace", ".png"):
            shutil.copy(SAMPLES / "text.png", self.folder / "suite" / name)

    def test_pictures_with_a_tolerance(self):
        self.weft("replay", f"suite/{ODD_NAME}", "-o", "b.png")
        result = self.weft("diff", SAMPLES / "text.png", "b.png", "-o", "map.png", status=1)
        self.assertIn("16 of 64 pixels differ", result.stdout)
        self.assertIn("first at 4,0; largest difference 3", result.stdout)
        self.assertGreater(self.picture("map.png").getpixel((4, 0))[0], 128)
        self.assertLess(self.picture("map.png").getpixel((3, 0))[0], 128)
        self.weft("diff", SAMPLES / "text.png", "b.png", "--tolerance", 2, status=1)
        self.weft("diff", SAMPLES / "text.png", "b.png", "--tolerance", 3)

    def test_reports_keep_names_as_text(self):
        self.write("weft-trace 1 nonsense(", "suite/broken.trace")
        result = self.weft("replay", "suite", "-j2", "--junit", "j.xml", "--html", "page", status=2)
        self.assertIn("1 passed, 1 differ, 1 errors", result.stdout)

        cases = ElementTree.parse(self.folder / "j.xml").iter("testcase")
        self.assertEqual({case.get("name"): [child.tag for child in case] for case in cases}, {
            ODD_NAME.replace("\x01", "\ufffd"): ["failure"],
            "broken.trace": ["error"],
            "deep/same.trace": [],
        })
        page = (self.folder / "page/index.html").read_text()
        self.assertNotIn("<b>&", page)
        pictures = re.findall(r'src="(.*?)"', page)
        self.assertEqual([self.picture(f"page/{name}").size for name in pictures], [(8, 8)] * 6)

    def test_chatter_is_no_part_of_a_verdict(self):
        self.write("weft-trace 1 nonsense(", "suite/broken.trace")
        weft = "env", "WEFT_DEBUG=help", BUILD / "weft"
        result = self.run_program(*weft, "replay", "suite", "--tolerance", 3, status=2)
        self.assertIn("pass    deep/same.trace\n", result.stdout)
        self.assertRegex(result.stdout, "error   broken.trace: .*nonsense")

    def test_difference_through_a_pipe_is_only_a_picture(self):
        picture = SAMPLES / "text.png"
        self.weft("diff", picture, picture, "-o", "file.png")
        result = self.run_program("sh", "-c", '"$@" >pipe.png', "sh", BUILD / "weft", "diff",
                                  picture, picture, "-o", "-")
        self.assertIn("0 of 64 pixels differ", result.stderr)
        self.assertEqual((self.folder / "pipe.png").read_bytes(),
                         (self.folder / "file.png").read_bytes())

    def test_report_folder_is_no_pattern(self):
        self.weft("replay", "suite", "--tolerance", 3, "--html", "%d", "--junit", "%d/j.xml")

    def test_unwritable_report_is_found_first(self):
        result = self.weft("replay", "suite", "--junit", "missing/j.xml", status=2)
        self.assertIn("missing/j.xml", result.stderr)
        self.assertEqual(result.stdout, "")

    def test_shards_split_the_folder(self):
        self.assertIn("0 passed, 1 differ",
                      self.weft("replay", "suite", "--shard", "1/2", status=1).stdout)
        self.assertIn("1 passed, 0 differ", self.weft("replay", "suite", "--shard", "2/2").stdout)
        self.weft("replay", "suite", "--shard", "3/2", status=2)

    def test_tolerance_and_update(self):
        self.weft("replay", "suite", "--tolerance", 3)
        self.weft("replay", "suite", "--update")
        self.weft("replay", "suite")

    def test_parent_that_ignores_sigchld(self):
        weft = "env", "--ignore-signal=CHLD", BUILD / "weft"
        self.run_program(*weft, "replay", "suite", "--tolerance", 3)
        self.run_program(*weft, "trace", "-o", "a.trace", "--", "sh", "-c", "exit 7", status=7)

    def test_interruption_leaves_nothing_behind(self):
        self.write(TEXT.replace("mov o1.xy", "loop\nendloop\nmov o1.xy"), "suite/endless.trace")
        temporary = self.folder / "temporary"
        temporary.mkdir()
        with subprocess.Popen([BUILD / "weft", "replay", self.folder / "suite", "-j3"],
                              env=os.environ | {"TMPDIR": str(temporary)},
                              stdout=subprocess.PIPE) as replay:
            replay.stdout.readline()
            self.assertTrue(list(temporary.iterdir()))
            replay.terminate()
            self.assertEqual(replay.wait(), -signal.SIGTERM)
        self.assertEqual(list(temporary.iterdir()), [])

    def test_time_limit(self):
        self.write(TEXT + "d3d11.Draw(hDevice = @device, VertexCount = 3)\n" * 100000,
                   "suite/deep/same.trace")
        result = self.weft("replay", "suite", "--timeout", 0.01, status=2)
        self.assertIn("same.trace: it took longer than 0.01 seconds", result.stdout)
