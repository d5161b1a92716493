# SPDX-License-Identifier: MIT
"""The runner must not take a crash, a hang or Wine's own driver for a pass."""

import pathlib
import tempfile
import unittest

from wine_verdict import SDL, judge, read_expectations, score

BETTER = "d2d1.c:9: Test succeeded inside todo block: Got 0.\n"


def output(adapter="Weft", failures="0 failures", skips=0):
    return (f"adapter: {adapter}\n0020:d3d11: 17 tests executed (0 marked as todo, 0 as flaky, "
            f"{failures}), {skips} skipped.\n")


class Verdict(unittest.TestCase):
    def test_outcomes(self):
        for status, text, outcome in (
                (0, output(), "pass"),
                (0, output(skips=1), "skip"),
                (1, output(failures="1 failure", skips=1), "fail"),
                (10, output(failures="10 failures"), "fail"),
                (1, BETTER + output(failures="1 failure"), "pass"),
                (2, BETTER + output(failures="2 failures"), "fail"),
                (0, output(adapter="NVIDIA GeForce GTX 470"), "wrong adapter"),
                (0, output().partition("\n")[2], "wrong adapter"),
                (0, "adapter: Weft\n", "crash"),
                (-11, output(), "crash"),
                (None, output(), "hang")):
            self.assertEqual(judge(status, text, "Weft").outcome, outcome)

    def test_sdls_summary_in_colour(self):
        for failed, outcome in (0, "pass"), (1, "fail"):
            text = (f"adapter: Weft\nRun Summary: Total=1 \x1b[0;32mPassed={1 - failed}\x1b[0m "
                    f"\x1b[0;32mFailed={failed}\x1b[0m Skipped=0\n")
            self.assertEqual(judge(failed, text, "Weft", SDL).outcome, outcome)

    def test_a_skip_is_no_pass(self):
        self.assertEqual(score(["pass", "skip", "skip"]), "1 pass, 2 skip, 0 fail")
        self.assertEqual(score(["fail", "crash", "hang", "crash"]),
                         "0 pass, 0 skip, 4 fail (of which 2 crash, 1 hang)")

    def test_a_listed_function_exists_and_has_a_cause(self):
        path = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()), "list")
        path.write_text("# comment\ntest_a  skip  no 2x multisampling\n")
        self.assertEqual(read_expectations(path, ["test_a"]),
                         {"test_a": ("skip", "no 2x multisampling")})
        path.write_text("test_a@32 skip why\n")
        self.assertEqual([len(read_expectations(path, ["test_a"], [bits]))
                          for bits in ("32", "64")], [1, 0])
        for text in ("test_a fail", "test_b fail why", "test_a hang why", "test_a fail why\n" * 2):
            path.write_text(text)
            self.assertRaises(ValueError, read_expectations, path, ["test_a"])
