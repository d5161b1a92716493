/* SPDX-License-Identifier: MIT */

/* The numbers of the tokenized program format, and their names in listings. */

#pragma once

#include <stdint.h>

#include "base/name.h"
#include "shader/shader.h"

enum sm4_opcode {
#define OP(identifier, ...) SM4_OP_##identifier,
#include "shader/sm4/opcode_list.h"
#undef OP
   SM4_OP_COUNT,
};

/* The opcode token. */
#define SM4_OPCODE_MASK         0x7ffu
#define SM4_CONTROLS_SHIFT      11
#define SM4_CONTROLS_MASK       0x1fffu
#define SM4_LENGTH_SHIFT        24
#define SM4_MAX_LENGTH          127
#define SM4_EXTENDED            0x80000000u
#define SM4_IMMEDIATE_CONSTANTS 3 /* a class of custom data */

/* Its controls, shifted down. */
#define SM4_SATURATE            0x4u
#define SM4_TEST_NONZERO        0x80u
#define SM4_PRECISE_SHIFT       8
#define SM4_DIMENSION_MASK      0x1fu
#define SM4_SAMPLES_SHIFT       5
#define SM4_RESINFO_RECIPROCAL  0x1u
#define SM4_RESINFO_UINT        0x2u
#define SM4_SAMPLE_INFO_UINT    0x1u
#define SM4_SYNC_THREADS        0x1u
#define SM4_SYNC_GLOBAL         0x8u
#define SM4_EARLY_DEPTH_STENCIL 0x4u
#define SM4_RASTERIZER_ORDERED  0x40u

enum sm4_extension {
   SM4_EXTENSION_OFFSETS = 1,
   SM4_EXTENSION_DIMENSION,
   SM4_EXTENSION_RETURN_TYPE,
};

enum sm4_file {
   SM4_FILE_TEMP,
   SM4_FILE_INPUT,
   SM4_FILE_OUTPUT,
   SM4_FILE_INDEXABLE_TEMP,
   SM4_FILE_IMMEDIATE32,
   SM4_FILE_IMMEDIATE64,
   SM4_FILE_SAMPLER,
   SM4_FILE_RESOURCE,
   SM4_FILE_CONSTANT_BUFFER,
   SM4_FILE_IMMEDIATE_CONSTANTS,
   SM4_FILE_LABEL,
   SM4_FILE_PRIMITIVE_ID,
   SM4_FILE_DEPTH,
   SM4_FILE_NULL,
   SM4_FILE_RASTERIZER,
   SM4_FILE_OUTPUT_COVERAGE,
   SM4_FILE_STREAM,
   SM4_FILE_FUNCTION_BODY,
   SM4_FILE_FUNCTION_TABLE,
   SM4_FILE_INTERFACE,
   SM4_FILE_CONTROL_POINT_ID = 22,
   SM4_FILE_FORK_INSTANCE_ID,
   SM4_FILE_JOIN_INSTANCE_ID,
   SM4_FILE_INPUT_CONTROL_POINT,
   SM4_FILE_OUTPUT_CONTROL_POINT,
   SM4_FILE_PATCH_CONSTANT,
   SM4_FILE_DOMAIN_POINT,
   SM4_FILE_THIS,
   SM4_FILE_UAV,
   SM4_FILE_SHARED,
   SM4_FILE_THREAD_ID,
   SM4_FILE_GROUP_ID,
   SM4_FILE_THREAD_ID_IN_GROUP,
   SM4_FILE_INPUT_COVERAGE,
   SM4_FILE_THREAD_INDEX_IN_GROUP,
   SM4_FILE_GS_INSTANCE_ID,
   SM4_FILE_DEPTH_GREATER_EQUAL,
   SM4_FILE_DEPTH_LESS_EQUAL,
   SM4_FILE_CYCLE_COUNTER,
   SM4_FILE_STENCIL_REFERENCE,
   SM4_FILE_INNER_COVERAGE,
   SM4_FILE_COUNT,
};

/* How an operand chooses components. The last three are the selection modes of a vector. */
enum sm4_selection {
   SM4_SELECT_NOTHING,
   SM4_SELECT_SCALAR,
   SM4_SELECT_MASK,
   SM4_SELECT_SWIZZLE,
   SM4_SELECT_ONE,
};

enum sm4_system_value {
   SM4_SV_NONE,
   SM4_SV_POSITION,
   SM4_SV_CLIP_DISTANCE,
   SM4_SV_CULL_DISTANCE,
   SM4_SV_TARGET_ARRAY_INDEX,
   SM4_SV_VIEWPORT_INDEX,
   SM4_SV_VERTEX_ID,
   SM4_SV_PRIMITIVE_ID,
   SM4_SV_INSTANCE_ID,
   SM4_SV_FRONT_FACE,
   SM4_SV_SAMPLE_INDEX,
   SM4_SV_QUAD_EDGE,
   SM4_SV_QUAD_INSIDE = SM4_SV_QUAD_EDGE + 4,
   SM4_SV_TRIANGLE_EDGE = SM4_SV_QUAD_INSIDE + 2,
   SM4_SV_TRIANGLE_INSIDE = SM4_SV_TRIANGLE_EDGE + 3,
   SM4_SV_LINE_DETAIL,
   SM4_SV_LINE_DENSITY,
   SM4_SV_COUNT,
};

enum sm4_return_type {
   SM4_RETURN_UNORM = 1,
   SM4_RETURN_SNORM,
   SM4_RETURN_SINT,
   SM4_RETURN_UINT,
   SM4_RETURN_FLOAT,
};

enum sm4_interpolation {
   SM4_INTERPOLATION_NONE,
   SM4_INTERPOLATION_CONSTANT,
   SM4_INTERPOLATION_LINEAR,
   SM4_INTERPOLATION_CENTROID,
   SM4_INTERPOLATION_NOPERSPECTIVE,
   SM4_INTERPOLATION_NOPERSPECTIVE_CENTROID,
   SM4_INTERPOLATION_SAMPLE,
   SM4_INTERPOLATION_NOPERSPECTIVE_SAMPLE,
};

enum sm4_primitive {
   SM4_PRIMITIVE_POINT = 1,
   SM4_PRIMITIVE_LINE,
   SM4_PRIMITIVE_TRIANGLE,
   SM4_PRIMITIVE_LINE_ADJACENCY = 6,
   SM4_PRIMITIVE_TRIANGLE_ADJACENCY,
   SM4_PRIMITIVE_PATCH_1,
};

enum sm4_topology {
   SM4_TOPOLOGY_POINTS = 1,
   SM4_TOPOLOGY_LINE_STRIP = 3,
   SM4_TOPOLOGY_TRIANGLE_STRIP = 5,
};

enum sm4_domain {
   SM4_DOMAIN_ISOLINE = 1,
   SM4_DOMAIN_TRIANGLE,
   SM4_DOMAIN_QUAD,
};

enum sm4_partitioning {
   SM4_PARTITIONING_INTEGER = 1,
   SM4_PARTITIONING_POW2,
   SM4_PARTITIONING_FRACTIONAL_ODD,
   SM4_PARTITIONING_FRACTIONAL_EVEN,
};

/* Families of suffixes, such as _sat, that stand for controls. */
enum sm4_suffixes {
   SM4_SUFFIXES_NONE = 0,
   SM4_SUFFIXES_SAT = 1 << 0,
   SM4_SUFFIXES_TEST = 1 << 1,
   SM4_SUFFIXES_SIZE_TYPE = 1 << 2,
   SM4_SUFFIXES_COUNT_TYPE = 1 << 3,
   SM4_SUFFIXES_SYNC = 1 << 4,
   SM4_SUFFIXES_DIMENSION = 1 << 5,
   SM4_SUFFIXES_UAV = 1 << 6,
   SM4_SUFFIXES_INTERFACE = 1 << 7,
   SM4_SUFFIXES_RESINFO = SM4_SUFFIXES_SIZE_TYPE | SM4_SUFFIXES_SAT,
   SM4_SUFFIXES_SAMPLE_INFO = SM4_SUFFIXES_COUNT_TYPE | SM4_SUFFIXES_SAT,
   SM4_SUFFIXES_UAV_TYPED = SM4_SUFFIXES_DIMENSION | SM4_SUFFIXES_UAV,
};

struct sm4_suffix {
   const char *text;
   uint8_t family;
   uint16_t mask, value;
};

/* A row of opcode_list.h. */
struct sm4_opcode_info {
   const char *name, *form;
   uint8_t suffixes, model, stages;
   const struct name *control_names;
};

struct sm4_file_info {
   const char *name;
   uint8_t dimensions; /* inputs may have one more */
   uint8_t stages;
   uint8_t bare, bare_declared; /* the selection when no components are written */
};

extern const struct sm4_opcode_info sm4_opcodes[SM4_OP_COUNT];
extern const struct sm4_file_info sm4_files[SM4_FILE_COUNT];
extern const struct sm4_suffix sm4_suffixes[]; /* ends with a NULL text */
extern const struct name sm4_stages[], sm4_system_values[], sm4_dimensions[], sm4_return_types[],
   sm4_precisions[];

bool sm4_is_declaration(enum sm4_opcode opcode);
