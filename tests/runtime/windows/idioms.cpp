/* SPDX-License-Identifier: MIT */

/* C++ as it is written for Windows. Expected values are from Microsoft's reference pages. */

#include <Windows.h>
#include <cstdio>
#include <cstdlib>
#include <d3d10_1.h>
#include <d3d11_4.h>
#include <d3dcompiler.h>
#include <memory>
#include <string>
#include <wrl/client.h>

using Microsoft::WRL::ComPtr;

#define CHECK(...) ((__VA_ARGS__) ? (void)0 : (void)std::printf("line %d\n", __LINE__))
#define MUST(...) \
   (FAILED(__VA_ARGS__) ? (std::printf("line %d\n", __LINE__), std::exit(1)) : (void)0)

static ComPtr<ID3D11Device> device;

static int __cdecl compare(_In_ const void *a, _In_reads_bytes_(4) const void *b)
{
   return *static_cast<const int *>(a) - *static_cast<const int *>(b);
}

static void
check_language()
{
   int numbers[] = {3, 1, 2};

   std::qsort(numbers, _countof(numbers), sizeof(int), compare);
   CHECK(numbers[0] == 1 && ARRAYSIZE(numbers) == 3);

   struct __declspec(align(64)) Aligned {
      unsigned __int64 member;
   };
   CHECK(alignof(Aligned) == 64 && sizeof(LONG) == 4);

   std::unique_ptr<void, decltype(&CloseHandle)> event(CreateEvent(nullptr, TRUE, TRUE, TEXT("x")),
                                                       CloseHandle);
   CHECK(WaitForSingleObject(event.get(), INFINITE) == WAIT_OBJECT_0);

   char text[4];
   WCHAR wide[4];

   CHECK(sprintf_s(text, "%d", 12) == 2 && !strcat_s(text, "3") && std::string(text) == "123");
   CHECK(!wcscpy_s(wide, L"abc") && wcscat_s(wide, L"d") && !wcscpy_s(wide, 2, L"a"));

   CHECK(D3D11_ENCODE_ANISOTROPIC_FILTER(D3D11_FILTER_REDUCTION_TYPE_MAXIMUM) ==
         D3D11_FILTER_MAXIMUM_ANISOTROPIC);
   CHECK(!D3D11_DECODE_IS_COMPARISON_FILTER(D3D11_FILTER_MAXIMUM_ANISOTROPIC));
}

static void
check_interfaces()
{
   ComPtr<IDXGIDevice> dxgi, again;
   ComPtr<IDXGIAdapter> adapter;
   IDXGIDevice1 *plain;
   DXGI_ADAPTER_DESC desc;

   MUST(device.As(&dxgi));
   CHECK(dxgi != again && again == nullptr);
   MUST(device->QueryInterface(again.GetAddressOf()));
   MUST(device->QueryInterface(IID_PPV_ARGS(&plain)));
   MUST(plain->GetParent(IID_PPV_ARGS(&adapter)));
   CHECK(dxgi == again && __uuidof(plain) == IID_IDXGIDevice1 &&
         __uuidof(*plain) != __uuidof(IUnknown));
   CHECK(__uuidof(ID3D11ShaderReflection) == IID_ID3D11ShaderReflection);
   plain->Release();

   MUST(adapter->GetDesc(&desc));
   CHECK(std::wstring(desc.Description) == L"Weft");

   const PFN_D3D10_CREATE_DEVICE1 create = D3D10CreateDevice1;
   ComPtr<ID3D10Device1> device10;

   MUST(create(adapter.Get(), D3D10_DRIVER_TYPE_HARDWARE, nullptr, 0, D3D10_FEATURE_LEVEL_10_1,
               D3D10_1_SDK_VERSION, &device10));
   CHECK(device10.Get() && CD3D10_TEXTURE3D_DESC(DXGI_FORMAT_R8_UNORM, 1, 2, 3).Depth == 3);
}

static void
check_descriptions()
{
   CHECK(CD3D11_RECT(1, 2, 3, 4) == D3D11_RECT{1, 2, 3, 4});
   CHECK(CD3D11_BOX(1, 2, 3, 4, 5, 6) != D3D11_BOX{1, 2, 3, 4, 5, 7} &&
         CD3D11_BOX(1, 2, 3, 4, 5, 6).right == 4);
   CHECK(CD3D11_VIEWPORT(1.0f, 2.0f, 3.0f, 4.0f) == D3D11_VIEWPORT{1, 2, 3, 4, 0, 1});
   CHECK(CD3D11_COUNTER_DESC(D3D11_COUNTER_DEVICE_DEPENDENT_0).MiscFlags == 0);
   CHECK(CD3D11_QUERY_DESC1(D3D11_QUERY_EVENT).ContextType == D3D11_CONTEXT_TYPE_ALL);

   const CD3D11_BLEND_DESC1 blend(D3D11_DEFAULT);
   const CD3D11_RASTERIZER_DESC1 rasterizer1(D3D11_DEFAULT);
   const CD3D11_RASTERIZER_DESC2 rasterizer2(D3D11_DEFAULT);

   CHECK(!blend.RenderTarget[7].BlendEnable &&
         blend.RenderTarget[7].LogicOp == D3D11_LOGIC_OP_NOOP);
   CHECK(rasterizer1.CullMode == D3D11_CULL_BACK && !rasterizer1.ForcedSampleCount);
   CHECK(rasterizer2.DepthClipEnable && !rasterizer2.ConservativeRaster);

   const CD3D11_TEXTURE2D_DESC1 flat(CD3D11_TEXTURE2D_DESC(DXGI_FORMAT_NV12, 2, 4, 6, 1),
                                     D3D11_TEXTURE_LAYOUT_ROW_MAJOR);

   CHECK(flat.ArraySize == 6 && flat.SampleDesc.Count == 1 &&
         flat.TextureLayout == D3D11_TEXTURE_LAYOUT_ROW_MAJOR);
   CHECK(CD3D11_TEXTURE3D_DESC1(DXGI_FORMAT_R8_UNORM, 1, 2, 3, 4).MipLevels == 4);
}

static void
check_views()
{
   const UINT bind = D3D11_BIND_SHADER_RESOURCE | D3D11_BIND_RENDER_TARGET;
   const CD3D11_TEXTURE1D_DESC desc1(DXGI_FORMAT_R8_UNORM, 32, 5, 3, bind);
   const CD3D11_TEXTURE2D_DESC desc2(DXGI_FORMAT_R16_UNORM, 32, 2, 18, 4, bind);
   const CD3D11_TEXTURE3D_DESC desc3(DXGI_FORMAT_R32_FLOAT, 8, 8, 7, 2, bind);
   const DXGI_FORMAT unknown = DXGI_FORMAT_UNKNOWN;
   ComPtr<ID3D11Texture1D> line;
   ComPtr<ID3D11Texture2D> flat;
   ComPtr<ID3D11Texture3D> volume;

   MUST(device->CreateTexture1D(&desc1, nullptr, &line));
   MUST(device->CreateTexture2D(&desc2, nullptr, &flat));
   MUST(device->CreateTexture3D(&desc3, nullptr, &volume));

   const CD3D11_SHADER_RESOURCE_VIEW_DESC cubes(flat.Get(), D3D11_SRV_DIMENSION_TEXTURECUBEARRAY,
                                                unknown, 1, ~0u, 6);
   const CD3D11_SHADER_RESOURCE_VIEW_DESC1 plane(flat.Get(), D3D11_SRV_DIMENSION_TEXTURE2DARRAY,
                                                 unknown, 0, 2, 3, ~0u, 1);
   const CD3D11_DEPTH_STENCIL_VIEW_DESC depth(flat.Get(), D3D11_DSV_DIMENSION_TEXTURE2DMSARRAY,
                                              DXGI_FORMAT_D16_UNORM, 0, 8, ~0u, 1);
   const CD3D11_UNORDERED_ACCESS_VIEW_DESC lines(line.Get(), D3D11_UAV_DIMENSION_TEXTURE1DARRAY,
                                                 unknown, 2, 1);
   const CD3D11_UNORDERED_ACCESS_VIEW_DESC1 words(static_cast<ID3D11Buffer *>(nullptr), unknown, 3,
                                                  9, D3D11_BUFFER_UAV_FLAG_APPEND);
   const CD3D11_RENDER_TARGET_VIEW_DESC1 slices(volume.Get(), unknown, 0, 2);

   CHECK(cubes.Format == desc2.Format && cubes.TextureCubeArray.MipLevels == 3 &&
         cubes.TextureCubeArray.NumCubes == 2);
   CHECK(plane.Texture2DArray.MipLevels == 2 && plane.Texture2DArray.ArraySize == 15 &&
         plane.Texture2DArray.PlaneSlice == 1);
   CHECK(depth.Format == DXGI_FORMAT_D16_UNORM && depth.Flags == 1 &&
         depth.Texture2DMSArray.FirstArraySlice == 8 && depth.Texture2DMSArray.ArraySize == 10);
   CHECK(lines.Format == desc1.Format && lines.Texture1DArray.MipSlice == 2 &&
         lines.Texture1DArray.ArraySize == 4);
   CHECK(words.Buffer.FirstElement == 3 && words.Buffer.NumElements == 9 &&
         words.Buffer.Flags == D3D11_BUFFER_UAV_FLAG_APPEND);
   CHECK(slices.Format == desc3.Format && slices.Texture3D.WSize == 5);

   const CD3D11_RENDER_TARGET_VIEW_DESC level2(flat.Get(), D3D11_RTV_DIMENSION_TEXTURE2DARRAY,
                                               unknown, 2);
   ComPtr<ID3D11RenderTargetView> target;

   MUST(device->CreateRenderTargetView(flat.Get(), &level2, &target));
   CHECK(CD3D11_VIEWPORT(flat.Get(), target.Get(), 3) == D3D11_VIEWPORT{3, 0, 5, 1, 0, 1});
}

int
main()
{
   MUST(D3D11CreateDevice(nullptr, D3D_DRIVER_TYPE_WARP, nullptr, 0, nullptr, 0, D3D11_SDK_VERSION,
                          &device, nullptr, nullptr));
   check_language();
   check_interfaces();
   check_descriptions();
   check_views();
   CHECK(device.Reset() == 0);
   std::puts("done");
}
