/* SPDX-License-Identifier: MIT */

/*
 * Shaders that sample at other than llvmpipe's usual vector length. With AVX-512 a pixel shader has
 * 16 lanes if all its samplers are ours, and the rest of the pipeline must then do just what it
 * does in stock llvmpipe. An array of samplers outside a pixel shader is read one lane at a time.
 */

#include "support/gallium.h"

#include "nir/tgsi_to_nir.h"
#include "nir_builder.h"
#include "util/rand_xor.h"

#define COLOR "MOV OUT[0], TEMP[0]\n"
#define LOAD  "F2I TEMP[1], TEMP[1]\nTXF OUT[0], TEMP[1], SAMP[1], 2D\n"
#define KILL  "ADD TEMP[1], TEMP[0].xxxx, -IMM[0].yyyy\nKILL_IF TEMP[1]\n"

#define DEPTH .depth_enabled = 1, .depth_writemask = 1, .depth_func = PIPE_FUNC_LESS
#define STENCIL                              \
   .stencil[0] = {1,                         \
                  PIPE_FUNC_EQUAL,           \
                  PIPE_STENCIL_OP_INVERT,    \
                  PIPE_STENCIL_OP_INCR_WRAP, \
                  PIPE_STENCIL_OP_DECR_WRAP, \
                  .valuemask = 1,            \
                  .writemask = 0x7f}

/* TEMP[0] holds a sample of noise, and TEMP[1] the pixel's texel with a level of 0 or 1. */
static const struct trial {
   const char *name, *code, *declarations;
   enum pipe_format second_texture, depth_format;
   struct pipe_depth_stencil_alpha_state depth;
   struct pipe_blend_state blend;
   bool counts; /* its pixels, in the first word of the buffer */
} trials[] = {
   {"depth_16", COLOR, .depth_format = PIPE_FORMAT_Z16_UNORM, .depth = {DEPTH}},
   {"depth_24_stencil", COLOR, .depth_format = PIPE_FORMAT_Z24_UNORM_S8_UINT,
    .depth = {DEPTH, STENCIL}},
   {"stencil_alone", KILL COLOR, .depth_format = PIPE_FORMAT_S8_UINT, .depth = {STENCIL}},
   {"discard_after_early_depth", KILL COLOR, .depth_format = PIPE_FORMAT_Z32_FLOAT_S8X24_UINT,
    .depth = {DEPTH}},
   {"depth_from_the_shader", COLOR "MOV OUT[1].z, IN[0].yyyy\n", "DCL OUT[1], POSITION\n",
    .depth_format = PIPE_FORMAT_Z32_FLOAT_S8X24_UINT, .depth = {DEPTH, STENCIL}},
   {"alpha_test", COLOR,
    .depth = {.alpha_enabled = 1, .alpha_func = PIPE_FUNC_LESS, .alpha_ref_value = 0.6f}},
   {"alpha_to_coverage", COLOR, .blend = {.alpha_to_coverage = 1, .alpha_to_coverage_dither = 1}},
   {"dual_source", COLOR "MOV OUT[1], TEMP[0].wzyx\n", "DCL OUT[1], COLOR[1]\n",
    .blend.rt[0] = {1, PIPE_BLEND_ADD, PIPE_BLENDFACTOR_SRC1_COLOR, PIPE_BLENDFACTOR_SRC_COLOR,
                    PIPE_BLEND_ADD, PIPE_BLENDFACTOR_SRC1_ALPHA, PIPE_BLENDFACTOR_ZERO}},
   {"derivatives_from_helpers", "DDX OUT[0].xy, TEMP[0]\nDDY OUT[0].zw, TEMP[0]\n"},
   {"flat_input", "MUL OUT[0], TEMP[0], IN[1].zzzz\n", "DCL IN[1], GENERIC[0], CONSTANT\n"},
   {"storage_and_atomics",
    "F2U TEMP[1], TEMP[1]\nUMAD TEMP[1].x, TEMP[1].yyyy, IMM[1].yyyy, TEMP[1].xxxx\n"
    "UMAD TEMP[1].x, TEMP[1].xxxx, IMM[1].zzzz, IMM[1].zzzz\n"
    "STORE BUFFER[0].x, TEMP[1].xxxx, IN[0].yyyy\n" COLOR,
    "DCL BUFFER[0]\n", .counts = true},
   {"size_query",
    "TXQ TEMP[1], IMM[1].xxxx, SAMP[1], 2D\nI2F TEMP[1], TEMP[1]\nDIV OUT[0], TEMP[0], TEMP[1].xyxy\n"},
   {"load_16_bits", LOAD, .second_texture = PIPE_FORMAT_R16_FLOAT},
   {"load_64_bits", LOAD, .second_texture = PIPE_FORMAT_R16G16B16A16_UNORM},
   {"load_96_bits", LOAD, .second_texture = PIPE_FORMAT_R32G32B32_FLOAT},
   {"load_bc3", LOAD, .second_texture = PIPE_FORMAT_DXT5_RGBA},
   {"load_bc6h", LOAD, .second_texture = PIPE_FORMAT_BPTC_RGB_FLOAT},
   {"sample_bc6h", "TEX OUT[0], IN[0], SAMP[1], 2D\n",
    .second_texture = PIPE_FORMAT_BPTC_RGB_FLOAT},
};

struct outcome {
   uint8_t color[SIDE * SIDE * 4], depth[SIDE * SIDE * 8], buffer[(1 + SIDE * SIDE) * 4];
   union pipe_query_result visible;
};

/* The same noise each time. Read as floats, it lies between 0 and 2. */
static void
write_noise(struct pipe_resource *texture)
{
   uint32_t words[SIDE * SIDE * 4];
   uint64_t seed[2];

   s_rand_xorshift128plus(seed, false);
   for (unsigned level = 0; level <= texture->last_level; level++) {
      const int side = SIDE >> level;
      const struct pipe_box box = {.width = side, .height = (int16_t)side, .depth = 1};

      for (unsigned i = 0; i < ARRAY_SIZE(words); i++) {
         words[i] = rand_xorshift128plus(seed) >> 32;
         if (util_format_is_float(texture->format) ||
             util_format_get_blocksize(texture->format) > 4)
            words[i] = (words[i] & 0x01ffffff) | 0x3e000000;

         /* llvmpipe clears these unused bits in whichever pixels it writes back. */
         if (texture->format == PIPE_FORMAT_Z32_FLOAT_S8X24_UINT && i % 2)
            words[i] &= 0xff;
      }
      gpu.pipe->texture_subdata(gpu.pipe, texture, level, PIPE_MAP_WRITE, &box, words,
                                util_format_get_stride(texture->format, side), 0);
   }
}

static void
read_texture(struct pipe_resource *texture, uint8_t *out)
{
   const size_t row_B = util_format_get_stride(texture->format, SIDE);
   struct pipe_transfer *transfer;
   const uint8_t *rows =
      pipe_texture_map(gpu.pipe, texture, 0, 0, PIPE_MAP_READ, 0, 0, SIDE, SIDE, &transfer);

   for (size_t y = 0; y < SIDE; y++)
      memcpy(out + y * row_B, rows + y * transfer->stride, row_B);
   pipe_texture_unmap(gpu.pipe, transfer);
}

static void
draw_outcome(const struct pipe_sampler_state *sampler, struct pipe_resource *depth,
             struct outcome *out)
{
   /* It covers part of each 4x4 block, with one texel for each pixel. */
   float vertices[3][8] = {{-1, -1, -0.9f, 1, 0, 0, 0.3f},
                           {1.5f, -0.75f, 0.9f, 1, 1.25f, 0.125f, 0.6f},
                           {-0.75f, 1.5f, 0.2f, 1, 0.125f, 1.25f, 0.9f}};
   struct pipe_query *query = gpu.pipe->create_query(gpu.pipe, PIPE_QUERY_OCCLUSION_COUNTER, 0);
   struct pipe_shader_buffer buffer = {
      .buffer = pipe_buffer_create_with_data(gpu.pipe, PIPE_BIND_SHADER_BUFFER, PIPE_USAGE_DEFAULT,
                                             sizeof(out->buffer), out->buffer),
      .buffer_size = sizeof(out->buffer),
   };

   write_noise(gpu.target);
   write_noise(depth);
   gpu.pipe->set_shader_buffers(gpu.pipe, PIPE_SHADER_FRAGMENT, 0, 1, &buffer, 1);
   gpu.pipe->begin_query(gpu.pipe, query);
   draw_triangle(sampler, vertices);
   gpu.pipe->end_query(gpu.pipe, query);

   gpu.pipe->get_query_result(gpu.pipe, query, true, &out->visible);
   read_texture(gpu.target, out->color);
   read_texture(depth, out->depth);
   pipe_buffer_read(gpu.pipe, buffer.buffer, 0, sizeof(out->buffer), out->buffer);
   gpu.pipe->set_shader_buffers(gpu.pipe, PIPE_SHADER_FRAGMENT, 0, 1, NULL, 0);
   pipe_resource_reference(&buffer.buffer, NULL);
   gpu.pipe->destroy_query(gpu.pipe, query);
}

static void
bind_noise(unsigned slot, enum pipe_format format)
{
   struct pipe_sampler_view template;
   struct pipe_resource *texture = create_texture(format, SIDE, 1, PIPE_BIND_SAMPLER_VIEW);

   write_noise(texture);
   u_sampler_view_default_template(&template, texture, format);
   gpu.pipe->set_sampler_views(
      gpu.pipe, PIPE_SHADER_FRAGMENT, slot, 1, 0, true,
      (struct pipe_sampler_view *[]){gpu.pipe->create_sampler_view(gpu.pipe, texture, &template)});
   pipe_resource_reference(&texture, NULL);
}

static struct pipe_shader_state
build_shader(const struct trial *trial)
{
   const struct pipe_shader_state text =
      assemble("FRAG\n"
               "DCL IN[0], GENERIC[0], LINEAR\n"
               "DCL OUT[0], COLOR\n"
               "%s"
               "DCL SAMP[0..1]\n"
               "DCL TEMP[0..1]\n"
               "IMM[0] FLT32 {8.0, 0.5, 1.2, 0.0}\n"
               "IMM[1] UINT32 {0, 8, 4, 0}\n"
               "TEX TEMP[0], IN[0], SAMP[0], 2D\n"
               "MUL TEMP[1], IN[0], IMM[0].xxww\n"
               "MUL TEMP[1].w, TEMP[0].zzzz, IMM[0].zzzz\n"
               "%s"
               "END\n",
               trial->declarations ? trial->declarations : "", trial->code);
   nir_shader *nir = tgsi_to_nir(text.tokens, gpu.screen, false);

   /* TGSI's translator has no atomics. */
   if (trial->counts) {
      nir_builder b = nir_builder_at(nir_after_impl(nir_shader_get_entrypoint(nir)));

      nir_ssbo_atomic(&b, 32, nir_imm_int(&b, 0), nir_imm_int(&b, 0), nir_imm_int(&b, 1),
                      .atomic_op = nir_atomic_op_iadd);
   }
   return (struct pipe_shader_state){PIPE_SHADER_IR_NIR, .ir.nir = nir};
}

static void
matches_stock(void **state)
{
   const struct trial *trial = *state;
   struct pipe_blend_state blend = trial->blend;
   struct outcome ours = {0}, stock = {0};
   struct pipe_sampler_state sampler;

   gpu_create("0");

   struct pipe_resource *depth =
      create_texture(trial->depth_format ? trial->depth_format : PIPE_FORMAT_Z16_UNORM, SIDE, 0,
                     PIPE_BIND_DEPTH_STENCIL);
   struct pipe_framebuffer_state framebuffer = {
      .width = SIDE,
      .height = SIDE,
      .nr_cbufs = 1,
      .cbufs = {gpu.surface},
      .zsbuf =
         gpu.pipe->create_surface(gpu.pipe, depth, &(struct pipe_surface){.format = depth->format}),
   };

   blend.rt[0].colormask = PIPE_MASK_RGBA;
   cso_set_blend(gpu.cso, &blend);
   cso_set_depth_stencil_alpha(gpu.cso, &trial->depth);
   cso_set_framebuffer(gpu.cso, &framebuffer);

   /* Floats, since llvmpipe converts bytes less exactly than our sampler does. */
   bind_noise(0, PIPE_FORMAT_R32G32B32A32_FLOAT);
   bind_noise(1, trial->second_texture ? trial->second_texture : PIPE_FORMAT_R8_UNORM);
   bind_pixel_shader(build_shader(trial));

   sampler_to_pipe(&point, &sampler);
   draw_outcome(&sampler, depth, &ours);

   /* A mode that only GL has leaves the state to llvmpipe, even on an axis that is not used. */
   sampler.pad = 0;
   sampler.wrap_r = PIPE_TEX_WRAP_MIRROR_CLAMP_TO_BORDER;
   draw_outcome(&sampler, depth, &stock);

   assert_in_range(stock.visible.u64, 1, SIDE * SIDE - 1);
   assert_int_equal(ours.visible.u64, stock.visible.u64);
   assert_int_equal(ours.buffer[0], trial->counts ? stock.visible.u64 : 0);
   assert_memory_equal(ours.color, stock.color, sizeof(ours.color));
   assert_memory_equal(ours.depth, stock.depth, sizeof(ours.depth));
   assert_memory_equal(ours.buffer, stock.buffer, sizeof(ours.buffer));
   pipe_surface_reference(&framebuffer.zsbuf, NULL);
   pipe_resource_reference(&depth, NULL);
}

/* TGSI's translator has no arrays of samplers, so the instruction's LOD becomes its index. */
static bool
index_by_lod(nir_builder *b, nir_instr *instr, void *data)
{
   if (instr->type != nir_instr_type_tex)
      return false;

   nir_tex_instr *tex = nir_instr_as_tex(instr);
   nir_def *lod = tex->src[nir_tex_instr_src_index(tex, nir_tex_src_lod)].src.ssa;

   b->cursor = nir_before_instr(instr);
   nir_tex_instr_add_src(tex, nir_tex_src_texture_offset, nir_f2i32(b, lod));
   BITSET_SET(b->shader->info.textures_used, 1);
   BITSET_SET(b->shader->info.samplers_used, 1);
   return true;
}

static void
vertex_shader_indexes_samplers(void **state)
{
   const uint32_t colors[2] = {0x10203040, 0x50607080};
   const struct pipe_box texel = {.width = 1, .height = 1, .depth = 1};
   struct pipe_sampler_view *views[2], template;
   struct sampler_desc linear = point;
   struct pipe_sampler_state sampler;

   gpu_create("0");
   for (unsigned i = 0; i < 2; i++) {
      struct pipe_resource *texture =
         create_texture(PIPE_FORMAT_R8G8B8A8_UNORM, 1, 0, PIPE_BIND_SAMPLER_VIEW);

      gpu.pipe->texture_subdata(gpu.pipe, texture, 0, PIPE_MAP_WRITE, &texel, &colors[i], 4, 4);
      u_sampler_view_default_template(&template, texture, texture->format);
      views[i] = gpu.pipe->create_sampler_view(gpu.pipe, texture, &template);
      pipe_resource_reference(&texture, NULL);
   }
   gpu.pipe->set_sampler_views(gpu.pipe, PIPE_SHADER_VERTEX, 0, 2, 0, true, views);

   struct pipe_shader_state shader = assemble("VERT\n"
                                              "DCL IN[0..1]\n"
                                              "DCL OUT[0], POSITION\n"
                                              "DCL OUT[1], GENERIC[0]\n"
                                              "DCL SAMP[0]\n"
                                              "MOV OUT[0], IN[0]\n"
                                              "TXL OUT[1], IN[1], SAMP[0], 2D\n"
                                              "END\n");
   void *plain = gpu.vertex_shader;

   shader.type = PIPE_SHADER_IR_NIR;
   shader.ir.nir = tgsi_to_nir(shader.tokens, gpu.screen, false);
   nir_shader_instructions_pass(shader.ir.nir, index_by_lod, nir_metadata_none, NULL);
   gpu.vertex_shader = gpu.pipe->create_vs_state(gpu.pipe, &shader);
   cso_set_vertex_shader_handle(gpu.cso, gpu.vertex_shader);
   gpu.pipe->delete_vs_state(gpu.pipe, plain);
   bind_pixel_shader(assemble("FRAG\nDCL IN[0], GENERIC[0], CONSTANT\nDCL OUT[0], COLOR\n"
                              "MOV OUT[0], IN[0]\nEND\n"));

   linear.min = linear.mag = SAMPLER_FILTER_LINEAR;
   sampler_to_pipe(&linear, &sampler);
   for (unsigned i = 0; i < 2; i++) {
      /* The last vertex gives the colour. */
      float vertices[3][8] = {{-1, -1, 0, 1}, {3, -1, 0, 1}, {-1, 3, 0, 1, [7] = (float)i}};

      draw_triangle(&sampler, vertices);
      assert_int_equal(pixel(4, 4), colors[i]);
   }
}

int
main(void)
{
   struct CMUnitTest tests[ARRAY_SIZE(trials) + 1] = {
      [ARRAY_SIZE(trials)] = cmocka_unit_test_teardown(vertex_shader_indexes_samplers, tear_down),
   };

   for (unsigned i = 0; i < ARRAY_SIZE(trials); i++) {
      tests[i] =
         (struct CMUnitTest){trials[i].name, matches_stock, NULL, tear_down, (void *)&trials[i]};
   }
   return cmocka_run_group_tests(tests, NULL, NULL);
}
