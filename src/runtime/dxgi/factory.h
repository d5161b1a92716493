/* SPDX-License-Identifier: MIT */

#pragma once

#include "runtime/dxgi/objects.h"

struct dxgi_factory {
   struct com_object object;
   struct com_face face;
   UINT flags;
   bool is_original; /* from CreateDXGIFactory */

   pthread_mutex_t lock;
   struct dxgi_note *associations, *occlusion_listeners;
};

/* factory_windows.c: what a factory knows about its swap chains' windows. */
bool factory_allows_alt_enter(struct dxgi_factory *factory, HWND window);
void factory_announce_occlusion(struct dxgi_factory *factory);
void factory_forget_windows(struct dxgi_factory *factory);

HRESULT WINAPI factory_MakeWindowAssociation(IDXGIFactory7 *face, HWND window, UINT flags);
HRESULT WINAPI factory_RegisterOcclusionStatusWindow(IDXGIFactory7 *face, HWND window, UINT message,
                                                     DWORD *cookie);
HRESULT WINAPI factory_RegisterOcclusionStatusEvent(IDXGIFactory7 *face, HANDLE event,
                                                    DWORD *cookie);
void WINAPI factory_UnregisterOcclusionStatus(IDXGIFactory7 *face, DWORD cookie);
