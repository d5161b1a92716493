/* SPDX-License-Identifier: MIT */

#include "runtime/dxgi/factory.h"
#include "runtime/layer/layer.h"

#include <stdlib.h>

/* A window's flags, or who wants to hear of occlusion. */
struct dxgi_note {
   struct dxgi_note *next;
   uintptr_t key; /* the window, or the cookie */
   HWND window;
   UINT value;   /* the flags, or the message */
   HANDLE event; /* a duplicate */
};

/* A key of 0 stands for all. */
static void
remove_notes(struct dxgi_factory *factory, struct dxgi_note **link, uintptr_t key)
{
   pthread_mutex_lock(&factory->lock);
   for (struct dxgi_note *each; (each = *link);) {
      if (key && each->key != key) {
         link = &each->next;
         continue;
      }
      *link = each->next;
      if (each->event)
         CloseHandle(each->event);
      free(each);
   }
   pthread_mutex_unlock(&factory->lock);
}

static HRESULT
add_note(struct dxgi_factory *factory, struct dxgi_note **list, struct dxgi_note wanted)
{
   struct dxgi_note *note = malloc(sizeof(*note));

   if (!note) {
      if (wanted.event)
         CloseHandle(wanted.event);
      return E_OUTOFMEMORY;
   }

   *note = wanted;
   pthread_mutex_lock(&factory->lock);
   note->next = *list;
   *list = note;
   pthread_mutex_unlock(&factory->lock);
   return S_OK;
}

void
factory_forget_windows(struct dxgi_factory *factory)
{
   remove_notes(factory, &factory->associations, 0);
   remove_notes(factory, &factory->occlusion_listeners, 0);
}

/* No window ends every association. */
HRESULT WINAPI
factory_MakeWindowAssociation(IDXGIFactory7 *face, HWND window, UINT flags)
{
   struct dxgi_factory *factory = com_object_of(face);

   if (flags & ~DXGI_MWA_VALID)
      return LAYER_REJECT(IDXGIFactory_MakeWindowAssociation_InvalidFlags, DXGI_ERROR_INVALID_CALL,
                          "MakeWindowAssociation", "unknown flags %#x", flags);

   remove_notes(factory, &factory->associations, (uintptr_t)window);
   if (!window || !flags)
      return S_OK;
   return add_note(factory, &factory->associations,
                   (struct dxgi_note){.key = (uintptr_t)window, window, flags});
}

bool
factory_allows_alt_enter(struct dxgi_factory *factory, HWND window)
{
   UINT flags = 0;

   pthread_mutex_lock(&factory->lock);
   for (const struct dxgi_note *each = factory->associations; each; each = each->next)
      flags |= each->window == window ? each->value : 0;
   pthread_mutex_unlock(&factory->lock);
   return !(flags & (DXGI_MWA_NO_WINDOW_CHANGES | DXGI_MWA_NO_ALT_ENTER));
}

HRESULT WINAPI
factory_RegisterOcclusionStatusWindow(IDXGIFactory7 *face, HWND window, UINT message, DWORD *cookie)
{
   struct dxgi_factory *factory = com_object_of(face);
   const HRESULT result = dxgi_register_event(face, window, cookie);

   if (FAILED(result))
      return result;
   return add_note(factory, &factory->occlusion_listeners,
                   (struct dxgi_note){.key = *cookie, window, message});
}

HRESULT WINAPI
factory_RegisterOcclusionStatusEvent(IDXGIFactory7 *face, HANDLE event, DWORD *cookie)
{
   struct dxgi_factory *factory = com_object_of(face);
   const HRESULT result = dxgi_register_event(face, event, cookie);

   if (FAILED(result))
      return result;

   HANDLE own = com_duplicate_handle(event);

   if (!own)
      return com_reject_handle(DXGI_ERROR_INVALID_CALL, "RegisterOcclusionStatusEvent", event);
   return add_note(factory, &factory->occlusion_listeners,
                   (struct dxgi_note){.key = *cookie, .event = own});
}

void WINAPI
factory_UnregisterOcclusionStatus(IDXGIFactory7 *face, DWORD cookie)
{
   struct dxgi_factory *factory = com_object_of(face);

   if (cookie)
      remove_notes(factory, &factory->occlusion_listeners, cookie);
}

void
factory_announce_occlusion(struct dxgi_factory *factory)
{
   pthread_mutex_lock(&factory->lock);
   for (const struct dxgi_note *each = factory->occlusion_listeners; each; each = each->next) {
      if (each->event)
         SetEvent(each->event);
      else
         desktop_post_message(each->window, each->value);
   }
   pthread_mutex_unlock(&factory->lock);
}
