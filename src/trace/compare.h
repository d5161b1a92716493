/* SPDX-License-Identifier: MIT */

#pragma once

#include "trace/call.h"

/* The difference is left empty if there is none. What is left out equals zero, and the driver's
 * answers are not compared.
 */
bool compare_calls(struct call *a, struct call *b, struct error *difference, struct error *error);
