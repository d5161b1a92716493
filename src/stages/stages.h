/* SPDX-License-Identifier: MIT */

/*
 * Direct3D's pipeline as a Gallium driver: vertex fetch to output merger, and compute. It has what
 * src/umd asks of Gallium, and takes the NIR of src/shader.
 *
 * A draw reads its vertices, indices and constants, and writes its stream output, before it
 * returns. Only pixels are queued. A dispatch is complete when it returns. A screen has one
 * context.
 *
 * Pixels are bounded by the framebuffer and the scissor, but not by the viewport. All of a shader's
 * clip distances apply, and the clip planes only if it has none. A framebuffer whose sample count
 * is not its targets' forces that count on the rasterizer (§3.5.6). Every stage has as many shader
 * buffers as images, and any conservative mode is Direct3D's.
 *
 * A draw that fails is reported to the debug callback, and a shader that ran for too long makes
 * get_device_reset_status() say so.
 */

#pragma once

#include "pipe/p_defines.h"

struct pipe_box;
struct pipe_context;
struct pipe_resource;
struct pipe_screen;

/* All of the resource's samples lie at the centre of their pixel (§19.2.4). */
#define STAGES_RESOURCE_FLAG_CENTER_PATTERN (PIPE_RESOURCE_FLAG_DRV_PRIV << 1)

struct pipe_screen *stages_screen_create(void);

/* What depth_clamp keeps each viewport's depths in. Its scale and offset would round the far end.
 */
void stages_set_depth_ranges(struct pipe_context *pipe, unsigned count, const float (*ranges)[2]);

/* Calls the function for each of so many pieces, on all threads and in the default float mode.
 * The scratch memory is the thread's own, of the size asked for. Fails only for lack of that.
 */
bool stages_share(struct pipe_context *pipe, unsigned count, size_t scratch_B,
                  void (*function)(void *data, unsigned piece, void *scratch), void *data);

/* Whether resource_copy_region() joins the scene, and waits for nothing. */
bool stages_queues_copy(const struct pipe_resource *to, const struct pipe_resource *from,
                        const struct pipe_box *box);

/* How many threads a new context works on, the caller's included. */
unsigned stages_thread_count(void);
