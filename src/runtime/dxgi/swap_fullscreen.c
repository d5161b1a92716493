/* SPDX-License-Identifier: MIT */

#include "runtime/dxgi/swap_chain.h"

/* Without ALLOW_MODE_SWITCH the monitor keeps its mode, and frames are stretched. */
static void
cover_target(struct swap_chain *chain)
{
   const UINT monitor = chain->target->monitor;

   if (chain->desc.Flags & DXGI_SWAP_CHAIN_FLAG_ALLOW_MODE_SWITCH) {
      const SIZE size = chain->target_size.cx && chain->target_size.cy
                           ? chain->target_size
                           : (SIZE){chain->desc.Width, chain->desc.Height};
      const struct desktop_mode mode =
         dxgi_closest_mode(monitor, size.cx, size.cy, chain->fullscreen.RefreshRate);

      chain->changed_mode |= desktop_set_mode(monitor, &mode);
   }
   desktop_cover(chain->window, monitor);
}

void
swap_leave_fullscreen(struct swap_chain *chain)
{
   struct dxgi_output *target = chain->target;

   if (!target)
      return;

   chain->target = NULL;
   chain->fullscreen.Windowed = TRUE;
   if (chain->changed_mode)
      desktop_set_mode(target->monitor, NULL);
   chain->changed_mode = false;
   desktop_set_placement(chain->window, &chain->windowed_placement);
   com_unref(&target->object);
}

static HRESULT
enter_fullscreen(struct swap_chain *chain, struct dxgi_output *target)
{
   if (chain->target && (!target || target == chain->target))
      return S_OK;
   if (!chain->target && !desktop_is_window(chain->window))
      return com_reject(DXGI_ERROR_NOT_CURRENTLY_AVAILABLE, "SetFullscreenState",
                        "the window has been destroyed");

   if (target)
      com_ref(&target->object);
   else
      target = dxgi_output_create(&chain->adapter->object, desktop_monitor_of(chain->window));
   if (!target)
      return E_OUTOFMEMORY;

   swap_leave_fullscreen(chain);
   chain->windowed_placement = desktop_get_placement(chain->window);
   chain->target = target;
   chain->fullscreen.Windowed = FALSE;
   cover_target(chain);
   return S_OK;
}

HRESULT WINAPI
swap_SetFullscreenState(IDXGISwapChain4 *face, BOOL fullscreen, IDXGIOutput *target)
{
   struct swap_chain *chain = com_object_of(face);
   struct dxgi_output *output = com_cast(target, &dxgi_output_class);
   HRESULT result = S_OK;

   if (target && (!fullscreen || !output))
      return com_reject(DXGI_ERROR_INVALID_CALL, "SetFullscreenState",
                        "pTarget is given for a window, or is not one of Weft's outputs");
   if (chain->is_switching)
      return DXGI_STATUS_MODE_CHANGE_IN_PROGRESS;

   chain->is_switching = true;
   if (fullscreen)
      result = enter_fullscreen(chain, output);
   else
      swap_leave_fullscreen(chain);
   chain->is_switching = false;
   return result;
}

HRESULT WINAPI
swap_GetFullscreenState(IDXGISwapChain4 *face, BOOL *fullscreen, IDXGIOutput **target)
{
   struct swap_chain *chain = com_object_of(face);

   if (fullscreen)
      *fullscreen = chain->target != NULL;
   if (target)
      *target = chain->target ? com_give(&chain->target->face) : NULL;
   return S_OK;
}

HRESULT WINAPI
swap_ResizeTarget(IDXGISwapChain4 *face, const DXGI_MODE_DESC *mode)
{
   struct swap_chain *chain = com_object_of(face);

   if (!mode)
      return com_reject(DXGI_ERROR_INVALID_CALL, "ResizeTarget", "pNewTargetParameters is NULL");
   if (chain->is_switching)
      return DXGI_STATUS_MODE_CHANGE_IN_PROGRESS;

   chain->is_switching = true;
   chain->target_size = (SIZE){mode->Width, mode->Height};
   chain->fullscreen.RefreshRate = mode->RefreshRate;
   if (chain->target)
      cover_target(chain);
   else
      desktop_set_client_size(chain->window, chain->target_size);
   chain->is_switching = false;
   return S_OK;
}

HRESULT WINAPI
swap_GetContainingOutput(IDXGISwapChain4 *face, IDXGIOutput **output)
{
   struct swap_chain *chain = com_object_of(face);

   if (!output)
      return com_reject(E_INVALIDARG, "GetContainingOutput", "ppOutput is NULL");
   if (chain->target)
      return swap_GetFullscreenState(face, NULL, output);
   return dxgi_hand_out(
      dxgi_output_create(&chain->adapter->object, desktop_monitor_of(chain->window)),
      &IID_IDXGIOutput, (void **)output);
}
