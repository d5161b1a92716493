/* SPDX-License-Identifier: MIT */

/* Programs to capture. Their frames go where WEFT_PRESENT says. */

#pragma once

#include "weft/weft.h"

#define CLIENT_SIZE 128

/* Each returns whether every call went as it should. */
bool client_d3d10(unsigned frames, bool killed);
bool client_d3d9(unsigned frames);
bool client_exporting(bool d3d9);
bool client_painting(bool d3d9);
bool client_faulting(void);
bool client_locks(void);
bool client_shared(void);
bool client_shared_d3d9(bool keeps_original);

/* Texels that differ from their neighbours, and with the seed. */
void client_fill(uint32_t *texels, unsigned count, unsigned seed);
