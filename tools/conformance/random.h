/* SPDX-License-Identifier: MIT */

/*
 * SplitMix64, so that a seed means the same on every machine. Never draw twice within one
 * expression or initializer: C leaves their order to the compiler.
 */

#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

struct random {
   uint64_t state;
};

static inline uint64_t
random_next(struct random *random)
{
   uint64_t z = random->state += UINT64_C(0x9e3779b97f4a7c15);
   z = (z ^ z >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
   z = (z ^ z >> 27) * UINT64_C(0x94d049bb133111eb);
   return z ^ z >> 31;
}

static inline struct random
random_start(uint32_t seed, uint32_t stream, uint32_t number)
{
   struct random random = {(uint64_t)seed << 32 | stream};
   random.state = random_next(&random) + number;
   return random;
}

/* Both ends are included. */
static inline int
random_int(struct random *random, int least, int most)
{
   return least + (int)(random_next(random) % (uint64_t)(most - least + 1));
}

static inline double
random_real(struct random *random, double least, double most)
{
   return least + (most - least) * (double)(random_next(random) >> 11) * 0x1p-53;
}

static inline bool
random_one_in(struct random *random, unsigned count)
{
   return random_next(random) % count == 0;
}

#define RANDOM_PICK(random, array) \
   ((array)[random_next(random) % (sizeof(array) / sizeof(*(array)))])
