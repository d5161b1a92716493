# SPDX-License-Identifier: MIT

"""A native Direct3D 11 program, watched from outside."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from PIL import Image

BUILD = Path(os.environ["WEFT_BUILD"])
PROGRAM = BUILD / "tests/runtime/d3d10_11/test_runtime"


class NativeProgram(unittest.TestCase):
    def test_its_trace_replays(self):
        with tempfile.TemporaryDirectory() as folder:
            trace, frame = Path(folder, "frame.trace"), Path(folder, "frame.png")
            subprocess.run([BUILD / "weft", "trace", "-o", trace, "--", PROGRAM, "--present"],
                           check=True)
            subprocess.run([BUILD / "weft", "replay", trace, "-o", frame], check=True,
                           stdout=subprocess.DEVNULL)
            with Image.open(frame) as image:
                self.assertEqual(image.convert("RGB").getcolors(), [(16, (0, 255, 0))])

    def test_shared_resources_open_again_in_replay(self):
        with tempfile.TemporaryDirectory() as folder:
            trace = Path(folder, "all.trace")
            subprocess.run([BUILD / "weft", "trace", "-o", trace, "--", PROGRAM, "*mutex*"],
                           check=True, capture_output=True)
            calls = subprocess.check_output([BUILD / "weft", "dump", trace], text=True)
            self.assertEqual(calls.count(".OpenResource("), 2)
            subprocess.run([BUILD / "weft", "replay", trace], check=True, stdout=subprocess.DEVNULL)

    def test_planes_and_swizzled_texels_replay(self):
        # A replay compares what each Map reads with what the program saw.
        for program in "test_video", "test_mapping":
            with self.subTest(program), tempfile.TemporaryDirectory() as folder:
                trace = Path(folder, "all.trace")
                subprocess.run([BUILD / "weft", "trace", "-o", trace, "--",
                                PROGRAM.with_name(program), "random*"],
                               check=True, capture_output=True)
                subprocess.run([BUILD / "weft", "replay", trace], check=True,
                               stdout=subprocess.DEVNULL)

    def test_tiles_replay_and_wrong_ones_are_refused(self):
        with tempfile.TemporaryDirectory() as folder:
            trace = Path(folder, "all.trace")
            subprocess.run([BUILD / "weft", "trace", "-o", trace, "--",
                            PROGRAM.with_name("test_tiles")], check=True, capture_output=True)
            subprocess.run([BUILD / "weft", "replay", trace], check=True, stdout=subprocess.DEVNULL)
            text = subprocess.check_output([BUILD / "weft", "dump", "--full", trace], text=True)

            for name, old, new, message in [
                ("pTilePoolStartOffsets", "[3]", "[2]", "not those that were captured"),
                ("pTilePoolStartOffsets", "[3]", "[4000000000]", "leaves the pool"),
                ("pTilePoolStartOffsets", "[3]", "null", "needs its offset"),
                ("NumRanges", "3", "4000000", "needs 4000000 elements"),
                ("NewSizeInBytes", "131072", "0xffffffffffff0000", "more than the limit"),
                ("BufferStartOffsetInBytes", "0", "0xffffffffffff0000", "leave a buffer"),
                ("pDestTileRegionSize", "{NumTiles = 1", "{NumTiles = 65537", "4295032832 bytes"),
                ("pDestRegionStartCoord", "{X = 2", "{X = 200", "outside its subresource"),
            ]:
                with self.subTest(message):
                    trace.write_text(text.replace(f"{name} = {old}", f"{name} = {new}", 1))
                    result = subprocess.run([BUILD / "weft", "replay", trace], capture_output=True,
                                            text=True)
                    self.assertIn(result.returncode, (1, 2))
                    self.assertIn(message, result.stderr)

    def test_the_hosts_locale_changes_no_name(self):
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run(["localedef", "-i", "tr_TR", "-f", "ISO-8859-9", f"{folder}/tr_TR"],
                           check=True)
            result = subprocess.run([PROGRAM.with_name("test_habits"), "*locale"], check=True,
                                    env={**os.environ, "LOCPATH": folder, "LC_ALL": "tr_TR"},
                                    capture_output=True, text=True)
            self.assertIn("locale", result.stdout)

    def test_rejections_are_explained_only_on_request(self):
        def messages(flags):
            return subprocess.run([PROGRAM], env={**os.environ, "WEFT_DEBUG": flags}, check=True,
                                  capture_output=True, text=True).stderr

        self.assertIn("weft: ReleaseSync: the device does not have the mutex.", messages("errors"))
        unasked = [line for line in messages("").splitlines() if "weft:" in line]
        self.assertEqual(len(unasked), 1, unasked)
        self.assertIn("the device was removed", unasked[0])
