# SPDX-License-Identifier: MIT
"""What ci/test says when its arguments select nothing."""

import os
import pathlib
import subprocess
import sys
import unittest

CI = pathlib.Path(os.environ["WEFT_SOURCE"]) / "ci"
BUILD = os.environ["WEFT_BUILD"]


def run(script, *arguments):
    result = subprocess.run([sys.executable, CI / script, *arguments], capture_output=True,
                            text=True)
    return result.returncode, result.stderr


class Selection(unittest.TestCase):
    def test_known_suites_are_accepted(self):
        self.assertEqual(run("suites.py", BUILD, "mesa full", "shader", "lint"), (0, ""))
        self.assertEqual(run("suites.py", BUILD, "mesa", "full"), (0, ""))

    def test_an_unknown_suite_gets_the_list(self):
        for name in ("shadre", "", "weft", "mesa"):
            status, message = run("suites.py", BUILD, "mesa full", "shader", name)
            self.assertEqual(status, 1)
            self.assertRegex(message, f"^ci/test: there is no suite '{name}'; .*, shader, .*\n$")

    def test_a_suite_that_is_left_out_says_why(self):
        self.assertIn("needs --full", run("suites.py", BUILD, "mesa full", "full")[1])
        self.assertIn("instrumented", run("suites.py", BUILD, "mesa lint", "lint")[1])

    def test_no_test_at_all_is_a_failure(self):
        self.assertEqual(run("summary.py", f"{BUILD}/no-such-log"), (1, "no test ran\n"))
