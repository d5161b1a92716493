/* SPDX-License-Identifier: MIT */

/* The kernel's side alone, for a client that opens the adapter and creates its devices itself. */

#pragma once

#include "d3d11umddi.h"
#include "d3dumddi.h"
#include "weft.h"

/* Gives the callbacks and the runtime's handle for one device. The options may be NULL. */
WEFT_API struct weft_kernel *weft_create_kernel(const struct weft_options *options);

/* After the device has been destroyed. Takes NULL. */
WEFT_API void weft_destroy_kernel(struct weft_kernel *kernel);

/* Whether the memory of this weft_allocation has been exported, so that any process may write it.
 */
WEFT_API bool weft_allocation_is_exported(uint64_t id);

#define WEFT_MAX_SURFACES 96

/*
 * For a layer that sees a resource opened, but did not see it created: the description of its like.
 * The list is filled, and the description points to it. False if it is not that driver's resource.
 */
WEFT_API bool weft_d3d9_describe_opened(const D3DDDIARG_OPENRESOURCE *opened,
                                        D3DDDIARG_CREATERESOURCE *desc,
                                        D3DDDI_SURFACEINFO surfaces[WEFT_MAX_SURFACES]);
WEFT_API bool weft_d3d10_describe_opened(const D3D10DDIARG_OPENRESOURCE *opened,
                                         D3DWDDM2_0DDIARG_CREATERESOURCE *desc,
                                         D3D10DDI_MIPINFO levels[WEFT_MAX_SURFACES]);

/* Memory for every resource of the process, for a client that shares it with another process. */
struct weft_heap {
   void *(*allocate)(size_t size_B); /* zeroed and aligned to 64 bytes, or NULL; on any thread */
   void (*release)(void *memory);
};

/* Before the first device. Without it resources come from the C library, and the second is NULL. */
WEFT_API void weft_set_heap(const struct weft_heap *heap);
WEFT_API const struct weft_heap *weft_get_heap(void);

/* What OpenResource takes. The pointers last as long as the new resource. */
struct weft_opened_resource {
   D3DDDI_OPENALLOCATIONINFO allocation;
   void *data;
   UINT data_B;
};

/* Gives a new resource the memory that a shared one was created or opened with. Both are named by
 * the runtime's handles, which the client rotates itself, as Windows' runtime does.
 */
WEFT_API bool weft_open_shared(struct weft_kernel *kernel, HANDLE shared, HANDLE resource,
                               struct weft_opened_resource *opened);
