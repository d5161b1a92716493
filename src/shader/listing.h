/* SPDX-License-Identifier: MIT */

/*
 * Finds one shader in what Microsoft's compiler writes: a listing (/Fc), a C header (/Fh), or the
 * listing of an effect, which has many.
 */

#pragma once

#include "shader/buffer.h"
#include "shader/lexer.h"
#include "shader/text.h"

/* Each is a stretch of the whole text, so that messages count lines from its start. */
struct listing {
   struct lexer whole;   /* with the comments that hold the signatures */
   struct lexer program; /* from the version on; empty if there is only an array */
   struct lexer level9;  /* the same program in model 2, or empty */
   struct lexer array;   /* a header's bytes, after the brace; empty if there are none */
};

/* Shaders are numbered from 1, and 0 asks for the only one. */
bool listing_find(struct lexer text, unsigned number, struct listing *listing);

bool listing_assemble(struct listing listing, enum shader_packaging packaging,
                      struct buffer *tokens);

/*
 * A header's bytes have the exact floats and the names that its listing lacks, so they are the
 * result unless the listing says something else. Of the failures, only a lack of memory matters.
 */
bool listing_take_array(struct listing listing, enum shader_packaging packaging,
                        struct shader_code *code, struct error *error);

/* The major version if the lexer stands at one, as in "ps_4_0" or "vs.1.1"; otherwise 0. */
unsigned listing_model(struct lexer lexer);
