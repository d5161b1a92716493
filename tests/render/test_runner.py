# SPDX-License-Identifier: MIT
"""The runner must fail a wrong expectation and a mistake in the text, and say where they are."""

import json
import os
import pathlib
import subprocess
import tempfile
import unittest

BUILD = pathlib.Path(os.environ["WEFT_BUILD"])
TESTS = pathlib.Path(os.environ["WEFT_SOURCE"]) / "tests"

# Line 1. The statement under test is on line 3.
RESOURCES = ("device d3d11; texture2d t R8G8B8A8_UNORM 2 2 = #10203040*3 #10203041;"
             "texture2d f R32G32_FLOAT = 100 -0.0; buffer b = 1 2 nan;"
             "query q OCCLUSION; begin q; end q\n")

RIGHT = [
    "probe t 1 1 = #10203041",
    "probe_all t within=1 = #10203040",
    "probe t 0 0 size=2,1 = #10203040",
    "probe_count t 3 = #10203040",
    "probe f relative=0.01 = 100.9 0",
    "probe b = 1..2 nan",
    "probe b = _ >=2",
    "PROBE b 4 = U16 2 0",
    "probe_query q = u64 0",
]

WRONG = {
    "probe t 1 1 = #10203040": "t at (1, 1): expected #10203040, found #10203041",
    "probe t = #10203040*4": "t at (1, 1)",
    "probe t 1 0 size=1,2 = #10203040": "t at (1, 1)",
    "probe_all t within=1 = #10203042": "t at (0, 0)",
    "probe_count t 4 = #10203040": "expected 4 such texels, found 3",
    "probe f = 100 0": "f at (0, 0): expected 100 0, found 100 -0",
    "probe f relative=0.01 = 102 0": "expected 102 0",
    "probe f relative=0.01 = inf 0": "expected inf 0",
    "probe f = nan": "expected nan, found 100",
    "probe b 8 within=1e30 = 0.0": "found nan",
    "probe b = 1 3": "b at byte 4: expected 3, found 2",
    "probe b = _ >=3": "expected >=3, found 2",
    "probe b = 1 2 nan 0": "past the end",
    "probe t 2 0 = 0": "outside 2x2x1",
    "probe t 1 0 size=2,1 = 0": "outside 2x2",
    "probe_query q = u64 1": "the query at byte 0: expected 1, found 0",
    "texture2d big R8_UNORM 99999; probe b = 1": "CreateTexture2D gave 0x80070057",
    "dispatch 1; probe b = 1": "no compute shader",
}

MISTAKES = {
    "drwa 3": "unknown command 'drwa'; did you mean 'draw'?",
    "draw": "'count' is missing",
    "draw 3 frist=1": "unknown field 'frist'; did you mean 'first'?",
    "draw 1 2 3 4 5": "no field takes '5'",
    "draw 3 = 1": "draw takes no values",
    "topology TRIANGLELSIT": "did you mean 'TRIANGLELIST'?",
    "render_state LIGHTING=0": "unknown command",
    "probe u = 1": "no resource or view is named 'u'",
    "probe b = _": "the probe expects nothing",
    "probe b = u8 256": "does not fit in 8 bits",
    "probe b = 1x": "'1x' is not a value",
    "probe t = #123": "not a colour",
    "probe t sub=1 = 0": "no subresource 1",
    "buffer c 4 = 1 2": "c has 4 bytes, and its values 8",
    "ps_4_0 { mvo o0, r0 }": "mvo",
    "$nothing": "$nothing is not defined",
    "$define m(a) { } $m(1 | 2)": "nothing takes '2'",
    "$define m { $m } $m": "nested more than 64 deep",
    "$for(a) { draw $a } { }": "the table has no rows",
    "$include(absent.inc)": "absent.inc",
}


class Runner(unittest.TestCase):
    def run_text(self, text, status, *options):
        with tempfile.TemporaryDirectory() as folder:
            (pathlib.Path(folder) / "a.test").write_bytes(text.encode())
            result = subprocess.run([BUILD / "tests/render/render", *options, "a.test"], cwd=folder,
                                    capture_output=True, text=True, timeout=120)
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        return result.stdout

    def check_failures(self, table):
        for statement, message in table.items():
            with self.subTest(statement):
                output = self.run_text(f"{RESOURCES}case x {{\n{statement}\n}}", 1)
                self.assertRegex(output, r"^# a.test:3: .*\n(#.*\n)*not ok 1 - ")
                self.assertIn(message, output)

    def test_right_expectations_pass(self):
        cases = "".join(f"case x {{\r\n\t{line} // why\r\n}}\r\n" for line in RIGHT)
        self.assertEqual(self.run_text(RESOURCES + cases, 0).splitlines(),
                         [*(f"ok {i + 1} - x" for i in range(len(RIGHT))), f"1..{len(RIGHT)}"])

    def test_wrong_expectations_fail(self):
        self.check_failures(WRONG)

    def test_mistakes_fail(self):
        self.check_failures(MISTAKES)

    def test_direct3d_9_fails_too(self):
        output = self.run_text(f"$include({TESTS}/render/d3d9.inc)\n"
                               "case x { $quad(0 | $red); probe target 3 4 = $blue }", 1)
        self.assertIn("a.test:2: target at (3, 4): expected #0000ffff, found #ff0000ff", output)

    def test_a_failing_row_is_named_and_the_rest_run(self):
        table = "$for(v) { case row $row { probe b = $v } } {\n2\n1\n}"
        self.assertEqual(self.run_text(RESOURCES + table, 1),
                         "# a.test:2: b at byte 0: expected 2, found 1\n#    from a.test:3\n"
                         "not ok 1 - row 0\nok 2 - row 1\n1..2\n")

    def test_a_mistake_in_a_shader_has_its_own_line(self):
        output = self.run_text(RESOURCES + "case x { ps_4_0 {\nnop; nop\nmvo\nnop\n} }", 1)
        self.assertIn("a.test:4: ", output)

    def test_checking_nothing_fails(self):
        case = RESOURCES + "case x { probe b = 1 }\n"
        self.assertIn("probes nothing", self.run_text(RESOURCES + "case x { }", 1))
        self.assertIn("does not end with a case", self.run_text("", 1))
        self.assertIn("does not end with a case", self.run_text(case + "probe b = 2", 1))
        self.assertIn("a.test:3: '{' is never closed", self.run_text(case + "case y {", 1))
        self.assertIn("no case has 'y'", self.run_text(case, 1, "--case", "y"))

    def test_every_file_is_a_test_of_the_build(self):
        tests = json.loads((BUILD / "meson-info/intro-tests.json").read_text())
        files = {str(path.relative_to(TESTS)) for path in TESTS.rglob("*.test")}
        self.assertEqual(files - {test["name"] for test in tests}, set())
