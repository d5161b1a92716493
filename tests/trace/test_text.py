# SPDX-License-Identifier: MIT
"""Traces as text, and traces that are wrong."""

import json
import re
import struct

import binary
from common import BUILD, QUADRANTS, SAMPLES, TEXT, Case

DRAW = "d3d11.Draw("

# Each is one edit of the sample, and what the message must then say.
WRONG = [
    ("weft-trace 1", "weft-trace 3", "format version 3"),
    (DRAW, "d3d11.Drow(", "line 64, column 1: call 23: unknown call 'd3d11.Drow'; did you mean"),
    ("VertexCount", "VertexCont", "column 31: call 23 (d3d11.Draw): unknown member"),
    ("VertexCount = 3", "VertexCount = 4294967296", "out of range"),
    ("VertexCount = 3", "VertexCount = 6/2\n", "column 46: call 23 (d3d11.Draw): expected"),
    ("Width = 8, Height", "Width = 1e39, Height", "'1e39' is not a number that a float can hold"),
    ("min_mag_mip_point", "D3D10_DDI_FILTER_ANISOTROPIK", "mean 'D3D10_DDI_FILTER_ANISOTROPIC'"),
    ("mov o1.xy", "mvo o1.xy", "line 51, column 4: call 19"),
    ("[@view]", "[@veiw]", "@veiw has not been created"),
    ("[@view]", "[@sampler]", "call 9 (d3d11.PsSetShaderResources): phShaderResourceViews"),
    ("NumViews = 1", "NumViews = 2", "it needs 2 elements, not 1"),
    ("NumViews = 1", "StartSlot = 4000, NumViews = 1", "call 9"),
    ("ffffffff>", ">", "it needs 16 bytes, not 12"),
    ("Offset = 0", "Offset = 8", "48 bytes from 8 leave the mapping of 48"),
    ("Offset = 0", "Offset = 0xfffffffffffffff0", "leave the mapping"),
    ("d3d11.DynamicIABufferMapDiscard", "#", "not mapped for writing"),
    (DRAW, "trace.Store(hDevice = @device, hResource = @vertices)" + DRAW, "neither in the"),
    ("0xb000a", "0xc0000", "no table of calls"),
    (DRAW, "d3d10.Draw(", "call 23 (d3d10.Draw): the device has no such call"),
    (DRAW, "d3d11.DestroyDevice(hDevice = @device) " + DRAW, "call 24"),
    (DRAW, "d3d10_2.CloseAdapter(hAdapter = @adapter) " + DRAW, "device 2 does not exist"),
    (DRAW, "d3d11.CreatePixelShader(hDevice = @device, hShader = @s, pShaderCode = uint[64, 99])"
     + DRAW, "it needs 396 bytes, not 8"),
]


class Text(Case):
    def corners(self, trace, *options):
        self.weft("replay", trace, "-o", "out.png", *options)
        return [self.picture("out.png").getpixel((x, y)) for y in (3, 4) for x in (3, 4)]

    def test_sample_draws_its_four_texels(self):
        self.assertEqual(self.corners(self.write(TEXT)), QUADRANTS)
        self.assertEqual(self.corners("a.trace", "--stock"), QUADRANTS)

    def test_line_ends_spacing_and_case_do_not_matter(self):
        for text in ("\ufeff" + TEXT.replace("\n", "\r\n"), TEXT.replace("\n", "\r"),
                     TEXT.upper(), TEXT.replace(" = ", "=").replace(", h", " ,\n\th"),
                     TEXT.replace("\n", " \t\n").replace(" ", "\t"), TEXT.rstrip(),
                     TEXT.replace("\n", " // größe\n").rstrip()):
            self.weft("diff", self.write(text), SAMPLES / "text.trace")

    def test_accented_names(self):
        self.weft("dump", "--full", self.write(TEXT, "scène d'été.trace"), "-o", "größe.trace")
        self.assertEqual(self.corners("größe.trace"), QUADRANTS)

    def test_sampler_options_do_what_an_edit_does(self):
        overridden = self.corners(self.write(TEXT), "--filter", "min_mag_mip_linear")
        # The pixel's centre is 3/8 of the way from the red texel to the white one.
        self.assertAlmostEqual(overridden[0][1], 255 * 3 / 8, delta=1)
        self.assertEqual(self.corners(self.edited("mip_point", "mip_linear")), overridden)

    def test_sampler_options_add_to_the_variable(self):
        linear = self.corners(self.write(TEXT), "--filter", "min_mag_mip_linear")
        self.weft("replay", "a.trace", "-o", "out.png", "--max-lod", "9",
                  WEFT_SAMPLER="filter=min_mag_mip_linear")
        self.assertEqual(self.picture("out.png").getpixel((3, 3)), linear[0])

    def test_wrong_traces_name_the_place_and_the_cause(self):
        self.write("old", "out.png")
        for old, new, message in WRONG:
            with self.subTest(new):
                result = self.weft("replay", self.edited(old, new), "-o", "out.png", status=2)
                self.assertIn(message, result.stderr)
                self.assertEqual(result.stderr.count("\n"), 1)
        self.assertEqual((self.folder / "out.png").read_text(), "old")

    def test_destroying_what_is_bound_does_not_crash(self):
        self.weft("replay", self.edited(DRAW, """
            d3d11.DestroySampler(hDevice = @device, hSampler = @sampler)
            d3d11.DestroyResource(hDevice = @device, hResource = @texture)
            d3d11.DestroyResource(hDevice = @device, hResource = @vertices)
            d3d11.DestroyShader(hDevice = @device, hShader = @ps)""" + DRAW))

    def test_destroying_nothing_is_harmless(self):
        trace = self.edited(DRAW, "d3d11.DestroySampler(hDevice = @device, hSampler = null)" + DRAW)
        self.assertEqual(self.corners(trace), QUADRANTS)

    def test_query_that_was_never_issued_is_not_waited_for(self):
        text = self.weft("dump", "--full", SAMPLES / "d3d9.trace", "--calls", "0-3").stdout
        self.write(text + """
            d3d9.CreateQuery(hDevice = @2, pData = {QueryType = event, hQuery = @query})
            d3d9.GetQueryData(hDevice = @2, pData = {hQuery = @query, pData = uint[1]})""")
        self.assertIn("call 5 (d3d9.GetQueryData): the query has not been issued",
                      self.weft("replay", "a.trace", status=2).stderr)

    def test_live_resources_must_fit_in_memory(self):
        create = """d3d11.CreateResource(hDevice = @device, hResource = @big, pCreateResource = {
            ResourceDimension = buffer, BindFlags = vertex_buffer, SampleDesc = {Count = 1},
            pMipInfoList = [{TexelWidth = 3000000, TexelHeight = 1, TexelDepth = 1}],
            MipLevels = 1, ArraySize = 1})"""
        destroy = "d3d11.DestroyResource(hDevice = @device, hResource = @big)"
        replay = "prlimit", f"--rss={8 << 20}", BUILD / "weft", "replay"
        self.run_program(*replay, self.write(TEXT + (create + destroy) * 3))
        result = self.run_program(*replay, self.write(TEXT + create * 3), status=2)
        self.assertRegex(result.stderr, "call 27 .* more than the limit of 8 MiB")

    def test_diff_tells_an_empty_box_from_none(self):
        update = "d3d11.ResourceUpdateSubresourceUP(hDevice = @device, pDstBox = %s)"
        result = self.weft("diff", self.write(TEXT + update % "null"),
                           self.write(TEXT + update % "{}", "b.trace"), status=1)
        self.assertIn("pDstBox: it is null in the first only", result.stdout)

    def test_dump_filters_and_json(self):
        text = self.weft("dump", self.write(TEXT), "--calls", "8-20", "--name", "create*").stdout
        self.assertEqual(re.findall(r"^(\d+) d3d11", text, re.M), ["8", "11", "16", "19", "20"])
        self.assertIn("Filter = D3D10_DDI_FILTER_MIN_MAG_MIP_POINT", text)
        self.assertIn("sample o0.xyzw", text)
        calls = json.loads(self.weft("dump", "a.trace", "--json", "--name", "Draw").stdout)["calls"]
        self.assertEqual([(c["number"], c["arguments"]["VertexCount"]) for c in calls], [(23, 3)])

    def test_diff_names_the_first_difference(self):
        result = self.weft("diff", SAMPLES / "text.trace", self.edited("00ff00ff", "00fe00ff"),
                           status=1)
        self.assertIn("call 6 differs: d3d11.CreateResource.pCreateResource.pInitialDataUP[0]"
                      ".pSysMem: byte 5 is 0xff and 0xfe", result.stdout)
        result = self.weft("diff", SAMPLES / "text.trace", self.edited("dxgi.", "#"), status=1)
        self.assertIn("call 24 differs: a.trace ends before it", result.stdout)

    def test_loop_gives_each_frame_a_line(self):
        output = self.weft("replay", SAMPLES / "d3d9.trace", "--loop", 2).stdout
        self.assertEqual(re.findall(r"^ +(\d)(?: +[\d.]+){3}$", output, re.M), ["0", "1"])

    def test_a_shader_that_never_ends_fails_the_replay(self):
        # The second run has the result that a capture records, and a shader from the disk cache.
        text = TEXT.replace("mov o1.xy", "loop\nendloop\nmov o1.xy")
        for captured in "", " = D3DDDIERR_DEVICEREMOVED":
            trace = self.write(text.replace("VertexCount = 3)", "VertexCount = 3)" + captured))
            result = self.weft("replay", trace, status=2, WEFT_TIMEOUT_MS="50")
            self.assertIn("call 23 (d3d11.Draw): the device was removed", result.stderr)


class Binary(Case):
    def refuse(self, offset, replacement, message):
        data = bytearray((SAMPLES / "d3d10.trace").read_bytes())
        data[offset:offset + len(replacement)] = replacement
        self.assertRegex(self.weft("replay", self.write(data), status=2).stderr, message)

    def test_newer_version_is_refused_by_name(self):
        self.refuse(8, b"\x03", "format version 3")

    def test_damage_is_found(self):
        self.refuse(24, b"\xff\xff\xff\x7f", r"call 0: .* damaged header")
        self.refuse(60, b"weft", r"call \d+ .*damaged")

    def test_trace_without_calls_is_an_error(self):
        for contents in binary.HEADER, binary.HEADER + binary.calls(binary.END), "weft-trace 1":
            self.assertIn("no calls", self.weft("replay", self.write(contents), status=2).stderr)

    def test_tail_written_from_the_manual(self):
        records = binary.numbers(1, 1, 10) + b"d3d10.Draw" + binary.numbers(2, 1, 0, 0, 0) * 2
        header = binary.HEADER[:8] + struct.pack("<II", 2, 0)
        for offset, size, status in (20, len(records) - 5, 0), (1 << 63, 5, 2), (20, 9999, 2):
            self.write(header + b"junk" + records
                       + struct.pack("<QQ", offset, len(header) << 20 | size) + b"WEFTtail")
            result = self.weft("dump", "a.trace", status=status)
            self.assertEqual(result.stdout.count("d3d10.Draw()"), not status)
            self.assertIn("cut", result.stderr)

    def test_trace_written_from_the_manual(self):
        self.write(binary.HEADER + binary.call(b"d3d10.Draw", b"VertexCount", [1, 300]))
        self.assertIn("0 d3d10.Draw(VertexCount = 300)", self.weft("dump", "a.trace").stdout)
