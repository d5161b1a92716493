# SPDX-License-Identifier: MIT
"""weft explain on traces. The expected values are worked out here, from planted.py's scene."""

import json

import planted
from common import SAMPLES, Case

# The centre of pixel 3,3 is at 3.5 / 8 of the texture, which is 0.375 past texel 0's centre.
UV = 3.5 / 8
WEIGHTS = {(0, 0): 0.625 ** 2, (1, 0): 0.375 * 0.625, (0, 1): 0.375 * 0.625, (1, 1): 0.375 ** 2}
GREY = (WEIGHTS[1, 0] * 64 + WEIGHTS[0, 1] * 128 + WEIGHTS[1, 1] * 255) / 255
RIGHT = (GREY / 2 + 0.5, GREY / 2, GREY / 2, 1)
RED, GREEN, BLUE = [1, 0, 0, 1], [0, 1, 0, 1], [0, 0, 1, 1]
STEP = 1 / 255


def results(event):
    return [fragment["result"] for fragment in event["fragments"]]


def tint_of(record):
    if "constants" in record:
        return record["constants"]["c0"]
    return record["constant_buffers"]["cb0"]["values"]["cb0[0]"]


class Explaining(Case):
    def explain(self, text, *words, pixel="3,3"):
        text = text if isinstance(text, str) else text.text()
        return self.ask("explain", self.write(text), "--pixel", pixel, *words)


class Planted(Explaining):
    def each(self, mistake):
        """Also has weft diff find the draw, and gives what it says differs there."""
        for family in planted.FAMILIES:
            answer = self.explain(planted.scene(family, mistake))
            good = self.write(planted.scene(family), "good.trace")
            draws = self.ask("diff", good, "a.trace", status=1)["draws"]
            wrong = draws["second"]
            self.assertEqual(draws["first_differing_draw"], 1)
            self.assertEqual(wrong["call"], answer["history"][-1]["call"])
            self.assertEqual(self.follow(wrong["follow"])["value"], wrong["value"])
            yield family, answer, " ".join(row["what"] for row in draws["differences"])

    def test_no_mistake(self):
        for family in planted.FAMILIES:
            with self.subTest(family):
                answer = self.explain(planted.scene(family))
                first, *_, plain, textured = answer["history"]
                decision = answer["decided_by"]
                sample, = decision["samples"]

                self.assertEqual(first["after"], BLUE)
                self.assertEqual((plain["before"], plain["after"]), (BLUE, RED))
                self.assert_near([plain["depth_before"][0], plain["depth_after"][0],
                                  textured["depth_after"][0]], [1, 0.75, 0.25])
                self.assertEqual(decision["call"], textured["call"])
                self.assert_near(next(iter(decision["inputs"].values()))[:2], [UV, UV])
                self.assertEqual(tint_of(decision), list(planted.TINT))
                self.assertAlmostEqual(sample["lod"]["before_clamps"], -2, 5)
                self.assertEqual({tuple(texel["texel"]): texel["weight"]
                                  for texel in sample["texels"]}, WEIGHTS)
                self.assert_near(decision["output"], [GREY] * 3 + [0.5])
                self.assertEqual(decision["blend"]["target"], RED)
                self.assert_near(decision["value"]["reference"], RIGHT, STEP / 2)
                self.assert_near(decision["value"]["driver"], RIGHT, STEP)
                self.assertTrue(decision["value"]["driver_is_allowed"])

    def test_wrong_sampler(self):
        for _, answer, differences in self.each("sampler"):
            sample, = answer["decided_by"]["samples"]
            self.assertEqual(sample["sampler"]["mag"], "point")
            self.assertEqual([(texel["texel"], texel["weight"]) for texel in sample["texels"]],
                             [([0, 0], 1)])
            self.assertRegex(differences, r"^\S*(s0.Filter|s0.MAGFILTER)$")

    def test_wrong_constant(self):
        for _, answer, differences in self.each("constant"):
            self.assertEqual(tint_of(answer["decided_by"]), list(planted.WRONG_TINT))
            self.assert_near(answer["decided_by"]["output"], [GREY, GREY / 4, GREY, 0.5])
            self.assertRegex(differences, r"^pixel_stage\S*(c0|cb0\[0\])$")

    def test_wrong_blend(self):
        for _, answer, differences in self.each("blend"):
            self.assertEqual(answer["decided_by"]["blend"]["colour"],
                             "ADD(output * SRC_ALPHA, target * ONE)")
            self.assert_near(answer["value"], [1, GREY / 2, GREY / 2, 1], STEP)
            self.assertRegex(differences, r"^\S*(DestBlend|DESTBLEND)$")

    def test_wrong_depth_test(self):
        for _, answer, differences in self.each("depth"):
            loser = answer["history"][-1]
            self.assertRegex(results(loser)[0], r"failed the depth test: 0.25\d* GREATER 0.7[45]")
            self.assertEqual(answer["value"], RED)
            self.assertRegex(differences, r"^\S*(DepthFunc|ZFUNC)$")
            lost = self.ask("explain", "a.trace", "--pixel", "3,3", "--call", loser["call"])
            self.assertEqual(lost["lost_fragment"]["depth_test"]["comparison"], "GREATER")

    def test_wrong_mip_level(self):
        for family, answer, differences in self.each("level"):
            sample, = answer["decided_by"]["samples"]
            self.assertEqual({texel["level"] for texel in sample["texels"]}, {1})
            self.assertEqual(sample["result"], GREEN)
            self.assertEqual(sample["sampler"]["min_lod"] if family == "d3d9"
                             else sample["view"]["first_level"], 1)
            self.assertRegex(differences, "MostDetailedMip|MAXMIPLEVEL")

    def test_steps(self):
        for family in planted.FAMILIES:
            steps = self.explain(planted.scene(family), "--step")["decided_by"]["steps"]
            self.assertRegex(steps[0]["instruction"], "^(sample|texld) r0")
            self.assert_near(steps[0]["result"], [GREY] * 3 + [1])
            self.assertRegex(steps[1]["instruction"], "^mul ")
            self.assert_near(steps[1]["result"], [GREY] * 3 + [0.5])

    def test_text_has_the_same_facts(self):
        text = self.weft("explain", self.write(planted.scene("d3d11")), "--pixel", "3,3").stdout
        self.assertRegex(text, r"0 +\(1 1\) +0.140625 +\(1 1 1 1\)")
        self.assertIn("driver is allowed: yes", text)


def start(samples=1):
    """Leaves the plain shader bound, with red, over blue."""
    call = planted.start10("d3d11", samples=samples)
    call("ClearRenderTargetView", "hRenderTargetView = @target_view, pColorRGBA = [0, 0, 1, 1]")
    call("ClearDepthStencilView", "hDepthStencilView = @depth_view, Flags = 1, Depth = 1")
    call("PsSetShader", "hShader = @plain")
    call.tint(RED)
    return call


def shader(call, stage, code):
    name = f"@shader{call.number()}"
    call(f"Create{stage}Shader", f"hShader = {name}, pShaderCode = `{code}`")
    call(f"{stage[0]}sSetShader", f"hShader = {name}")


def vertices(call, *positions):
    name = f"buffer{call.number()}"
    data = ", ".join(f"{x}, {y}, {z}, 1, 0, 0" for x, y, z in positions)
    call.resource(name, "vertex_buffer", [(24 * len(positions), 1)],
                  f"pInitialDataUP = [{{pSysMem = float[{data}]}}],", "buffer")
    call("IaSetVertexBuffers",
         f"NumBuffers = 1, phBuffers = [@{name}], pStrides = [24], pOffsets = [0]")


def draw(call, count=3):
    call("Draw", f"VertexCount = {count}")
    return call.number()


WHOLE = (-1, 1, 0.5), (3, 1, 0.5), (-1, -3, 0.5)
OUTSIDE = (2, 3, 0.5), (3, 3, 0.5), (2, 2, 0.5)


class Losers(Explaining):
    def check(self, call, cause):
        draw(call)
        answer = self.explain(call)
        self.assertIn(cause, results(answer["history"][-1])[0])
        self.assertEqual(answer["value"], BLUE)
        self.assertEqual(answer["decided_by"]["name"], "ClearRenderTargetView")

    def test_culled(self):
        call = start()
        vertices(call, *WHOLE[::-1])
        self.check(call, "culled")

    def test_losers_stand_in_order_among_those_that_pass(self):
        call = start()
        vertices(call, *WHOLE[::-1], *WHOLE, *OUTSIDE, *((x, y, 1.5) for x, y, _ in WHOLE),
                 *((x, y, 1.5) for x, y, _ in WHOLE[::-1]), *WHOLE)
        draw(call, 18)
        answer = self.explain(call)
        event = answer["history"][-1]
        self.assertEqual([row["primitive"] for row in event["fragments"]], [0, 1, 3, 4, 5])
        self.assertRegex("|".join(results(event)),
                         r"^[^|]*culled\|passed\|[^|]*far plane\|[^|]*several[^|]*\|[^|]*depth")
        self.assertEqual((answer["decided_by"]["primitive"], answer["value"]), (1, RED))

    def test_beyond_the_far_plane(self):
        call = start()
        vertices(call, *((x, y, 1.5) for x, y, _ in WHOLE))
        self.check(call, "far plane")

    def test_scissored(self):
        call = start()
        call("CreateRasterizerState", """hRasterizerState = @raster, pRasterizerDesc = {
             FillMode = solid, CullMode = none, ScissorEnable = 1}""")
        call("SetRasterizerState", "hState = @raster")
        call("SetScissorRects", "NumRects = 1, pRects = [{right = 3, bottom = 8}]")
        self.check(call, "scissor")

    def test_clip_distance(self):
        call = start()
        shader(call, "Vertex", """vs_4_0
               dcl_input v0.xyzw
               dcl_output_siv o0.xyzw, position
               dcl_output_siv o1.x, clip_distance
               mov o0.xyzw, v0.xyzw
               mov o1.x, v0.x""")
        self.check(call, "clip or cull distance")

    def test_sample_mask(self):
        call = start()
        call("SetBlendState", "SampleMask = 2")
        self.check(call, "sample mask")

    def test_discarded(self):
        call = start()
        shader(call, "Pixel", "ps_4_0\ndcl_output o0.xyzw\ndiscard_z l(0)")
        self.check(call, "discards")

    def test_stencil_and_alpha_test(self):
        for states, cause in ((dict(STENCILENABLE=1, STENCILFUNC=3, STENCILREF=7), "7 EQUAL 0"),
                              (dict(ALPHATESTENABLE=1, ALPHAFUNC=2, ALPHAREF=100), "alpha test"),
                              (dict(COLORWRITEENABLE=0), "masked off")):
            call = planted.start9()
            call.states(**states)
            call("Clear", "pData = {Flags = 12, FillStencil = 0}")
            planted.frame9(call)
            answer = self.explain(call)
            self.assertIn(cause, results(answer["history"][-1])[0])
            self.assertEqual(answer["value"], BLUE)


class Pipelines(Explaining):
    def check(self, trace, colour=RED, **fragment):
        decision = self.explain(trace)["decided_by"]
        self.assertEqual({key: decision[key] for key in fragment}, fragment)
        self.assert_near(decision["value"]["reference"], colour, STEP / 2)
        self.assertTrue(decision["value"]["driver_is_allowed"])
        return decision

    def test_fixed_function(self):
        call = planted.start9()
        planted.frame9(call)
        call("SetPixelShader", "hShaderHandle = null")
        call("SetVertexShaderFunc", "hShaderHandle = null")
        call.states(ZENABLE=0, ALPHABLENDENABLE=0, LIGHTING=0, TEXTUREFACTOR=0xff00ff00)
        call("SetTextureStageState", "pData = {State = D3DDDITSS_COLORARG2, Value = 3}")
        call("DrawPrimitive", "pData = {PrimitiveType = trianglelist, PrimitiveCount = 1}")

        # Without the shader's half pixel, the centre is a quarter past that of texel 0.
        grey = (0.1875 * 64 + 0.1875 * 128 + 0.0625 * 255) / 255
        decision = self.check(call, [0, grey, 0, 1])
        self.assertEqual(decision["texture_stages"][0]["COLORARG2"], "TFACTOR")
        self.assertEqual(decision["constants"]["TEXTUREFACTOR"], "0xff00ff00")

    def test_patch_over_a_float_depth_buffer(self):
        call = planted.start9()
        call.resource("floats", "D3DDDIFMT_D24FS8", "ZBuffer", [(8, 8)])
        call("SetDepthStencil", "pData = {hZBuffer = @floats}")
        planted.frame9(call)
        call.resource("net", "D3DDDIFMT_VERTEXDATA", "VertexBuffer", [(96, 1)])
        net = ", ".join(f"{x}, {y}, 0.125, 1, 0, 0" for y in (2, -2) for x in (-2, 2))
        call.fill("net", 0, 96, f"float[{net}]")
        call("SetStreamSource", "pData = {hVertexBuffer = @net, Stride = 24}")
        call("SetPixelShader", "hShaderHandle = @plain")
        call.states(CULLMODE=1)
        call.tint(GREEN)
        call("DrawRectPatch", """pData = {Handle = 0}, pPatch = [2, 2, 2, 2], pInfo = {Width = 2,
             Height = 2, Stride = 2, Basis = bezier, Degree = linear}""")
        self.assertEqual(self.check(call, GREEN)["depth_test"]["depth"], 0.125)

    def test_direct3d_9_draws_without_a_depth_buffer_that_is_too_small(self):
        call = planted.start9()
        call.resource("small", "D3DDDIFMT_D24S8", "ZBuffer", [(4, 4)])
        call("SetDepthStencil", "pData = {hZBuffer = @small}")
        planted.frame9(call, "depth")
        self.assertFalse(self.check(call, RIGHT)["depth_test"]["enabled"])

    def test_a_shader_too_long_for_the_reference(self):
        call = start()
        call.bind_target("target", "null")
        call("SetViewports", "NumViewports = 1, pViewports = [{Width = 1, Height = 1}]")
        shader(call, "Pixel", """ps_4_0
               dcl_output o0.xyzw
               dcl_temps 1
               loop
               iadd r0.x, r0.x, l(1)
               ieq r0.y, r0.x, l(1000)
               breakc_nz r0.y
               endloop
               mov o0.xyzw, l(1.0, 0.0, 0.0, 1.0)""")
        call("DrawInstanced", "VertexCountPerInstance = 3, InstanceCount = 10000")
        decision = self.explain(call, pixel="0,0")["decided_by"]
        self.assertIn("too long", decision["note"])
        self.assertEqual(decision["after"], RED)

    def instances(self):
        """Only instance 700 lies on the target."""
        call = start()
        shader(call, "Vertex", """vs_4_0
               dcl_input v0.xyzw
               dcl_input_sgv v2.x, instance_id
               dcl_output_siv o0.xyzw, position
               dcl_temps 1
               ieq r0.x, v2.x, l(700)
               movc o0.xyzw, r0.xxxx, v0.xyzw, l(5.0, 5.0, 0.0, 1.0)""")
        vertices(call, *OUTSIDE, *WHOLE)
        return call

    def test_instances(self):
        call = self.instances()
        call("DrawInstanced", "VertexCountPerInstance = 6, InstanceCount = 100000")
        self.check(call, instance=700, primitive=1)

    def test_indirect(self):
        call = self.instances()
        call.resource("arguments", "0", [(16, 1)], "MiscFlags = drawindirect_args, "
                      "pInitialDataUP = [{pSysMem = uint[3, 800, 3, 0]}],", "buffer")
        call("DrawInstancedIndirect", "hBufferForArgs = @arguments")
        self.check(call, instance=700, primitive=0)

    def test_geometry_shader(self):
        call = self.instances()
        emits = "".join(f"\nmov o0.xyzw, v[{i}][0].xyzw\nemit" for i in range(3))
        shader(call, "Geometry", """gs_4_0
               dcl_input_siv v[3][0].xyzw, position
               dcl_inputprimitive triangle
               dcl_outputtopology trianglestrip
               dcl_output_siv o0.xyzw, position
               dcl_maxout 3""" + emits)
        call("DrawInstanced", "VertexCountPerInstance = 6, InstanceCount = 1000")
        self.check(call, instance=700, primitive=1)

    def test_tessellation(self):
        call = start()
        vertices(call, *OUTSIDE, *WHOLE)
        call("IaSetTopology", "PrimitiveTopology = 3_control_point_patchlist")
        call("CreateRasterizerState", """hRasterizerState = @raster,
             pRasterizerDesc = {FillMode = solid, CullMode = none}""")
        call("SetRasterizerState", "hState = @raster")
        shader(call, "Hull", """hs_5_0
               hs_decls
               dcl_input_control_point_count 3
               dcl_output_control_point_count 3
               dcl_tessellator_domain domain_tri
               dcl_tessellator_partitioning partitioning_integer
               dcl_tessellator_output_primitive output_triangle_cw
               hs_fork_phase
               dcl_output_siv o0.x, finalTriUeq0EdgeTessFactor
               dcl_output_siv o1.x, finalTriVeq0EdgeTessFactor
               dcl_output_siv o2.x, finalTriWeq0EdgeTessFactor
               dcl_output_siv o3.x, finalTriInsideTessFactor"""
               + "".join(f"\nmov o{i}.x, l(3.0)" for i in range(4)))
        shader(call, "Domain", """ds_5_0
               dcl_input_control_point_count 3
               dcl_tessellator_domain domain_tri
               dcl_input vDomain.xyz
               dcl_input vicp[3][0].xyzw
               dcl_output_siv o0.xyzw, position
               dcl_temps 1
               mul r0.xyzw, vDomain.xxxx, vicp[0][0].xyzw
               mad r0.xyzw, vDomain.yyyy, vicp[1][0].xyzw, r0.xyzw
               mad o0.xyzw, vDomain.zzzz, vicp[2][0].xyzw, r0.xyzw""")
        draw(call, 6)
        self.check(call, primitive=1)

    def test_depth_alone(self):
        call = start()
        call("PsSetShader", "hShader = null")
        call("SetRenderTargets", "hDepthStencilView = @depth_view")
        draw(call, 6)
        self.check(call, [0.25], primitive=1)

    def test_second_target_and_depth(self):
        call = start()
        call.target("second")
        call("SetRenderTargets", "phRenderTargetView = [@target_view, @second_view], "
             "hDepthStencilView = @depth_view, NumRTVs = 2, UAVStartSlot = 2")
        shader(call, "Pixel", """ps_4_0
               dcl_output o0.xyzw
               dcl_output o1.xyzw
               mov o0.xyzw, l(1.0, 0.0, 0.0, 1.0)
               mov o1.xyzw, l(0.0, 1.0, 0.0, 1.0)""")
        draw(call)
        for target, value in ("0", RED), ("1", GREEN), ("DEPTH", [0.75]):
            decision = self.explain(call, "--target", target)["decided_by"]
            self.assertEqual(decision["value"]["reference"], value)

    def test_samples_through_a_resolve_and_a_load(self):
        # The edge runs down the middle of column 3, and samples 0 and 2 lie to its left (§19.2.4).
        call = start(samples=4)
        vertices(call, (-0.125, 3, 0.5), (-0.125, -3, 0.5), (-9, 0, 0.5))
        drawn = draw(call)
        call.target("shown")
        call("ResourceResolveSubresource",
             "hDstResource = @shown, hSrcResource = @target, ResolveFormat = r8g8b8a8_unorm")
        call.present("shown")
        resolve = self.explain(call)["decided_by"]
        self.assertEqual(resolve["source_samples"], [RED, BLUE, RED, BLUE])
        covered = self.follow(resolve["follow"] + " --sample 2")
        self.assertEqual(covered["decided_by"]["call"], drawn)
        self.assertEqual(self.follow(resolve["follow"] + " --sample 1")["value"], BLUE)

        call.bind_target("shown", "null")
        call.sample("target", 0, 1)
        vertices(call, *WHOLE)
        shader(call, "Pixel", """ps_4_1
               dcl_resource_texture2dms(4) (float,float,float,float) t0
               dcl_output o0.xyzw
               ldms o0.xyzw, l(3, 5, 0, 0), t0.xyzw, l(3)""")
        draw(call)
        call.present("shown")
        source = self.follow(self.check(call, BLUE)["samples"][0]["follow"])
        self.assertEqual((source["pixel"], source["sample"]), ([3, 5], 3))

    def test_a_texel_is_followed_back_through_mips_a_copy_and_a_frame(self):
        call = start()
        drawn = draw(call)
        call.present()
        call.resource("mipped", "render_target | shader_resource", [(8, 8), (4, 4)],
                      "Format = r8g8b8a8_unorm, MiscFlags = auto_gen_mip_map,")
        call("ResourceCopyRegion", """hDstResource = @mipped, hSrcResource = @target, DstX = 2,
             DstY = 2, pSrcBox = {left = 4, top = 1, right = 8, bottom = 5, back = 1}""")
        call.sample("mipped", 0, 2)
        call("GenMips", "hShaderResourceView = @mipped_texels")
        call.target("shown")
        call.bind_target("shown", "null")
        shader(call, "Pixel", """ps_4_0
               dcl_resource_texture2d (float,float,float,float) t0
               dcl_output o0.xyzw
               ld o0.xyzw, l(1, 2, 0, 1), t0.xyzw""")
        draw(call)
        call.present("shown")

        level = self.follow(self.check(call)["samples"][0]["follow"])
        self.assertEqual((level["pixel"], level["decided_by"]["name"]), ([1, 2], "GenMips"))
        top = self.follow(level["decided_by"]["follow"])
        self.assertEqual((top["pixel"], top["decided_by"]["name"]), ([2, 4], "ResourceCopyRegion"))
        first = self.follow(top["decided_by"]["follow"])
        self.assertEqual((first["pixel"], first["frame"]), ([4, 3], 0))
        self.assertEqual(first["decided_by"]["call"], drawn)

    def test_updates_and_compute(self):
        call = start()
        call.resource("image", "unordered_access", [(8, 8)], "Format = r32_uint,")
        for left in 3, 4:
            call("ResourceUpdateSubresourceUP", f"""hDstResource = @image, pSysMemUP = uint[{left}],
                 pDstBox = {{left = {left}, top = 3, right = {left + 1}, bottom = 4, back = 1}}""")
        call("CreateUnorderedAccessView", """hUnorderedAccessView = @access,
             pCreateUnorderedAccessView = {hDrvResource = @image, Format = r32_uint,
             ResourceDimension = texture2d, Tex2D = {ArraySize = 1}}""")
        call("CsSetUnorderedAccessViews",
             "NumViews = 1, phUnorderedAccessView = [@access], pUAVInitialCounts = [0]")
        shader(call, "Compute", """cs_5_0
               dcl_uav_typed_texture2d (uint,uint,uint,uint) u0
               dcl_thread_group 1, 1, 1
               atomic_iadd u0, l(3, 3, 0, 0), l(10)""")
        call("Dispatch", "ThreadGroupCountX = 2, ThreadGroupCountY = 1, ThreadGroupCountZ = 1")
        answer = self.explain(call, "--call", call.number())
        self.assertEqual([(event["name"], event["after"][0]) for event in answer["history"]],
                         [("ResourceUpdateSubresourceUP", 3), ("Dispatch", 23)])
        self.assertIn("atomic_iadd", "".join(answer["decided_by"]["shader"]["code"]))

    def test_the_decision_among_many_draws(self):
        call = start()
        call.bind_target("target", "null")
        for i in range(400):
            call.tint((i / 1024, 0, 0, 1))
            last = draw(call)
        vertices(call, *OUTSIDE)
        draw(call)
        decision = self.check(call, [399 / 1024, 0, 0, 1], call=last)
        self.assertAlmostEqual(decision["output"][0], 399 / 1024)

    def test_traces_of_format_1(self):
        for path in SAMPLES.glob("*.trace"):
            with self.subTest(path.name):
                picture = self.picture(path.with_suffix(".png"))
                x, y = picture.width // 2, picture.height // 2
                answer = self.ask("explain", path, "--pixel", f"{x},{y}")
                colour = [channel / 255 for channel in picture.getpixel((x, y))]
                self.assert_near(answer["value"][:3], colour[:3], STEP)
                self.assertIn("decided_by", answer)


class Inputs(Explaining):
    def decision(self, call, colour):
        decision = self.explain(call)["decided_by"]
        self.assert_near(decision["value"]["reference"], colour, STEP / 2)
        self.assertTrue(decision["value"]["driver_is_allowed"])
        return decision

    def test_an_empty_slot(self):
        call = start()
        call("PsSetShader", "hShader = @textured")
        call("PsSetShaderResources", "NumViews = 1, phShaderResourceViews = [null]")
        empty = {"t0": {"reads": "zeros", "set_by": call.number()}}
        draw(call)
        decision = self.decision(call, [0, 0, 0, 0])
        self.assertEqual(decision["empty_slots"], empty)
        self.assertEqual(self.follow(decision["state"])["pixel_stage"]["empty_slots"], empty)

        call = planted.start9()
        call("SetTexture", "hTexture = null")
        planted.frame9(call)
        self.assertEqual(list(self.decision(call, [128 * STEP, 0, 0, 1])["empty_slots"]), ["s0"])
        self.assertNotIn("empty_slots", self.explain(planted.scene("d3d9"))["decided_by"])

    def test_a_structured_buffer(self):
        call = start()
        call.resource("lights", "shader_resource", [(64, 1)], """MiscFlags = buffer_structured,
             ByteStride = 32, pInitialDataUP = [{pSysMem = float[0, 0, 0, 0, 0, 0, 0, 0,
             0, 0, 0, 0, 0, 1, 0, 1]}],""", "buffer")
        call("CreateShaderResourceView", """hShaderResourceView = @view,
             pCreateShaderResourceView = {hDrvResource = @lights, ResourceDimension = buffer,
             Buffer = {NumElements = 2}}""")
        call("PsSetShaderResources", "NumViews = 1, phShaderResourceViews = [@view]")
        shader(call, "Pixel", """ps_5_0
               dcl_resource_structured t0, 32
               dcl_output o0.xyzw
               ld_structured o0.xyzw, l(1), l(16), t0.xyzw""")
        draw(call)
        load, = self.decision(call, GREEN)["samples"]
        self.assertEqual((load["coordinates"], load["result"]), ([1, 16], GREEN))

    def clamped(self, clamp):
        call = start()
        call.tint((1, 1, 1, 1))
        call.resource("clamped", "shader_resource", [(2, 2), (1, 1)], f"""Format = r8g8b8a8_unorm,
                      MiscFlags = resource_clamp,
                      pInitialDataUP = [{{pSysMem = <{"ff0000ff" * 4}>}},
                      {{pSysMem = <00ff00ff>}}],""")
        call("SetResourceMinLOD", f"hResource = @clamped, MinLOD = {clamp}")
        call.sample("clamped", 0, 2)
        call("PsSetShader", "hShader = @textured")
        draw(call)
        return call

    def test_a_resource_clamp(self):
        sample, = self.decision(self.clamped(0.25), [0.75, 0.25, 0, 1])["samples"]
        self.assertEqual((sample["texture"]["min_lod"], sample["sampler"]["min_lod"],
                          sample["lod"]["used"]), (0.25, 0, 0.25))
        good = self.write(self.clamped(0).text(), "good.trace")
        row, = self.ask("diff", good, "a.trace", status=1)["draws"]["differences"]
        self.assertRegex(row["what"], "t0.resource.min_lod$")

    def test_what_the_reference_leaves_to_the_driver(self):
        decision = self.explain(self.clamped(2))["decided_by"]
        self.assertIn("SetResourceMinLOD", decision["note"])
        self.assertEqual(decision["after"], [0, 0, 0, 0])

    def test_a_palette(self):
        def scene(colour):
            call = planted.start9()
            call.resource("indices", "D3DDDIFMT_P8", "Texture", [(1, 1)])
            call.fill("indices", 0, 1, "<05>")
            call("UpdatePalette", "pData = {PaletteHandle = 3, StartIndex = 4, NumEntries = 2}, "
                 f"pPaletteData = uint[0, {colour}]")
            call("SetPalette", "pData = {PaletteHandle = 3, hResource = @indices}")
            call("SetTexture", "hTexture = @indices")
            planted.frame9(call)
            return call

        sample, = self.decision(scene(0x00ff00), [128 * STEP, 128 * STEP, 0, 1])["samples"]
        self.assertEqual(sample["result"], GREEN)
        other = self.write(scene(0xff).text(), "b.trace")
        row, = self.ask("diff", "a.trace", other, status=1)["draws"]["differences"]
        self.assertEqual(row["what"], "textures.s0.palette")

    def test_draw_auto(self):
        call = start()
        vertices(call, *OUTSIDE, *WHOLE)
        # What lies beyond the streamed vertices would cover the pixel too.
        stale = ", ".join([planted.triangle(0.25)] * 3)
        call.resource("stream", "vertex_buffer | stream_output", [(216, 1)],
                      f"pInitialDataUP = [{{pSysMem = float[{stale}]}}],", "buffer")
        call("CreateGeometryShaderWithStreamOutput", """hShader = @streamer,
             pCreateGeometryShaderWithStreamOutput = {NumEntries = 2, pOutputStreamDecl = [
             {RegisterMask = 15}, {RegisterIndex = 1, RegisterMask = 3}],
             BufferStridesInBytes = [24], NumStrides = 1, RasterizedStream = 0xffffffff}""")
        call("GsSetShader", "hShader = @streamer")
        call("SoSetTargets", "NumBuffers = 1, phBuffers = [@stream], pOffsets = [0]")
        draw(call, 6)
        call("SoSetTargets", "NumBuffers = 0, ClearTargets = 1")
        call("GsSetShader", "hShader = null")
        call("IaSetVertexBuffers",
             "NumBuffers = 1, phBuffers = [@stream], pStrides = [24], pOffsets = [0]")
        call("DrawAuto")
        decision = self.decision(call, RED)
        self.assertEqual((decision["name"], decision["primitive"]), ("DrawAuto", 1))

    def test_fixed_function_after_multiplied_transforms(self):
        call = planted.start9()
        planted.frame9(call)
        call("SetPixelShader", "hShaderHandle = null")
        call("SetVertexShaderFunc", "hShaderHandle = null")
        call.states(ZENABLE=0, ALPHABLENDENABLE=0, LIGHTING=0, FOGENABLE=1, FOGCOLOR=0xff00,
                    FOGTABLEMODE=3, FOGSTART=0, FOGEND=0x3c000000)
        for scale, shift in (2, 0), (1, -1):
            call("MultiplyTransform", f"""pData = {{TransformType = 256, Matrix = {{m = [
                 {scale}, 0, 0, 0,  0, 1, 0, 0,  0, 0, 1, 0,  {shift}, 0, 0, 1]}}}}""")
        call("DrawPrimitive", "pData = {PrimitiveType = trianglelist, PrimitiveCount = 1}")
        decision = self.decision(call, GREEN)
        self.assertEqual([x for x, *_ in decision["positions"]], [-4, 4, -4])
        self.assertEqual(decision["fog"]["FOGCOLOR"], "0x0000ff00")
        after = self.follow(decision["state"] + " --vertices")["after"]
        self.assertEqual([row["TEXCOORD0"][:2] for row in after], [[0, 0], [2, 0], [0, 2]])

    def test_the_driver_is_not_blamed_for_depths_out_of_range(self):
        for low, high, depth in (1, 0, 0.25), (-1, 2, 0.75):
            call = start()
            call("SetViewports", f"""NumViewports = 1, pViewports = [{{Width = 8, Height = 8,
                 MinDepth = {low}, MaxDepth = {high}}}]""")
            draw(call)
            self.assertEqual(self.decision(call, RED)["depth_test"]["depth"], depth)

    def test_the_driver_is_not_blamed_for_a_huge_w(self):
        call = start()
        data = ", ".join(f"{x}e37, {y}e37, {z}e37, 1e37, 0, 0" for x, y, z in WHOLE)
        call.resource("far", "vertex_buffer", [(72, 1)],
                      f"pInitialDataUP = [{{pSysMem = float[{data}]}}],", "buffer")
        call("IaSetVertexBuffers",
             "NumBuffers = 1, phBuffers = [@far], pStrides = [24], pOffsets = [0]")
        draw(call)
        self.assertIn("leaves open", self.explain(call)["history"][-1]["note"])


class Difference(Case):
    def draws(self, text, old, new):
        self.assertIn(old, text)
        return self.ask("diff", self.write(text), self.write(text.replace(old, new), "b.trace"),
                        status=1)["draws"]

    def test_data(self):
        for family in planted.FAMILIES:
            draws = self.draws(planted.scene(family), "808080ff ffffffff", "808080ff 808080ff")
            row, = draws["differences"]
            self.assertEqual(draws["first_differing_draw"], 1)
            self.assertRegex(row["what"], r"(t0.resource|textures.s0).contents$")
            # The last texel has a weight from the third row and column on.
            self.assertEqual((draws["pixels_that_differ"], draws["first_pixel"]), (36, [2, 2]))

    def test_a_call_that_changes_no_pixel(self):
        draws = self.draws(planted.scene("d3d11"), "MaxLOD = 16", "MaxLOD = 15")
        self.assertEqual(draws, {"note": "no draw's output differs"})
        self.assertTrue(self.ask("diff", "a.trace", "a.trace")["same"])

    def test_a_clear(self):
        draws = self.draws(planted.scene("d3d11"), "Flags = 1, Depth = 1", "Flags = 1, Depth = 0.5")
        self.assertEqual(draws["first_differing_draw"], 0)
        self.assertIn("differed before it", draws["note"])
        self.assertEqual((draws["first"]["value"], draws["second"]["value"]), (RED, BLUE))


class BadInput(Case):
    def test_what_does_not_exist_gets_its_range(self):
        path = self.write(planted.scene("d3d11", frames=3))
        last = int(self.weft("replay", path).stdout.split()[0]) - 1
        for words, message in (
                ("--pixel 8,0", "are 0,0 to 7,7"), ("--frame 3", "the frames are 0 to 2"),
                ("--call 999", f"the calls are 0 to {last}"), ("--sample 1", "are 0 to 0"),
                ("--target 1", "nothing bound"), ("--target nobody", "no resource 'nobody'"),
                ("--target @3:1", "are 0 to 0"), ("--frame 0 --call 9", "not both"),
                ("--call 0", "has no target"), ("--filter anisotropic", "its own samplers")):
            with self.subTest(words):
                pixel = [] if "--pixel" in words else ["--pixel", "0,0"]
                result = self.weft("explain", "a.trace", *pixel, *words.split(), status=2)
                self.assertIn(message, result.stderr)
                self.assertEqual((result.stdout, result.stderr.count("\n")), ("", 1))

    def test_a_cut_trace_works_up_to_its_cut(self):
        self.capture("d3d10", 3)
        self.write((self.folder / "a.trace").read_bytes()[:-1], "cut.trace")
        whole = self.ask("explain", "a.trace", "--pixel", "1,1", "--frame", 1)
        cut = self.weft("explain", "cut.trace", "--pixel", "1,1", "--frame", 1, "--json").stdout
        self.assertEqual(json.loads(cut.replace("cut.trace", "a.trace")), whole)
        self.assertIn("where the trace is cut",
                      self.weft("explain", "cut.trace", "--pixel", "1,1", "--frame", 9,
                                status=2).stderr)
