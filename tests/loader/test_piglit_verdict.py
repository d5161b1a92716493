# SPDX-License-Identifier: MIT
"""The piglit runner's judgement."""

import unittest

from piglit_verdict import judge, judge_skips, lost_features, read_expectations, sampler_share


class Verdict(unittest.TestCase):
    def test_only_pass_and_skip_are_good_by_default(self):
        for status in ("pass", "skip"):
            self.assertIsNone(judge({"status": status}, None))
        for status in ("fail", "crash", "timeout", "warn", "notrun"):
            self.assertIn(status, judge({"status": status}, None))

    def test_a_test_may_skip_only_if_llvmpipe_does_not_pass_it(self):
        for listed in (True, False):
            shared, ours = ({"status": "skip", "llvmpipe": {"status": s}} for s in ("skip", "pass"))
            self.assertIsNone(judge(shared, None, listed))
            self.assertEqual(judge(ours, None, listed), "skip, but it passes on llvmpipe")

    def test_no_more_tests_may_skip_than_did(self):
        records = [{"status": "skip"}, {"status": "pass"}, {"status": "skip"}]
        self.assertIsNone(judge_skips(records, 2))
        self.assertEqual(judge_skips(records, 1), "2 tests skip, where 1 did")

    def test_a_lost_extension_or_version_is_named(self):
        stock = "OpenGL version string: 4.5 Mesa\nOpenGL extensions: GL_ARB_a GL_ARB_b"
        self.assertEqual(lost_features(stock + " GL_ARB_c", stock), [])
        self.assertEqual(lost_features(stock.replace("4.5", "4.4").replace(" GL_ARB_b", ""), stock),
                         ["GL_ARB_b", "version string: 4.5"])

    def test_a_listed_test_must_fail_in_the_listed_way(self):
        expected = read_expectations("# note\n[fail] why\nspec@a b\n")["spec@a b"]
        self.assertIsNone(judge({"status": "fail"}, expected))
        for status in ("pass", "skip", "crash"):
            self.assertEqual(judge({"status": status}, expected), f"{status}, expected fail")

    def test_llvmpipe_excuses_a_failure_only_where_there_is_no_list(self):
        shared = {"status": "fail", "llvmpipe": {"status": "fail"}}
        self.assertIsNone(judge(shared, None, listed=False))
        self.assertIn("on llvmpipe: fail", judge(shared, None))
        for ours in ({"status": "fail"}, {"status": "fail", "llvmpipe": {"status": "pass"}},
                     {"status": "fail", "llvmpipe": {"status": "skip"}}):
            self.assertIn("expected pass", judge(ours, None, listed=False))

    def test_the_list_does_not_excuse_what_llvmpipe_passes(self):
        ours = {"status": "fail", "llvmpipe": {"status": "pass"}}
        self.assertIn("passes on llvmpipe", judge(ours, ["fail"]))
        self.assertIsNone(judge(ours, ["fail", "pass"]))

    def test_an_expected_failure_needs_a_reason(self):
        for text in ("spec@a\n", "[fail]\nspec@a\n", "[fail] why\nspec@a\n[crash]\nspec@b\n"):
            self.assertRaises(ValueError, read_expectations, text)

    def test_one_foreign_state_takes_a_test_out_of_the_share(self):
        samplers = [{"ours": 3}, {"ours": 9, "other": 1}, {}]
        self.assertEqual(sampler_share({"samplers": s} for s in samplers), (1, 2, {"other": 1}))
