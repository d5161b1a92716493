/* SPDX-License-Identifier: MIT */

/*
 * Two accesses of one call race if nothing orders them, and unless both read, both are atomic or
 * both write the same value (§7.14). Each word remembers one access, which is enough to find a race
 * in nearly any shader that has one, and never to find one where there is none.
 */

#pragma once

#include "jit/shader/shader.h"
#include "stages/strict/findings.h"

#define RACE_EPOCH_BITS  16
#define RACE_LAST_EPOCH  BITFIELD_MASK(RACE_EPOCH_BITS)
#define RACE_THREAD_BITS 10
#define RACE_COLUMN_BITS 14
#define RACE_STAGE_SHIFT 34

/* With PROBE_READS or PROBE_WRITES: several did, of which the stamp names one. */
#define RACE_SEVERAL 4

union stamp {
   struct {
      /* A group and thread; or a stage in the top three bits, and a pixel or a number. */
      uint64_t who : 37;

      /* The barriers that were passed, or the primitive or instance. */
      uint64_t epoch : RACE_EPOCH_BITS;
      uint64_t kind : 3, serial : 8;
   };
   uint64_t bits;
};

/* For each word or texel: its last access, which counts if it has this serial number. */
struct cells {
   _Atomic uint64_t *stamps;
   _Atomic uint32_t *values;
   uint8_t serial;
};

#define RACE_CELL_B (sizeof(uint64_t) + sizeof(uint32_t))

static inline struct cells
race_cells(void *memory, size_t count, uint8_t serial)
{
   return (struct cells){memory, (void *)((uint64_t *)memory + count), serial};
}

static inline uint64_t
race_who(gl_shader_stage stage, struct spot spot)
{
   const uint64_t major = spot.major, minor = spot.minor;

   if (stage == MESA_SHADER_COMPUTE)
      return major << RACE_THREAD_BITS | minor;
   return (uint64_t)stage << RACE_STAGE_SHIFT |
          (stage == MESA_SHADER_FRAGMENT ? major << RACE_COLUMN_BITS | minor : minor);
}

static inline struct spot
race_spot(union stamp stamp, gl_shader_stage stage)
{
   const uint64_t who = stamp.who;

   if (stage == MESA_SHADER_COMPUTE)
      return (struct spot){who >> RACE_THREAD_BITS, who & BITFIELD_MASK(RACE_THREAD_BITS)};
   if (stage == MESA_SHADER_FRAGMENT)
      return (struct spot){(uint32_t)who >> RACE_COLUMN_BITS,
                           who & BITFIELD_MASK(RACE_COLUMN_BITS)};
   return (struct spot){stamp.epoch, who};
}

/* A shader that fences memory and looks at its atomics' results may have built a lock of its own.
 */
static ALWAYS_INLINE bool
race_is_ordered(union stamp old, union stamp new, const struct jit_shader_info *shader)
{
   const bool is_alone = old.who == new.who &&old.kind != (PROBE_READS | RACE_SEVERAL);

   if (shader->stage == MESA_SHADER_COMPUTE) {
      if (old.who >> RACE_THREAD_BITS == new.who >> RACE_THREAD_BITS)
         return is_alone || old.epoch != new.epoch || new.epoch == RACE_LAST_EPOCH;
   } else if (is_alone && (old.epoch == new.epoch || shader->has_ordered_views)) {
      return true;
   }
   return shader->has_global_fence && shader->ordered;
}

struct verdict {
   union stamp kept;
   bool races;
};

static ALWAYS_INLINE struct verdict
race_judge(union stamp old, union stamp new, bool has_same_value,
           const struct jit_shader_info *shader)
{
   const bool reads = new.kind == PROBE_READS;
   const unsigned old_kind = old.kind & ~RACE_SEVERAL;

   if (old.serial != new.serial)
      return (struct verdict){new};

   /* Others race with a write for longer than with the writer's own read. */
   if (race_is_ordered(old, new, shader))
      return (struct verdict){reads && old.epoch == new.epoch ? old : new};

   /* The reader may be one of those that wrote. */
   if (reads && old.kind == (PROBE_WRITES | RACE_SEVERAL))
      return (struct verdict){old};
   if (old_kind != new.kind || (old_kind == PROBE_WRITES && !has_same_value))
      return (struct verdict){reads ? old : new, true};

   old.kind |= old_kind == PROBE_UPDATES ? 0 : RACE_SEVERAL;
   return (struct verdict){old};
}

/* For a compute shader: the stamp that race_judge() keeps in its commonest cases, or else 0. */
static ALWAYS_INLINE uint64_t
race_judge_plainly(uint64_t old, uint64_t new, bool reads)
{
   const uint64_t several = (union stamp){.kind = RACE_SEVERAL}.bits;
   const uint64_t kinds = (union stamp){.kind = 7}.bits;
   const uint64_t epochs = (union stamp){.epoch = RACE_LAST_EPOCH}.bits;
   const uint64_t serials = (union stamp){.serial = UINT8_MAX}.bits;
   const uint64_t threads = BITFIELD_MASK(RACE_THREAD_BITS), changes = old ^ new;

   if (reads && (changes & ~threads) == several)
      return old;
   if (changes & serials)
      return new;
   if (changes & ~(kinds | epochs | threads))
      return 0;
   if (changes & epochs)
      return new;
   if (!(changes & threads) && !(old & several))
      return reads ? old : new;
   return reads && !(changes & kinds & ~several) ? old | several : 0;
}
