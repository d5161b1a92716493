# SPDX-License-Identifier: MIT
"""The linter of folders finds each kind of fault, in a tree of three folders."""

import os
import pathlib
import subprocess
import sys
import tempfile
import unittest

LINTER = pathlib.Path(os.environ["WEFT_SOURCE"]) / "ci/layers.py"
TABLE = "| `src/mesa` | job | |\n| `src/low` | job | |\n| `src/high` | job | `low` |\n"
TREE = {
    "docs/architecture.md": TABLE,
    "src/mesa/meson.build": "",
    "src/low/low.h": "#include <sys/mman.h>\n",
    "src/high/high.h": '#include "low/low.h"\n',
}
FAULTS = [
    ("src/low/a.c", '#include "high/high.h"', "src/low/a.c:1: low may not use high"),
    ("src/low/a.c", '#include "../high/high.h"', "low may not use high"),
    ("src/low/a.c", '#include "util/list.h"', "low may not use mesa"),
    ("src/new/a.c", "", "new must be both"),
    ("src/high/high.h", "", "high does not use low"),
    ("docs/architecture.md", TABLE.replace("low` | job |", "low` | job | `high`"), "not above"),
]


def lint(files):
    with tempfile.TemporaryDirectory() as root:
        for name, text in files.items():
            path = pathlib.Path(root, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
        return subprocess.run([sys.executable, LINTER, root], capture_output=True, text=True)


class Layers(unittest.TestCase):
    def test_a_clean_tree_passes(self):
        self.assertEqual(lint(TREE).returncode, 0)

    def test_each_fault_is_named(self):
        for name, text, message in FAULTS:
            result = lint(TREE | {name: text})
            self.assertEqual(result.returncode, 1, message)
            self.assertIn(message, result.stderr)
