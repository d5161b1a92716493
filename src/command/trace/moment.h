/* SPDX-License-Identifier: MIT */
/* The options that the commands on one point of a trace share. */
#pragma once

#include "command/command.h"
#include "inspect/place.h"
#include "inspect/survey.h"

/* The texts of --frame and --call, of which at most one may be given. */
bool moment_parse(const char *frame, const char *call, struct moment *moment, struct error *error);
/* Those of --slice and --sample. */
bool moment_parse_part(const char *slice, const char *sample, struct place_request *request,
                       struct error *error);

/* Prints the model and puts it, or for a failure puts the trace's path before the message. */
int moment_report(const char *path, bool succeeded, json_object *model, bool as_json,
                  struct error *error);
