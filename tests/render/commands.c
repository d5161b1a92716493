/* SPDX-License-Identifier: MIT */

/* The statements that are one step each: their fields in order, and their defaults. */

#include <float.h>

#include "render/parse.h"
#include "render/values.h"

static void
check_subresource(const struct view *view, uint32_t subresource)
{
   if (subresource >= view->resource->levels * view->resource->layers)
      fail("%s has no subresource %u", view->resource->name, subresource);
}

static void *
parse_list(struct parser *parser, struct text text, const struct field *fields, unsigned required,
           size_t size_B, unsigned *count)
{
   char *items = allocate(MAX_ELEMENTS, size_B);

   for (struct text line; text_take_item(&text, STATEMENT_ENDS, &line); ++*count) {
      current_place = line.at->place;
      if (*count == MAX_ELEMENTS)
         fail("there are more than %u elements", MAX_ELEMENTS);
      parse_fields(parser, line, fields, required, items + *count * size_B);
   }
   return items;
}

static void
finish_layout(struct parser *parser, const struct statement *statement, struct step *step)
{
#define IN(...) FIELD(struct input_element, __VA_ARGS__)
   const char *formats = parser->description.api == API_D3D9 ? "D3DDECLTYPE_" : FORMAT_NAMES;

   step->layout.elements = parse_list(parser, statement->body,
                                      FIELDS(IN(semantic), IN(index), IN(format, formats), IN(slot),
                                             IN(offset_B), IN(per_instance), IN(rate)),
                                      3, sizeof(struct input_element), &step->layout.count);
   parser->attribute_count = 0;
}

static void
finish_stream_output(struct parser *parser, const struct statement *statement, struct step *step)
{
#define OUT(...) FIELD(struct output_element, __VA_ARGS__)
   step->stream_output.elements =
      parse_list(parser, statement->body,
                 FIELDS(OUT(semantic, .nullable = true), OUT(index), OUT(count), OUT(start),
                        OUT(slot), OUT(stream)),
                 3, sizeof(struct output_element), &step->stream_output.count);
   step->stream_output.shader =
      parser->shaders[STAGE_GS] ?: parser->shaders[STAGE_DS] ?: parser->shaders[STAGE_VS];
   if (!step->stream_output.shader)
      fail("no shader is bound");
}

/* Direct3D 9 must know the format when it makes the buffer. */
static void
finish_index_buffer(struct parser *parser, const struct statement *statement, struct step *step)
{
   if (step->bind.view)
      step->bind.view->resource->format = step->bind.format;
}

static void
finish_update(struct parser *parser, const struct statement *statement, struct step *step)
{
   check_subresource(step->copy.to, step->copy.to_sub);
   step->values = parse_texels(statement, step->copy.to->resource);
}

static void
finish_probe(struct parser *parser, const struct statement *statement, struct step *step)
{
   if (step->probe.view)
      check_subresource(step->probe.view, step->probe.sub);
   step->values = step->probe.view ? parse_texels(statement, step->probe.view->resource)
                                   : values_parse(statement->body, VALUE_WORD, false);
   for (size_t i = 0; i < step->values.count; i++) {
      if (step->values.items[i].rule != RULE_ANY) {
         parser->probe_count++;
         return;
      }
   }
   fail("the probe expects nothing");
}

static void
finish_hash(struct parser *parser, const struct statement *statement, struct step *step)
{
   parser->probe_count++;
}

static void
finish_vectors(struct parser *parser, const struct statement *statement, struct step *step)
{
   const size_t unit_B = step->kind == STEP_TRANSFORM        ? 64
                         : step->kind == STEP_BOOL_CONSTANTS ? 4
                                                             : 16;

   if (!step->values.size_B || step->values.size_B % unit_B)
      fail("%s takes values in sets of %zu", statement->command, unit_B / 4);
}

/* clang-format off */
#define BOTH  (API_D3D11 | API_D3D9)
#define D3D11 API_D3D11
#define D3D9  API_D3D9

#define F(group, member, ...) NAMED_FIELD(#member, struct step, group.member, __VA_ARGS__)
#define NO_FIELDS             (&(const struct field){0})
#define STAGE(group)          F(group, stage, "STAGE_")
#define BOUND(flag)           F(bind, view, .bind = (flag), .nullable = true)
#define ADDRESS(member)       F(sampler, member, "D3D11_TEXTURE_ADDRESS_")
#define FACTOR(member)        F(blend, member, "D3D11_BLEND_")
#define STENCIL_OP(member)    F(depth_stencil, member, "D3D11_STENCIL_OP_")
#define INDIRECT              FIELDS(F(indirect, buffer, .misc = MISC_INDIRECT), F(indirect, offset_B))
#define TILED                 F(tiles, view, .misc = MISC_TILED)
#define TILES                 F(tiles, offset), F(tiles, count), F(tiles, at), F(tiles, sub)
#define TOLERANCE             F(probe, within), F(probe, relative)
#define REGISTERS             FIELDS(STAGE(state), F(state, index))

const struct command commands[] = {
   {"targets", BOTH, FIELDS(F(targets, colors, .bind = BIND_TARGET, .nullable = true), F(targets, depth, .bind = BIND_DEPTH, .nullable = true)), 0, {STEP_TARGETS}},
   {"viewport", BOTH, FIELDS(F(viewport, x), F(viewport, y), F(viewport, width), F(viewport, height), F(viewport, MinDepth), F(viewport, MaxDepth), F(viewport, index)),
    4, {STEP_VIEWPORT, .viewport.MaxDepth = 1}},
   {"scissor", BOTH, FIELDS(F(scissor, rect), F(scissor, index)), 1, {STEP_SCISSOR}},
   {"topology", D3D11, FIELDS(F(topology, type, "D3D11_PRIMITIVE_TOPOLOGY_")), 1, {STEP_TOPOLOGY}},
   {"topology", D3D9, FIELDS(F(topology, type, "D3DPT_")), 1, {STEP_TOPOLOGY}},
   {"input_layout", BOTH, NO_FIELDS, 0, {STEP_INPUT_LAYOUT}, BODY_OWN, finish_layout},
   {"vertex_buffer", BOTH, FIELDS(F(bind, slot), BOUND(BIND_VERTICES), F(bind, stride_B), F(bind, offset_B)), 3, {STEP_VERTEX_BUFFER}},
   {"index_buffer", BOTH, FIELDS(BOUND(BIND_INDICES), F(bind, format, FORMAT_NAMES), F(bind, offset_B)), 1, {STEP_INDEX_BUFFER}, .finish = finish_index_buffer},
   {"srv", D3D11, FIELDS(STAGE(bind), F(bind, slot), BOUND(BIND_SHADER)), 3, {STEP_TEXTURE}},
   {"texture", D3D9, FIELDS(F(bind, slot), BOUND(BIND_SHADER)), 2, {STEP_TEXTURE}},
   {"uav", D3D11, FIELDS(STAGE(bind), F(bind, slot), BOUND(BIND_UNORDERED), F(bind, counter)), 3, {STEP_UNORDERED, .bind.counter = UINT32_MAX}},
   {"constant_buffer", D3D11, FIELDS(STAGE(bind), F(bind, slot), BOUND(BIND_CONSTANTS)), 3, {STEP_CONSTANT_BUFFER}},

   /* The defaults are those of Direct3D 11's null states. */
   {"sampler", D3D11,
    FIELDS(STAGE(sampler), F(sampler, slot), F(sampler, Filter, "D3D11_FILTER_"), ADDRESS(AddressU), ADDRESS(AddressV), ADDRESS(AddressW),
           F(sampler, MipLODBias), F(sampler, MaxAnisotropy), F(sampler, ComparisonFunc, "D3D11_COMPARISON_"), F(sampler, BorderColor),
           F(sampler, MinLOD), F(sampler, MaxLOD)),
    2, {STEP_SAMPLER, .sampler = {.Filter = 0x15, 3, 3, 3, 0, 1, 1, {1, 1, 1, 1}, -FLT_MAX, FLT_MAX}}},
   {"rasterizer", D3D11,
    FIELDS(F(rasterizer, FillMode, "D3D11_FILL_"), F(rasterizer, CullMode, "D3D11_CULL_"), F(rasterizer, FrontCounterClockwise),
           F(rasterizer, DepthBias), F(rasterizer, DepthBiasClamp), F(rasterizer, SlopeScaledDepthBias), F(rasterizer, DepthClipEnable),
           F(rasterizer, ScissorEnable), F(rasterizer, MultisampleEnable), F(rasterizer, AntialiasedLineEnable), F(rasterizer, ForcedSampleCount),
           F(rasterizer, ConservativeRaster, "D3D11_CONSERVATIVE_RASTERIZATION_MODE_")),
    0, {STEP_RASTERIZER, .rasterizer = {3, 3, .DepthClipEnable = true}}},
   {"depth_stencil", D3D11,
    FIELDS(F(depth_stencil, DepthEnable), F(depth_stencil, DepthWriteMask, "D3D11_DEPTH_WRITE_MASK_"), F(depth_stencil, DepthFunc, "D3D11_COMPARISON_"),
           F(depth_stencil, StencilEnable), F(depth_stencil, StencilReadMask), F(depth_stencil, StencilWriteMask), F(depth_stencil, StencilRef),
           STENCIL_OP(FrontFace.StencilFailOp), STENCIL_OP(FrontFace.StencilDepthFailOp), STENCIL_OP(FrontFace.StencilPassOp),
           F(depth_stencil, FrontFace.StencilFunc, "D3D11_COMPARISON_"),
           STENCIL_OP(BackFace.StencilFailOp), STENCIL_OP(BackFace.StencilDepthFailOp), STENCIL_OP(BackFace.StencilPassOp),
           F(depth_stencil, BackFace.StencilFunc, "D3D11_COMPARISON_")),
    0, {STEP_DEPTH_STENCIL, .depth_stencil = {true, 1, 2, false, 0xff, 0xff, 0, {1, 1, 1, 8}, {1, 1, 1, 8}}}},
   {"blend", D3D11,
    FIELDS(F(blend, target), F(blend, AlphaToCoverageEnable), F(blend, SampleMask), F(blend, BlendFactor), F(blend, BlendEnable), F(blend, LogicOpEnable),
           FACTOR(SrcBlend), FACTOR(DestBlend), F(blend, BlendOp, "D3D11_BLEND_OP_"),
           FACTOR(SrcBlendAlpha), FACTOR(DestBlendAlpha), F(blend, BlendOpAlpha, "D3D11_BLEND_OP_"),
           F(blend, LogicOp, "D3D11_LOGIC_OP_"), F(blend, RenderTargetWriteMask, "D3D11_COLOR_WRITE_ENABLE_")),
    0, {STEP_BLEND, .blend = {.SampleMask = UINT32_MAX, {1, 1, 1, 1}, .SrcBlend = 2, 1, 1, 2, 1, 1, 4, 0xf}}},
   {"stream_output", D3D11, FIELDS(F(stream_output, strides_B), F(stream_output, rasterized)),
    0, {STEP_STREAM_OUTPUT, .stream_output.rasterized = UINT32_MAX}, BODY_OWN, finish_stream_output},
   {"stream_targets", D3D11, FIELDS(F(stream_targets, buffers, .bind = BIND_STREAM, .nullable = true), F(stream_targets, offsets_B)), 0, {STEP_STREAM_TARGETS}},
   {"predicate", D3D11, FIELDS(F(query, query, .nullable = true), F(query, value)), 1, {STEP_PREDICATE}},
   {"min_lod", D3D11, FIELDS(F(mips, view, .misc = MISC_CLAMP), F(mips, lod)), 2, {STEP_MIN_LOD}},

   {"float_constants", D3D9, REGISTERS, 2, {STEP_FLOAT_CONSTANTS}, BODY_FLOATS, finish_vectors},
   {"int_constants", D3D9, REGISTERS, 2, {STEP_INT_CONSTANTS}, BODY_WORDS, finish_vectors},
   {"bool_constants", D3D9, REGISTERS, 2, {STEP_BOOL_CONSTANTS}, BODY_WORDS, finish_vectors},
   {"transform", D3D9, FIELDS(F(state, index, "D3DTS_")), 1, {STEP_TRANSFORM}, BODY_FLOATS, finish_vectors},
   {"clip_plane", D3D9, FIELDS(F(state, index)), 1, {STEP_CLIP_PLANE}, BODY_FLOATS, finish_vectors},
   {"stream_frequency", D3D9, FIELDS(F(state, index), F(state, value, "D3DSTREAMSOURCE_")), 2, {STEP_STREAM_FREQUENCY}},
   {"light", D3D9,
    FIELDS(F(light, index), F(light, Type, "D3DLIGHT_"), F(light, Diffuse), F(light, Specular), F(light, Ambient), F(light, Position), F(light, Direction),
           F(light, Range), F(light, Falloff), F(light, Attenuation0), F(light, Attenuation1), F(light, Attenuation2), F(light, Theta), F(light, Phi),
           F(light, enable)),
    2, {STEP_LIGHT, .light.enable = true}},
   {"material", D3D9, FIELDS(F(material, Diffuse), F(material, Ambient), F(material, Specular), F(material, Emissive), F(material, Power)), 0, {STEP_MATERIAL}},

   {"draw", D3D11, FIELDS(F(draw, count), F(draw, first), F(draw, instances), F(draw, first_instance)), 1, {STEP_DRAW, .draw.instances = 1}},
   {"draw", D3D9, FIELDS(F(draw, count), F(draw, first)), 1, {STEP_DRAW}},
   {"draw_indexed", D3D11, FIELDS(F(draw, count), F(draw, first), F(draw, base), F(draw, instances), F(draw, first_instance)), 1, {STEP_DRAW_INDEXED, .draw.instances = 1}},
   {"draw_indexed", D3D9, FIELDS(F(draw, count), F(draw, first), F(draw, base)), 1, {STEP_DRAW_INDEXED}},
   {"draw_auto", D3D11, NO_FIELDS, 0, {STEP_DRAW_AUTO}},
   {"draw_indirect", D3D11, INDIRECT, 1, {STEP_DRAW_INDIRECT}},
   {"draw_indexed_indirect", D3D11, INDIRECT, 1, {STEP_DRAW_INDEXED_INDIRECT}},
   {"dispatch", D3D11, FIELDS(F(dispatch, groups)), 1, {STEP_DISPATCH, .dispatch = {{1, 1, 1}}}},
   {"dispatch_indirect", D3D11, INDIRECT, 1, {STEP_DISPATCH_INDIRECT}},

   {"clear", D3D11, FIELDS(F(clear, view, .bind = BIND_TARGET), F(clear, color)), 2, {STEP_CLEAR}},
   {"clear", D3D9, FIELDS(F(clear, flags, "D3DCLEAR_"), F(clear, color), F(clear, depth), F(clear, stencil), F(clear, rect)), 1, {STEP_CLEAR}},
   {"clear_rect", D3D11, FIELDS(F(clear, view, .bind = BIND_TARGET), F(clear, rect), F(clear, color)), 3, {STEP_CLEAR_RECT}},
   {"clear_depth", D3D11, FIELDS(F(clear, view, .bind = BIND_DEPTH), F(clear, depth), F(clear, stencil), F(clear, flags, "D3D11_CLEAR_")), 1, {STEP_CLEAR_DEPTH, .clear.flags = 3}},
   {"clear_uint", D3D11, FIELDS(F(clear, view, .bind = BIND_UNORDERED), F(clear, words)), 2, {STEP_CLEAR_UINT}},
   {"clear_float", D3D11, FIELDS(F(clear, view, .bind = BIND_UNORDERED), F(clear, color)), 2, {STEP_CLEAR_FLOAT}},
   {"update", D3D11, FIELDS(F(copy, to), F(copy, to_sub), F(copy, box)), 1, {STEP_UPDATE}, BODY_OWN, finish_update},
   {"update", D3D9, FIELDS(F(copy, to), F(copy, to_sub)), 1, {STEP_UPDATE}, BODY_OWN, finish_update},
   {"copy", D3D11, FIELDS(F(copy, to), F(copy, from)), 2, {STEP_COPY}},
   {"copy_region", D3D11, FIELDS(F(copy, to), F(copy, from), F(copy, to_sub), F(copy, from_sub), F(copy, at), F(copy, box)), 2, {STEP_COPY_REGION}},
   {"copy_count", D3D11, FIELDS(F(indirect, buffer), F(indirect, offset_B), F(indirect, counted, .bind = BIND_UNORDERED)), 3, {STEP_COPY_COUNT}},
   {"map_tiles", D3D11, FIELDS(TILED, F(tiles, buffer, .misc = MISC_TILE_POOL), TILES, F(tiles, flags, "D3D11_TILE_RANGE_")), 2, {STEP_MAP_TILES, .tiles.count = 1}},
   {"copy_tiles", D3D11, FIELDS(TILED, F(tiles, buffer), TILES, F(tiles, flags, "D3D11_TILE_COPY_")), 2, {STEP_COPY_TILES, .tiles.count = 1}},
   {"barrier", D3D11, NO_FIELDS, 0, {STEP_BARRIER}},
   {"resolve", D3D11, FIELDS(F(copy, to), F(copy, from), F(copy, to_sub), F(copy, from_sub)), 2, {STEP_RESOLVE}},
   {"stretch", D3D9, FIELDS(F(copy, to, .bind = BIND_TARGET), F(copy, from), F(copy, to_rect), F(copy, from_rect), F(copy, filter, "D3DTEXF_")), 2, {STEP_STRETCH}},
   {"generate_mips", D3D11, FIELDS(F(mips, view, .bind = BIND_SHADER | BIND_TARGET, .misc = MISC_GENERATE_MIPS)), 1, {STEP_GENERATE_MIPS}},
   {"begin", BOTH, FIELDS(F(query, query)), 1, {STEP_BEGIN}},
   {"end", BOTH, FIELDS(F(query, query)), 1, {STEP_END}},

   /* A width of all ones stands for no rectangle, and a size of zero for the rest of the level. */
   {"probe", BOTH, FIELDS(F(probe, view), F(probe, at), F(probe, size), F(probe, sub), TOLERANCE), 1, {STEP_PROBE, .probe.size = {UINT32_MAX, 1}}, BODY_OWN, finish_probe},
   {"probe_all", BOTH, FIELDS(F(probe, view), F(probe, sub), TOLERANCE), 1, {STEP_PROBE}, BODY_OWN, finish_probe},
   {"probe_count", BOTH, FIELDS(F(probe, view), F(probe, count), F(probe, sub), TOLERANCE), 2, {STEP_PROBE_COUNT}, BODY_OWN, finish_probe},
   {"probe_query", BOTH, FIELDS(F(probe, query)), 1, {STEP_PROBE_QUERY}, BODY_OWN, finish_probe},
   {"hash", BOTH, FIELDS(F(probe, view)), 1, {STEP_HASH}, .finish = finish_hash},
   {0},
};
/* clang-format on */
