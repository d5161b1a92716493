# SPDX-License-Identifier: MIT
"""Each allocation of the capture layer fails in turn. The trace stops, and the program goes on."""

import itertools
import os
import unittest

from common import CLIENT, Case


@unittest.skipUnless(os.environ.get("WEFT_INSTRUMENT"), "allocations fail only when instrumented")
class NoMemory(Case):
    def check_scene(self, scene, frames):
        def run(**variables):
            for path in self.folder.iterdir():
                path.unlink()
            result = self.run_program(CLIENT, scene, frames, WEFT_PRESENT="png:frame.png",
                                      LP_NUM_THREADS="0", **variables)
            return result, frames and self.picture("frame.png").tobytes()

        _, expected = run()
        for number in itertools.count(1):
            result, picture = run(WEFT_TRACE="a.trace", CLIENT_FAIL_ALLOCATION=str(number))
            self.assertTrue(picture == expected, number)
            if "refused" not in result.stdout:
                break
            if not result.stderr:
                # Capture can do without a mapping of its file.
                self.assertEqual(self.weft("replay", "a.trace").stderr, "")
                continue
            self.assertRegex(result.stderr, r"\Aweft: .*memory; (nothing is|the trace stops)")
            if "nothing is captured" not in result.stderr:
                self.assertIn("cut", self.weft("dump", "a.trace").stderr)
        self.assertGreater(number, 10)

    def test_direct3d_10(self):
        self.check_scene("d3d10", 1)

    def test_direct3d_9(self):
        self.check_scene("d3d9", 1)

    def test_nested_locks(self):
        self.check_scene("locks", 0)
