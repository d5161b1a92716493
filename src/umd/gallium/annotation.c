/* SPDX-License-Identifier: MIT */

/* Names and events are for the capture layer, which sees them on their way here. Strict mode
 * uses the names of resources.
 */

#include "umd/gallium/annotation.h"

#include "stages/strict/strict.h"
#include "umd/gallium/layer.h"
#include "weft/extension.h"

static BOOL
is_traced(HANDLE hDevice)
{
   return layer_is_wanted() || (hDevice && ((const struct umd_annotated *)hDevice)->strict);
}

static void
set_name(HANDLE hDevice, HANDLE hObject, UINT size_B, const void *text)
{
   const struct umd_annotated *device = hDevice;

   if (device && device->strict && hObject)
      device->name_resource(hDevice, hObject, text, text ? size_B : 0);
}

static void
set_names_in_shader(HANDLE hDevice, HANDLE hObject, UINT size_B, const void *data)
{
}

static void
annotate(HANDLE hDevice, UINT size_B, const void *text)
{
}

static void
end_event(HANDLE hDevice)
{
}

static BOOL
take_finding(HANDLE hDevice, UINT *severity, UINT *category, UINT size_B, void *text)
{
   const struct umd_annotated *device = hDevice;

   return device && device->strict && severity && category && text &&
          strict_take_finding(device->strict, severity, category, text, size_B);
}

const WEFT_FUNCS *
weft_extension(void)
{
   static const WEFT_FUNCS functions = {
      .pfnIsTraced = is_traced,
      .pfnSetName = set_name,
      .pfnSetNamesInShader = set_names_in_shader,
      .pfnBeginEvent = annotate,
      .pfnEndEvent = end_event,
      .pfnSetMarker = annotate,
      .pfnTakeFinding = take_finding,
   };

   return layer_extension("WEFT_FUNCS", &functions);
}
