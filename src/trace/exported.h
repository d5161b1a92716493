/* SPDX-License-Identifier: MIT */

/*
 * What another process writes to a resource that this one has exported or opened. Nothing announces
 * such a write, so capture reads the resource before a call uses it, and records a change as an
 * update. From a write of this device's own to its next flush, the resource is taken to be its
 * alone.
 *
 * The device is session->target, and the caller holds the layer's lock.
 */

#pragma once

#include "ddi_schema.h"
#include "trace/recorder.h"
#include "weft/kernel.h"

/* The arguments of a CreateResource, with all that they point to. */
struct stand_in {
   union {
      struct PFND3DDDI_CREATERESOURCE_arguments d3d9;
      struct PFND3DWDDM2_0DDI_CREATERESOURCE_arguments d3d10;
   } arguments;
   union {
      D3DDDIARG_CREATERESOURCE d3d9;
      D3DWDDM2_0DDIARG_CREATERESOURCE d3d10;
   } desc;
   union {
      D3DDDI_SURFACEINFO d3d9[WEFT_MAX_SURFACES];
      D3D10DDI_MIPINFO d3d10[WEFT_MAX_SURFACES];
   } parts;
};

/*
 * Replay cannot open what was made outside the trace, so such an OpenResource is recorded as the
 * creation of its like. Returns the call for that, or NULL if the call is another.
 */
const struct schema_call *exported_stand_in(const struct object *device,
                                            const struct schema_call *call, const void *arguments,
                                            struct stand_in *stand_in);

/* For a new resource with shared memory, which may be exported at any time. */
void exported_add(struct recorder *recorder, struct object *resource);

void exported_before_call(struct recorder *recorder, const struct rule *rule);

/* Before a call that has the resource in this member. */
void exported_before_use(struct recorder *recorder, const struct rule *rule,
                         const struct schema_member *member, struct object *resource);

void exported_after_call(struct recorder *recorder, const struct rule *rule);
