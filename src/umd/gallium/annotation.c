/* SPDX-License-Identifier: MIT */

/* Names and events are for the capture layer, which sees them on their way here. */

#include "umd/gallium/layer.h"
#include "weft/extension.h"

static BOOL
is_traced(HANDLE hDevice)
{
   return layer_is_wanted();
}

static void
set_name(HANDLE hDevice, HANDLE hObject, UINT size_B, const void *text)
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

const WEFT_FUNCS *
weft_extension(void)
{
   static const WEFT_FUNCS functions = {
      .pfnIsTraced = is_traced,
      .pfnSetName = set_name,
      .pfnSetNamesInShader = set_name,
      .pfnBeginEvent = annotate,
      .pfnEndEvent = end_event,
      .pfnSetMarker = annotate,
   };

   return layer_extension("WEFT_FUNCS", &functions);
}
