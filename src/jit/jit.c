/* SPDX-License-Identifier: MIT */

#include "jit/jit.h"

#include "gallivm/lp_bld_sample_hook.h"
#include "util/u_cpu_detect.h"

static bool
jit_emit(const struct lp_static_texture_state *texture,
         const struct lp_static_sampler_state *sampler, struct lp_sampler_dynamic_state *dynamic,
         struct gallivm_state *gallivm, const struct lp_sampler_params *params)
{
   return false;
}

static bool
jit_wants_function(const struct lp_static_texture_state *texture,
                   const struct lp_static_sampler_state *sampler, struct gallivm_state *gallivm,
                   const struct lp_sampler_params *params)
{
   return true;
}

void
jit_install(void)
{
   static const struct lp_sample_hook hook = {jit_emit, jit_wants_function};

   p_atomic_set(&lp_sample_hook, &hook);
}

const char *
jit_cpu_path(void)
{
   const struct util_cpu_caps_t *cpu = util_get_cpu_caps();

   if (cpu->has_avx512bw)
      return "AVX-512";
   if (cpu->has_avx2)
      return "AVX2";
   if (cpu->has_avx)
      return "AVX";
   if (cpu->has_sse4_1)
      return "SSE4.1";
   if (cpu->has_sse2)
      return "SSE2";
   return cpu->has_neon ? "NEON" : "scalar";
}
