/* SPDX-License-Identifier: MIT */

/* What every rig starts from: cmocka, and comparisons that no interface matters to. */

#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define HERE         __FILE__, __LINE__

/* Of an HRESULT. */
#define assert_result(call, result) assert_int_equal((uint32_t)(call), (uint32_t)(result))
#define assert_ok(call)             assert_result(call, 0)

uint32_t float_bits(float value);

/* Each byte may differ by the tolerance. */
bool bytes_match(const void *a, const void *b, size_t size_B, int tolerance);
bool colors_match(uint32_t a, uint32_t b, int tolerance);

#define expect_color(actual, expected, tolerance) expect_color_at(actual, expected, tolerance, HERE)
void expect_color_at(uint32_t actual, uint32_t expected, int tolerance, const char *file, int line);
