/* SPDX-License-Identifier: MIT */

#include "jit/module.h"

#include <fenv.h>

#include <llvm-c/ExecutionEngine.h>

#include "gallivm/lp_bld_debug.h"
#include "gallivm/lp_bld_misc.h"
#include "util/disk_cache.h"
#include "util/hex.h"
#include "util/u_cpu_detect.h"

#include "base/debug.h"
#include "jit/compiler.h"
#include "jit/interpreter/interpreter.h"

#define FUNCTION_NAME "weft"

/* A function is compiled once interpreting it has taken about a third of the time that that takes.
 */
#define PATIENCE               200000
#define PATIENCE_PER_OPERATION 800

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

/* A module on its way to machine code. */
struct build {
   struct gallivm_state *g;
   ir_value function;
   struct lp_cached_code object;
   cache_key key;
   bool is_cached;
   uint32_t frame_B;
};

static bool
begin_build(struct build *build, const struct jit_source *source)
{
   lp_context_ref unused = {0};

   *build = (struct build){0};
   if (source->cache && !debug_enabled(DEBUG_FLAG_INTERPRET)) {
      disk_cache_compute_key(source->cache, source->hash, SHA1_DIGEST_LENGTH, build->key);
      read_entry(source->cache, build->key, &build->object, &build->frame_B);
   }
   build->is_cached = build->object.data;

   struct gallivm_state *g = build->g = gallivm_create(FUNCTION_NAME, &unused, &build->object);
   if (!g)
      return false;

   build->function = add_function(g);
   if (build->is_cached)
      return true;

   LLVMPositionBuilderAtEnd(g->builder,
                            LLVMAppendBasicBlockInContext(g->context, build->function, ""));
   if (!source->emit(g, LLVMGetParam(build->function, 0), source->subject, source->key,
                     &build->frame_B)) {
      gallivm_destroy(g);
      return false;
   }
   gallivm_verify_function(g, build->function);
   return true;
}

static void
finish_build(struct build *build, struct jit_code *code)
{
   gallivm_compile_module(build->g);
   code->gallivm = build->g;
   code->run = (jit_function)gallivm_jit_function(build->g, build->function, FUNCTION_NAME);
   if (code->source.cache && !build->is_cached && !build->object.dont_cache &&
       !debug_enabled(DEBUG_FLAG_INTERPRET))
      write_entry(code->source.cache, build->key, &build->object, build->frame_B);
   gallivm_free_ir(build->g);
}

/* In the middle of a draw, on any thread. After a failure the interpreter goes on, and tries later.
 */
static void
compile(struct jit_code *code)
{
   struct build build;
   fenv_t drawing;

   fegetenv(&drawing);
   fesetenv(FE_DFL_ENV);
   if (jit_compiler_enter(interpreter_length(code->interpreted)) &&
       begin_build(&build, &code->source)) {
      finish_build(&build, code);
   } else {
      code->work = 0;
      code->is_claimed = false;
   }
   jit_compiler_leave();
   fesetenv(&drawing);
}

static uint32_t
interpret(const void *call, struct jit_code *code)
{
   const uint64_t length = interpreter_length(code->interpreted);
   uint64_t work;

   if (code->work > PATIENCE + PATIENCE_PER_OPERATION * length &&
       !debug_enabled(DEBUG_FLAG_INTERPRET) && !atomic_exchange(&code->is_claimed, true)) {
      compile(code);
      return jit_run(code, call);
   }

   const uint32_t result = interpreter_run(code->interpreted, call, &work);
   code->work += work;
   return result;
}

bool
jit_code_init(struct jit_code *code, const struct jit_source *source)
{
   struct build build;

   *code = (struct jit_code){interpret, .source = *source};
   if (!begin_build(&build, source))
      return false;

   code->frame_B = build.frame_B;
   if (!build.is_cached && !debug_enabled(DEBUG_FLAG_COMPILE))
      code->interpreted = interpreter_translate(build.g, build.function);
   if (code->interpreted)
      gallivm_destroy(build.g);
   else
      finish_build(&build, code);
   return true;
}

void
jit_code_fini(struct jit_code *code)
{
   if (code->gallivm)
      gallivm_destroy(code->gallivm);
   interpreter_free(code->interpreted);
   *code = (struct jit_code){0};
}
