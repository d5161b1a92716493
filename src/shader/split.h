/* SPDX-License-Identifier: MIT */

/*
 * Keeps the time to compile a long shader in proportion to its length. Two steps take quadratic
 * time otherwise, and each is given pieces of bounded size. Short shaders are left as they are.
 */

#pragma once

#include "nir.h"

/*
 * After each rewrite, NIR's algebraic pass works out the range of a value afresh, from all that led
 * to it. These put marks that it cannot see through into long chains, and take them out again.
 */
bool split_chains(nir_shader *nir);
bool split_rejoin_chains(nir_shader *nir);

/*
 * LLVM's scheduler compares each use of a value in a basic block with all the others. This adds
 * branches that are never taken. It runs on finalized NIR, since optimizing would remove them.
 */
bool split_blocks(nir_shader *nir);
