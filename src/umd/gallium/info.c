/* SPDX-License-Identifier: MIT */

#include "c11/threads.h"
#include "gallivm/lp_bld_init.h"
#include "gallivm/lp_bld_type.h"
#include "stages/stages.h"
#include "umd/gallium/context.h"
#include "vgpu/vgpu.h"
#include "weft/weft.h"

static struct weft_info info;

static void
find_info(void)
{
   struct umd_context context;
   struct error error;

   /* The vector width is chosen when the first context starts. */
   if (!umd_context_init(&context, &error))
      return;
   umd_context_fini(&context);

   info = (struct weft_info){
      .version = WEFT_VERSION,
      .mesa_version = PACKAGE_VERSION,
      .llvm_version = MESA_LLVM_VERSION_STRING,
      .cpu_path = vgpu_cpu_path(),
      .vector_bits = lp_native_vector_width,
      .threads = stages_thread_count(),
   };
}

const struct weft_info *
weft_get_info(void)
{
   static once_flag once = ONCE_FLAG_INIT;

   call_once(&once, find_info);
   return info.version ? &info : NULL;
}
