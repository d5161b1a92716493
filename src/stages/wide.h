/* SPDX-License-Identifier: MIT */

/*
 * The two loops that every triangle passes through are compiled once for each instruction set, and
 * give the same results in all. This has their names, and the vectors that they work on.
 */

#pragma once

#include <stdint.h>

#include "util/macros.h"
#include "util/u_cpu_detect.h"

#if DETECT_ARCH_X86_64
#include <immintrin.h>
#else
#include <arm_neon.h>
#endif

#if defined(__AVX512DQ__) && defined(WIDE_BUILD)
#define WIDE(name) name##_avx512
#define WIDE_LANES 16
#elif defined(__AVX2__) && defined(WIDE_BUILD)
#define WIDE(name) name##_avx2
#define WIDE_LANES 8
#else
#define WIDE(name) name##_base
#define WIDE_LANES 4
#endif

#define WIDE_DECLARE(type, name) type name##_base, name##_avx2, name##_avx512

#if DETECT_ARCH_X86_64
#define WIDE_CHOOSE(name)                                                              \
   (util_get_cpu_caps()->has_avx512bw && util_get_cpu_caps()->has_avx2 ? name##_avx512 \
    : util_get_cpu_caps()->has_avx2                                    ? name##_avx2   \
                                                                       : name##_base)
#else
#define WIDE_CHOOSE(name) name##_base
#endif

/* These two need no alignment. A comparison gives all ones where it holds. */
typedef int32_t ints4 __attribute__((vector_size(16), aligned(4), may_alias));
typedef float floats4 __attribute__((vector_size(16), aligned(4), may_alias));

typedef double doubles4 __attribute__((vector_size(32)));
typedef uint32_t wide_words __attribute__((vector_size(4 * WIDE_LANES)));

#define SHUFFLE __builtin_shufflevector

/* A bit for each lane that is negative. */
static ALWAYS_INLINE unsigned
ints4_signs(ints4 a)
{
#if DETECT_ARCH_X86_64
   return _mm_movemask_ps((__m128)a);
#else
   return vaddvq_s32((a >> 31) & (ints4){1, 2, 4, 8});
#endif
}

static ALWAYS_INLINE unsigned
wide_signs(wide_words a)
{
#if WIDE_LANES == 16
   return _mm512_movepi32_mask((__m512i)a);
#elif WIDE_LANES == 8
   return _mm256_movemask_ps((__m256)a);
#else
   return ints4_signs((ints4)a);
#endif
}

/* To the nearest, and to even on a tie. */
static ALWAYS_INLINE ints4
floats4_round(floats4 a)
{
#if DETECT_ARCH_X86_64
   return (ints4)_mm_cvtps_epi32(a);
#else
   return vcvtnq_s32_f32(a);
#endif
}

static ALWAYS_INLINE ints4
ints4_min(ints4 a, ints4 b)
{
#ifdef __SSE4_1__
   return (ints4)_mm_min_epi32((__m128i)a, (__m128i)b);
#else
   return b ^ ((a ^ b) & (a < b));
#endif
}

static ALWAYS_INLINE ints4
ints4_max(ints4 a, ints4 b)
{
#ifdef __SSE4_1__
   return (ints4)_mm_max_epi32((__m128i)a, (__m128i)b);
#else
   return b ^ ((a ^ b) & (a > b));
#endif
}
