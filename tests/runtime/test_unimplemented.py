# SPDX-License-Identifier: MIT
"""The manual lists exactly the methods that call themselves missing."""

import os
import pathlib
import re
import unittest

SOURCE = pathlib.Path(os.environ["WEFT_SOURCE"])


class Manual(unittest.TestCase):
    def test_the_list_is_true_and_complete(self):
        missing = {name for path in (SOURCE / "src/runtime").glob("*/*.c")
                   for name in re.findall(r'com_unimplemented\(\s*"(\w+?)\d?::(\w+)',
                                          path.read_text())}
        rows = re.findall(r"^\| `(I\w+)` \|(.*)", (SOURCE / "docs/support.md").read_text(), re.M)
        self.assertTrue(missing)
        self.assertEqual({(interface, method) for interface, methods in rows
                          for method in re.findall(r"`(\w+)`", methods)}, missing)
