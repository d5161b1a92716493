# SPDX-License-Identifier: MIT
"""weft check on traces: a right scene is silent, and each change to it gives its message."""

import json
import os
import pathlib
import subprocess
import tempfile
import unittest

import planted

BUILD = pathlib.Path(os.environ["WEFT_BUILD"])
VERSION1 = pathlib.Path(__file__).with_name("version1")

DRAW = "Draw", "VertexCount = 3"


def shader(stage, text):
    name = {"vs": "Vertex", "gs": "Geometry", "ps": "Pixel", "cs": "Compute"}[stage]
    code = f"{stage}_{5 if stage == 'cs' else 4}_0\n" + text.replace("; ", "\n") + "\nret"
    return [(f"Create{name}Shader", f"hShader = @new, pShaderCode = `{code}`"),
            (f"{stage.title()}SetShader", "hShader = @new")]


def reading(declaration):
    return shader("ps", declaration + "; dcl_output o0.xyzw; mov o0.xyzw, l(0, 0, 0, 0)")


def vertices(buffer, stride):
    return "IaSetVertexBuffers", (f"NumBuffers = 1, phBuffers = [{buffer}], "
                                  f"pStrides = [{stride}], pOffsets = [0]")


def indices(count):
    return [("IaSetIndexBuffer", "hBuffer = @vertices, Format = r32_uint"),
            ("DrawIndexed", f"IndexCount = {count}")]


SAMPLE = ("dcl_sampler s0, mode_{}; dcl_resource_texture2d ({}) t0; dcl_output o0.xyzw; "
          "sample{} o0.xyzw, l(0, 0, 0, 0), t0.{}, s0{}")
FLOATS = "float,float,float,float"

# The identifiers after DEVICE_, and the calls that lead to them. A draw follows unless one is last.
MISTAKES = [
    ("DRAW_VERTEX_SHADER_NOT_SET", [("VsSetShader", "hShader = null")]),
    ("DRAW_VIEWPORT_NOT_SET", [("SetViewports", "ClearViewports = 1")]),
    ("DRAW_INVALID_PRIMITIVETOPOLOGY", [("IaSetTopology", "PrimitiveTopology = 0")]),
    ("DRAW_RASTERIZING_CONTROL_POINTS", [("IaSetTopology", "PrimitiveTopology = 35")]),
    ("DRAW_INPUTLAYOUT_NOT_SET", [("IaSetInputLayout", "hInputLayout = null")]),
    ("DRAW_VERTEX_BUFFER_NOT_SET", [vertices("null", 24)]),
    ("DRAW_VERTEX_BUFFER_STRIDE_TOO_SMALL", [vertices("@vertices", 20)]),
    ("DRAW_VERTEX_BUFFER_TOO_SMALL", [("Draw", "VertexCount = 3, StartVertexLocation = 4")]),
    ("DRAW_INDEX_BUFFER_NOT_SET", [("DrawIndexed", "IndexCount = 3")]),
    ("", indices(36)),
    ("DRAW_INDEX_BUFFER_TOO_SMALL", indices(37)),
    ("DRAW_RENDERTARGETVIEW_NOT_SET", [("SetRenderTargets", "hDepthStencilView = @depth_view")]),
    ("DRAW_DEPTHSTENCILVIEW_NOT_SET", [("SetRenderTargets", "NumRTVs = 0"),
                                       *shader("ps", "dcl_output oDepth; mov oDepth, l(0)")]),
    ("DRAW_SAMPLER_NOT_SET", [("PsSetSamplers", "NumSamplers = 1, phSamplers = [null]")]),
    ("DRAW_CONSTANT_BUFFER_NOT_SET", reading("dcl_constantbuffer cb1[1], immediateIndexed")),
    ("DRAW_CONSTANT_BUFFER_TOO_SMALL", reading("dcl_constantbuffer cb0[2], immediateIndexed")),
    ("DRAW_BOUND_RESOURCE_MAPPED", [("DynamicConstantBufferMapDiscard",
                                     "hResource = @constants, DDIMap = write_discard")]),
    ("DRAW_SHADERRESOURCEVIEW_NOT_SET", reading(f"dcl_resource_texture2d ({FLOATS}) t1")),
    ("", reading(f"dcl_resource_texture2darray ({FLOATS}) t0")),
    ("DRAW_VIEW_DIMENSION_MISMATCH", reading(f"dcl_resource_texture3d ({FLOATS}) t0")),
    ("DRAW_RESOURCE_SAMPLE_COUNT_MISMATCH", reading(f"dcl_resource_texture2dms(4) ({FLOATS}) t0")),
    ("DRAW_RESOURCE_RETURN_TYPE_MISMATCH",
     reading("dcl_resource_texture2d (uint,uint,uint,uint) t0")),
    ("DRAW_SAMPLER_MISMATCH DRAW_RESOURCE_FORMAT_SAMPLE_C_UNSUPPORTED",
     shader("ps", SAMPLE.format("comparison", FLOATS, "_c", "xxxx", ", l(0)"))),
    ("SHADER_LINKAGE_SEMANTICNAME_NOT_FOUND", reading("dcl_input_ps linear v2.x")),
    ("SHADER_LINKAGE_REGISTERMASK", reading("dcl_input_ps linear v1.xyz")),
    ("SHADER_LINKAGE_SEMANTICNAME_NOT_FOUND DRAW_POSITION_NOT_PRESENT",
     shader("vs", "dcl_input v2.x; dcl_output o1.xy; mov o1.xy, v2.xxxx")),
    ("DRAW_GS_INPUT_PRIMITIVE_MISMATCH",
     shader("gs", "dcl_inputprimitive point; dcl_outputtopology pointlist; dcl_maxout 1; "
                  "dcl_output_siv o0.xyzw, position; dcl_output o1.xy")),
    ("OMSETRENDERTARGETS_HAZARD", [
        ("CreateShaderResourceView", """hShaderResourceView = @own, pCreateShaderResourceView = {
         hDrvResource = @target, Format = r8g8b8a8_unorm, ResourceDimension = texture2d,
         Tex2D = {MipLevels = 1, ArraySize = 1}}"""),
        ("PsSetShaderResources", "NumViews = 1, phShaderResourceViews = [@own]")]),
    ("WEFT_SCISSOR_NOT_SET", [
        ("CreateRasterizerState", "hRasterizerState = @cut, "
         "pRasterizerDesc = {FillMode = solid, CullMode = none, ScissorEnable = 1}"),
        ("SetRasterizerState", "hState = @cut")]),
    ("WEFT_COMPUTE_SHADER_NOT_SET", [("Dispatch", "ThreadGroupCountX = 1")]),
    ("UNORDEREDACCESSVIEW_NOT_SET", [*shader("cs", "dcl_uav_raw u0; dcl_thread_group 1, 1, 1"),
                                     ("Dispatch", "ThreadGroupCountX = 1")]),
]

# Scenes of the runtime's test whose mistakes reach the driver.
SCENES9 = ("cull_mode mip_filter position input unread_stream vertices instances stride "
           "index_count vertex_model linkage_2 vertex_texture texture_type feedback filter "
           "depth_size locked_buffer stencil stream").split()


class Traces(unittest.TestCase):
    def setUp(self):
        self.folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.path = self.folder / "a.trace"

    def run_weft(self, *words):
        return subprocess.run([BUILD / "weft", *words], capture_output=True, text=True, timeout=120)

    def check(self, *words):
        result = self.run_weft("check", "--json", *words)
        self.assertIn(result.returncode, (0, 1), result.stderr)
        report = json.loads(result.stdout)
        self.assertEqual(result.returncode, int(report["errors"] + report["warnings"] > 0))
        return report

    def identifiers(self, *words):
        return {each["id"].removeprefix("DEVICE_") for each in self.check(*words)["findings"]}

    def write(self, calls):
        call = planted.start10("d3d11")
        planted.frame10(call)
        for words in calls + [DRAW] * (not calls[-1][0].startswith(("Draw", "Dispatch"))):
            call(*words)
        self.path.write_text(call.text())
        return len(call.lines) - 2

    def test_right_scenes_are_silent(self):
        for family in "d3d9", "d3d10", "d3d11":
            self.path.write_text(planted.scene(family))
            self.assertEqual(self.identifiers(self.path, "--strict"), set())
        for name in "api9", "api10", "api11":
            self.assertEqual(self.identifiers(VERSION1 / f"{name}.trace"), set())

    def test_each_mistake_of_direct3d_11(self):
        for expected, calls in MISTAKES:
            with self.subTest(expected):
                self.write(calls)
                self.assertEqual(self.identifiers(self.path), set(expected.split()))

    def test_direct3d_9_has_the_runtimes_identifiers(self):
        for scene in SCENES9:
            with self.subTest(scene):
                found = self.identifiers("--", BUILD / "weft", "trace", "-o", self.path, "--",
                                         BUILD / "tests/runtime/d3d9/test_layer", "--play", scene,
                                         "wrong")
                self.assertEqual((len(found), self.identifiers(self.path)), (1, found))

    def test_a_finding_has_its_first_call_and_a_count(self):
        last = self.write([("SetViewports", "ClearViewports = 1"), DRAW, DRAW, DRAW])
        finding, = self.check(self.path)["findings"]
        self.assertEqual([finding[key] for key in ("call", "call_number", "count", "number")],
                         ["Draw", last - 2, 3, 384])
        self.assertEqual(self.identifiers("--suppress=384", self.path), set())

    def test_a_call_that_the_driver_refused(self):
        self.assertEqual(self.identifiers(VERSION1 / "d3d10.trace"), {"WEFT_TRACE_CALL_FAILED"})

    def test_strict_mode_replays_and_names_the_call(self):
        call = planted.start10("d3d11")
        planted.frame10(call)
        call.target("blank", "render_target | shader_resource")
        call.sample("blank", 0, 1)
        call("ClearDepthStencilView", "hDepthStencilView = @depth_view, Flags = 1, Depth = 1")
        call(*DRAW)
        call.present()
        self.path.write_text(call.text())
        self.assertEqual(self.identifiers(self.path), set())
        finding, = self.check("--strict", self.path)["findings"]
        self.assertEqual((finding["id"], finding["call_number"]),
                         ("STRICT_UNWRITTEN_READ", len(call.lines) - 3))

    def test_a_cut_trace_is_checked_as_far_as_it_goes(self):
        self.run_weft("trace", "-o", self.path, "--", BUILD / "tests/command/mistakes", "cull",
                      "leak", "abort")
        report = self.check(self.path)
        self.assertEqual((report["cut"], report["errors"] > 0), (True, True))

    def test_what_is_no_trace_is_refused(self):
        for text in "", "weft-trace 2\n", "weft-trace 2\nd3d9.Nothing()\n":
            self.path.write_text(text)
            result = self.run_weft("check", self.path)
            self.assertEqual((result.returncode, result.stdout, result.stderr.count("\n")),
                             (2, "", 1))
