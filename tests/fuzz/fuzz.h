/* SPDX-License-Identifier: MIT */

/* libFuzzer's interface, which main.c offers too. */

#pragma once

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size_B);

/* Both return the new size. A target may define the second. */
size_t LLVMFuzzerMutate(uint8_t *data, size_t size_B, size_t max_B);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size_B, size_t max_B, unsigned seed);
