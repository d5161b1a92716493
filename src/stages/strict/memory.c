/* SPDX-License-Identifier: MIT */

/* A shader's accesses to constants, buffers, UAVs and shared memory. */

#include <inttypes.h>

#include "stages/strict/watch.h"

/* One probe's findings. Each has its lanes, and what the first of them touched. */
struct checker {
   const struct probing *p;
   const struct watched *watched; /* NULL for shared memory */
   enum probe_access kind;
   size_t origin_B, size_B; /* of a buffer's view */

   /* Any of these pointers may be NULL. Shared memory has one mark for a word. */
   uint8_t *marks;
   struct cells cells;
   struct stream *stream;
   union stamp *stamps; /* for each lane, if there are cells */

   struct fault {
      unsigned lanes;
      uint64_t offset_B;
   } outside, undefined, racing;
   union stamp rival;
};

static void
note(struct fault *fault, unsigned lane, uint64_t offset_B)
{
   if (!fault->lanes)
      fault->offset_B = offset_B;
   fault->lanes |= BITFIELD_BIT(lane);
}

static void
make_stamps(struct checker *c)
{
   const struct probing *p = c->p;
   const struct jit_probe *probe = p->probe;
   union stamp stamp = {.kind = MIN2(c->kind, PROBE_UPDATES), .serial = c->cells.serial};

   if (p->group) {
      stamp.who = race_who(probe->stage, probing_spot(p, 0));
      stamp.epoch = MIN2(p->group->barriers[probe->vector], RACE_LAST_EPOCH);
      for (unsigned lane = 0; lane < JIT_LANES; lane++)
         c->stamps[lane].bits = stamp.bits + lane;
      return;
   }

   u_foreach_bit(lane, probe->lanes) {
      const struct jit_pixel_call *call = (const struct jit_pixel_call *)p->call;
      const struct spot spot = probing_spot(p, lane);

      stamp.who = race_who(probe->stage, spot);
      stamp.epoch = probe->stage == MESA_SHADER_FRAGMENT
                       ? call->blocks[probe->vector].primitive->id * JIT_MAX_SAMPLES + call->sample
                       : spot.major;
      c->stamps[lane] = stamp;
   }
}

static void
check_cell(struct checker *c, unsigned lane, size_t index, uint32_t value, uint64_t offset_B)
{
   const union stamp old = {.bits =
                               atomic_load_explicit(&c->cells.stamps[index], memory_order_acquire)};
   const bool is_same =
      c->kind == PROBE_WRITES && old.serial == c->cells.serial &&
      atomic_load_explicit(&c->cells.values[index], memory_order_relaxed) == value;
   const struct verdict verdict = race_judge(old, c->stamps[lane], is_same, c->p->stage->info);

   if (verdict.races) {
      c->rival = c->racing.lanes ? c->rival : old;
      note(&c->racing, lane, offset_B);
   }

   /* The value comes first, so that another thread never pairs this stamp with an older one. */
   if (c->kind == PROBE_WRITES)
      atomic_store_explicit(&c->cells.values[index], value, memory_order_relaxed);
   if (verdict.kept.bits != old.bits)
      atomic_store_explicit(&c->cells.stamps[index], verdict.kept.bits, memory_order_release);
}

/* The marks are so many from an index, and the offset is only for the report. */
static void
check_marks(struct checker *c, unsigned lane, size_t index, unsigned count, uint64_t offset_B)
{
   if (!byte_load(&c->marks[index]))
      return;
   if (c->kind == PROBE_READS || c->kind == PROBE_UPDATES)
      note(&c->undefined, lane, offset_B);
   for (unsigned i = 0; i < count && c->kind != PROBE_READS; i++)
      byte_store(&c->marks[index + i], 0);
}

static void
check_words(struct checker *c, unsigned lane)
{
   const struct jit_probe *probe = c->p->probe;
   const uint64_t start_B =
      (uint64_t)probe->values[0][lane] * (probe->kind == PROBE_CONSTANT ? JIT_REGISTER_B : 1);

   u_foreach_bit(word, probe->detail & 0xf) {
      const uint64_t offset_B = start_B + 4ull * word, at_B = c->origin_B + offset_B;

      if (offset_B + 4 > c->size_B) {
         note(&c->outside, lane, offset_B);
         break;
      }
      if (c->marks)
         check_marks(c, lane, c->watched ? at_B : at_B / 4, c->watched ? 4 : 1, offset_B);
      if (c->cells.stamps)
         check_cell(c, lane, at_B / 4, probe->values[4 + word][lane], offset_B);
      if (c->stream)
         stream_use(c->stream, at_B, 4);
   }
}

/* A write defines shared memory at once, since nearly every group starts with that. */
static ALWAYS_INLINE bool
pass_marks(const struct checker *c, size_t index, bool reads, unsigned count)
{
   uint32_t undefined = 0;

   if (!c->watched && !reads)
      memset(c->marks + index, 0, count);
   else if (!c->watched)
      memcpy(&undefined, c->marks + index, count);
   for (unsigned i = 0; c->watched && c->marks && i < count; i++)
      undefined |= byte_load(&c->marks[4 * (index + i)]);
   return !undefined;
}

/*
 * Does for most lanes of a compute shader what check_words() would, several times faster: for
 * those whose words are adjacent and have one history, in which there is nothing to report. Returns
 * the other lanes. It is compiled for each value of the last two arguments.
 */
static ALWAYS_INLINE unsigned
pass_plain_lanes(const struct checker *c, bool reads, unsigned count)
{
   const struct jit_probe *probe = c->p->probe;
   const unsigned first = ffs(probe->detail) - 1;
   const size_t origin = c->origin_B / 4 + first, end = (c->origin_B + c->size_B) / 4;
   const uint64_t first_stamp = c->stamps[0].bits;
   _Atomic uint64_t *const stamps = c->cells.stamps;
   unsigned others = 0;

   for (unsigned lanes = probe->lanes; lanes; lanes &= lanes - 1) {
      const unsigned lane = __builtin_ctz(lanes);
      const size_t index = origin + probe->values[0][lane] / 4;

      if (unlikely(index + count > end)) {
         others |= BITFIELD_BIT(lane);
         continue;
      }

      const uint64_t old = atomic_load_explicit(&stamps[index], memory_order_relaxed);
      const uint64_t kept = race_judge_plainly(old, first_stamp + lane, reads);
      uint64_t differences = 0;

#pragma GCC unroll 4
      for (unsigned i = 1; i < count; i++)
         differences |= atomic_load_explicit(&stamps[index + i], memory_order_relaxed) ^ old;

      /* What several have read was defined, or has been reported. */
      if (reads && !differences && kept == old && ((union stamp){.bits = old}).kind & RACE_SEVERAL)
         continue;
      if (unlikely(differences || !kept || !pass_marks(c, index, reads, count))) {
         others |= BITFIELD_BIT(lane);
         continue;
      }

#pragma GCC unroll 4
      for (unsigned i = 0; i < count; i++) {
         if (!reads) {
            atomic_store_explicit(&c->cells.values[index + i], probe->values[4 + first + i][lane],
                                  memory_order_relaxed);
         }
         atomic_store_explicit(&stamps[index + i], kept, memory_order_release);
      }
   }
   return others;
}

static unsigned
lanes_outside(const struct checker *c, unsigned size_B)
{
   unsigned lanes = 0;

   for (unsigned lane = 0; lane < JIT_LANES; lane++)
      lanes |= ((uint64_t)c->p->probe->values[0][lane] + size_B > c->size_B) << lane;
   return lanes & c->p->probe->lanes;
}

/* The lanes of an access to words that need a closer look. */
static unsigned
sift(const struct checker *c)
{
   const struct jit_probe *probe = c->p->probe;
   const unsigned words = probe->detail & 0xf, count = util_bitcount(words);
   const bool reads = c->kind == PROBE_READS;

   if (probe->kind == PROBE_CONSTANT || c->stream || !words)
      return probe->lanes;
   if (!c->marks && !c->cells.stamps)
      return lanes_outside(c, 4 * util_last_bit(words));
   if (!c->p->group || !c->cells.stamps || c->kind > PROBE_WRITES ||
       words >> (ffs(words) - 1) != BITFIELD_MASK(count))
      return probe->lanes;

   switch (count) {
   case 1:
      return reads ? pass_plain_lanes(c, true, 1) : pass_plain_lanes(c, false, 1);
   case 2:
      return reads ? pass_plain_lanes(c, true, 2) : pass_plain_lanes(c, false, 2);
   case 3:
      return reads ? pass_plain_lanes(c, true, 3) : pass_plain_lanes(c, false, 3);
   default:
      return reads ? pass_plain_lanes(c, true, 4) : pass_plain_lanes(c, false, 4);
   }
}

/* Dispatches and filters commonly reach past a texture's edge, and that is defined. */
static void
check_element(struct checker *c, unsigned lane)
{
   const struct watched *watched = c->watched;
   const struct jit_view *view = &watched->marks;
   const uint32_t(*values)[JIT_LANES] = c->p->probe->values;
   const uint32_t x = values[0][lane], y = values[1][lane], z = values[2][lane];
   const unsigned element_B = watched->element_B;
   const uint64_t offset_B = (uint64_t)x * element_B;
   size_t mark = watched->offset_B + offset_B;
   uint32_t hash = 0;

   if (element_B && offset_B + element_B > watched->size_B) {
      note(&c->outside, lane, offset_B);
      return;
   }
   if (!element_B) {
      if (x >= u_minify(view->size[0], view->first_level) ||
          y >= u_minify(view->size[1], view->first_level) || z >= view->size[2])
         return;
      mark = watched_texel(watched, x, y, z);
   }

   for (unsigned i = 4; i < PROBE_VALUES && c->kind == PROBE_WRITES; i++)
      hash = hash * 0x9e3779b1 + values[i][lane];
   if (c->marks)
      check_marks(c, lane, mark, MAX2(element_B, 1), offset_B);
   if (c->cells.stamps)
      check_cell(c, lane, mark >> MIN2(element_B / 2, 2), hash, offset_B);
   if (c->stream)
      stream_use(c->stream, mark, element_B);
}

static const char *const verbs[] = {
   [PROBE_READS] = "reads",
   [PROBE_WRITES] = "writes",
   [PROBE_UPDATES] = "atomically changes",
   [PROBE_EXCHANGES] = "atomically changes",
};

struct report {
   struct sighting sighting;
   char deed[96]; /* such as "reads byte 12" */
};

static struct report
begin_report(const struct checker *c, const struct fault *fault, enum finding_kind kind)
{
   const struct jit_probe *probe = c->p->probe;
   const unsigned lane = ffs(fault->lanes) - 1;
   struct report report = {probing_sight(c->p, kind, fault->lanes)};
   struct sighting *sighting = &report.sighting;
   const char *verb = verbs[c->kind];

   sighting->resource = c->watched ? c->watched->resource : NULL;
   sighting->number = probe->slot;
   sighting->holder = probe->kind >= PROBE_UAV_WORDS    ? "u"
                      : probe->kind >= PROBE_VIEW_WORDS ? "t"
                                                        : "cb";
   if (!c->watched || (probe->kind == PROBE_CONSTANT && !sighting->resource)) {
      sighting->holder = c->watched ? "icb" : "shared memory";
      sighting->number = NO_NUMBER;
   }

   if (probe->kind == PROBE_CONSTANT) {
      snprintf(report.deed, sizeof(report.deed), "reads constant %u", probe->values[0][lane]);
   } else if (c->watched && !c->watched->element_B) {
      snprintf(report.deed, sizeof(report.deed), "%s texel (%u, %u, %u)", verb,
               probe->values[0][lane], probe->values[1][lane], probe->values[2][lane]);
   } else if (probe->kind == PROBE_VIEW_ELEMENT || probe->kind == PROBE_UAV_ELEMENT) {
      snprintf(report.deed, sizeof(report.deed), "%s element %u", verb, probe->values[0][lane]);
   } else {
      snprintf(report.deed, sizeof(report.deed), "%s byte %" PRIu64, verb, fault->offset_B);
   }
   return report;
}

static void
report_outside(const struct checker *c)
{
   const bool is_constant = c->p->probe->kind == PROBE_CONSTANT;
   const struct report report = begin_report(c, &c->outside,
                                             !c->watched   ? FOUND_SHARED_OUT_OF_RANGE
                                             : is_constant ? FOUND_CONSTANT_OUT_OF_RANGE
                                                           : FOUND_BUFFER_OUT_OF_RANGE);

   if (!c->watched) {
      findings_add(c->p->strict, &report.sighting,
                   "%s outside the array, which may spoil all of the group's shared memory",
                   verbs[c->kind]);
   } else {
      findings_add(c->p->strict, &report.sighting, "%s, past the %u %s that are bound, %s",
                   report.deed, is_constant ? c->watched->size_B / 16 : c->watched->size_B,
                   is_constant ? "constants" : "bytes",
                   c->kind == PROBE_READS ? "and gets 0" : "to no effect");
   }
}

static void
report_undefined(const struct checker *c)
{
   struct report report = begin_report(c, &c->undefined, FOUND_UNWRITTEN_READ);
   const char *cause = c->watched ? marks_explain(c->watched->shadow, &report.sighting)
                                  : "no thread of the group has written";

   findings_add(c->p->strict, &report.sighting, "%s, which %s", report.deed, cause);
}

static void
report_race(const struct checker *c)
{
   const struct report report =
      begin_report(c, &c->racing, c->watched ? FOUND_UAV_RACE : FOUND_SHARED_RACE);
   const gl_shader_stage stage =
      c->p->group ? MESA_SHADER_COMPUTE : (gl_shader_stage)(c->rival.who >> RACE_STAGE_SHIFT);
   const struct spot own = report.sighting.spot, other = race_spot(c->rival, stage);
   const bool is_twice =
      stage == report.sighting.stage && own.major == other.major && own.minor == other.minor;
   const bool is_one_group = c->p->group && own.major == other.major;
   const struct spot_text rival = spot_describe(c->p->strict, stage, other);

   findings_add(c->p->strict, &report.sighting, "%s, which %s %s, with %s", report.deed,
                !is_twice     ? rival.text
                : c->p->group ? "another thread"
                              : "another primitive or pixel",
                verbs[c->rival.kind & ~RACE_SEVERAL],
                is_one_group ? "no barrier between them" : "nothing to order the two");
}

static const struct watched *
find_watched(const struct probing *p)
{
   switch (p->probe->kind) {
   case PROBE_CONSTANT:
      return &p->stage->constants[p->probe->slot];
   case PROBE_VIEW_WORDS:
   case PROBE_VIEW_ELEMENT:
      return &p->stage->views[p->probe->slot];
   case PROBE_UAV_WORDS:
   case PROBE_UAV_ELEMENT:
      return &p->stage->images[p->probe->slot];
   default:
      return NULL;
   }
}

void
memory_check(const struct probing *p)
{
   const struct jit_probe *probe = p->probe;
   const struct watched *watched = find_watched(p);
   union stamp stamps[JIT_LANES];
   struct checker c;

   /* An initializer would clear it with a string instruction, at a tenth of a probe's cost. */
   c.p = p;
   c.watched = watched;
   c.kind = probe->detail >> 4;
   c.marks = NULL;
   c.cells = (struct cells){0};
   c.stream = NULL;
   c.stamps = stamps;
   c.outside = c.undefined = c.racing = (struct fault){0};
   c.rival.bits = 0;

   /* An empty slot is the debug layer's business, and a texture without a shadow nobody's. */
   if (watched && !watched->size_B && !watched->has_marks && !watched->has_cells)
      return;

   c.origin_B = watched ? watched->offset_B : 0;
   c.size_B = watched ? watched->size_B : p->stage->info->shared_B;
   if (!watched) {
      c.marks = group_marks(p->group, p->stage->info);
      c.cells = group_cells(p->group, p->stage->info);
   } else if (watched->shadow) {
      const struct shadow *shadow = watched->shadow;

      c.marks = watched->has_marks ? shadow->marks->data : NULL;
      c.stream = shadow->stream;
      if (watched->has_cells)
         c.cells = race_cells(shadow->cells, shadow->cell_count, shadow->serial);
   }
   if (c.cells.stamps)
      make_stamps(&c);

   if (probe->kind == PROBE_VIEW_ELEMENT || probe->kind == PROBE_UAV_ELEMENT) {
      u_foreach_bit(lane, probe->lanes)
         check_element(&c, lane);
   } else {
      u_foreach_bit(lane, sift(&c))
         check_words(&c, lane);
   }

   if (c.outside.lanes)
      report_outside(&c);
   if (c.undefined.lanes)
      report_undefined(&c);
   if (c.racing.lanes)
      report_race(&c);
}
