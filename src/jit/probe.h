/* SPDX-License-Identifier: MIT */

/*
 * In strict mode a shader tells the stages what it is about to do, by probes. src/shader puts in
 * the NIR those that only it can know of, and src/jit adds the rest for the instructions that are
 * left after optimization. No probe gives a value back, so none can change a result.
 *
 * In NIR a probe is a store_buffer_amd: its base is the kind, and its sources are two vectors of
 * values, the slot and the detail. The shader's label lists its instructions, one on each line.
 */

#pragma once

enum probe_kind {
   /* The slot is the line of the instruction that follows, from 1, or 0 for none. The detail says
    * whether the constant buffers that it reads are the program's.
    */
   PROBE_INSTRUCTION,

   /* The slot is an enum probe_array, and the detail its number. Values: the index, the length. */
   PROBE_INDEX,

   /* The slot is an enum probe_output, and the detail PROBE_SYSTEM_VALUES(). Values: the register,
    * and then for each component the line that wrote it, 0 if none did, or PROBE_THIS_LINE.
    */
   PROBE_OUTPUT,

   PROBE_DERIVATIVE,
   PROBE_BARRIER,
   PROBE_TEXELS, /* the lanes read some that are undefined */

   /* The detail is PROBE_ACCESS(). Values: the address, and from the fifth on what is written. */
   PROBE_CONSTANT,
   PROBE_VIEW_WORDS,
   PROBE_VIEW_ELEMENT,
   PROBE_UAV_WORDS,
   PROBE_UAV_ELEMENT,
   PROBE_SHARED_WORDS,
};

enum probe_array {
   PROBE_ARRAY_TEMPS,
   PROBE_ARRAY_INPUTS,
   PROBE_ARRAY_VERTICES,
   PROBE_ARRAY_OUTPUTS,
   PROBE_ARRAY_CONSTANTS, /* as declared, which may be less than is bound */
   PROBE_ARRAY_FLOATS,    /* Direct3D 9's constants; software processing binds more */
   PROBE_ARRAY_STRUCTURE, /* the bytes of one */
};

/* Below these are the registers that stages pass on, and a pixel shader's colours. */
enum probe_output {
   PROBE_OUTPUT_PATCH = 32,
   PROBE_OUTPUT_DEPTH = 64,
   PROBE_OUTPUT_POSITION,
};

enum probe_access {
   PROBE_READS,
   PROBE_WRITES,
   PROBE_UPDATES,   /* atomically */
   PROBE_EXCHANGES, /* the same, with no regard to what was there */
};

#define PROBE_VALUES    8
#define PROBE_THIS_LINE (-1)

/* These take masks of components or of words. All that a pixel shader declares is of the system. */
#define PROBE_SYSTEM_VALUES(position, all) ((position) | (all) << 4)
#define PROBE_ACCESS(access, words)        ((words) | (access) << 4)
