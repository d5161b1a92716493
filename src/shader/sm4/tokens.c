/* SPDX-License-Identifier: MIT */

#include "shader/sm4/tokens.h"

#include <string.h>

#define PS   (1 << SHADER_PIXEL)
#define GS   (1 << SHADER_GEOMETRY)
#define HS   (1 << SHADER_HULL)
#define DS   (1 << SHADER_DOMAIN)
#define CS   (1 << SHADER_COMPUTE)
#define TESS (HS | DS)
#define ANY  ((1 << SHADER_STAGES) - 1)

const struct name sm4_stages[] = {
   {"ps", SHADER_PIXEL},
   {"vs", SHADER_VERTEX},
   {"gs", SHADER_GEOMETRY},
   {"hs", SHADER_HULL},
   {"ds", SHADER_DOMAIN},
   {"cs", SHADER_COMPUTE},
   {NULL},
};

const struct name sm4_system_values[] = {
   {"position", SM4_SV_POSITION},
   {"clip_distance", SM4_SV_CLIP_DISTANCE},
   {"cull_distance", SM4_SV_CULL_DISTANCE},
   {"rendertarget_array_index", SM4_SV_TARGET_ARRAY_INDEX},
   {"viewport_array_index", SM4_SV_VIEWPORT_INDEX},
   {"vertex_id", SM4_SV_VERTEX_ID},
   {"primitive_id", SM4_SV_PRIMITIVE_ID},
   {"instance_id", SM4_SV_INSTANCE_ID},
   {"is_front_face", SM4_SV_FRONT_FACE},
   {"sampleIndex", SM4_SV_SAMPLE_INDEX},
   {"finalQuadUeq0EdgeTessFactor", SM4_SV_QUAD_EDGE},
   {"finalQuadVeq0EdgeTessFactor", SM4_SV_QUAD_EDGE + 1},
   {"finalQuadUeq1EdgeTessFactor", SM4_SV_QUAD_EDGE + 2},
   {"finalQuadVeq1EdgeTessFactor", SM4_SV_QUAD_EDGE + 3},
   {"finalQuadUInsideTessFactor", SM4_SV_QUAD_INSIDE},
   {"finalQuadVInsideTessFactor", SM4_SV_QUAD_INSIDE + 1},
   {"finalTriUeq0EdgeTessFactor", SM4_SV_TRIANGLE_EDGE},
   {"finalTriVeq0EdgeTessFactor", SM4_SV_TRIANGLE_EDGE + 1},
   {"finalTriWeq0EdgeTessFactor", SM4_SV_TRIANGLE_EDGE + 2},
   {"finalTriInsideTessFactor", SM4_SV_TRIANGLE_INSIDE},
   {"finalLineDetailTessFactor", SM4_SV_LINE_DETAIL},
   {"finalLineDensityTessFactor", SM4_SV_LINE_DENSITY},
   {"sample_index", SM4_SV_SAMPLE_INDEX},
   {"render_target_array_index", SM4_SV_TARGET_ARRAY_INDEX},
   {NULL},
};

const struct name sm4_dimensions[] = {
   {"buffer", SHADER_DIMENSION_BUFFER},
   {"texture1d", SHADER_DIMENSION_1D},
   {"texture2d", SHADER_DIMENSION_2D},
   {"texture2dms", SHADER_DIMENSION_2D_MS},
   {"texture3d", SHADER_DIMENSION_3D},
   {"texturecube", SHADER_DIMENSION_CUBE},
   {"texture1darray", SHADER_DIMENSION_1D_ARRAY},
   {"texture2darray", SHADER_DIMENSION_2D_ARRAY},
   {"texture2dmsarray", SHADER_DIMENSION_2D_MS_ARRAY},
   {"texturecubearray", SHADER_DIMENSION_CUBE_ARRAY},
   {"raw_buffer", SHADER_DIMENSION_RAW},
   {"structured_buffer", SHADER_DIMENSION_STRUCTURED},
   {NULL},
};

const struct name sm4_return_types[] = {
   {"unorm", 1},  {"snorm", 2},     {"sint", 3},   {"uint", 4}, {"float", 5}, {"mixed", 6},
   {"double", 7}, {"continued", 8}, {"unused", 9}, {"int", 3},  {NULL},
};

const struct name sm4_precisions[] = {
   {"def32", 0}, {"min16f", 1}, {"min2_8f", 2}, {"min16i", 4}, {"min16u", 5}, {NULL},
};

static const struct name access_patterns[] = {
   {"immediateIndexed", 0},
   {"dynamicIndexed", 1},
   {NULL},
};

static const struct name sampler_modes[] = {
   {"mode_default", 0},
   {"mode_comparison", 1},
   {"mode_mono", 2},
   {NULL},
};

static const struct name topologies[] = {
   {"pointlist", SM4_TOPOLOGY_POINTS},
   {"linestrip", SM4_TOPOLOGY_LINE_STRIP},
   {"trianglestrip", SM4_TOPOLOGY_TRIANGLE_STRIP},
   {NULL},
};

static const struct name primitives[] = {
   {"point", 1},    {"line", 2},         {"triangle", 3}, {"lineadj", 6},  {"triangleadj", 7},
   {"line_adj", 6}, {"triangle_adj", 7}, {"patch1", 8},   {"patch2", 9},   {"patch3", 10},
   {"patch4", 11},  {"patch5", 12},      {"patch6", 13},  {"patch7", 14},  {"patch8", 15},
   {"patch9", 16},  {"patch10", 17},     {"patch11", 18}, {"patch12", 19}, {"patch13", 20},
   {"patch14", 21}, {"patch15", 22},     {"patch16", 23}, {"patch17", 24}, {"patch18", 25},
   {"patch19", 26}, {"patch20", 27},     {"patch21", 28}, {"patch22", 29}, {"patch23", 30},
   {"patch24", 31}, {"patch25", 32},     {"patch26", 33}, {"patch27", 34}, {"patch28", 35},
   {"patch29", 36}, {"patch30", 37},     {"patch31", 38}, {"patch32", 39}, {NULL},
};

static const struct name interpolations[] = {
   {"", SM4_INTERPOLATION_NONE},
   {"constant", SM4_INTERPOLATION_CONSTANT},
   {"linear", SM4_INTERPOLATION_LINEAR},
   {"linear centroid", SM4_INTERPOLATION_CENTROID},
   {"linear noperspective", SM4_INTERPOLATION_NOPERSPECTIVE},
   {"linear noperspective centroid", SM4_INTERPOLATION_NOPERSPECTIVE_CENTROID},
   {"linear sample", SM4_INTERPOLATION_SAMPLE},
   {"linear noperspective sample", SM4_INTERPOLATION_NOPERSPECTIVE_SAMPLE},
   {NULL},
};

static const struct name global_flags[] = {
   {"refactoringAllowed", 1 << 0},
   {"enableDoublePrecisionFloatOps", 1 << 1},
   {"forceEarlyDepthStencil", 1 << 2},
   {"enableRawAndStructuredBuffers", 1 << 3},
   {"skipOptimization", 1 << 4},
   {"enableMinimumPrecision", 1 << 5},
   {"enable11_1DoubleExtensions", 1 << 6},
   {"enable11_1ShaderExtensions", 1 << 7},
   {NULL},
};

static const struct name domains[] = {
   {"domain_isoline", SM4_DOMAIN_ISOLINE},
   {"domain_tri", SM4_DOMAIN_TRIANGLE},
   {"domain_quad", SM4_DOMAIN_QUAD},
   {NULL},
};

static const struct name partitionings[] = {
   {"partitioning_integer", SM4_PARTITIONING_INTEGER},
   {"partitioning_pow2", SM4_PARTITIONING_POW2},
   {"partitioning_fractional_odd", SM4_PARTITIONING_FRACTIONAL_ODD},
   {"partitioning_fractional_even", SM4_PARTITIONING_FRACTIONAL_EVEN},
   {NULL},
};

static const struct name output_primitives[] = {
   {"output_point", SHADER_OUTPUT_POINT},
   {"output_line", SHADER_OUTPUT_LINE},
   {"output_triangle_cw", SHADER_OUTPUT_TRIANGLE_CW},
   {"output_triangle_ccw", SHADER_OUTPUT_TRIANGLE_CCW},
   {NULL},
};

const struct sm4_opcode_info sm4_opcodes[SM4_OP_COUNT] = {
#define OP(identifier, name, form, suffixes, ...) \
   {name, form, SM4_SUFFIXES_##suffixes, __VA_ARGS__},
#include "shader/sm4/opcode_list.h"
#undef OP
};

const struct sm4_suffix sm4_suffixes[] = {
   {"rcpFloat", SM4_SUFFIXES_SIZE_TYPE, 3, SM4_RESINFO_RECIPROCAL},
   {"uint", SM4_SUFFIXES_SIZE_TYPE, 3, SM4_RESINFO_UINT},
   {"uint", SM4_SUFFIXES_COUNT_TYPE, 3, SM4_SAMPLE_INFO_UINT},
   {"sat", SM4_SUFFIXES_SAT, SM4_SATURATE, SM4_SATURATE},
   {"z", SM4_SUFFIXES_TEST, SM4_TEST_NONZERO, 0},
   {"nz", SM4_SUFFIXES_TEST, SM4_TEST_NONZERO, SM4_TEST_NONZERO},
   {"uglobal", SM4_SUFFIXES_SYNC, 8, 8},
   {"ugroup", SM4_SUFFIXES_SYNC, 4, 4},
   {"g", SM4_SUFFIXES_SYNC, 2, 2},
   {"t", SM4_SUFFIXES_SYNC, SM4_SYNC_THREADS, SM4_SYNC_THREADS},
   {"glc", SM4_SUFFIXES_UAV, 0x20, 0x20},
   {"rov", SM4_SUFFIXES_UAV, SM4_RASTERIZER_ORDERED, SM4_RASTERIZER_ORDERED},
   {"opc", SM4_SUFFIXES_UAV, 0x1000, 0x1000},
   {"dynamicindexed", SM4_SUFFIXES_INTERFACE, 1, 1},
   {NULL},
};

#define NOTHING SM4_SELECT_NOTHING
#define SCALAR  SM4_SELECT_SCALAR
#define VECTOR  SM4_SELECT_SWIZZLE

const struct sm4_file_info sm4_files[SM4_FILE_COUNT] = {
   [SM4_FILE_TEMP] = {"r", 1, ANY, VECTOR, VECTOR},
   [SM4_FILE_INPUT] = {"v", 1, ANY & ~CS, VECTOR, VECTOR},
   [SM4_FILE_OUTPUT] = {"o", 1, ANY & ~CS, VECTOR, VECTOR},
   [SM4_FILE_INDEXABLE_TEMP] = {"x", 2, ANY, VECTOR, VECTOR},
   [SM4_FILE_IMMEDIATE32] = {"l", 0, ANY, VECTOR, VECTOR},
   [SM4_FILE_IMMEDIATE64] = {"d", 0, ANY, VECTOR, VECTOR},
   [SM4_FILE_SAMPLER] = {"s", 1, ANY, NOTHING, NOTHING},
   [SM4_FILE_RESOURCE] = {"t", 1, ANY, VECTOR, NOTHING},
   [SM4_FILE_CONSTANT_BUFFER] = {"cb", 2, ANY, VECTOR, VECTOR},
   [SM4_FILE_IMMEDIATE_CONSTANTS] = {"icb", 1, ANY, VECTOR, VECTOR},
   [SM4_FILE_LABEL] = {"l", 1, ANY, NOTHING, NOTHING},
   [SM4_FILE_PRIMITIVE_ID] = {"vPrim", 0, GS | TESS, SCALAR, NOTHING},
   [SM4_FILE_DEPTH] = {"oDepth", 0, PS, SCALAR, SCALAR},
   [SM4_FILE_NULL] = {"null", 0, ANY, NOTHING, NOTHING},
   [SM4_FILE_RASTERIZER] = {"rasterizer", 0, PS, VECTOR, NOTHING},
   [SM4_FILE_OUTPUT_COVERAGE] = {"oMask", 0, PS, SCALAR, NOTHING},
   [SM4_FILE_STREAM] = {"m", 1, GS, NOTHING, NOTHING},
   [SM4_FILE_FUNCTION_BODY] = {"fb", 1, ANY, NOTHING, NOTHING},
   [SM4_FILE_FUNCTION_TABLE] = {"ft", 1, ANY, NOTHING, NOTHING},
   [SM4_FILE_INTERFACE] = {"fp", 2, ANY, NOTHING, NOTHING},
   [SM4_FILE_CONTROL_POINT_ID] = {"vOutputControlPointID", 0, HS, SCALAR, NOTHING},
   [SM4_FILE_FORK_INSTANCE_ID] = {"vForkInstanceID", 0, HS, SCALAR, NOTHING},
   [SM4_FILE_JOIN_INSTANCE_ID] = {"vJoinInstanceID", 0, HS, SCALAR, NOTHING},
   [SM4_FILE_INPUT_CONTROL_POINT] = {"vicp", 2, TESS, VECTOR, VECTOR},
   [SM4_FILE_OUTPUT_CONTROL_POINT] = {"vocp", 2, HS, VECTOR, VECTOR},
   [SM4_FILE_PATCH_CONSTANT] = {"vpc", 1, TESS, VECTOR, VECTOR},
   [SM4_FILE_DOMAIN_POINT] = {"vDomain", 0, DS, VECTOR, VECTOR},
   [SM4_FILE_THIS] = {"this", 1, ANY, VECTOR, VECTOR},
   [SM4_FILE_UAV] = {"u", 1, ANY, NOTHING, NOTHING},
   [SM4_FILE_SHARED] = {"g", 1, CS, NOTHING, NOTHING},
   [SM4_FILE_THREAD_ID] = {"vThreadID", 0, CS, VECTOR, VECTOR},
   [SM4_FILE_GROUP_ID] = {"vThreadGroupID", 0, CS, VECTOR, VECTOR},
   [SM4_FILE_THREAD_ID_IN_GROUP] = {"vThreadIDInGroup", 0, CS, VECTOR, VECTOR},
   [SM4_FILE_INPUT_COVERAGE] = {"vCoverage", 0, PS, SCALAR, SCALAR},
   [SM4_FILE_THREAD_INDEX_IN_GROUP] = {"vThreadIDInGroupFlattened", 0, CS, SCALAR, NOTHING},
   [SM4_FILE_GS_INSTANCE_ID] = {"vGSInstanceID", 0, GS, SCALAR, NOTHING},
   [SM4_FILE_DEPTH_GREATER_EQUAL] = {"oDepthGE", 0, PS, SCALAR, SCALAR},
   [SM4_FILE_DEPTH_LESS_EQUAL] = {"oDepthLE", 0, PS, SCALAR, SCALAR},
   [SM4_FILE_CYCLE_COUNTER] = {"vCycleCounter", 0, ANY, VECTOR, VECTOR},
   [SM4_FILE_STENCIL_REFERENCE] = {"oStencilRef", 0, PS, SCALAR, NOTHING},
   [SM4_FILE_INNER_COVERAGE] = {"vInnerCoverage", 0, PS, SCALAR, SCALAR},
};

bool
sm4_is_declaration(enum sm4_opcode opcode)
{
   return !strncmp(sm4_opcodes[opcode].name, "dcl_", 4);
}
