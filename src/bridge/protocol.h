/* SPDX-License-Identifier: MIT */

/*
 * What the two ends of the bridge say to each other: the DLL in a Windows program, and the Linux
 * process that runs its driver. docs/bridge.md describes the whole. Every structure here lies alike
 * in 32 and 64 bits.
 */

#pragma once

#include <stdatomic.h>

#include "ddi/facts.h"
#include "ddi_schema.h"

/* Counts changes to this file. */
#define BRIDGE_FINGERPRINT (SCHEMA_FINGERPRINT + 1u)

/* All shared memory is one sparse file, the heap, which is handed out in spans of whole granules.
 */
#define BRIDGE_GRANULE_B (1u << 20)
#define BRIDGE_GRANULES  (1u << 18)

/* A span keeps its extent for ever, so the program can keep its view of one. */
struct bridge_place {
   uint32_t first, granules; /* no granules stand for no place */
   uint64_t offset_B;        /* within the span */
};

/* A channel, as the program needs to know it. The descriptors are the driver's, and of pipes. */
struct bridge_ends {
   struct bridge_place memory;
   int32_t bell_fd, answer_fd;
};

/* The driver's standard input is a file that holds this. */
struct bridge_greeting {
   /* From the program */
   uint32_t fingerprint, channel_B;

   /* From the driver */
   _Atomic uint32_t is_answered;
   int32_t process, heap_fd;
   uint32_t is_observed; /* by a trace or strict mode, which see memory as it was at each call */
   struct bridge_ends control;
   char error[512]; /* empty if all is well */
};

#define BRIDGE_MIN_CHANNEL_B (1u << 16)
#define BRIDGE_MAX_CHANNEL_B (1u << 26)

/*
 * The program appends messages, and the driver follows it. Once a message that waits has been
 * handled, its answer lies at the start, and both begin there again.
 *
 * An end that has nothing to do sets its flag, looks once more, and reads from its pipe. The other
 * end writes a byte to that pipe if it is the one to clear the flag.
 */
struct bridge_channel {
   _Alignas(64) _Atomic uint32_t written_B;
   _Alignas(64) _Atomic uint32_t driver_sleeps;
   _Alignas(64) _Atomic uint32_t answers;
   _Atomic uint32_t program_sleeps;
   _Alignas(64) char messages[];
};

/* Of messages, and of the memory within them. */
#define BRIDGE_ALIGNMENT_B 8

/* With all its parts. The largest resource has 2 GiB. */
#define BRIDGE_MAX_MESSAGE_B (UINT64_C(3) << 30)

/*
 * A call of the DDI has its index in schema_calls as its operation. Its body is the 64-bit number
 * of its target, and then its arguments, each structure in its type's order:
 *
 *    plain data   as it lies in memory
 *    a SIZE_T     64 bits
 *    a handle     its object's 64-bit number, which the program chooses, or 0
 *    a pointer    a byte that says whether it is null, and then its elements
 *    bytes        their 64-bit count, padding, and the bytes with their rows packed
 *    pSysMem      its 64-bit offset in the heap, in place of the count and the bytes
 *    an output    nothing but a pointer's byte; the answer has all outputs, in this same order
 */
enum bridge_operation {
   BRIDGE_PART = 0x8000, /* the start of the next message's body, which did not fit */
   BRIDGE_NOTHING,       /* for its answer */
   BRIDGE_OPEN_CHANNEL,  /* gives ends */
   BRIDGE_ALLOCATE,      /* number is a size; gives a place */
   BRIDGE_FREE,          /* number is an offset in the heap */
   BRIDGE_HEAP_USE,      /* returns the size of its blocks */
   BRIDGE_WRITE,         /* object is a mapped buffer, all of whose bytes follow */
   BRIDGE_USER_MEMORY, /* object is a device, index a slot, and number the offset of what follows */
   BRIDGE_GAMMA,       /* object is a device; three tables follow, or nothing */
   BRIDGE_EXPORT,      /* object is a shared resource; returns a file */
   BRIDGE_IMPORT,      /* index is the file that the next OpenResource opens */
   BRIDGE_CREATE_FILE, /* returns a file that has only the page of state */
   BRIDGE_FIND_FILE,   /* index is a process that has it open, and number its inode; returns it */
   BRIDGE_CLOSE_FILE,  /* index is a file */
};

struct bridge_header {
   uint32_t size_B; /* with the header and the padding */
   uint16_t operation;
   uint8_t waits;
   uint8_t padding_B;
};

/* The body of the bridge's own operations, but for BRIDGE_PART. */
struct bridge_request {
   uint64_t object, number, index;
};

/* A file for sharing ends with a page that is the runtime's own, and starts that with its inode. */
#define BRIDGE_STATE_PAGE_B 4096

#define BRIDGE_MAX_OUTPUTS 32
#define BRIDGE_MAX_ERRORS  48

struct bridge_error {
   int32_t result;
   uint16_t operation;
   uint16_t is_late; /* it is about an earlier message, which did not wait */
   char text[512];
};

/* The places in it last until the next message. */
struct bridge_answer {
   int64_t returned;
   uint32_t has_failed, error_count;
   struct bridge_place outputs;

   union {
      struct {
         struct bridge_place place;
         uint32_t is_copy; /* of memory outside the heap, until the mapping ends */
      } mapped;
      struct shape created;
      struct bridge_ends ends;
      struct bridge_place allocated;
   };

   struct bridge_frame {
      struct bridge_place pixels;
      uint32_t row_pitch_B, width, height, format;
   } frame;

   struct bridge_error errors[];
};

/* Each end notes these as it goes through a call's arguments. */
struct bridge_outputs {
   struct bridge_output {
      void *address;
      size_t size_B;
   } list[BRIDGE_MAX_OUTPUTS];
   unsigned count;
};

/* Both ends look for some tens of microseconds before they sleep, since waking takes as long. */
#define BRIDGE_SPINS 1000

static inline void
bridge_pause(void)
{
#if defined(__x86_64__) || defined(__i386__)
   __builtin_ia32_pause();
#else
   __asm__ volatile("isb");
#endif
}
