# SPDX-License-Identifier: MIT
"""Help, versions, mistakes in the command line, and weft info."""

import json
import re

from command import CommandCase


class Help(CommandCase):
    def test_every_command_has_help_with_an_example(self):
        listing = self.weft("--help").stdout.split("Commands:\n")[1].split("\n\n")[0]
        names = [line.split()[0] for line in listing.splitlines()]
        self.assertLessEqual({"demo", "render", "explain", "info", "asm", "disasm"}, set(names))
        for name in names:
            text = self.weft(name, "--help").stdout
            self.assertIn(f"Usage: weft {name} ", text)
            self.assertIn(f"Example:\n  weft {name}", text)
            self.assertEqual(self.weft("help", name).stdout, text)
            self.assertLessEqual(max(map(len, text.splitlines())), 100)

    def test_version(self):
        self.assertRegex(self.weft("--version").stdout, r"\Aweft \d+\.\d+\.\d+\n\Z")


class Mistakes(CommandCase):
    def test_nearest_names(self):
        self.refuses("did you mean 'render'?", "rendr")
        self.refuses("did you mean '--filter'?", "explain", "--fitler=point")
        self.refuses("did you mean '--filter'?", "explain", "--Filter", "point")
        self.refuses("ANISOTROPIC", "explain", "--filter", "anistropic")
        self.refuses("GAUSSIANQUAD", "explain", "--min", "gausianquad")
        self.refuses("MIRROR", "explain", "--address", "miror")

    def test_missing_and_surplus_words(self):
        self.refuses("a command is missing")
        self.refuses("an argument is missing", "render")
        self.refuses("unexpected argument 'b'", "disasm", "a", "b")
        self.refuses("--filter needs a value", "explain", "--filter")
        self.refuses("-o needs a value", "demo", "-o")
        self.refuses("--json takes no value", "info", "--json=yes")
        self.refuses("unknown option '-z'", "info", "-z")

    def test_a_name_with_a_line_end_still_gives_one_line(self):
        self.refuses("No such file", "disasm", "a\nb")

    def test_no_command_writes_over_its_input(self):
        self.write("a", b"precious")
        (self.folder / "link").symlink_to("a")
        for command in ["render"], ["asm"], ["disasm"], ["replay"], ["dump"], ["diff", "b"]:
            self.refuses("link is the input itself", *command, "a", "-o", "link")
        self.assertEqual((self.folder / "a").read_bytes(), b"precious")

    def test_a_link_to_nothing_is_not_replaced(self):
        self.write("a", b"ps_2_0\nmov oC0, c0\n")
        (self.folder / "link").symlink_to("absent")
        self.refuses("cannot write link", "asm", "a", "-o", "link")
        self.assertTrue((self.folder / "link").is_symlink())

    def test_replay_writes_no_picture_into_its_report(self):
        self.write("a", b"")
        self.refuses("-o needs a file's name", "replay", "a", "-o", "-")

    def test_full_standard_output(self):
        with open("/dev/full", "w") as full:
            self.assertIn("No space", self.weft("explain", stdout=full, status=2).stderr)


class Info(CommandCase):
    def test_json(self):
        info = json.loads(self.weft("info", "--json").stdout)
        self.assertEqual("weft " + info["version"], self.weft("--version").stdout.strip())
        self.assertRegex(info["mesa_version"], r"^\d+\.\d+")
        self.assertTrue(info["cpu_path"])
        self.assertIn("D3D10_0", info["d3d10"]["ddi_versions"])
        self.assertEqual(len(set(info["d3d10"]["filters"])), 37)
        self.assertIn("render", info["d3d10"]["formats"]["R8G8B8A8_UNORM"])
        self.assertEqual(info["d3d10"]["formats"]["BC1_UNORM"], ["sample"])
        self.assertNotIn("sample", info["d3d10"]["formats"]["R32_UINT"])

        filters = info["d3d9"]["filters"]
        self.assertEqual(filters["2d"]["min"], ["POINT", "LINEAR", "ANISOTROPIC", "PYRAMIDALQUAD",
                                                "GAUSSIANQUAD", "CONVOLUTIONMONO"])
        self.assertEqual(filters["2d"]["mip"], ["NONE", "POINT", "LINEAR"])
        self.assertNotIn("CONVOLUTIONMONO", filters["cube"]["min"])
        self.assertIn("2d", info["d3d9"]["formats"]["INTZ"])

    def test_text_says_all_that_json_says(self):
        words = re.findall(r'"([^"]+)"', self.weft("info", "--json").stdout)
        text = self.weft("info").stdout
        self.assertEqual([word for word in words if word not in text], [])
