/* SPDX-License-Identifier: MIT */

/*
 * No operand makes the sampler read outside its view. The view's texels and the border are zero,
 * the rest of the texture's memory is all ones, and around it lie pages that fault. So every sample
 * must be exactly zero.
 */

#include "support/gallium.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "nir_builder.h"
#include "util/rand_xor.h"
#include "util/u_resource.h"

/* As far as a 32-bit offset reaches. */
#define GUARD_B ((size_t)1 << 32)
#define DRAWS   200

#define PLAIN(op)  nir_texop_##op, false
#define OFFSET(op) nir_texop_##op, true

#define TEXTURE(kind, name, ...)            \
   PIPE_TEXTURE_##kind, PIPE_FORMAT_##name, \
   {                                        \
      __VA_ARGS__                           \
   }
#define SAMPLER(filter, u, v, w)           \
   .sampler.min = SAMPLER_FILTER_##filter, \
   .sampler.address = {SAMPLER_ADDRESS_##u, SAMPLER_ADDRESS_##v, SAMPLER_ADDRESS_##w}

static const struct trial {
   const char *name;
   nir_texop op;
   bool offset;
   enum pipe_texture_target target;
   enum pipe_format format;
   unsigned size[3]; /* the last counts slices or layers */
   struct sampler_desc sampler;
   unsigned first_level, skipped_layers; /* at each end */
   bool reads_nothing;
} trials[] = {
   {"one_texel", OFFSET(txl), TEXTURE(2D, R8G8B8A8_UNORM, 1, 1, 1),
    SAMPLER(LINEAR, WRAP, MIRROR, WRAP)},
   {"full_rows", PLAIN(tex), TEXTURE(2D, R8G8B8A8_UNORM, 16, 4, 1),
    SAMPLER(LINEAR, WRAP, CLAMP, WRAP)},
   {"odd_sizes", PLAIN(txb), TEXTURE(2D, R8_UNORM, 37, 11, 1), SAMPLER(LINEAR, WRAP, MIRROR, WRAP)},
   {"point", OFFSET(txl), TEXTURE(2D, R16G16B16A16_FLOAT, 7, 5, 1),
    SAMPLER(POINT, MIRROR, WRAP, WRAP)},
   {"widest", OFFSET(txd), TEXTURE(2D, R16_UNORM, 16384, 1, 1),
    SAMPLER(GAUSSIAN, MIRROR_ONCE, BORDER, WRAP)},
   {"tallest", OFFSET(txd), TEXTURE(2D, R32G32B32A32_FLOAT, 1, 16383, 1),
    SAMPLER(LINEAR, CLAMP, MIRROR, WRAP)},
   {"anisotropic", OFFSET(txd), TEXTURE(2D_ARRAY, R16G16B16A16_FLOAT, 24, 9, 4),
    SAMPLER(ANISOTROPIC, WRAP, MIRROR_ONCE, WRAP), .first_level = 1, .skipped_layers = 1},
   {"maximum", PLAIN(tex), TEXTURE(2D, R8G8_UNORM, 33, 64, 1),
    SAMPLER(ANISOTROPIC, BORDER, WRAP, WRAP), .sampler.reduction = SAMPLER_REDUCTION_MAXIMUM},
   {"line", OFFSET(txl), TEXTURE(1D, R32G32B32_FLOAT, 16, 1, 1),
    SAMPLER(LINEAR, MIRROR, WRAP, WRAP)},
   {"lines", PLAIN(txd), TEXTURE(1D_ARRAY, R32_FLOAT, 16383, 1, 3),
    SAMPLER(LINEAR, WRAP, WRAP, WRAP), .skipped_layers = 1},
   {"volume", OFFSET(txd), TEXTURE(3D, R8G8B8A8_UNORM, 9, 4, 7),
    SAMPLER(LINEAR, CLAMP, MIRROR, WRAP), .first_level = 1},
   {"rectangle", OFFSET(tex), TEXTURE(RECT, R8G8B8A8_UNORM, 16, 3, 1),
    SAMPLER(LINEAR, CLAMP, BORDER, WRAP), .sampler.unnormalized = true},
   {"cube", PLAIN(txd), TEXTURE(CUBE, R8G8B8A8_UNORM, 5, 5, 6), SAMPLER(LINEAR, WRAP, WRAP, WRAP),
    .sampler.seamless_cube = true},
   {"cube_with_seams", PLAIN(txb), TEXTURE(CUBE, R8_UNORM, 4, 4, 6),
    SAMPLER(POINT, WRAP, WRAP, WRAP)},
   {"one_cube_of_an_array", PLAIN(tex), TEXTURE(CUBE_ARRAY, R16_FLOAT, 6, 6, 18),
    SAMPLER(LINEAR, WRAP, WRAP, WRAP), .sampler.seamless_cube = true, .first_level = 1,
    .skipped_layers = 6},
   {"gather", OFFSET(tg4), TEXTURE(2D_ARRAY, R32_FLOAT, 13, 6, 3),
    SAMPLER(POINT, WRAP, MIRROR, WRAP), .first_level = 1, .skipped_layers = 1},
   {"gather_from_cubes", PLAIN(tg4), TEXTURE(CUBE_ARRAY, R8_UNORM, 1, 1, 12),
    SAMPLER(POINT, WRAP, WRAP, WRAP), .sampler.seamless_cube = true},
   {"blocks", OFFSET(txl), TEXTURE(2D, RGTC1_UNORM, 32, 4, 1), SAMPLER(LINEAR, WRAP, BORDER, WRAP)},
   {"comparison", PLAIN(txb), TEXTURE(2D, Z16_UNORM, 10, 10, 1),
    SAMPLER(LINEAR, BORDER, CLAMP, WRAP), .sampler.reduction = SAMPLER_REDUCTION_COMPARISON},
   {"comparison_without_red", PLAIN(tex), TEXTURE(2D, A8_UNORM, 10, 10, 1),
    SAMPLER(LINEAR, BORDER, CLAMP, WRAP), .sampler.reduction = SAMPLER_REDUCTION_COMPARISON,
    .reads_nothing = true},
   {"one_bit_kernel", OFFSET(txl), TEXTURE(2D_ARRAY, R1_UNORM, 512, 4, 3),
    SAMPLER(MONO, WRAP, WRAP, WRAP), .skipped_layers = 1},
   {"one_bit_linear", PLAIN(txl), TEXTURE(2D, R1_UNORM, 19, 3, 1),
    SAMPLER(LINEAR, WRAP, MIRROR, WRAP)},
   {"one_bit_load", OFFSET(txf), TEXTURE(2D_ARRAY, R1_UNORM, 24, 8, 4),
    SAMPLER(POINT, WRAP, WRAP, WRAP), .first_level = 1, .skipped_layers = 1},
   {"load", PLAIN(txf), TEXTURE(2D_ARRAY, R32G32B32A32_FLOAT, 8, 8, 4),
    SAMPLER(POINT, WRAP, WRAP, WRAP), .first_level = 1, .skipped_layers = 1},
};

/* Each pixel reads its own from a constant buffer. */
struct operands {
   float floats[12];     /* the coordinate, then the derivatives or the LOD */
   int32_t integers[12]; /* the same for a load, then the offset */
};

static uint64_t seed[2];

static unsigned
below(unsigned count)
{
   return (rand_xorshift128plus(seed) >> 32) % count;
}

static float
any_float(void)
{
   static const float extremes[] = {
      NAN,      INFINITY, FLT_MAX, FLT_MIN, 1e-42f, 1e-9f, 0,     0.5f,    0x1.fffffep-1f, 1,
      1.00001f, 2,        15.99f,  64,      16384,  1e19f, 1e30f, 0x1p23f, 0x1p24f,        0x1p31f,
   };
   const float value =
      below(2) ? extremes[below(ARRAY_SIZE(extremes))] : (float)below(1 << 16) * 0x1p-16f;

   return below(4) ? value : -value;
}

static int32_t
any_integer(void)
{
   static const int32_t extremes[] = {0, 7, 31, 16384, 1 << 22, 1 << 23, 1 << 24, INT32_MAX};
   const int32_t value = below(2) ? extremes[below(ARRAY_SIZE(extremes))] : (int32_t)below(2);

   return below(4) ? value : ~value;
}

/* Returns whether any sample is not zero. */
static bool
sample_extremes(const struct trial *trial)
{
   struct sampler_desc desc = trial->sampler;
   struct operands operands[SIDE * SIDE];
   bool found = false;

   desc.rules = SAMPLER_RULES_D3D10;
   desc.mag = desc.min;
   desc.mip = desc.min == SAMPLER_FILTER_POINT ? SAMPLER_MIP_POINT : SAMPLER_MIP_LINEAR;
   desc.comparison = SAMPLER_COMPARISON_LESS;
   desc.max_anisotropy = 16;

   s_rand_xorshift128plus(seed, false);
   for (unsigned round = 0; round < DRAWS && !found; round++) {
      for (unsigned i = 0; i < ARRAY_SIZE(operands); i++) {
         for (unsigned j = 0; j < 12; j++) {
            operands[i].floats[j] = any_float();
            operands[i].integers[j] = any_integer();
         }

         /* The fast path needs all its lanes away from the edges at once. */
         if (round % 2)
            operands[i] = operands[i & ~(3 * SIDE + 3)];
      }

      desc.lod_bias = round % 3 ? 0 : any_float();
      desc.min_lod = round % 3 ? 0 : any_float();
      desc.max_lod = round % 3 ? FLT_MAX : any_float();
      desc.kernel_width = 1 + below(7);
      desc.kernel_height = 1 + below(7);
      gpu.pipe->set_constant_buffer(
         gpu.pipe, PIPE_SHADER_FRAGMENT, 0, false,
         &(struct pipe_constant_buffer){.user_buffer = operands, .buffer_size = sizeof(operands)});
      draw(&desc, 0);
      for (unsigned i = 0; i < SIDE * SIDE; i++)
         found |= pixel(i % SIDE, i / SIDE) != UINT32_MAX;
   }
   return found;
}

static nir_tex_src
operand(nir_builder *b, nir_tex_src_type type, nir_def *start_B, unsigned word, unsigned count)
{
   return nir_tex_src_for_ssa(type, nir_load_ubo(b, count, 32, nir_imm_int(b, 0),
                                                 nir_iadd_imm(b, start_B, 4ull * word),
                                                 .align_mul = 4, .range = ~0u));
}

static nir_def *
build_sample(nir_builder *b, const struct trial *trial, nir_def *start_B)
{
   static const enum glsl_sampler_dim dims[] = {
      [PIPE_TEXTURE_1D] = GLSL_SAMPLER_DIM_1D,
      [PIPE_TEXTURE_1D_ARRAY] = GLSL_SAMPLER_DIM_1D,
      [PIPE_TEXTURE_2D] = GLSL_SAMPLER_DIM_2D,
      [PIPE_TEXTURE_2D_ARRAY] = GLSL_SAMPLER_DIM_2D,
      [PIPE_TEXTURE_CUBE] = GLSL_SAMPLER_DIM_CUBE,
      [PIPE_TEXTURE_CUBE_ARRAY] = GLSL_SAMPLER_DIM_CUBE,
      [PIPE_TEXTURE_3D] = GLSL_SAMPLER_DIM_3D,
      [PIPE_TEXTURE_RECT] = GLSL_SAMPLER_DIM_RECT,
   };
   const unsigned axes = glsl_get_sampler_dim_coordinate_components(dims[trial->target]);
   const unsigned first = trial->op == nir_texop_txf ? 12 : 0;
   nir_tex_instr *tex = nir_tex_instr_create(b->shader, 0);
   nir_tex_src sources[4];
   unsigned count = 0;

   tex->op = trial->op;
   tex->dest_type = nir_type_float32;
   tex->sampler_dim = dims[trial->target];
   tex->is_array = util_texture_is_array(trial->target);
   tex->is_shadow = trial->sampler.reduction == SAMPLER_REDUCTION_COMPARISON;
   tex->coord_components = axes + tex->is_array;

   sources[count++] = operand(b, nir_tex_src_coord, start_B, first, tex->coord_components);
   if (tex->op == nir_texop_txd) {
      sources[count++] = operand(b, nir_tex_src_ddx, start_B, 4, axes);
      sources[count++] = operand(b, nir_tex_src_ddy, start_B, 8, axes);
   } else if (tex->op == nir_texop_txb) {
      sources[count++] = operand(b, nir_tex_src_bias, start_B, 4, 1);
   } else if (tex->op == nir_texop_txl || tex->op == nir_texop_txf) {
      sources[count++] = operand(b, nir_tex_src_lod, start_B, first + 4, 1);
   }
   if (trial->offset)
      sources[count++] = operand(b, nir_tex_src_offset, start_B, 20, axes);
   if (tex->is_shadow)
      sources[count++] = nir_tex_src_for_ssa(nir_tex_src_comparator, nir_imm_float(b, 0.5f));

   nir_def_init(&tex->instr, &tex->def, 4, 32);
   nir_builder_instr_insert(b, &tex->instr);
   for (unsigned i = 0; i < count; i++)
      nir_tex_instr_add_src(tex, sources[i].src_type, sources[i].src.ssa);
   return &tex->def;
}

/* It writes white where the sample is zero. */
static nir_shader *
build_shader(const struct trial *trial)
{
   nir_builder builder = nir_builder_init_simple_shader(
      MESA_SHADER_FRAGMENT,
      gpu.screen->get_compiler_options(gpu.screen, PIPE_SHADER_IR_NIR, PIPE_SHADER_FRAGMENT), "%s",
      trial->name);
   nir_builder *b = &builder;
   nir_variable *position = nir_create_variable_with_location(b->shader, nir_var_shader_in,
                                                              VARYING_SLOT_POS, glsl_vec4_type());
   nir_variable *color = nir_create_variable_with_location(b->shader, nir_var_shader_out,
                                                           FRAG_RESULT_DATA0, glsl_vec4_type());
   nir_def *xy = nir_f2u32(b, nir_load_var(b, position));
   nir_def *index =
      nir_iadd(b, nir_imul_imm(b, nir_channel(b, xy, 1), SIDE), nir_channel(b, xy, 0));
   nir_def *sample = build_sample(b, trial, nir_imul_imm(b, index, sizeof(struct operands)));

   nir_store_var(b, color, nir_b2f32(b, nir_feq_imm(b, sample, 0)), 0xf);
   nir_shader_gather_info(b->shader, b->impl);
   BITSET_SET(b->shader->info.textures_used, 0);
   BITSET_SET(b->shader->info.samplers_used, 0);
   gpu.screen->finalize_nir(gpu.screen, b->shader);
   return b->shader;
}

static void
fill_view(uint8_t value)
{
   const struct pipe_resource *texture = gpu.texture;

   for (unsigned level = gpu.view->u.tex.first_level; level <= texture->last_level; level++) {
      const unsigned width = u_minify(texture->width0, level);
      const unsigned height = u_minify(texture->height0, level);
      const unsigned last = MIN2(gpu.view->u.tex.last_layer, util_max_layer(texture, level));

      for (unsigned layer = gpu.view->u.tex.first_layer; layer <= last; layer++) {
         struct pipe_transfer *transfer;
         uint8_t *row = pipe_texture_map(gpu.pipe, gpu.texture, level, layer, PIPE_MAP_WRITE, 0, 0,
                                         width, height, &transfer);

         for (size_t y = 0; y < util_format_get_nblocksy(texture->format, height); y++)
            memset(row + y * transfer->stride, value,
                   util_format_get_stride(texture->format, width));
         pipe_texture_unmap(gpu.pipe, transfer);
      }
   }
}

static struct pipe_resource
describe_texture(const struct trial *trial)
{
   const bool volume = trial->target == PIPE_TEXTURE_3D;

   return (struct pipe_resource){
      .target = trial->target,
      .format = trial->format,
      .width0 = trial->size[0],
      .height0 = trial->size[1],
      .depth0 = volume ? trial->size[2] : 1,
      .array_size = volume ? 1 : trial->size[2],
      .last_level = trial->target == PIPE_TEXTURE_RECT
                       ? 0
                       : util_logbase2(MAX2(trial->size[0], trial->size[1])),
      .bind = PIPE_BIND_SAMPLER_VIEW,
   };
}

static void
bind_memory(const struct trial *trial, const struct pipe_resource *template, void *memory)
{
   struct pipe_sampler_view view;

   pipe_resource_reference(&gpu.texture, NULL);
   gpu.texture = gpu.screen->resource_from_user_memory(gpu.screen, template, memory);
   u_sampler_view_default_template(&view, gpu.texture, trial->format);
   view.swizzle_g = view.swizzle_b = view.swizzle_a = PIPE_SWIZZLE_X;
   view.u.tex.first_level = trial->first_level;
   view.u.tex.first_layer += trial->skipped_layers;
   view.u.tex.last_layer -= trial->skipped_layers;
   bind_view(&view);
}

static void
stays_inside_the_view(void **state)
{
   const struct trial *trial = *state;
   const struct pipe_resource template = describe_texture(trial);
   uint64_t size_B;

   gpu_create("0");
   bind_pixel_shader((struct pipe_shader_state){PIPE_SHADER_IR_NIR, .ir.nir = build_shader(trial)});
   gpu.texture = gpu.screen->resource_create_unbacked(gpu.screen, &template, &size_B);

   const size_t pages_B = align64(size_B, 1 << 16);
   uint8_t *region = mmap(NULL, 2 * GUARD_B + pages_B, PROT_NONE,
                          MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
   assert_ptr_not_equal(region, MAP_FAILED);
   assert_int_equal(mprotect(region + GUARD_B, pages_B, PROT_READ | PROT_WRITE), 0);

   /* Against the guard before it, and then the one after. */
   for (unsigned at_end = 0; at_end < 2; at_end++) {
      memset(region + GUARD_B, 0xff, pages_B);
      bind_memory(trial, &template, region + GUARD_B + (at_end ? pages_B - size_B : 0));
      fill_view(0);
      assert_false(sample_extremes(trial));
   }

   /* The same draws do notice what the view holds. */
   fill_view(0xbf);
   assert_int_equal(sample_extremes(trial), !trial->reads_nothing);
   munmap(region, 2 * GUARD_B + pages_B);
}

int
main(void)
{
   struct CMUnitTest tests[ARRAY_SIZE(trials)];

   /* A fault then happens in the thread where cmocka can name its test. */
   setenv("LP_NUM_THREADS", "0", true);
   for (unsigned i = 0; i < ARRAY_SIZE(trials); i++) {
      tests[i] = (struct CMUnitTest){trials[i].name, stays_inside_the_view, NULL, tear_down,
                                     (void *)&trials[i]};
   }
   return cmocka_run_group_tests(tests, NULL, NULL);
}
