/* SPDX-License-Identifier: MIT */

/* The identifiers of all messages, and those that the user has suppressed. */

#pragma once

#include "base/error.h"
#include "layer_messages.h"
#include "message/finding.h"

/* Each lacks its call, object and text. */
extern const struct finding identifiers_of_layer[], identifier_call_failed;

/* Takes names or numbers, parted by commas or white space, or NULL. */
bool identifiers_suppress(const char *list, struct error *error);
bool identifiers_is_suppressed(const char *name);

/* Keeps the libraries from printing the suppressed ones, or any. */
bool identifiers_silence(bool all, struct error *error);
