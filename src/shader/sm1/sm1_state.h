/* SPDX-License-Identifier: MIT */

/* Turning raw state into values that are safe to build shaders from. */

#pragma once

#include "shader/sm1/sm1_stage.h"

#define SM1_POSITION    SM1_SEMANTIC(SM1_USAGE_POSITION, 0)
#define SM1_DIFFUSE     SM1_SEMANTIC(SM1_USAGE_COLOR, 0)
#define SM1_SPECULAR    SM1_SEMANTIC(SM1_USAGE_COLOR, 1)
#define SM1_FOG         SM1_SEMANTIC(SM1_USAGE_FOG, 0)
#define SM1_POINT_SIZE  SM1_SEMANTIC(SM1_USAGE_PSIZE, 0)
#define SM1_TEXCOORD(n) SM1_SEMANTIC(SM1_USAGE_TEXCOORD, n)

/* The slot, or -1. */
int sm1_signature_find(const struct sm1_signature *signature, uint8_t semantic);

/* Does nothing if it is there already. The caller knows that there is room. */
void sm1_signature_add(struct sm1_signature *signature, uint8_t semantic);

/* Drops the flags that the kind of texture cannot have. */
uint8_t sm1_texture_key(uint8_t texture);

/* A value of D3DRS_FOGTABLEMODE or D3DRS_FOGVERTEXMODE. An unknown one is no fog. */
enum sm1_fog sm1_fog_mode(uint32_t value);

void sm1_raster_key_init(struct sm1_raster_key *key, const struct sm1_state *state,
                         bool fog_allowed);

/* The varyings of a pixel stage whose colour is computed from the inputs. */
void sm1_raster_link(const struct sm1_raster_key *key, const struct sm1_signature *inputs,
                     struct sm1_signature *varyings);

void sm1_fog_constants_init(struct sm1_fog_constants *fog, const struct sm1_state *state);
