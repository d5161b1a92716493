/* SPDX-License-Identifier: MIT */

/* Runs a piece of shader on hostile operands in each stage, with guard pages around resources. */

#pragma once

#include "support/ddi10_11.h"
#include "support/guard.h"

enum stage {
   VERTEX = 1 << 0,
   HULL = 1 << 1,
   DOMAIN = 1 << 2,
   GEOMETRY = 1 << 3,
   PIXEL = 1 << 4,
   COMPUTE = 1 << 5,
   EVERY_STAGE = (1 << 6) - 1,
};

/* Small numbers, and those at which a sum or a product wraps. */
#define EXTREME_COUNT 28
extern const uint32_t extremes[EXTREME_COUNT];

/* Each extreme in each component while the others are 0, again while they are 1, and in all four.
 */
#define OPERAND_COUNT (9 * EXTREME_COUNT)
void probe_operand(unsigned number, uint32_t operand[4]);

struct probe {
   unsigned stages;

   /*
    * The code turns an operand in r0 into a result in r1, and may use r2 too. Slots cb13 and u7 are
    * taken. Where a stage has input vertices, there is one, with the operand in register 1.
    */
   const char *declarations, *code;

   /* Fills in the components of the result that are not zero. */
   void (*expect)(const uint32_t operand[4], uint32_t result[4]);

   /* Optional: these make and bind the resources, and check them afterwards. */
   void (*bind)(enum stage stage);
   void (*check)(void);
};

void probe_run(const struct probe *probe);

void probe_bind_constants(enum stage stage, UINT slot, D3D10DDI_HRESOURCE buffer);
void probe_bind_views(enum stage stage, UINT count, const D3D10DDI_HSHADERRESOURCEVIEW *views);

/* From slot 1 on, with counters at zero. */
void probe_bind_uavs(enum stage stage, UINT count, const D3D11DDI_HUNORDEREDACCESSVIEW *views);

/* Runs a function on a new device for each side of the guard, and checks for stray writes. */
void on_both_sides(void (*function)(void));
