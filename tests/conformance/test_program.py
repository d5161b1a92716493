# SPDX-License-Identifier: MIT
"""weft-conformance as its users run it, and the proof that it can fail."""

import bz2
import json
import os
import pathlib
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import unittest

PROGRAM = pathlib.Path(os.environ["WEFT_BUILD"], "tools/conformance/weft-conformance")
PROFILE_WRITER = pathlib.Path(os.environ["WEFT_SOURCE"], "tools/conformance/piglit_profile.py")


class InFolder(unittest.TestCase):
    def setUp(self):
        self.folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))

    def call(self, *command, **variables):
        return subprocess.run(
            command, cwd=self.folder, env=os.environ | variables, capture_output=True, text=True
        )

    def conform(self, options, **variables):
        return self.call(PROGRAM, *options.split(), **variables)

    def first_variant(self, api, pattern):
        """The options that run the first variant whose description matches."""
        listing = self.conform(f"--api {api} --list").stdout
        cases = re.search(rf"^{api} (\S+): .*{pattern}", listing, re.MULTILINE)[1]
        return f"--api {api} --cases {cases}"


class Faults(InFolder):
    def check_caught(self, fault, api, pattern):
        options = self.first_variant(api, pattern)
        self.assertEqual(self.conform(options).returncode, 0)

        faulty = self.conform(f"{options} --fault {fault} --reports 0")
        self.assertEqual(faulty.returncode, 1)
        self.assertNotIn("not drawn", faulty.stdout)
        self.assertGreaterEqual(faulty.stdout.count("FAILED"), 4)

    def test_swapped_min_and_mag(self):
        self.check_caught("swapped-filters", "d3d10", r"linear, filter 0x11, \w+, 2D")
        self.check_caught("swapped-filters", "d3d9", r"linear, min 2 mag 1 mip ., \w+, 2D")

    def test_half_texel_shift(self):
        self.check_caught("half-texel", "d3d10", r"linear, filter 0x15, \w+, 2D")
        self.check_caught("half-texel", "d3d9", r"min 1 mag 1 mip ., \w+, 2D")

    def test_lod_off_by_a_twentieth(self):
        self.check_caught("lod", "d3d10", r"linear, filter 0x15, \w+, 2D")
        self.check_caught("lod", "d3d9", r"min 2 mag . mip 2, \w+, 2D")

    def test_dropped_tap(self):
        self.check_caught("dropped-tap", "d3d10", r"anisotropic, .*, 2D, sample(_[bd])?,")
        self.check_caught("dropped-tap", "d3d9", r"min 3 mag . mip ., \w+, 2D, sample(_[bd])?,")

    def test_stock_llvmpipe_fails(self):
        options = self.first_variant("d3d10", r"anisotropic, .*, 2D, sample(_[bd])?,")
        run = self.conform(options, WEFT_DEBUG="stock")
        self.assertEqual(run.returncode, 1)
        self.assertIn("FAILED: WEFT_DEBUG=stock ", run.stdout)


class Failure(InFolder):
    def test_command_reproduces_it_and_pictures_show_it(self):
        options = self.first_variant("d3d10", r"linear, filter 0x15, \w+, 2D")
        first = self.conform(f"{options} --fault half-texel --reports 1").stdout
        report = re.search(r"^FAILED: (.*)\n(  .*\n)+", first, re.MULTILINE)

        pictures = sorted((self.folder / "conformance-failures").iterdir())
        names = [picture.stem.split("-")[-1] for picture in pictures]
        self.assertEqual(names, ["actual", "difference", "expected"])
        contents = {picture.read_bytes() for picture in pictures}
        self.assertEqual([content[:4] for content in contents], [b"\x89PNG"] * 3)

        again = self.call(*shlex.split(report[1]))
        self.assertEqual(again.returncode, 1)
        self.assertIn(report[0], again.stdout)
        self.assertIn("0 of 1 cases passed", again.stdout)


class Pipeline(InFolder):
    def rows(self, output):
        """The cells of the table of scores, by family."""
        lines = [line.split("|") for line in output.splitlines() if line.startswith("| d3d")]
        return {cells[2].strip(): [cell.strip() for cell in cells[3:-1]] for cells in lines}

    def test_failure_is_reproduced_and_explained(self):
        options = "--api d3d10 --family resources --cases 1"
        self.assertEqual(self.conform(options).returncode, 0)

        first = self.conform(options, WEFT_SAMPLER="filter=min_mag_mip_point")
        self.assertEqual(first.returncode, 1)
        for part in (r"at \d+,\d+, layer 0, .* is allowed", "primitive 0: ", "covered yes"):
            self.assertRegex(first.stdout, part)

        command = re.search(r"^FAILED: (.*)", first.stdout, re.MULTILINE)[1]
        self.assertEqual(self.call("env", *shlex.split(command)).stdout, first.stdout)
        steps = self.call("env", *shlex.split(command), "--steps").stdout
        self.assertIn("a sample at", steps)

    def test_hashes_repeat_and_tell_cases_apart(self):
        def hashes(options, **variables):
            run = self.conform(f"--api d3d10 --hashes {options}", **variables)
            return re.findall(r"^hash (\w{16}) d3d10 ", run.stdout, re.MULTILINE)

        for options in ("--family compute --cases 0-3", "--cases 0-3"):
            first = hashes(options)
            self.assertEqual(len(first), 1)
            self.assertEqual(hashes(options, LP_NUM_THREADS="3"), first)
            self.assertNotEqual(hashes(f"{options} --seed 2"), first)

    def test_little_is_undecided(self):
        run = self.conform("--suite pipeline --api d3d10 --isolate --cases 0-29 --reports 0")
        rows = self.rows(run.stdout)
        self.assertGreaterEqual(len(rows), 18)
        for family, cells in rows.items():
            self.assertLess(float(cells[-1].rstrip("%")), 10, family)


class Options(InFolder):
    def listing(self, options):
        return self.conform(f"--list {options}").stdout.splitlines()

    def test_default_run_is_large_enough(self):
        for api, least in (("d3d10", 5000), ("d3d9", 2000)):
            ranges = [re.search(r"(\d+)-(\d+)", line) for line in self.listing(f"--api {api}")]
            self.assertGreaterEqual(sum(int(r[2]) - int(r[1]) + 1 for r in ranges), least)

    def test_shards_divide_the_cases(self):
        shards = [line for part in "123" for line in self.listing(f"--shard {part}/3")]
        self.assertCountEqual(shards, self.listing(""))

    def test_family_in_any_case(self):
        wanted = [line for line in self.listing("") if ": one-bit," in line]
        self.assertTrue(wanted)
        self.assertEqual(self.listing("--family ONE_BIT"), wanted)

    def test_seeds_differ(self):
        self.assertNotEqual(self.listing("--seed 2"), self.listing("--seed 1"))

    def test_mistakes_are_named(self):
        for options, message in (
            ("--family lineer", "did you mean 'linear'"),
            ("--cases 9-3", "not '9-3'"),
            ("--cases -1", "not '-1'"),
            ("--shard 0/2", "not '0/2'"),
            ("--shard 3/2", "not '3/2'"),
            ("--seed 99999999999", "not '99999999999'"),
            ("--seed", "--seed needs a value"),
            ("--sead 1", "unknown option '--sead'"),
            ("--api d3d10 --family tent", "select no case"),
            ("--family triangels", "did you mean 'triangles'"),
            ("--family linear --family triangles", "cannot run with sampling's"),
            ("--isolate", "need --suite pipeline"),
        ):
            run = self.conform(options)
            self.assertEqual(run.returncode, 2, options)
            self.assertIn(message, run.stderr)


@unittest.skipUnless(shutil.which("piglit"), "piglit is not installed")
class Piglit(InFolder):
    def run_profile(self, name, **variables):
        run = self.call("piglit", "run", self.folder / "weft.xml.gz", name, **variables)
        self.assertEqual(run.returncode, 0, run.stderr)
        results = json.loads(bz2.decompress((self.folder / name / "results.json.bz2").read_bytes()))
        return [test["result"] for test in results["tests"].values()]

    def test_run_and_summary(self):
        written = self.call(
            sys.executable, PROFILE_WRITER, PROGRAM, "weft.xml.gz", "--cases", "112-143"
        )
        self.assertEqual(written.returncode, 0, written.stderr)
        self.assertEqual(self.run_profile("weft"), ["pass"] * 4)
        self.assertIn("fail", self.run_profile("stock", WEFT_DEBUG="stock"))

        summary = self.call("piglit", "summary", "html", "html", "stock", "weft")
        self.assertEqual(summary.returncode, 0, summary.stderr)
        self.assertIn("filter 0x", (self.folder / "html/fixes.html").read_text())
