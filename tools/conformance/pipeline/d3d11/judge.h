/* SPDX-License-Identifier: MIT */

#pragma once

#include "scene.h"

/* A family's function, for one whose data is a recipe. */
bool scene_judge(struct attempt *attempt, struct error *error);
void scene_judge_finish(void);
