# SPDX-License-Identifier: MIT
"""weft check on programs: what it finds, how it ends, and its reports."""

import json
import os
import resource
import signal
import subprocess
from xml.etree import ElementTree

from command import BUILD, CommandCase

PROGRAM = BUILD / "tests/command/mistakes"
SCENES = BUILD / "tests/runtime/d3d9/test_layer"
CULL, NO_SHADER = "D3D9_STATE_INVALID_VALUE", "DEVICE_DRAW_VERTEX_SHADER_NOT_SET"


def counts(report, key="findings"):
    found = {}
    for finding in report[key]:
        found[finding["id"]] = found.get(finding["id"], 0) + finding["count"]
    return found


class Case(CommandCase):
    def setUp(self):
        super().setUp()
        (self.folder / "tmp").mkdir()
        self.environment = os.environ | {"TMPDIR": "tmp"}

    def tearDown(self):
        self.assertEqual(list((self.folder / "tmp").iterdir()), [])

    def check(self, *words, status=0, **variables):
        return self.weft("check", *words, status=status, env=self.environment | variables,
                         errors="replace")

    def report(self, *words, status=1, **variables):
        report = json.loads(self.check("--json", *words, status=status, **variables).stdout)
        self.assertEqual(report["status"], status)
        return report

    def shell(self, script, **options):
        return self.report("--", "sh", "-c", script, PROGRAM, **options)


class Verdicts(Case):
    def test_a_right_program_passes(self):
        result = self.check("--strict", "--", PROGRAM, "written", "open11")
        self.assertEqual((result.stdout, result.stderr), ("weft check: 0 errors, 0 warnings\n", ""))

    def test_mistakes_of_both_runtimes_are_counted(self):
        result = self.check("--", PROGRAM, "cull", "leak", "draw11", status=1)
        self.assertRegex(result.stdout, f"(?s)ERROR {CULL}, 3 times\n  SetRenderState: D3DRS_CULL.*"
                         f"ERROR {NO_SHADER} #341, 1 time\n  .*Draw: .*WARNING D3D9_LIVE_DEVICE.*"
                         "weft check: 4 errors, 1 warning\n$")
        self.assertEqual(result.stderr.count(CULL), 1)

    def test_a_warning_fails(self):
        report = self.report("--", PROGRAM, "leak")
        self.assertEqual((report["errors"], report["warnings"]), (0, 1))

    def test_only_strict_mode_sees_what_was_never_written(self):
        self.check("--", PROGRAM, "unwritten")
        self.assertEqual(list(counts(self.report("--strict", "--", PROGRAM, "unwritten"))),
                         ["STRICT_UNWRITTEN_READ"])

    def test_the_programs_failure_is_passed_on(self):
        for word, status in ("fail", 7), ("abort", 128 + signal.SIGABRT):
            report = self.report("--", PROGRAM, "cull", word, status=status)
            self.assertEqual((report["program_status"], counts(report)), (status, {CULL: 3}))

    def test_a_program_that_never_reaches_weft_fails(self):
        for word, status in ("true", 2), ("false", 1):
            result = self.check("--", word, status=status)
            self.assertEqual(result.stdout, "")
            self.assertIn("never reached Weft", result.stderr)

    def test_the_users_flags_stay(self):
        self.assertIn("[info,layer]", self.check("--", "sh", "-c", 'echo "[$WEFT_DEBUG]"; "$0" ok',
                                                 PROGRAM, WEFT_DEBUG="info").stdout)

    def test_a_program_for_dxvk_finds_weft(self):
        script = 'ls "${LD_LIBRARY_PATH%%:*}"/libdxvk_d3d9.so.0 && "$0" ok'
        self.shell(script, status=0)


class Processes(Case):
    def test_children_count_wherever_they_go(self):
        report = self.shell('"$0" cull & cd / && "$0" cull; wait')
        self.assertEqual((report["devices"], counts(report)), (2, {CULL: 6}))

    def test_a_child_that_outlives_its_launcher_counts(self):
        self.assertEqual(counts(self.shell('(sleep 0.3; "$0" cull) &')), {CULL: 3})

    def test_a_forked_child_has_its_own_findings(self):
        report = self.report("--", SCENES, "--play", "leaked_buffer", "wrong")
        self.assertEqual(counts(report), {"D3D9_LIVE_OBJECT": 1})

    def test_a_run_that_is_stopped_still_reports(self):
        run = self.enterContext(subprocess.Popen(
            [BUILD / "weft", "check", "--json=out", "--", PROGRAM, "cull", "wait"], cwd=self.folder,
            env=self.environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL))
        self.assertEqual(run.stdout.readline(), b"waiting\n")
        run.terminate()
        self.assertEqual(run.wait(60), 128 + signal.SIGTERM)
        self.assertEqual(counts(json.loads((self.folder / "out").read_text())), {CULL: 3})

    def test_repetitions_take_no_room(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 16, 1 << 16))

        result = self.weft("check", "--json", "--", PROGRAM, "many", status=1, preexec_fn=limit)
        report = json.loads(result.stdout)
        self.assertEqual((counts(report), len(report["findings"])), ({CULL: 100000}, 101))
        self.assertEqual(report["findings"][0]["count"], 50001)
        self.assertLess(result.stderr.count("\n"), 50)


class Suppression(Case):
    def test_each_spelling_of_an_identifier(self):
        for word in NO_SHADER, "d3d11_message_id_" + NO_SHADER.lower(), "341", "#341", "0x155":
            result = self.check("--suppress", word, "--", PROGRAM, "draw11")
            self.assertEqual((result.stdout, result.stderr),
                             ("weft check: 0 errors, 0 warnings, 1 suppressed\n", ""))

    def test_lists_add_up(self):
        report = self.report("--suppress=341, CREATE_CONTEXT\r\n", "--suppress", "d3d9-live-device",
                             "--", PROGRAM, "cull", "leak", "draw11", status=0, WEFT_SUPPRESS=CULL)
        self.assertEqual(counts(report, "suppressed"),
                         {CULL: 3, NO_SHADER: 1, "D3D9_LIVE_DEVICE": 1})

    def test_others_still_fail(self):
        self.assertEqual(counts(self.report("--suppress", "341", "--", PROGRAM, "cull")), {CULL: 3})

    def test_an_unknown_one_is_refused(self):
        self.refuses(f"did you mean '{NO_SHADER}'", "check", "--suppress", NO_SHADER[:-1],
                     "--", "x")
        for number in "0", "99999999999", "341x":
            self.refuses(f"the number '{number}'", "check", "--suppress", number, "--", "x")


class Reports(Case):
    def test_names_stay_text(self):
        name = os.fsdecode(b'<a b="&">]]>\x1b\n\t\\\xff\xc3\xa9')
        self.check("--json", "out.json", "--junit", "out.xml", "--", SCENES, "--play", "vertices",
                   "wrong", name, status=1)
        shown = 'vertex buffer "<a b="&">]]>   \\?é"'
        finding, = json.loads((self.folder / "out.json").read_text("utf-8"))["findings"]
        self.assertEqual((finding["call"], finding["object"], finding["severity"]),
                         ("DrawPrimitive", shown, "ERROR"))
        failure, = ElementTree.parse(self.folder / "out.xml").iter("failure")
        self.assertIn(shown, failure.get("message"))
        self.assertIn(shown, failure.text)

    def test_junit_has_a_case_for_the_run_and_each_identifier(self):
        output = self.check("--junit", "-", "--suppress", CULL, "--", PROGRAM, "cull", "draw11",
                            "fail", status=7).stdout
        suite, = ElementTree.fromstring(output)
        self.assertEqual({case.get("name"): case[0].tag for case in suite},
                         {"run": "error", CULL: "skipped", NO_SHADER: "failure"})
        self.assertEqual([suite.get(key) for key in ("tests", "errors", "skipped", "failures")],
                         ["3", "1", "1", "1"])

    def test_the_programs_output_stays_out_of_a_printed_report(self):
        self.assertEqual(self.shell('echo noise; "$0" ok', status=0)["findings"], [])

    def test_nothing_is_clobbered(self):
        self.write("kept.json", b"precious")
        for cause, *words in (("cannot start", "--json", "kept.json", "--", "./missing"),
                              ("missing", "--junit", "kept.json", "missing"),
                              ("the input itself", "--junit", "kept.json", "kept.json"),
                              ("the input itself", "--json=kept.json", "--", "cat", "kept.json"),
                              ("a file each", "--json=kept.json", "--junit=./kept.json", "--", "x"),
                              ("cannot write", "--junit", "no/out.xml", "--", "rm", "kept.json"),
                              ("put -- before", "/bin/true")):
            self.refuses(cause, "check", *words)
        self.assertEqual((self.folder / "kept.json").read_bytes(), b"precious")
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()), ["kept.json", "tmp"])
