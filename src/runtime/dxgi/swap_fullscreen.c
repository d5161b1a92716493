/* SPDX-License-Identifier: MIT */

#include "runtime/dxgi/swap_chain.h"

#include "runtime/layer/layer.h"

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

   dxgi_disown(chain);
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
   if (chain->target && (!target || target == chain->target)) {
      chain->focus = desktop_get_focus(chain->window);
      return dxgi_own(chain, chain->target->monitor, chain->object.parent);
   }
   if (!chain->target && !desktop_is_window(chain->window))
      return LAYER_REJECT(UNKNOWN, DXGI_ERROR_NOT_CURRENTLY_AVAILABLE, "SetFullscreenState",
                          "the window has been destroyed");

   if (target)
      com_ref(&target->object);
   else
      target = dxgi_output_create(&chain->adapter->object, desktop_monitor_of(chain->window));
   if (!target)
      return E_OUTOFMEMORY;

   swap_leave_fullscreen(chain);
   if (FAILED(dxgi_own(chain, target->monitor, chain->object.parent))) {
      com_unref(&target->object);
      return E_OUTOFMEMORY;
   }
   chain->windowed_placement = desktop_get_placement(chain->window);
   chain->target = target;
   chain->fullscreen.Windowed = FALSE;
   cover_target(chain);
   chain->focus = desktop_get_focus(chain->window);
   return S_OK;
}

HRESULT WINAPI
swap_SetFullscreenState(IDXGISwapChain4 *face, BOOL fullscreen, IDXGIOutput *target)
{
   struct swap_chain *chain = com_object_of(face);
   struct dxgi_output *output = com_cast(target, &dxgi_output_class);
   HRESULT result = S_OK;

   if (target && (!fullscreen || !output))
      return LAYER_REJECT(IDXGISwapChain_SetFullscreenState_InvalidTarget, DXGI_ERROR_INVALID_CALL,
                          "SetFullscreenState",
                          "pTarget is given for a window, or is not one of Weft's outputs");
   if (chain->is_switching)
      return !fullscreen == !chain->target ? S_OK : DXGI_STATUS_MODE_CHANGE_IN_PROGRESS;

   chain->is_switching = true;
   if (fullscreen)
      result = enter_fullscreen(chain, output);
   else
      swap_leave_fullscreen(chain);
   chain->is_switching = false;
   return result;
}

static void
fall_back(struct swap_chain *chain)
{
   swap_SetFullscreenState((IDXGISwapChain4 *)&chain->face, FALSE, NULL);
}

static bool
is_displaced(struct swap_chain *chain)
{
   return chain->target && !chain->is_switching &&
          desktop_lost_focus(&chain->focus, chain->window, chain->target->monitor);
}

static bool
is_minimized(const struct swap_chain *chain)
{
   return !swap_is_flip_model(&chain->desc) && desktop_is_minimized(chain->window);
}

static void
note_occlusion(struct swap_chain *chain, bool is_occluded)
{
   if (atomic_exchange(&chain->is_occluded, is_occluded) != is_occluded)
      factory_announce_occlusion((struct dxgi_factory *)chain->factory);
}

bool
swap_check_occlusion(struct swap_chain *chain, bool is_test)
{
   const bool displaced = is_displaced(chain), is_occluded = displaced || is_minimized(chain);

   note_occlusion(chain, is_occluded);
   if (!is_test && chain->target && (displaced || !dxgi_is_owner(chain))) {
      fall_back(chain);
      note_occlusion(chain, is_minimized(chain));
   }
   return is_occluded;
}

static void
on_alt_enter(struct com_object *object)
{
   struct swap_chain *chain = (struct swap_chain *)object;

   if (object->references &&
       factory_allows_alt_enter((struct dxgi_factory *)chain->factory, chain->window))
      swap_SetFullscreenState((IDXGISwapChain4 *)&chain->face, !chain->target, NULL);
}

static void
on_size(struct com_object *object)
{
   note_occlusion((struct swap_chain *)object, is_minimized((struct swap_chain *)object));
}

void
swap_listen(struct swap_chain *chain)
{
   chain->listener = (struct desktop_listener){&chain->object, on_alt_enter, on_size};
   desktop_listen(&chain->listener, chain->window);
}

HRESULT WINAPI
swap_GetFullscreenState(IDXGISwapChain4 *face, BOOL *fullscreen, IDXGIOutput **target)
{
   struct swap_chain *chain = com_object_of(face);

   if (is_displaced(chain))
      fall_back(chain);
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
      return LAYER_REJECT(IDXGISwapChain_ResizeTarget_pNewTargetParametersIsNULL,
                          DXGI_ERROR_INVALID_CALL, "ResizeTarget", "pNewTargetParameters is NULL");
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
      return LAYER_REJECT(IDXGISwapChain_GetContainingOutput_ppOutputIsNULL, E_INVALIDARG,
                          "GetContainingOutput", "ppOutput is NULL");
   if (chain->target) {
      *output = com_give(&chain->target->face);
      return S_OK;
   }
   return dxgi_hand_out(
      dxgi_output_create(&chain->adapter->object, desktop_monitor_of(chain->window)),
      &IID_IDXGIOutput, (void **)output);
}
