/* SPDX-License-Identifier: MIT */

#include "command/caps.h"

#include <stdlib.h>

#include <weft/d3d11umddi.h>
#include <weft/weft_d3d9.h>

#include "format/format.h"
#include "sampler/sampler_options.h"

static const struct name d3d10_versions[] = {
   {"D3D10_0", D3D10_0_DDI_INTERFACE_VERSION},
   {"D3D10_1", D3D10_1_DDI_INTERFACE_VERSION},
   {"D3D11_0", D3D11_0_DDI_INTERFACE_VERSION},
   {"D3D11_1", D3D11_1_DDI_INTERFACE_VERSION},
   {"D3DWDDM1_3", D3DWDDM1_3_DDI_INTERFACE_VERSION},
   {"D3DWDDM2_0", D3DWDDM2_0_DDI_INTERFACE_VERSION},
   {NULL},
};

static const struct name d3d10_uses[] = {
   {"sample", D3D10_DDI_FORMAT_SUPPORT_SHADER_SAMPLE},
   {"render", D3D10_DDI_FORMAT_SUPPORT_RENDERTARGET},
   {"blend", D3D10_DDI_FORMAT_SUPPORT_BLENDABLE},
   {"multisample", D3D10_DDI_FORMAT_SUPPORT_MULTISAMPLE_RENDERTARGET},
   {"multisample_load", D3D10_DDI_FORMAT_SUPPORT_MULTISAMPLE_LOAD},
   {NULL},
};

static const struct name d3d9_uses[] = {
   {"2d", FORMATOP_TEXTURE},
   {"cube", FORMATOP_CUBETEXTURE},
   {"volume", FORMATOP_VOLUMETEXTURE},
   {"vertex", FORMATOP_VERTEXTEXTURE},
   {"no_filter", FORMATOP_NOFILTER},
   {"srgb_read", FORMATOP_SRGBREAD},
   {"srgb_write", FORMATOP_SRGBWRITE},
   {"render", FORMATOP_OFFSCREEN_RENDERTARGET},
   {"no_blend", FORMATOP_NOALPHABLEND},
   {"depth", FORMATOP_ZSTENCIL},
   {"auto_mips", FORMATOP_AUTOGENMIPMAP},
   {"plain", FORMATOP_OFFSCREENPLAIN},
   {"display", FORMATOP_DISPLAYMODE},
   {NULL},
};

static const struct name d3d9_min_filters[] = {
   {"POINT", D3DPTFILTERCAPS_MINFPOINT},
   {"LINEAR", D3DPTFILTERCAPS_MINFLINEAR},
   {"ANISOTROPIC", D3DPTFILTERCAPS_MINFANISOTROPIC},
   {"PYRAMIDALQUAD", D3DPTFILTERCAPS_MINFPYRAMIDALQUAD},
   {"GAUSSIANQUAD", D3DPTFILTERCAPS_MINFGAUSSIANQUAD},
   {"CONVOLUTIONMONO", D3DPTFILTERCAPS_CONVOLUTIONMONO},
   {NULL},
};

static const struct name d3d9_mag_filters[] = {
   {"POINT", D3DPTFILTERCAPS_MAGFPOINT},
   {"LINEAR", D3DPTFILTERCAPS_MAGFLINEAR},
   {"ANISOTROPIC", D3DPTFILTERCAPS_MAGFANISOTROPIC},
   {"PYRAMIDALQUAD", D3DPTFILTERCAPS_MAGFPYRAMIDALQUAD},
   {"GAUSSIANQUAD", D3DPTFILTERCAPS_MAGFGAUSSIANQUAD},
   {"CONVOLUTIONMONO", D3DPTFILTERCAPS_CONVOLUTIONMONO},
   {NULL},
};

/* NONE has no cap, as every driver must take it. */
static const struct name d3d9_mip_filters[] = {
   {"NONE", 0},
   {"POINT", D3DPTFILTERCAPS_MIPFPOINT},
   {"LINEAR", D3DPTFILTERCAPS_MIPFLINEAR},
   {NULL},
};

/* Builds JSON without a check at each step: the first failure is remembered. */
struct builder {
   bool out_of_memory;
};

/* The key is NULL for an array. Returns the child, or NULL. */
static json_object *
add(struct builder *builder, json_object *parent, const char *key, json_object *child)
{
   if (parent && child &&
       !(key ? json_object_object_add(parent, key, child) : json_object_array_add(parent, child)))
      return child;

   json_object_put(child);
   builder->out_of_memory = true;
   return NULL;
}

static void
add_flags(struct builder *builder, json_object *parent, const char *key, const struct name *names,
          uint32_t flags)
{
   json_object *list = add(builder, parent, key, json_object_new_array());

   for (const struct name *name = names; name->text; name++) {
      if ((flags & name->value) == name->value)
         add(builder, list, NULL, json_object_new_string(name->text));
   }
}

static void
add_version(struct builder *builder, json_object *parent, const char *key, unsigned major,
            unsigned minor)
{
   char text[32];

   snprintf(text, sizeof(text), "%u.%u", major, minor);
   add(builder, parent, key, json_object_new_string(text));
}

static void
add_d3d10_versions(struct builder *builder, json_object *parent)
{
   json_object *list = add(builder, parent, "ddi_versions", json_object_new_array());
   D3D10_2DDI_ADAPTERFUNCS funcs;
   D3D10DDIARG_OPENADAPTER adapter = {.pAdapterFuncs_2 = &funcs};
   UINT64 versions[32];
   UINT32 count = sizeof(versions) / sizeof(*versions);

   if (OpenAdapter10_2(&adapter) != S_OK) {
      builder->out_of_memory = true;
      return;
   }
   if (funcs.pfnGetSupportedVersions(adapter.hAdapter, &count, versions) != S_OK)
      count = 0;
   funcs.pfnCloseAdapter(adapter.hAdapter);

   for (unsigned i = 0; i < count; i++) {
      const char *name = name_of(d3d10_versions, versions[i] >> 32);

      if (name)
         add(builder, list, NULL, json_object_new_string(name));
   }
}

/* This DDI has no filter caps, so each filter is tried. */
static void
add_d3d10_filters(struct builder *builder, json_object *parent, struct weft_device *device)
{
   json_object *list = add(builder, parent, "filters", json_object_new_array());

   for (const struct name *filter = sampler_d3d10_filter_names; filter->text; filter++) {
      D3D10_DDI_SAMPLER_DESC desc = sampler_d3d10_defaults;

      desc.Filter = filter->value;
      if (weft_create_sampler(device, &desc).pDrvPrivate)
         add(builder, list, NULL, json_object_new_string(filter->text));
   }
}

static bool
add_d3d10(struct builder *builder, json_object *root)
{
   struct weft_device *device = weft_create_device(&(struct weft_options){.present = "none"});

   if (!device)
      return false;

   json_object *d3d10 = add(builder, root, "d3d10", json_object_new_object());

   add_d3d10_versions(builder, d3d10);
   add_d3d10_filters(builder, d3d10, device);

   json_object *formats = add(builder, d3d10, "formats", json_object_new_object());

   for (const struct format *format = format_table; format->api == FORMAT_DXGI; format++) {
      UINT support = D3D10_DDI_FORMAT_SUPPORT_NOT_SUPPORTED;

      weft_clear_error();
      device->funcs.pfnCheckFormatSupport(device->handle, format->code, &support);
      if (weft_last_result() == S_OK && !(support & D3D10_DDI_FORMAT_SUPPORT_NOT_SUPPORTED))
         add_flags(builder, formats, format->name, d3d10_uses, support);
   }
   weft_destroy_device(device);
   return true;
}

static bool
get_d3d9_caps(const struct weft_d3d9_device *device, D3DDDICAPS_TYPE type, void *data, UINT size_B)
{
   const D3DDDIARG_GETCAPS request = {.Type = type, .pData = data, .DataSize = size_B};

   return device->adapter_funcs.pfnGetCaps(device->adapter, &request) == S_OK;
}

static void
add_d3d9_filters(struct builder *builder, json_object *parent, const D3DCAPS9 *caps)
{
   const struct name kinds[] = {
      {"2d", caps->TextureFilterCaps},
      {"cube", caps->CubeTextureFilterCaps},
      {"volume", caps->VolumeTextureFilterCaps},
      {"vertex", caps->VertexTextureFilterCaps},
      {"stretch_rect", caps->StretchRectFilterCaps},
      {NULL},
   };
   json_object *filters = add(builder, parent, "filters", json_object_new_object());

   for (const struct name *kind = kinds; kind->text; kind++) {
      json_object *stages = add(builder, filters, kind->text, json_object_new_object());

      add_flags(builder, stages, "min", d3d9_min_filters, kind->value);
      add_flags(builder, stages, "mag", d3d9_mag_filters, kind->value);
      add_flags(builder, stages, "mip", d3d9_mip_filters, kind->value);
   }
}

static bool
add_d3d9_formats(struct builder *builder, json_object *parent,
                 const struct weft_d3d9_device *device)
{
   UINT count;

   if (!get_d3d9_caps(device, D3DDDICAPS_GETFORMATCOUNT, &count, sizeof(count)))
      return false;

   json_object *formats = add(builder, parent, "formats", json_object_new_object());
   FORMATOP *list = calloc(count, sizeof(*list));
   const bool done =
      list && get_d3d9_caps(device, D3DDDICAPS_GETFORMATDATA, list, count * sizeof(*list));

   for (unsigned i = 0; done && i < count; i++) {
      add_flags(builder, formats, format_name(FORMAT_D3D9, list[i].Format).text, d3d9_uses,
                list[i].Operations);
   }
   builder->out_of_memory |= !list;
   free(list);
   return done;
}

static bool
add_d3d9(struct builder *builder, json_object *root)
{
   struct weft_d3d9_device *device =
      weft_d3d9_create_device(&(struct weft_options){.present = "none"});
   D3DCAPS9 caps;
   bool done = device && get_d3d9_caps(device, D3DDDICAPS_GETD3D9CAPS, &caps, sizeof(caps));

   if (done) {
      json_object *d3d9 = add(builder, root, "d3d9", json_object_new_object());

      add(builder, d3d9, "ddi_version", json_object_new_int64(D3D_UMD_INTERFACE_VERSION_WIN7));
      add_version(builder, d3d9, "shader_model", caps.PixelShaderVersion >> 8 & 0xff,
                  caps.PixelShaderVersion & 0xff);
      add(builder, d3d9, "max_anisotropy", json_object_new_int64(caps.MaxAnisotropy));
      add_d3d9_filters(builder, d3d9, &caps);
      done = add_d3d9_formats(builder, d3d9, device);
   }
   weft_d3d9_destroy_device(device);
   return done;
}

json_object *
caps_gather(struct error *error)
{
   const struct weft_info *info = weft_get_info();

   if (!info) {
      error_set(error, "the virtual GPU cannot start");
      return NULL;
   }

   json_object *root = json_object_new_object();
   struct builder builder = {0};

   add(&builder, root, "version", json_object_new_string(info->version));
   add(&builder, root, "mesa_version", json_object_new_string(info->mesa_version));
   add(&builder, root, "llvm_version", json_object_new_string(info->llvm_version));
   add(&builder, root, "cpu_path", json_object_new_string(info->cpu_path));
   add(&builder, root, "vector_bits", json_object_new_int64(info->vector_bits));
   add(&builder, root, "threads", json_object_new_int64(info->threads));

   if (add_d3d10(&builder, root) && add_d3d9(&builder, root) && !builder.out_of_memory)
      return root;

   error_set(error, "%s", builder.out_of_memory ? "out of memory" : weft_last_error());
   json_object_put(root);
   return NULL;
}
