# SPDX-License-Identifier: MIT
"""Capture from several threads at once."""

import json

from common import Case


class Threads(Case):
    def test_threads_and_devices(self):
        self.capture("threads", 4)
        calls = json.loads(self.weft("dump", "--json", "a.trace").stdout)["calls"]
        self.assertEqual({call["thread"] for call in calls}, {0, 1, 2})
        self.assertIn("24 frames", self.weft("replay", "a.trace").stdout)
