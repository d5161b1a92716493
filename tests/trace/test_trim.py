# SPDX-License-Identifier: MIT
"""weft trim: the result is small, and replays to the pixels of the whole trace."""

import pathlib
import random
import struct

import planted
from common import SAMPLES, Case

FUZZ_SEEDS = pathlib.Path(__file__).parents[1] / "fuzz/traces"


class Trim(Case):
    def check_frame(self, path, frame):
        self.weft("replay", path, "--frame", frame, "-o", "whole.png")
        answer = self.ask("trim", path, "--frame", frame, "-o", "small.trace")
        self.assertIn(" 1 frame", self.weft("replay", "small.trace", "-o", "small.png").stdout)
        self.assert_same_picture("whole.png", "small.png")
        return answer

    def check_draw(self, path, call):
        self.weft("replay", path, "--draw", call, "-o", "whole.png")
        answer = self.ask("trim", path, "--call", call, "-o", "small.trace")
        self.weft("replay", "small.trace", "-o", "small.png")
        self.assert_same_picture("whole.png", "small.png")
        return answer

    def last_draw(self, path):
        return self.weft("dump", path, "--name", "Draw*").stdout.splitlines()[-1].split()[0]

    def test_one_frame_or_draw_of_many(self):
        for family in planted.FAMILIES:
            with self.subTest(family):
                path = self.write(planted.scene(family, frames=20))
                self.assertNotIn("note", self.check_frame(path, 7))
                self.assertNotIn("note", self.check_draw(path, self.last_draw(path)))
                self.assertIn(" 1 draw", self.weft("replay", "small.trace").stdout)

    def test_traces_of_format_1(self):
        for path in SAMPLES.glob("*.trace"):
            with self.subTest(path.name):
                self.check_frame(path, self.ask("inspect", path)["frames"][0]["frame"])
                self.assertNotIn("note", self.check_draw(path, self.last_draw(path)))

    def test_every_kind_of_call(self):
        for path in FUZZ_SEEDS.glob("*.trace"):
            with self.subTest(path.name):
                self.check_frame(path, 0)

    def test_what_is_unused_or_cleared_is_left_out(self):
        noise = f"pSysMemUP = <{random.Random(1).randbytes(1 << 16).hex()}>"
        call = planted.start10("d3d11")
        for name in "unused", "wide":
            call.resource(name, "render_target | shader_resource", [(128, 128)],
                          "Format = r8g8b8a8_unorm,")
            call("ResourceUpdateSubresourceUP", f"hDstResource = @{name}, {noise}")
        call("CreateRenderTargetView", """hRenderTargetView = @wide_view,
             pCreateRenderTargetView = {hDrvResource = @wide, Format = r8g8b8a8_unorm,
             ResourceDimension = texture2d, Tex2D = {ArraySize = 1}}""")
        call.present()
        call("ClearRenderTargetView", "hRenderTargetView = @wide_view, pColorRGBA = [0, 1, 0, 1]")
        call.sample("wide", 0, 1)
        planted.frame10(call)
        call.present()
        self.check_frame(self.write(call.text()), 1)
        self.assertLess((self.folder / "small.trace").stat().st_size, 4096)

    def test_a_draw_keeps_only_its_own_part_of_large_buffers(self):
        noise = random.Random(1).randbytes(24 * 8000)
        corners = struct.pack("18f", *map(float, planted.triangle(0.125).split(",")))
        vertices = (noise[:24 * 5000] + corners + noise).hex()
        indices = (noise[:2 * 9000] + struct.pack("3H", 4000, 4001, 4002) + noise).hex()

        call = planted.start10("d3d11")
        planted.frame10(call)
        for name, data in ("vertex", vertices), ("index", indices):
            call.resource(name, name + "_buffer", [(len(data) // 2, 1)],
                          f"Usage = immutable, pInitialDataUP = [{{pSysMem = <{data}>}}],",
                          "buffer")
        call("IaSetVertexBuffers",
             "NumBuffers = 1, phBuffers = [@vertex], pStrides = [24], pOffsets = [2400]")
        call("IaSetIndexBuffer", "hBuffer = @index, Format = r16_uint, Offset = 2000")
        call("DrawIndexed", "IndexCount = 3, StartIndexLocation = 8000, BaseVertexLocation = 900")

        call9 = planted.start9()
        planted.frame9(call9)
        call9.resource("vertex", "D3DDDIFMT_VERTEXDATA", "VertexBuffer", [(len(vertices) // 2, 1)])
        call9.fill("vertex", 0, len(vertices) // 2, f"<{vertices}>")
        call9("SetStreamSource", "pData = {hVertexBuffer = @vertex, Stride = 24}")
        call9("DrawPrimitive",
              "pData = {PrimitiveType = trianglelist, VStart = 5000, PrimitiveCount = 1}")

        for trace in call, call9:
            self.check_draw(self.write(trace.text()), trace.number())
            self.assertLess((self.folder / "small.trace").stat().st_size, 8192)
            drawn = self.ask("explain", "small.trace", "--pixel", "3,3")["history"][-1]
            self.assertAlmostEqual(drawn["depth_after"][0], 0.125, 6)

    def test_a_draw_that_hangs_on_a_predicate_keeps_the_earlier_ones(self):
        call = planted.start10("d3d11")
        call("CreateQuery", "hQuery = @seen, pCreateQuery = {Query = occlusionpredicate}")
        call("QueryBegin", "hQuery = @seen")
        planted.frame10(call)
        call("QueryEnd", "hQuery = @seen")
        call("SetPredication", "hQuery = @seen, PredicateValue = false")
        call.bind_target("target", "null")
        call("Draw", "VertexCount = 3")
        self.assertIn("predicate", self.check_draw(self.write(call.text()), call.number())["note"])

    def test_a_failure_leaves_the_output(self):
        self.write(planted.scene("d3d9"))
        self.write("old", "out")
        for words, message in ((["--frame", 1], "the frames are 0 to 0"),
                               (["--call", 999], "the calls are 0 to "),
                               (["--call", 3], "draws nothing")):
            result = self.weft("trim", "a.trace", *words, "-o", "out", status=2)
            self.assertIn(message, result.stderr)
            self.assertEqual((self.folder / "out").read_text(), "old")
        self.weft("trim", "a.trace", "-o", "a.trace", status=2)
        self.assertEqual({path.name for path in self.folder.iterdir()}, {"a.trace", "out"})
