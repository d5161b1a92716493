/* SPDX-License-Identifier: MIT */

#pragma once

/* To Linux's standard error, which a Windows program has too, whatever it does with its own. */
void standard_error_print(const char *format, ...) __attribute__((format(printf, 1, 2)));
