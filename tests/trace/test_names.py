# SPDX-License-Identifier: MIT
"""The program's own words in a trace. The programs are the runtime's tests of the same name."""

import json
import re

from common import BUILD, TEXT, Case

API9 = BUILD / "tests/runtime/d3d9/test_names"
API11 = BUILD / "tests/runtime/compiler/test_names"
BRIDGED = BUILD / "tests/bridge/libweft-d3d.so.1"


class Names(Case):
    variables = {}

    def record(self, program, case):
        output = self.run_program(program, case, WEFT_TRACE="a.trace", **self.variables).stdout
        if "SKIP" in output:
            self.skipTest("there is no HLSL compiler")

        # A text keeps each byte.
        self.weft("dump", "a.trace", "--full", "-o", "text.trace")
        self.weft("diff", "a.trace", "text.trace")
        self.weft("replay", "text.trace")
        return (self.folder / "text.trace").read_text()

    def words(self, program, case):
        calls = re.findall(r'\bweft\.(\w+)\((?:.*pText = "(.*)")?', self.record(program, case))
        return [f"{name} {text}".strip() for name, text in calls]

    def test_direct3d_11_and_its_deferred_contexts(self):
        self.assertEqual(self.words(API11, "annotations_*"), [
            "SetName sc\u00e8ne", r'SetName </script><b>\"\\\x0a\xff', "BeginEvent all",
            "BeginEvent shadows", "SetMarker", "SetMarker <img src=x>", "BeginEvent cascade 2 %s",
            "EndEvent", "EndEvent", "EndEvent"])
        dump = self.weft("dump", "a.trace", "--json", "--name", "SetName").stdout
        texts = re.findall(r'"text": ?("(?:\\.|[^"\\])*")', dump)
        self.assertEqual(list(map(json.loads, texts)), ["sc\u00e8ne", '</script><b>"\\\n?'])

    def test_direct3d_10(self):
        self.assertEqual(self.words(API11, "direct3d_10_*"), ["SetName ten", "SetName"])

    def test_direct3d_9_names_a_managed_texture_each_time_it_is_made(self):
        self.assertEqual(self.words(API9, "named_*"), [
            "SetName back", "SetName corners", "BeginEvent meadow", "SetName grass",
            "SetMarker evicted", "SetName grass", "EndEvent"])

    def test_the_names_in_a_container(self):
        text = self.record(API11, "a_shader_*")
        data = re.findall(r"SetNamesInShader\([^<]*<([^>]*)>", text)[-1]
        for name in b"Look", b"tint", b"albedo", b"plain":
            self.assertIn(name + b"\0", bytes.fromhex(data))


class BridgedNames(Names):
    variables = {"LD_PRELOAD": str(BRIDGED),
                 "WEFT_TEST_BRIDGE": str(BUILD / "src/bridge/weft-bridge"),
                 "LD_LIBRARY_PATH": str(BUILD / "src/hlsl/vkd3d")}

    def setUp(self):
        super().setUp()
        if not BRIDGED.exists():
            self.skipTest("a cross build has no bridge")


class Text(Case):
    def marker(self, literal, **options):
        self.write(TEXT + f"weft.SetMarker(hDevice = @device, Size = 3, pText = {literal})\n")
        return self.weft("dump", "a.trace", "--name", "SetMarker", **options)

    def test_control_characters_are_escaped(self):
        self.assertIn(r'"\x1b\xc2\x9b"', self.marker("<1bc29b>").stdout)

    def test_wrong_literals(self):
        self.assertIn("no closing", self.marker('"abc', status=2).stderr)
        self.assertIn("a backslash", self.marker(r'"a\n"', status=2).stderr)
