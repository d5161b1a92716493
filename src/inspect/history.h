/* SPDX-License-Identifier: MIT */
/* Why a pixel has its value: each call that touched it, and how the last of them decided it. */
#pragma once

#include "inspect/place.h"
#include "inspect/survey.h"

struct history_request {
   const char *path;
   struct moment moment;
   struct place_request place;
   unsigned x, y;
   bool wants_steps;
};

/* Fills the model. The flag says whether the reference allows all that the driver drew there. */
bool history_explain(const struct history_request *request, json_object *model, bool *is_allowed,
                     struct error *error);
