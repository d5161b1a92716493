/* SPDX-License-Identifier: MIT */

/* Mapping the driver's memory into the program. The caller holds the channel's lock. */

#pragma once

#include "bridge/program/proxy.h"

/* What either API asks of Map or Lock, and where it wants the results. */
struct map_request {
   struct proxy *resource;
   UINT subresource;
   bool writes, discards, never_overwrites;
   bool needs_no_address;
   bool is_d3d9;          /* where any buffer may be drawn from while it is locked */
   UINT offset_B, size_B; /* of a buffer's range */
   void **memory;
   UINT *row_pitch_B, *slice_pitch_B;
};

void mapping_read_d3d10(void *arguments, struct map_request *request);
void mapping_read_d3d9(void *arguments, struct map_request *request);

/* Makes room for one more open mapping. */
bool mapping_reserve(struct connection *connection);

/* Fills in the results if they are known already. The call then need not wait. */
bool mapping_predict(const struct map_request *request);

/* The same from the answer. Fails for want of addresses, and the driver still has it mapped. */
bool mapping_accept(const struct map_request *request, const struct bridge_answer *answer);

/* Lets a program write to a device whose driver has died, as it seldom checks for that. */
bool mapping_pretend(const struct map_request *request);

/* Ahead of the call that ends the subresource's latest mapping. Returns whether that call has to
 * wait, since other devices may see the memory.
 */
bool mapping_end_d3d10(void *arguments);
bool mapping_end_d3d9(void *arguments);

/* Ahead of a draw, which may read what is still mapped. */
void mapping_send_shadows(struct connection *connection);

/* Of a resource that is being destroyed. */
void mapping_forget(struct proxy *resource);
