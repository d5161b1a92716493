# SPDX-License-Identifier: MIT
"""weft inspect, and the program's names in every command."""

import os
import struct
import subprocess

import planted
from common import BUILD, Case

HLSL = """
struct Light { float3 direction; float power; };
%s
float4 main(float4 position : %s, float2 uv : TEXCOORD0) : %s
{
   return %s * tint_colour * light.power;
}
"""
HLSL10 = HLSL % ("""cbuffer Material { float4 tint_colour; Light light; int count; };
                 Texture2DArray albedo; SamplerState smooth;""", "SV_Position", "SV_Target",
                 "albedo.Sample(smooth, float3(uv, 0)) * count")
HLSL9 = """float4 tint_colour; sampler2D albedo;
           float4 main(float2 uv : TEXCOORD0) : COLOR { return tex2D(albedo, uv) * tint_colour; }"""

# A quote, an escape sequence for the terminal, and a byte that is not UTF-8.
NAME = b'a "b" \x1b[31m \xc3\xa9 \xff'
MENDED = 'a "b" \x1b[31m \xe9 ?'


def say(call, name, text, arguments=""):
    call(f"weft.{name}", f"{arguments} Size = {len(text)}, pText = <{text.hex()}>")


def chunk(container, *tags):
    for offset in struct.unpack_from(f"<{container[28]}I", container, 32):
        if container[offset:offset + 4] in tags:
            size, = struct.unpack_from("<I", container, offset + 4)
            return container[offset + 8:offset + 8 + size]


def leaves(node):
    return [leaf for child in node["children"] for leaf in leaves(child)] if "children" in node \
        else [node]


class Inspect(Case):
    def draws(self, text):
        frame = self.ask("inspect", self.write(text))["frames"][-1]
        return [leaf["call"] for leaf in leaves(frame) if leaf["kind"] == "draw"]

    def test_tree(self):
        for family in planted.FAMILIES:
            frames = self.ask("inspect", self.write(planted.scene(family, frames=3)))["frames"]
            self.assertEqual([(frame["frame"], frame["draws"]) for frame in frames],
                             [(0, 2), (1, 2), (2, 2)])
            one, = self.ask("inspect", "a.trace", "--frame", 1)["frames"]
            self.assertEqual(one["first_call"], frames[0]["last_call"] + 1)
            *_, drawing, present = one["children"]
            self.assertEqual((drawing["kind"], present["kind"]), ("pass", "present"))
            self.assertEqual(drawing["targets"][0]["size"], "8x8")
            self.assertAlmostEqual(drawing["ms"], sum(leaf["ms"] for leaf in leaves(drawing)), 3)
            self.assertGreater(drawing["ms"], 0)

    def test_state(self):
        plain, textured = self.draws(planted.scene("d3d11"))
        state = self.ask("inspect", "a.trace", "--call", textured)
        pixel = state["pixel_stage"]
        self.assertEqual(pixel["constant_buffers"]["cb0"]["values"], {"cb0[0]": [1, 1, 1, 0.5]})
        self.assertIn("MIN_MAG_MIP_LINEAR", pixel["samplers"]["s0"]["Filter"])
        self.assertEqual(pixel["views"]["t0"]["resource"]["size"], "2x2")
        self.assertEqual(state["input_layout"]["VertexElements"][1]["AlignedByteOffset"], 16)
        self.assertEqual(state["targets"]["0"]["resource"]["size"], "8x8")
        self.assertNotIn("views", self.ask("inspect", "a.trace", "--call", plain)["pixel_stage"])

        state = self.ask("inspect", "a.trace", "--call", self.draws(planted.scene("d3d9"))[1])
        self.assertEqual(state["render_states"]["DESTBLEND"], "INV_SRC_ALPHA")
        self.assertEqual(state["pixel_stage"]["constants"], {"c0": [1, 1, 1, 0.5]})
        self.assertEqual(state["input_layout"]["VertexElements"][1],
                         {"Offset": 16, "Type": "FLOAT2", "Usage": "TEXCOORD"})

    def test_state_leaves_out_what_has_no_effect(self):
        call = planted.start9()
        for state, value in ("MIPMAPLODBIAS", 0), ("MIPMAPLODBIAS", 0x31544547):
            call("SetTextureStageState",
                 f"pData = {{Stage = 5, State = D3DDDITSS_{state}, Value = {value}}}")
        planted.frame9(call)
        state = self.ask("inspect", self.write(call.text()), "--call", call.number())
        self.assertEqual(list(state["stage_states"]), ["s0"])

        text = planted.scene("d3d11")
        last = self.draws(text)[1]
        for independent, count in (0, 1), (1, 2):
            self.write(text.replace("Mask = 15}]", "Mask = 15}, {RenderTargetWriteMask = 1}], "
                                    f"IndependentBlendEnable = {independent}"))
            rows = self.ask("inspect", "a.trace", "--call", last)["blend"]["RenderTarget"]
            self.assertEqual(len(rows), count)

    def test_letter_case_counts_only_between_two_names(self):
        call = planted.start10("d3d11")
        for name, item in (b"Scene", "target"), (b"HDR", "texture"), (b"hdr", "depth"):
            say(call, "SetName", name, f"hObject = @{item},")
        planted.frame10(call)
        self.write(call.text())
        for word, name in ("scene", "Scene"), ("HDR", "HDR"), ("hdr", "hdr"):
            answer = self.ask("inspect", "a.trace", "--target", word, "-o", "a.bin")
            self.assertEqual(answer["target"]["name"], name)
        self.assertIn("2 resources",
                      self.weft("inspect", "a.trace", "--target", "Hdr", "-o", "a.bin",
                                status=2).stderr)

    def test_vertices(self):
        for family, shift, names in (("d3d11", 0, ("v0", "o0")),
                                     ("d3d9", 0.125, ("POSITION0", "POSITION0"))):
            textured = self.draws(planted.scene(family))[1]
            tables = self.ask("inspect", "a.trace", "--call", textured, "--vertices")
            corners = [[-1, 1, 0.25, 1], [3, 1, 0.25, 1], [-1, -3, 0.25, 1]]
            self.assertEqual([row["vertex"] for row in tables["before"]], [3, 4, 5])
            self.assertEqual([row[names[0]] for row in tables["before"]], corners)
            self.assertEqual([row[names[1]] for row in tables["after"]],
                             [[x - shift, y + shift, z, w] for x, y, z, w in corners])

    def test_saving(self):
        texels = bytes.fromhex(planted.TEXELS)
        for family in planted.FAMILIES:
            plain, _ = self.draws(planted.scene(family))
            resources = self.ask("inspect", "a.trace", "--resources")["resources"]
            texture, = (row["id"] for row in resources if row.get("levels") == 2)
            for name, target in (("a.bin", texture), ("b.PNG", texture + ":1"), ("c.dds", texture),
                                 ("depth.png", "depth"), ("red.png", "0")):
                self.weft("inspect", "a.trace", "--call", plain, "--target", target, "-o", name)
            self.assertEqual((self.folder / "a.bin").read_bytes(), texels)
            self.assertEqual(self.picture("b.PNG").tobytes(), b"\0\xff\0\xff")
            self.assertEqual(self.picture("c.dds").tobytes(), texels)
            self.assertEqual(self.picture("depth.png").getpixel((0, 0)), (191, 191, 191, 255))
            self.assertEqual(self.picture("red.png").getpixel((7, 7)), (255, 0, 0, 255))

    def test_a_failure_leaves_the_output(self):
        self.write(planted.scene("d3d11"))
        resources = self.ask("inspect", "a.trace", "--resources")["resources"]
        buffer = next(row["id"] for row in resources if "bytes" in row)
        for name, words in (("o.png", ["--target", buffer]), ("o.dds", ["--target", buffer]),
                            ("o.bin", ["--sample", 1]), ("o.bin", ["--call", 999])):
            self.weft("inspect", "a.trace", *words, "-o", self.write("old", name), status=2)
            self.assertEqual((self.folder / name).read_text(), "old")
        self.weft("inspect", "a.trace", "-o", "a.trace", status=2)

    def test_memory_does_not_grow_with_frames(self):
        if os.environ.get("WEFT_INSTRUMENT") == "address":
            self.skipTest("AddressSanitizer holds freed memory back")

        # Else only the longer trace would come to compile its shaders.
        compiling = dict(WEFT_DEBUG="compile", MESA_SHADER_CACHE_DISABLE="true")

        def peak_kib(*words):
            process = subprocess.Popen([BUILD / "weft", *words], cwd=self.folder,
                                       stdout=subprocess.DEVNULL, env=os.environ | compiling)
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = status
            self.assertEqual(status, 0)
            return usage.ru_maxrss

        self.write(planted.scene("d3d11", frames=200), "short")
        self.write(planted.scene("d3d11", frames=3000), "long")
        for words in ["inspect"], ["explain", "--pixel", "3,3"], ["trim", "-o", "out"]:
            self.assertLess(peak_kib(*words, "long"), peak_kib(*words, "short") + 4096, words)


class Names(Case):
    def compile(self, source, profile):
        self.weft("compile", self.write(source, "a.hlsl"), "/T", profile, "/Fo", "a.cso")
        return (self.folder / "a.cso").read_bytes()

    def scene10(self, power):
        code = self.compile(HLSL10, "ps_4_0")
        names = chunk(code, b"RDEF")
        call = planted.start10("d3d11")
        say(call, "SetName", NAME, "hObject = @texture,")
        say(call, "SetName", b"back buffer", "hObject = @target,")
        call("CreatePixelShader", f"hShader = @own, pShaderCode = <{chunk(code, b'SHDR').hex()}>")
        call("weft.SetNamesInShader",
             f"hObject = @own, Size = {len(names)}, pData = <{names.hex()}>")
        call("PsSetShader", "hShader = @own")
        data = struct.pack("<8f4i", 1, 0.5, 0.25, 1, 0, 0, 1, power, 2, 0, 0, 0)
        call.resource("material", "constant_buffer", [(48, 1)],
                      f"pInitialDataUP = [{{pSysMem = <{data.hex()}>}}],", "buffer")
        call("PsSetConstantBuffers", "NumBuffers = 1, phBuffers = [@material]")
        call.bind_target("target", "null")
        say(call, "BeginEvent", b"Scene")
        say(call, "BeginEvent", NAME)
        say(call, "SetMarker", b"walls")
        call("Draw", "VertexCount = 3")
        self.draw = call.number()
        call("weft.EndEvent")
        call("weft.EndEvent")
        call.present()
        return call.text()

    def test_every_command_shows_them(self):
        self.write(self.scene10(0.5))
        self.weft("trim", "a.trace", "--call", self.draw, "-o", "small.trace")
        for name in "a.trace", "small.trace":
            answer = self.ask("explain", name, "--pixel", "3,3", "--target", "back buffer")
            decision = answer["decided_by"]
            sample, = decision["samples"]
            self.assertEqual(answer["target"]["name"], "back buffer")
            self.assertEqual((decision["event"], decision["after_marker"]),
                             ("Scene > " + MENDED, "walls"))
            self.assertIn("dcl_resource_texture2darray (float,float,float,float) t0",
                          decision["shader"]["code"])
            self.assertEqual((sample["variable"], sample["sampler"]["variable"],
                              sample["texture"]["name"]), ("albedo", "smooth", MENDED))
            self.assertEqual([tuple(row.values()) for row in decision["variables"]],
                             [("tint_colour", "cb0[0].xyzw", [1, 0.5, 0.25, 1]),
                              ("light.direction", "cb0[1].xyz", [0, 0, 1]),
                              ("light.power", "cb0[1].w", [0.5]), ("count", "cb0[2].x", [2])])

        scene, _ = self.ask("inspect", "a.trace")["frames"][0]["children"]
        inner, = scene["children"]
        self.assertEqual((scene["name"], inner["name"], leaves(inner)[0]["name"]),
                         ("Scene", MENDED, "walls"))
        stage = self.ask("inspect", "a.trace", "--call", self.draw)["pixel_stage"]
        self.assertEqual(stage["constant_buffers"]["cb0"]["variable"], "Material")

        self.write(self.scene10(0.25), "b.trace")
        row = self.ask("diff", "a.trace", "b.trace", status=1)["draws"]["differences"][-1]
        self.assertEqual((row["name"], row["first"], row["second"]), ("light.power", [0.5], [0.25]))

    def test_they_do_not_steer_the_terminal(self):
        self.write(self.scene10(0.5))
        for words in (["inspect"], ["inspect", "--call", self.draw], ["inspect", "--resources"],
                      ["explain", "--pixel", "3,3"]):
            text = self.weft(*words, "a.trace").stdout
            self.assertIn('a "b" \\x1b[31m \xe9 ?', text)
            self.assertNotIn("\x1b", text)

    def test_constant_table(self):
        code = self.compile(HLSL9, "ps_2_0")
        call = planted.start9()
        planted.frame9(call)
        call("CreatePixelShader",
             f"pData = {{CodeSize = {len(code)}, ShaderHandle = @own}}, pCode = <{code.hex()}>")
        call("SetPixelShader", "hShaderHandle = @own")
        call.states(ZENABLE=0)
        call("DrawPrimitive", "pData = {PrimitiveType = trianglelist, PrimitiveCount = 1}")
        decision = self.ask("explain", self.write(call.text()), "--pixel", "3,3",
                            "--step")["decided_by"]
        self.assertEqual(decision["variables"],
                         [{"name": "tint_colour", "register": "c0", "value": [1, 1, 1, 0.5]}])
        sample, = decision["samples"]
        self.assertEqual(sample["variable"], "albedo")
        step, = (step for step in decision["steps"] if step["instruction"].startswith("texld"))
        self.assert_near(step["result"], sample["result"])
