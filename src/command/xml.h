/* SPDX-License-Identifier: MIT */

#pragma once

#include <stdio.h>

/* As the text of an element or an attribute, of XML or HTML. Takes any bytes. */
void xml_put_text(FILE *stream, const char *text);
