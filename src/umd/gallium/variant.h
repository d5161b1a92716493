/* SPDX-License-Identifier: MIT */

/* The Gallium shaders made from one Direct3D shader, found by the state that they depend on. */

#pragma once

#include "umd/gallium/context.h"
#include "util/list.h"

struct nir_shader;

/* Holds a bounded number, and drops the one that was used longest ago. */
struct umd_variants {
   enum pipe_shader_type stage;
   struct list_head list;
   unsigned count;
   unsigned limit; /* may be raised after umd_variants_init() */
};

void umd_variants_init(struct umd_variants *variants, enum pipe_shader_type stage);

/* Unbinds a variant that is bound. */
void umd_variants_fini(struct umd_context *context, struct umd_variants *variants);

/* Binds the variant with these bytes as its key, and returns false if there is none. */
bool umd_variants_bind(struct umd_context *context, struct umd_variants *variants, const void *key,
                       size_t key_size_B);

/* Makes a variant and binds it. Takes the NIR, with its stream output, even on failure. */
bool umd_variants_add(struct umd_context *context, struct umd_variants *variants, const void *key,
                      size_t key_size_B, struct nir_shader *nir, struct error *error);

void umd_variants_unbind(struct umd_context *context, enum pipe_shader_type stage);
