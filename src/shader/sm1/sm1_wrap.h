/* SPDX-License-Identifier: MIT */

/* The stage behind D3DRS_WRAP0 to D3DRS_WRAP15. It follows either kind of vertex stage. */

#pragma once

#include "shader/sm1/sm1_stage.h"

struct sm1_wrap_key {
   bool lines;
   bool clip_vertex; /* The vertex stage has this output. */
   uint8_t count;
   uint8_t components[SM1_MAX_VARYINGS]; /* A mask of those that wrap, for each varying. */
};

/* Returns whether anything wraps. If not, the stage is left out. */
bool sm1_wrap_key_init(struct sm1_wrap_key *key, const struct sm1_state *state,
                       const struct sm1_signature *varyings, bool lines, bool clip_vertex);

/* The result is ready for create_gs_state. */
struct nir_shader *sm1_wrap_to_nir(const struct sm1_wrap_key *key, struct pipe_screen *screen);
