/* SPDX-License-Identifier: MIT */

/* What a swap chain forgives. It names its own rejections. */

#include "runtime/layer/check.h"

#include <stdio.h>

#define ALL_CHAIN_FLAGS   0x1fffu
#define ALL_PRESENT_FLAGS 0x3ffu

/* DXGI's methods are in no call of a device, and their messages go to DXGI's queue. */
static void
say(enum layer_id id, const char *method, const void *chain, const char *text)
{
   const struct layer_name name = layer_name(chain);
   struct finding finding = layer_finding(id);

   finding.call = method;
   finding.object = name.text;
   finding.text = text;
   layer_send(NULL, &finding);
}

static void
check_flags(enum layer_id id, const char *method, const void *chain, UINT unknown, const char *type)
{
   char text[80];

   if (!unknown)
      return;
   snprintf(text, sizeof(text), "the flags have 0x%x, which is not a %s", unknown, type);
   say(id, method, chain, text);
}

void
layer_check_chain_flags(const struct com_object *chain, UINT flags, bool resizes)
{
   check_flags(resizes ? ID(IDXGISwapChain_ResizeBuffers_InvalidSwapChainFlag)
                       : ID(IDXGIFactory_CreateSwapChain_InvalidFlags),
               resizes ? "ResizeBuffers" : "CreateSwapChain", chain, flags & ~ALL_CHAIN_FLAGS,
               "DXGI_SWAP_CHAIN_FLAG");
}

void
layer_check_present(const struct com_object *chain, const struct com_object *buffer, bool discards,
                    UINT flags, const DXGI_PRESENT_PARAMETERS *parameters)
{
   const struct d3d11_resource *resource = (const struct d3d11_resource *)buffer;

   check_flags(ID(IDXGISwapChain_Present_UnsupportedFlags), "Present", chain,
               flags & ~ALL_PRESENT_FLAGS, "DXGI_PRESENT flag");
   if (parameters->DirtyRectsCount && discards)
      say(ID(IDXGISwapChain_Present_PartialPresentationWithSwapEffectDiscard), "Present", chain,
          "it discards each frame, so dirty rectangles have none to update. They need a "
          "sequential swap effect");
   if (parameters->pScrollRect && !parameters->DirtyRectsCount)
      say(ID(IDXGISwapChain_Present_ScrollInfoWithNoDirtyRectsSpecified), "Present", chain,
          "a scroll rectangle needs dirty rectangles, for what the scrolling uncovers");
   if (layer_tracks(buffer) && !(flags & DXGI_PRESENT_TEST)) {
      LAYER_CALL(resource->child.device->layer, NULL, "Present");

      layer_check_no_dc(resource);
   }
}
