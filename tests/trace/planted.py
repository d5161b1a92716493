# SPDX-License-Identifier: MIT
"""One small frame as a text trace, for Direct3D 9, 10 and 11, with at most one planted mistake.

An 8x8 target is cleared to blue. A red quad is drawn at depth 0.75, and then a textured one at
0.25, tinted by a constant and blended by its alpha. The texture has 2x2 grey texels over a level
of one green texel.
"""

FAMILIES = ("d3d9", "d3d10", "d3d11")
MISTAKES = ("sampler", "constant", "blend", "depth", "level")
TEXELS = "000000ff 404040ff 808080ff ffffffff"
TINT = (1, 1, 1, 0.5)
WRONG_TINT = (1, 0.25, 1, 0.5)


def numbers(values):
    return ", ".join(map(str, values))


def triangle(z):
    return f"-1, 1, {z}, 1, 0, 0,  3, 1, {z}, 1, 2, 0,  -1, -3, {z}, 1, 0, 2"


class Writer:
    def __init__(self, family):
        self.family = family
        self.lines = ["weft-trace 2"]

    def __call__(self, name, arguments=""):
        family = "" if "." in name else self.family + "."
        self.lines.append(f"{family}{name}(hDevice = @device, {arguments})")

    def number(self):
        """Of the latest call."""
        return len(self.lines) - 2

    def text(self):
        return "\n".join(self.lines) + "\n"


class Writer10(Writer):
    def __init__(self, family):
        super().__init__(family)
        adapter, interface = (("OpenAdapter10_2", "0xb000a, Flags = 4") if family == "d3d11"
                              else ("OpenAdapter10", "0xa0001"))
        self.lines += [f"{adapter}(pOpenData = {{hAdapter = @adapter, Interface = 0xa0001}})",
                       f"d3d10{'_2' * (family == 'd3d11')}.CreateDevice(hAdapter = @adapter, "
                       f"pCreateData = {{Interface = {interface}, hDrvDevice = @device}})"]

    def resource(self, name, bind, sizes, more="", kind="texture2d", samples=1):
        levels = ", ".join(f"{{TexelWidth = {w}, TexelHeight = {h}, TexelDepth = 1}}"
                           for w, h in sizes)
        self("CreateResource", f"""hResource = @{name}, pCreateResource = {{
             ResourceDimension = {kind}, BindFlags = {bind}, pMipInfoList = [{levels}], {more}
             SampleDesc = {{Count = {samples}}}, MipLevels = {len(sizes)}, ArraySize = 1}}""")

    def target(self, name, bind="render_target | present", samples=1):
        self.resource(name, bind, [(8, 8)], "Format = r8g8b8a8_unorm,", samples=samples)
        self("CreateRenderTargetView", f"""hRenderTargetView = @{name}_view,
             pCreateRenderTargetView = {{hDrvResource = @{name}, Format = r8g8b8a8_unorm,
             ResourceDimension = texture2d, Tex2D = {{ArraySize = 1}}}}""")

    def bind_target(self, name, depth="@depth_view"):
        count = "NumRTVs = 1, UAVStartSlot = 1" if self.family == "d3d11" else "NumViews = 1"
        self("SetRenderTargets",
             f"phRenderTargetView = [@{name}_view], hDepthStencilView = {depth}, {count}")

    def sample(self, name, first, count):
        self("CreateShaderResourceView", f"""hShaderResourceView = @{name}_texels,
             pCreateShaderResourceView = {{hDrvResource = @{name}, Format = r8g8b8a8_unorm,
             ResourceDimension = texture2d,
             Tex2D = {{MostDetailedMip = {first}, MipLevels = {count}, ArraySize = 1}}}}""")
        self("PsSetShaderResources", f"NumViews = 1, phShaderResourceViews = [@{name}_texels]")

    def tint(self, colour):
        self("DynamicConstantBufferMapDiscard", "hResource = @constants, DDIMap = write_discard")
        self("trace.Write", f"hResource = @constants, Size = 16, pData = float[{numbers(colour)}]")
        self("DynamicConstantBufferUnmap", "hResource = @constants")

    def present(self, name="target"):
        self.lines.append("dxgi.Present(pData = {hDevice = @device, "
                          f"hSurfaceToPresent = @{name}, Flags = Blt}})")


def start10(family, mistake=None, samples=1):
    call = Writer10(family)
    call.target("target", "render_target | shader_resource", samples)
    call.resource("depth", "depth_stencil", [(8, 8)], "Format = d32_float,", samples=samples)
    call("CreateDepthStencilView", """hDepthStencilView = @depth_view, pCreateDepthStencilView = {
         hDrvResource = @depth, Format = d32_float, ResourceDimension = texture2d,
         Tex2D = {ArraySize = 1}}""")
    call.bind_target("target")
    call("SetViewports", "NumViewports = 1, pViewports = [{Width = 8, Height = 8, MaxDepth = 1}]")
    call.resource("texture", "shader_resource", [(2, 2), (1, 1)], f"""Format = r8g8b8a8_unorm,
                  pInitialDataUP = [{{pSysMem = <{TEXELS}>}}, {{pSysMem = <00ff00ff>}}],""")
    call.sample("texture", *((1, 1) if mistake == "level" else (0, 2)))
    call("CreateSampler", f"""hSampler = @sampler, pSamplerDesc = {{
         Filter = min_mag_mip_{"point" if mistake == "sampler" else "linear"}, AddressU = clamp,
         AddressV = clamp, AddressW = clamp, MaxAnisotropy = 1, ComparisonFunc = never,
         MaxLOD = 16}}""")
    call("PsSetSamplers", "NumSamplers = 1, phSamplers = [@sampler]")
    call.resource("constants", "constant_buffer", [(16, 1)], "Usage = dynamic, MapFlags = write,",
                  "buffer")
    call("PsSetConstantBuffers", "NumBuffers = 1, phBuffers = [@constants]")
    call.resource("vertices", "vertex_buffer", [(144, 1)], "pInitialDataUP = [{pSysMem = "
                  f"float[{triangle(0.75)}, {triangle(0.25)}]}}],", "buffer")
    call("IaSetVertexBuffers",
         "NumBuffers = 1, phBuffers = [@vertices], pStrides = [24], pOffsets = [0]")
    call("CreateElementLayout", """hElementLayout = @layout, pCreateElementLayout = {
         pVertexElements = [{Format = r32g32b32a32_float},
         {Format = r32g32_float, AlignedByteOffset = 16, InputRegister = 1}], NumElements = 2}""")
    call("IaSetInputLayout", "hInputLayout = @layout")
    call("IaSetTopology", "PrimitiveTopology = trianglelist")
    call("CreateVertexShader", """hShader = @vs, pShaderCode = `vs_4_0
         dcl_input v0.xyzw
         dcl_input v1.xy
         dcl_output_siv o0.xyzw, position
         dcl_output o1.xy
         mov o0.xyzw, v0.xyzw
         mov o1.xy, v1.xyxx
         ret`""")
    call("VsSetShader", "hShader = @vs")
    call("CreatePixelShader", """hShader = @plain, pShaderCode = `ps_4_0
         dcl_constantbuffer cb0[1], immediateIndexed
         dcl_output o0.xyzw
         mov o0.xyzw, cb0[0].xyzw
         ret`""")
    call("CreatePixelShader", """hShader = @textured, pShaderCode = `ps_4_0
         dcl_constantbuffer cb0[1], immediateIndexed
         dcl_sampler s0, mode_default
         dcl_resource_texture2d (float,float,float,float) t0
         dcl_input_ps linear v1.xy
         dcl_output o0.xyzw
         dcl_temps 1
         sample r0.xyzw, v1.xyxx, t0.xyzw, s0
         mul o0.xyzw, r0.xyzw, cb0[0].xyzw
         ret`""")
    factor = "one" if mistake == "blend" else "inv_src_alpha"
    equation = f"""SrcBlend = src_alpha, DestBlend = {factor}, BlendOp = add,
                   SrcBlendAlpha = zero, DestBlendAlpha = one, BlendOpAlpha = add"""
    call("CreateBlendState", "hBlendState = @blend, pBlendDesc = " + (
         f"{{RenderTarget = [{{BlendEnable = 1, {equation}, RenderTargetWriteMask = 15}}]}}"
         if family == "d3d11" else
         f"{{BlendEnable = [1], {equation}, RenderTargetWriteMask = [15]}}"))
    face = "{StencilFailOp = 1, StencilDepthFailOp = 1, StencilPassOp = 1, StencilFunc = always}"
    call("CreateDepthStencilState", f"""hDepthStencilState = @tests, pDepthStencilDesc = {{
         DepthEnable = 1, DepthWriteMask = all, FrontFace = {face}, BackFace = {face},
         DepthFunc = {"greater" if mistake == "depth" else "less"}}}""")
    return call


def frame10(call, mistake=None):
    call("ClearRenderTargetView", "hRenderTargetView = @target_view, pColorRGBA = [0, 0, 1, 1]")
    call("ClearDepthStencilView", "hDepthStencilView = @depth_view, Flags = 1, Depth = 1")
    call("SetBlendState", "pBlendFactor = [1, 1, 1, 1], SampleMask = 0xffffffff")
    call("SetDepthStencilState", "StencilRef = 0")
    call("PsSetShader", "hShader = @plain")
    call.tint((1, 0, 0, 1))
    call("Draw", "VertexCount = 3, StartVertexLocation = 0")
    call("SetBlendState", "hState = @blend, pBlendFactor = [1, 1, 1, 1], SampleMask = 0xffffffff")
    call("SetDepthStencilState", "hState = @tests, StencilRef = 0")
    call("PsSetShader", "hShader = @textured")
    call.tint(WRONG_TINT if mistake == "constant" else TINT)
    call("Draw", "VertexCount = 3, StartVertexLocation = 3")


class Writer9(Writer):
    def __init__(self):
        super().__init__("d3d9")
        self.lines += ["OpenAdapter(pOpenData = {hAdapter = @adapter, Interface = 9})",
                       "d3d9.CreateDevice(hAdapter = @adapter, "
                       "pCreateData = {hDevice = @device, Interface = 9})"]

    def resource(self, name, code, flags, sizes):
        levels = ", ".join(f"{{Width = {w}, Height = {h}, Depth = 1}}" for w, h in sizes)
        self("CreateResource", f"""pResource = {{hResource = @{name}, Format = {code},
             Pool = videomemory, Flags = {flags}, pSurfList = [{levels}],
             SurfCount = {len(sizes)}, MipLevels = {len(sizes)}, Rotation = identity}}""")

    def fill(self, name, level, size, data):
        place = f"hResource = @{name}, SubResourceIndex = {level}"
        self("Lock", f"pData = {{{place}}}")
        self("trace.Write",
             f"hResource = @{name}, Subresource = {level}, Size = {size}, pData = {data}")
        self("Unlock", f"pData = {{{place}}}")

    def states(self, **values):
        for state, value in values.items():
            self("SetRenderState", f"pData = {{State = D3DDDIRS_{state}, Value = {value}}}")

    def tint(self, colour):
        self("SetPixelShaderConst", f"pData = {{Count = 1}}, pRegisters = [{numbers(colour)}]")

    def present(self):
        self("Present", "pData = {hSrcResource = @target, Flags = Blt}")


def start9(mistake=None):
    call = Writer9()
    call.resource("target", "D3DDDIFMT_A8R8G8B8", "RenderTarget", [(8, 8)])
    call.resource("depth", "D3DDDIFMT_D24S8", "ZBuffer", [(8, 8)])
    call("SetRenderTarget", "pData = {hRenderTarget = @target}")
    call("SetDepthStencil", "pData = {hZBuffer = @depth}")
    call("SetViewport", "pData = {Width = 8, Height = 8}")
    call("SetZRange", "pData = {MaxZ = 1}")
    call.resource("texture", "D3DDDIFMT_A8R8G8B8", "Texture", [(2, 2), (1, 1)])
    call.fill("texture", 0, 16, f"<{TEXELS}>")
    call.fill("texture", 1, 4, "<00ff00ff>")
    call("SetTexture", "hTexture = @texture")
    for state, value in dict(MAGFILTER=1 if mistake == "sampler" else 2, MINFILTER=2, MIPFILTER=2,
                             ADDRESSU=3, ADDRESSV=3, MAXMIPLEVEL=int(mistake == "level")).items():
        call("SetTextureStageState", f"pData = {{State = D3DDDITSS_{state}, Value = {value}}}")
    call.resource("vertices", "D3DDDIFMT_VERTEXDATA", "VertexBuffer", [(144, 1)])
    call.fill("vertices", 0, 144, f"float[{triangle(0.75)}, {triangle(0.25)}]")
    call("SetStreamSource", "pData = {hVertexBuffer = @vertices, Stride = 24}")
    call("CreateVertexShaderDecl", """pData = {NumVertexElements = 2, ShaderHandle = @layout},
         pVertexElements = [{Type = 3}, {Offset = 16, Type = 1, Usage = 5}]""")
    call("SetVertexShaderDecl", "hShaderHandle = @layout")
    # Half a pixel to the left and up, so that each pixel is as in Direct3D 10.
    call("CreateVertexShaderFunc", """pData = {Size = 84, ShaderHandle = @vs}, pCode = `vs_2_0
         def c0, -0.125, 0.125, 0, 0
         dcl_position v0
         dcl_texcoord v1
         add oPos, v0, c0
         mov oT0.xy, v1`""")
    call("SetVertexShaderFunc", "hShaderHandle = @vs")
    call("CreatePixelShader", """pData = {CodeSize = 20, ShaderHandle = @plain}, pCode = `ps_2_0
         mov oC0, c0`""")
    call("CreatePixelShader", """pData = {CodeSize = 76, ShaderHandle = @textured}, pCode = `ps_2_0
         dcl t0.xy
         dcl_2d s0
         texld r0, t0, s0
         mul r0, r0, c0
         mov oC0, r0`""")
    return call


def frame9(call, mistake=None):
    call("Clear", "pData = {Flags = 11, FillColor = 0xff0000ff, FillDepth = 1}")
    call.states(ZENABLE=1, ZFUNC=2, ALPHABLENDENABLE=0)
    call("SetPixelShader", "hShaderHandle = @plain")
    call.tint((1, 0, 0, 1))
    call("DrawPrimitive", "pData = {PrimitiveType = trianglelist, VStart = 0, PrimitiveCount = 1}")
    call.states(ZFUNC=5 if mistake == "depth" else 2, ALPHABLENDENABLE=1, SRCBLEND=5,
                DESTBLEND=2 if mistake == "blend" else 6, SEPARATEALPHABLENDENABLE=1,
                SRCBLENDALPHA=1, DESTBLENDALPHA=2)
    call("SetPixelShader", "hShaderHandle = @textured")
    call.tint(WRONG_TINT if mistake == "constant" else TINT)
    call("DrawPrimitive", "pData = {PrimitiveType = trianglelist, VStart = 3, PrimitiveCount = 1}")


def scene(family, mistake=None, frames=1):
    call = start9(mistake) if family == "d3d9" else start10(family, mistake)
    for _ in range(frames):
        (frame9 if family == "d3d9" else frame10)(call, mistake)
        call.present()
    return call.text()
