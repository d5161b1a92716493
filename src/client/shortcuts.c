/* SPDX-License-Identifier: MIT */

/* The few things that every test and tool wants, in one call each. */

#include <stdlib.h>
#include <string.h>

#include "client/d3d10.h"
#include "image/image.h"
#include "shader/text.h"
#include "weft/weft_d3d9.h"

UINT *
weft_assemble(const char *text, size_t *size_B)
{
   struct shader_code code;
   struct error error;

   if (!shader_assemble(text, strlen(text), SHADER_TOKENS, &code, &error)) {
      last_error_set_from(E_INVALIDARG, &error);
      return NULL;
   }
   if (size_B)
      *size_B = code.count * sizeof(UINT);
   return code.tokens;
}

D3D10DDI_HSHADER
weft_create_shader_from_text(struct weft_device *device, const char *text)
{
   UINT *tokens = weft_assemble(text, NULL);
   D3D10DDI_HSHADER shader = {0};

   if (tokens)
      shader = weft_create_shader(device, tokens, NULL);
   free(tokens);
   return shader;
}

static D3D10DDI_HRESOURCE
create_one_level(struct weft_device *device, D3D10DDIARG_CREATERESOURCE desc, UINT width,
                 UINT height, const void *data, UINT row_pitch_B)
{
   const D3D10DDI_MIPINFO level = {width, height, 1, width, height, 1};
   const D3D10_DDIARG_SUBRESOURCE_UP initial = {data, row_pitch_B, row_pitch_B * height};

   desc.pMipInfoList = &level;
   desc.pInitialDataUP = data ? &initial : NULL;
   desc.SampleDesc.Count = desc.MipLevels = desc.ArraySize = 1;
   return weft_create_resource(device, &desc);
}

D3D10DDI_HRESOURCE
weft_create_buffer(struct weft_device *device, UINT bind_flags, UINT size_B, const void *data)
{
   const D3D10DDIARG_CREATERESOURCE desc = {
      .ResourceDimension = D3D10DDIRESOURCE_BUFFER,
      .BindFlags = bind_flags,
   };

   return create_one_level(device, desc, size_B, 1, data, size_B);
}

D3D10DDI_HRESOURCE
weft_create_texture_2d(struct weft_device *device, UINT bind_flags, DXGI_FORMAT format, UINT width,
                       UINT height, const void *data, UINT row_pitch_B)
{
   const D3D10DDIARG_CREATERESOURCE desc = {
      .ResourceDimension = D3D10DDIRESOURCE_TEXTURE2D,
      .BindFlags = bind_flags,
      .Format = format,
   };

   return create_one_level(device, desc, width, height, data, row_pitch_B);
}

bool
weft_save_image(const struct weft_image *image, const char *path)
{
   struct error error;

   return image_save(image, path, &error) || last_error_set_from(E_FAIL, &error);
}

bool
weft_save_texture(struct weft_device *device, D3D10DDI_HRESOURCE texture, UINT subresource,
                  const char *path)
{
   const struct client_shape *shape =
      texture.pDrvPrivate ? &client_object_of(texture.pDrvPrivate)->shape : NULL;

   /* An imported texture has whatever shape the other process wrote. */
   if (!shape || !shape->levels ||
       (shape->dimension != D3D10DDIRESOURCE_TEXTURE2D &&
        shape->dimension != D3D10DDIRESOURCE_TEXTURECUBE))
      return last_error_set(E_INVALIDARG, "%s: the resource to save is not a 2D texture", path);

   const D3D10DDIARG_CREATERESOURCE desc = {
      .ResourceDimension = D3D10DDIRESOURCE_TEXTURE2D,
      .Usage = D3D10_DDI_USAGE_STAGING,
      .MapFlags = D3D10_DDI_CPU_ACCESS_READ,
      .Format = shape->format,
   };
   UINT width = client_minify(shape->width, subresource % shape->levels);
   UINT height = client_minify(shape->height, subresource % shape->levels);
   unsigned failures = last_error_count();
   D3D10DDI_HRESOURCE staging = create_one_level(device, desc, width, height, NULL, 0);
   D3D10DDI_MAPPED_SUBRESOURCE mapped = {0};

   if (!staging.pDrvPrivate)
      return false;

   if (weft_d3d11_funcs(device)) {
      weft_d3d11_funcs(device)->pfnResourceCopyRegion(device->handle, staging, 0, 0, 0, 0, texture,
                                                      subresource, NULL, 0);
   } else {
      device->funcs.pfnResourceCopyRegion(device->handle, staging, 0, 0, 0, 0, texture, subresource,
                                          NULL);
   }
   if (last_error_count() == failures)
      device->funcs.pfnStagingResourceMap(device->handle, staging, 0, D3D10_DDI_MAP_READ, 0,
                                          &mapped);
   if (mapped.pData) {
      const struct weft_image image = {mapped.pData, mapped.RowPitch, width, height, shape->format};

      weft_save_image(&image, path);
      device->funcs.pfnStagingResourceUnmap(device->handle, staging, 0);
   }
   weft_destroy(device, staging.pDrvPrivate);
   return last_error_count() == failures;
}

HANDLE
weft_d3d9_create_shader_from_text(struct weft_d3d9_device *device, const char *text)
{
   size_t size_B;
   UINT *tokens = weft_assemble(text, &size_B);

   if (!tokens)
      return NULL;

   D3DDDIARG_CREATEPIXELSHADER pixel = {size_B};
   D3DDDIARG_CREATEVERTEXSHADERFUNC vertex = {size_B};

   if (tokens[0] >> 16 == D3DPS_VERSION(0, 0) >> 16)
      device->funcs.pfnCreatePixelShader(device->handle, &pixel, tokens);
   else
      device->funcs.pfnCreateVertexShaderFunc(device->handle, &vertex, tokens);
   free(tokens);
   return pixel.ShaderHandle ? pixel.ShaderHandle : vertex.ShaderHandle;
}
