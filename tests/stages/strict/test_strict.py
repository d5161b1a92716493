# SPDX-License-Identifier: MIT
"""Runs this folder's cases in strict mode. Each names its one finding, or is silent."""

import os
import pathlib
import re
import subprocess
import tempfile
import unittest

from scenes import hashes

HERE = pathlib.Path(__file__).resolve().parent
BUILD = pathlib.Path(os.environ["WEFT_BUILD"])
RENDER = BUILD / "tests/render/render"
WEFT = BUILD / "weft"
D3D11, D3D9 = (BUILD / "tests/stages/strict" / name for name in ("test_d3d11", "test_d3d9"))
SCRIPTS = [RENDER, *sorted(HERE.glob("*.test"))]


def run(command, debug="strict", **variables):
    """Returns both outputs, in their order. The cases check their own pixels."""
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
                          env=os.environ | {"WEFT_DEBUG": debug} | variables)
    if done.returncode:
        raise AssertionError(done.stdout)
    return done.stdout


def findings(output):
    return re.findall(r"^weft: .*: STRICT_\w+\]$", output, re.MULTILINE)


def cases(command, **variables):
    """Returns the findings of each case under its name."""
    parts = re.split(r"^ok \d+ - (.*)$", run(command, **variables), flags=re.MULTILINE)
    return {name: findings(output) for output, name in zip(parts[::2], parts[1::2])}


def identifiers(lines):
    return {line.rpartition("STRICT_")[2][:-1] for line in lines}


class Findings(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = pathlib.Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.scripts = cases(SCRIPTS, MESA_SHADER_CACHE_DISABLE="true")
        cls.d3d11, cls.d3d9 = cases([D3D11]), cases([D3D9])

    def check(self, results):
        self.assertTrue(results)
        for name, lines in results.items():
            expected = re.match(r"[A-Z_]+(?=[ _])", name)
            with self.subTest(name):
                self.assertEqual(identifiers(lines), {expected[0]} if expected else set(), lines)

    def test_each_case_has_its_finding_and_no_other(self):
        for results in self.scripts, self.d3d11, self.d3d9:
            self.check(results)

    def test_each_identifier_has_a_case_and_a_row_in_the_manual(self):
        root = HERE.parents[2]
        known = re.findall(r"X\(([A-Z_]+),", (root / "src/message/ids_strict.h").read_text())
        self.assertEqual(identifiers(sum((self.scripts | self.d3d11).values(), [])), set(known))
        self.assertEqual(re.findall(r"^\| `STRICT_(\w+)`", (root / "docs/strict.md").read_text(),
                                    re.MULTILINE), known)

    def test_a_report_names_the_call_the_resource_the_pixel_and_the_instruction(self):
        [line] = self.d3d11["DISCARDED_READ_after_DiscardResource"]
        self.assertRegex(line, r'ERROR: Draw: texture "atlas" in t0: draw 2, pixel \(0, 0\), '
                               r"pixel shader \w+, instruction 0 \(ld o0.*\(16 times")

    def test_a_race_names_both_threads(self):
        [line] = self.scripts["SHARED_RACE when no barrier precedes a read"]
        self.assertRegex(line, r"Dispatch: shared memory: dispatch 1, thread \(1, 0, 0\) of group "
                               r".*\(ld_raw .*: reads byte 0, which thread \(0, 0, 0\) .* writes")

    def test_a_place_is_printed_once_and_logged_with_its_count(self):
        log = self.enterContext(tempfile.TemporaryDirectory())
        printed = cases([D3D11], WEFT_FINDINGS=log)["TARGET_NOT_FINITE_in_ten_draws"]
        self.assertEqual(len(printed), 1)
        rows = [line.split("\t") for path in pathlib.Path(log).iterdir()
                for line in path.read_text().splitlines() if "STRICT_TARGET_NOT_FINITE" in line]
        self.assertEqual(sum(int(row[8]) for row in rows), 10 * 4 * 4)

    def test_compiled_code_and_a_cache_that_has_the_plain_variants(self):
        variables = {"MESA_SHADER_CACHE_DIR": str(self.folder / "cache"),
                     "MESA_SHADER_CACHE_DISABLE": "false"}
        command = [RENDER, "--case", "2", *SCRIPTS[1:]]
        for debug in "compile", "compile,strict", "compile", "strict":
            results = cases(command, debug=debug, **variables)
            if "strict" in debug:
                self.check(results)
            else:
                self.assertFalse(any(results.values()))

    def test_a_replay_finds_the_same_but_for_what_mappings_leave_out(self):
        for program, results in (D3D11, self.d3d11), (D3D9, self.d3d9):
            trace = self.folder / f"{program.name}.trace"
            run([program], debug="", WEFT_TRACE=str(trace))
            expected = [line for name, lines in results.items() for line in lines
                        if "left_out" not in name and "whole_lock" not in name]
            self.assertEqual(findings(run([WEFT, "replay", trace])), expected)


class Pixels(unittest.TestCase):
    def test_the_scenes_keep_their_bytes(self):
        self.assertEqual(hashes(RENDER, WEFT_DEBUG="strict"), hashes(RENDER))
