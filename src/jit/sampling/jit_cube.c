/* SPDX-License-Identifier: MIT */

/* Cube maps: the face that a direction meets (7.18.7), and the texels past its edges (7.18.12). */

#include "jit/sampling/jit_sample.h"

#include <stdlib.h>

enum {
   X = 1,
   Y,
   Z
};

/* For each face, the directions in which u grows, v grows, and the face looks. */
static const int face_axes[6][3] = {
   {-Z, -Y, +X}, {+Z, -Y, -X}, {+X, +Z, +Y}, {+X, -Z, -Y}, {+X, -Y, +Z}, {-X, -Y, -Z},
};

struct face_choice {
   ir_value is_z, is_y; /* is_z takes precedence */
   ir_value sign;
};

/* Expresses a vector in the chosen face's axes. */
static void
to_face_axes(struct gallivm_state *g, const struct face_choice *face, const ir_value v[3],
             ir_value out[3])
{
   ir_value minus_y = LLVMBuildFNeg(g->builder, v[1], "");
   ir_value signed_z = ir_mul(g, v[2], face->sign);

   out[0] = ir_select(g, face->is_z, ir_mul(g, v[0], face->sign),
                      ir_select(g, face->is_y, v[0], LLVMBuildFNeg(g->builder, signed_z, "")));
   out[1] = ir_select(g, face->is_z, minus_y, ir_select(g, face->is_y, signed_z, minus_y));
   out[2] =
      ir_mul(g, ir_select(g, face->is_z, v[2], ir_select(g, face->is_y, v[1], v[0])), face->sign);
}

void
jit_cube_project(struct jit_sample *s)
{
   struct gallivm_state *g = s->g;
   ir_value size[3], on_face[3], ratio[2], half = ir_float(g, 0.5f);

   for (unsigned axis = 0; axis < 3; axis++)
      size[axis] = ir_call(g, "llvm.fabs", s->coord[axis], NULL);

   /* Ties prefer Z, then Y. */
   struct face_choice face = {
      .is_z = ir_compare(g, PIPE_FUNC_GEQUAL, size[2], ir_max(g, size[0], size[1])),
      .is_y = ir_compare(g, PIPE_FUNC_GEQUAL, size[1], size[0]),
   };
   ir_value major =
      ir_select(g, face.is_z, s->coord[2], ir_select(g, face.is_y, s->coord[1], s->coord[0]));
   ir_value negative = ir_less(g, major, ir_float(g, 0));

   face.sign = ir_select(g, negative, ir_float(g, -1), ir_float(g, 1));
   s->face =
      ir_select(g, face.is_z, ir_int(g, 4), ir_select(g, face.is_y, ir_int(g, 2), ir_int(g, 0)));
   s->face = ir_or(g, s->face, ir_zero_extend(g, negative));

   to_face_axes(g, &face, s->coord, on_face);
   for (unsigned axis = 0; axis < 2; axis++) {
      ratio[axis] = ir_div(g, on_face[axis], on_face[2]);
      s->coord[axis] = ir_mad(g, ratio[axis], half, half);
   }

   if (!s->ddx[0])
      return;

   /* The quotient rule, which unlike differences of face coordinates holds across a seam. */
   ir_value scale = ir_div(g, half, on_face[2]);
   ir_value *derivatives[] = {s->ddx, s->ddy};

   for (unsigned i = 0; i < 2; i++) {
      ir_value d[3];

      to_face_axes(g, &face, derivatives[i], d);
      for (unsigned axis = 0; axis < 2; axis++)
         derivatives[i][axis] = ir_mul(g, ir_sub(g, d[axis], ir_mul(g, ratio[axis], d[2])), scale);
   }
}

/* How a texel that leaves a face lies on the next one. */
enum landing {
   LANDS_ON_ROW = 1,  /* the top or the bottom, not a side */
   LANDS_FAR = 2,     /* the last row or column */
   LANDS_FLIPPED = 4, /* counted along the edge the other way */
};

/* Four bits for each face that a texel leaves through one edge. */
struct edge_tables {
   uint32_t face, landing;
};

static struct edge_tables
edge_tables(unsigned axis, int side)
{
   struct edge_tables tables = {0};

   for (unsigned face = 0; face < 6; face++) {
      const int *from = face_axes[face];
      const int normal = side * from[axis];
      const unsigned next = 2 * (abs(normal) - X) + (normal < 0);
      const int *to = face_axes[next];
      const unsigned across = abs(to[1]) == abs(from[2]);

      const unsigned landing = (across ? LANDS_ON_ROW : 0) |
                               (to[across] == from[2] ? LANDS_FAR : 0) |
                               (to[!across] != from[!axis] ? LANDS_FLIPPED : 0);

      tables.face |= next << (4 * face);
      tables.landing |= landing << (4 * face);
   }
   return tables;
}

static ir_value
has_flag(struct gallivm_state *g, ir_value flags, unsigned flag)
{
   return ir_equal(g, ir_and(g, flags, ir_int(g, flag)), ir_int(g, flag));
}

/* Takes indices from -1 to size, and sets z to the face. A corner gets one of its three. */
void
jit_cube_cross_edges(const struct jit_sample *s, ir_value size, struct jit_texels *texels)
{
   struct gallivm_state *g = s->g;
   ir_value zero = ir_int(g, 0), last = ir_sub(g, size, ir_int(g, 1));
   ir_value x_inside = ir_unsigned_less(g, texels->x, size);
   ir_value inside = ir_and(g, x_inside, ir_unsigned_less(g, texels->y, size));
   ir_value faces[2], landings[2];

   for (unsigned axis = 0; axis < 2; axis++) {
      const struct edge_tables near = edge_tables(axis, -1), far = edge_tables(axis, 1);
      ir_value is_near = ir_less(g, axis ? texels->y : texels->x, zero);

      faces[axis] = ir_select(g, is_near, ir_int(g, near.face), ir_int(g, far.face));
      landings[axis] = ir_select(g, is_near, ir_int(g, near.landing), ir_int(g, far.landing));
   }

   ir_value shift = ir_shl(g, s->face, ir_int(g, 2));
   ir_value face = ir_bits(g, ir_ushr(g, ir_select(g, x_inside, faces[1], faces[0]), shift), 0, 4);
   ir_value landing = ir_ushr(g, ir_select(g, x_inside, landings[1], landings[0]), shift);

   ir_value along = ir_clamp(g, ir_select(g, x_inside, texels->x, texels->y), zero, last);
   ir_value across = ir_select(g, has_flag(g, landing, LANDS_FAR), last, zero);
   ir_value on_row = has_flag(g, landing, LANDS_ON_ROW);

   along = ir_select(g, has_flag(g, landing, LANDS_FLIPPED), ir_sub(g, last, along), along);
   texels->x = ir_select(g, inside, texels->x, ir_select(g, on_row, along, across));
   texels->y = ir_select(g, inside, texels->y, ir_select(g, on_row, across, along));
   texels->z = ir_select(g, inside, s->face, face);
}
