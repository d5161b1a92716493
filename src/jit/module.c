/* SPDX-License-Identifier: MIT */

#include "jit/module.h"

#include <llvm-c/ExecutionEngine.h>

#include "gallivm/lp_bld_debug.h"
#include "gallivm/lp_bld_misc.h"
#include "util/disk_cache.h"
#include "util/hex.h"
#include "util/u_cpu_detect.h"

#define FUNCTION_NAME "weft"

static void
hash_cpu(struct mesa_sha1 *sha1)
{
   const struct util_cpu_caps_t *cpu = util_get_cpu_caps();
   const bool features[] = {
      cpu->has_sse3,       cpu->has_ssse3,    cpu->has_sse4_1,   cpu->has_sse4_2,
      cpu->has_avx,        cpu->has_avx2,     cpu->has_f16c,     cpu->has_fma,
      cpu->has_avx512f,    cpu->has_avx512bw, cpu->has_avx512dq, cpu->has_avx512vl,
      cpu->has_avx512vbmi, cpu->has_neon,
   };
   char *name = LLVMGetHostCPUName();

   _mesa_sha1_update(sha1, features, sizeof(features));
   _mesa_sha1_update(sha1, name, strlen(name));
   LLVMDisposeMessage(name);
}

struct disk_cache *
jit_open_cache(void)
{
   uint8_t hash[SHA1_DIGEST_LENGTH];
   char identity[2 * SHA1_DIGEST_LENGTH + 1];
   struct mesa_sha1 sha1;

   _mesa_sha1_init(&sha1);
   if (!lp_build_init() || !disk_cache_get_function_identifier(jit_open_cache, &sha1) ||
       !disk_cache_get_function_identifier(LLVMLinkInMCJIT, &sha1))
      return NULL;

   hash_cpu(&sha1);
   _mesa_sha1_update(&sha1, &gallivm_perf, sizeof(gallivm_perf));
   _mesa_sha1_final(&sha1, hash);
   return disk_cache_create("weft", mesa_bytes_to_hex(identity, hash, sizeof(hash)), 0);
}

/* An entry is the object file, and then the size of the frame. */
static void
read_entry(struct disk_cache *cache, const cache_key key, struct lp_cached_code *object,
           uint32_t *frame_B)
{
   size_t size_B;

   object->data = disk_cache_get(cache, key, &size_B);
   if (object->data) {
      object->data_size = size_B - sizeof(*frame_B);
      memcpy(frame_B, (uint8_t *)object->data + object->data_size, sizeof(*frame_B));
   }
}

static void
write_entry(struct disk_cache *cache, const cache_key key, struct lp_cached_code *object,
            uint32_t frame_B)
{
   uint8_t *entry = realloc(object->data, object->data_size + sizeof(frame_B));

   if (entry) {
      object->data = entry;
      memcpy(entry + object->data_size, &frame_B, sizeof(frame_B));
      disk_cache_put(cache, key, entry, object->data_size + sizeof(frame_B), NULL);
   }
}

static ir_value
add_function(struct gallivm_state *g)
{
   LLVMTypeRef parameter = ir_pointer_type(g);
   ir_value function = LLVMAddFunction(g->module, FUNCTION_NAME,
                                       LLVMFunctionType(ir_int_type(g, 32), &parameter, 1, false));

   /* Constants then fold as the CPU computes (§3.1.3.2). */
   LLVMAddTargetDependentFunctionAttr(function, "denormal-fp-math-f32",
                                      "preserve-sign,preserve-sign");
   return function;
}

bool
jit_code_init(struct jit_code *code, struct disk_cache *cache,
              const uint8_t hash[SHA1_DIGEST_LENGTH], jit_emitter emit, const void *description)
{
   struct lp_cached_code object = {0};
   lp_context_ref unused = {0};
   cache_key key;

   *code = (struct jit_code){0};
   if (cache) {
      disk_cache_compute_key(cache, hash, SHA1_DIGEST_LENGTH, key);
      read_entry(cache, key, &object, &code->frame_B);
   }

   const bool cached = object.data;
   struct gallivm_state *g = code->gallivm = gallivm_create(FUNCTION_NAME, &unused, &object);
   if (!g)
      return false;

   ir_value function = add_function(g);
   if (!cached) {
      LLVMPositionBuilderAtEnd(g->builder, LLVMAppendBasicBlockInContext(g->context, function, ""));
      if (!emit(g, LLVMGetParam(function, 0), description, &code->frame_B)) {
         jit_code_fini(code);
         return false;
      }
      gallivm_verify_function(g, function);
   }

   gallivm_compile_module(g);
   code->run = (jit_function)gallivm_jit_function(g, function, FUNCTION_NAME);
   if (cache && !cached && !object.dont_cache)
      write_entry(cache, key, &object, code->frame_B);
   gallivm_free_ir(g);
   return true;
}

void
jit_code_fini(struct jit_code *code)
{
   if (code->gallivm)
      gallivm_destroy(code->gallivm);
   *code = (struct jit_code){0};
}
