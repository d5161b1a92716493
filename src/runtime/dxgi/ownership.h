/* SPDX-License-Identifier: MIT */

/*
 * A monitor has at most one owner: a swap chain in full screen, or an output after TakeOwnership.
 * Its gamma ramp, its picture and its statistics last as long as that.
 */

#pragma once

#include "runtime/dxgi/objects.h"

#include "runtime/d3d10_11/swap.h"

/* Takes the monitor from whoever has it. The owner is only a name, and so is the device. */
HRESULT dxgi_own(const void *owner, UINT monitor, const struct com_object *device);
void dxgi_disown(const void *owner);
bool dxgi_is_owner(const void *owner);

/* Returns false if frames pass unchanged. */
bool dxgi_get_ramp(const void *owner, struct d3d11_ramp *ramp);

void dxgi_note_frame(const void *owner, const struct weft_image *frame);
void dxgi_note_statistics(const void *owner, const DXGI_FRAME_STATISTICS *statistics);

HRESULT WINAPI output_TakeOwnership(IDXGIOutput6 *face, IUnknown *device, BOOL exclusive);
void WINAPI output_ReleaseOwnership(IDXGIOutput6 *face);
HRESULT WINAPI output_GetGammaControlCapabilities(IDXGIOutput6 *face,
                                                  DXGI_GAMMA_CONTROL_CAPABILITIES *caps);
HRESULT WINAPI output_SetGammaControl(IDXGIOutput6 *face, const DXGI_GAMMA_CONTROL *control);
HRESULT WINAPI output_GetGammaControl(IDXGIOutput6 *face, DXGI_GAMMA_CONTROL *control);
HRESULT WINAPI output_SetDisplaySurface(IDXGIOutput6 *face, IDXGISurface *surface);
HRESULT WINAPI output_GetDisplaySurfaceData(IDXGIOutput6 *face, IDXGISurface *destination);
HRESULT WINAPI output_GetDisplaySurfaceData1(IDXGIOutput6 *face, IDXGIResource *destination);
HRESULT WINAPI output_GetFrameStatistics(IDXGIOutput6 *face, DXGI_FRAME_STATISTICS *statistics);
