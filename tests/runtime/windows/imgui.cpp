/* SPDX-License-Identifier: MIT */

/*
 * Draws one frame of Dear ImGui through its back end for Direct3D 9, 10 or 11: imgui API
 *
 * In the working folder it leaves the picture, and the font and triangles that ImGui asked for.
 */

#include <cstdio>
#include <cstdlib>
#include <d3d10_1.h>
#include <d3d11.h>
#include <d3d9.h>
#include <imgui.h>
#include <imgui_impl_dx10.h>
#include <imgui_impl_dx11.h>
#include <imgui_impl_dx9.h>
#include <initializer_list>
#include <wrl/client.h>

using Microsoft::WRL::ComPtr;

#define SIDE 256
#define MUST(...) \
   (FAILED(__VA_ARGS__) ? (std::fprintf(stderr, "line %d\n", __LINE__), std::exit(1)) : (void)0)

static const float background[] = {0.2f, 0.4f, 0.6f, 1};

static void
save_rows(const char *name, const void *pixels, int width, int height, size_t pitch_B)
{
   FILE *file = std::fopen(name, "wb");

   for (int y = 0; y < height; y++)
      std::fwrite(static_cast<const char *>(pixels) + y * pitch_B, 4, width, file);
   std::fclose(file);
}

static void
print_triangles(const ImDrawList *list)
{
   for (const ImDrawCmd &command : list->CmdBuffer) {
      for (unsigned i = 0; i < command.ElemCount; i++) {
         const ImDrawVert &vertex =
            list->VtxBuffer[command.VtxOffset + list->IdxBuffer[command.IdxOffset + i]];
         const ImVec4 colour = ImGui::ColorConvertU32ToFloat4(vertex.col), clip = command.ClipRect;

         for (float value : {vertex.pos.x, vertex.pos.y, vertex.uv.x, vertex.uv.y, colour.x,
                             colour.y, colour.z, colour.w, clip.x, clip.y, clip.z, clip.w})
            std::printf("%.9g ", value);
         std::puts("");
      }
   }
}

static ImDrawData *
lay_out()
{
   static const float wave[] = {0, 0.7f, 0.2f, 1, 0.4f};
   bool checked = true;
   float value = 0.3f;
   unsigned char *font;
   int width, height;

   ImGui::NewFrame();
   ImGui::SetNextWindowPos({10, 12});
   ImGui::SetNextWindowSize({230, 200});
   ImGui::Begin("Weft");
   ImGui::Text("A line of text that is too long for its window");
   ImGui::Button("Button");
   ImGui::Checkbox("Checked", &checked);
   ImGui::SliderFloat("Slider", &value, 0, 1);
   ImGui::PlotLines("Wave", wave, IM_ARRAYSIZE(wave), 0, nullptr, 0, 1, {0, 60});
   ImGui::End();
   ImGui::GetForegroundDrawList()->AddRectFilledMultiColor({150, 180}, {250, 250}, 0xff0000ff,
                                                           0x8000ff00, 0xffff0000, 0x20ffffff);
   ImGui::Render();

   ImGui::GetIO().Fonts->GetTexDataAsRGBA32(&font, &width, &height);
   save_rows("font", font, width, height, 4 * width);
   std::printf("%d\n", width);
   for (int i = 0; i < ImGui::GetDrawData()->CmdListsCount; i++)
      print_triangles(ImGui::GetDrawData()->CmdLists[i]);
   return ImGui::GetDrawData();
}

static void
draw_d3d9()
{
   D3DPRESENT_PARAMETERS parameters = {SIDE, SIDE, D3DFMT_A8R8G8B8};
   ComPtr<IDirect3D9> d3d;
   ComPtr<IDirect3DDevice9> device;
   ComPtr<IDirect3DSurface9> target;
   D3DLOCKED_RECT locked;

   parameters.SwapEffect = D3DSWAPEFFECT_DISCARD;
   parameters.Windowed = TRUE;
   parameters.Flags = D3DPRESENTFLAG_LOCKABLE_BACKBUFFER;
   d3d.Attach(Direct3DCreate9(D3D_SDK_VERSION));
   MUST(d3d->CreateDevice(0, D3DDEVTYPE_HAL, nullptr, D3DCREATE_HARDWARE_VERTEXPROCESSING,
                          &parameters, &device));

   ImGui_ImplDX9_Init(device.Get());
   ImGui_ImplDX9_NewFrame();
   MUST(device->Clear(0, nullptr, D3DCLEAR_TARGET, 0xff336699, 1, 0));
   MUST(device->BeginScene());
   ImGui_ImplDX9_RenderDrawData(lay_out());
   MUST(device->EndScene());
   ImGui_ImplDX9_Shutdown();

   MUST(device->GetRenderTarget(0, &target));
   MUST(target->LockRect(&locked, nullptr, D3DLOCK_READONLY));
   save_rows("picture", locked.pBits, SIDE, SIDE, locked.Pitch);
   MUST(target->UnlockRect());
}

static void
draw_d3d10()
{
   const CD3D10_TEXTURE2D_DESC target_desc(DXGI_FORMAT_B8G8R8A8_UNORM, SIDE, SIDE, 1, 1,
                                           D3D10_BIND_RENDER_TARGET);
   const CD3D10_TEXTURE2D_DESC copy_desc(DXGI_FORMAT_B8G8R8A8_UNORM, SIDE, SIDE, 1, 1, 0,
                                         D3D10_USAGE_STAGING, D3D10_CPU_ACCESS_READ);
   ComPtr<ID3D10Device> device;
   ComPtr<ID3D10Texture2D> target, copy;
   ComPtr<ID3D10RenderTargetView> view;
   D3D10_MAPPED_TEXTURE2D mapped;

   MUST(D3D10CreateDevice(nullptr, D3D10_DRIVER_TYPE_HARDWARE, nullptr, 0, D3D10_SDK_VERSION,
                          &device));
   MUST(device->CreateTexture2D(&target_desc, nullptr, &target));
   MUST(device->CreateTexture2D(&copy_desc, nullptr, &copy));
   MUST(device->CreateRenderTargetView(target.Get(), nullptr, &view));

   ImGui_ImplDX10_Init(device.Get());
   ImGui_ImplDX10_NewFrame();
   device->OMSetRenderTargets(1, view.GetAddressOf(), nullptr);
   device->ClearRenderTargetView(view.Get(), background);
   ImGui_ImplDX10_RenderDrawData(lay_out());
   ImGui_ImplDX10_Shutdown();

   device->CopyResource(copy.Get(), target.Get());
   MUST(copy->Map(0, D3D10_MAP_READ, 0, &mapped));
   save_rows("picture", mapped.pData, SIDE, SIDE, mapped.RowPitch);
   copy->Unmap(0);
}

static void
draw_d3d11()
{
   const CD3D11_TEXTURE2D_DESC target_desc(DXGI_FORMAT_B8G8R8A8_UNORM, SIDE, SIDE, 1, 1,
                                           D3D11_BIND_RENDER_TARGET);
   const CD3D11_TEXTURE2D_DESC copy_desc(DXGI_FORMAT_B8G8R8A8_UNORM, SIDE, SIDE, 1, 1, 0,
                                         D3D11_USAGE_STAGING, D3D11_CPU_ACCESS_READ);
   ComPtr<ID3D11Device> device;
   ComPtr<ID3D11DeviceContext> context;
   ComPtr<ID3D11Texture2D> target, copy;
   ComPtr<ID3D11RenderTargetView> view;
   D3D11_MAPPED_SUBRESOURCE mapped;

   MUST(D3D11CreateDevice(nullptr, D3D_DRIVER_TYPE_HARDWARE, nullptr, 0, nullptr, 0,
                          D3D11_SDK_VERSION, &device, nullptr, &context));
   MUST(device->CreateTexture2D(&target_desc, nullptr, &target));
   MUST(device->CreateTexture2D(&copy_desc, nullptr, &copy));
   MUST(device->CreateRenderTargetView(target.Get(), nullptr, &view));

   ImGui_ImplDX11_Init(device.Get(), context.Get());
   ImGui_ImplDX11_NewFrame();
   context->OMSetRenderTargets(1, view.GetAddressOf(), nullptr);
   context->ClearRenderTargetView(view.Get(), background);
   ImGui_ImplDX11_RenderDrawData(lay_out());
   ImGui_ImplDX11_Shutdown();

   context->CopyResource(copy.Get(), target.Get());
   MUST(context->Map(copy.Get(), 0, D3D11_MAP_READ, 0, &mapped));
   save_rows("picture", mapped.pData, SIDE, SIDE, mapped.RowPitch);
   context->Unmap(copy.Get(), 0);
}

int
main(int argc, char **argv)
{
   const int api = argc > 1 ? std::atoi(argv[1]) : 0;

   ImGui::CreateContext();
   ImGui::GetIO().DisplaySize = {SIDE, SIDE};
   ImGui::GetIO().IniFilename = nullptr;
   (api == 9 ? draw_d3d9 : api == 10 ? draw_d3d10 : draw_d3d11)();
   ImGui::DestroyContext();
}
