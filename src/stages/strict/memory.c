/* SPDX-License-Identifier: MIT */

/* A shader's accesses to constants, buffers, UAVs and shared memory. */

#include <inttypes.h>

#include "stages/strict/watch.h"

/* One probe's findings. Each has its lanes, and what the first of them touched. */
struct checker {
   const struct probing *p;
   const struct watched *watched; /* NULL for shared memory */
   enum probe_access kind;

   /* Any of these pointers may be NULL. Shared memory has one mark for a word. */
   uint8_t *marks;
   struct cells cells;
   struct stream *stream;
   union stamp stamps[JIT_LANES];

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

/* Neighbouring words mostly have one history, so a verdict serves until that changes. */
struct precedent {
   uint64_t old;
   struct verdict verdict;
   bool is_set;
};

static ALWAYS_INLINE void
check_cell(struct checker *c, bool reads, unsigned lane, size_t index, uint32_t value,
           uint64_t offset_B, struct precedent *precedent)
{
   const union stamp old = {.bits =
                               atomic_load_explicit(&c->cells.stamps[index], memory_order_acquire)};

   if (!precedent->is_set || old.bits != precedent->old) {
      const bool compares = !reads && old.serial == c->cells.serial;
      const bool is_same =
         compares && atomic_load_explicit(&c->cells.values[index], memory_order_relaxed) == value;

      *precedent = (struct precedent){
         old.bits, race_judge(old, c->stamps[lane], is_same, c->p->stage->info), true};
      if (unlikely(precedent->verdict.races)) {
         c->rival = c->racing.lanes ? c->rival : old;
         note(&c->racing, lane, offset_B);
      }
      precedent->is_set = precedent->verdict.kept.kind != (PROBE_WRITES | RACE_SEVERAL) || reads;
   }

   /* The value comes first, so that another thread never pairs this stamp with an older one. */
   if (!reads)
      atomic_store_explicit(&c->cells.values[index], value, memory_order_relaxed);
   if (precedent->verdict.kept.bits != old.bits) {
      atomic_store_explicit(&c->cells.stamps[index], precedent->verdict.kept.bits,
                            memory_order_release);
   }
}

/* The marks are so many from an index, and the offset is only for the report. */
static ALWAYS_INLINE void
check_marks(struct checker *c, unsigned lane, size_t index, unsigned count, uint64_t offset_B)
{
   if (!byte_load(&c->marks[index]))
      return;
   if (c->kind == PROBE_READS || c->kind == PROBE_UPDATES)
      note(&c->undefined, lane, offset_B);
   for (unsigned i = 0; i < count && c->kind != PROBE_READS; i++)
      byte_store(&c->marks[index + i], 0);
}

/* Whether several threads of the group have read these words since its last barrier. */
static ALWAYS_INLINE bool
are_widely_read(const struct checker *c, size_t first, size_t last, uint64_t settled)
{
   uint64_t differences = 0;

   for (size_t i = first; i <= last; i++)
      differences |= atomic_load_explicit(&c->cells.stamps[i], memory_order_relaxed) ^ settled;
   return !(differences >> RACE_THREAD_BITS);
}

static ALWAYS_INLINE void
check_words(struct checker *c, bool reads, bool is_shared)
{
   const struct jit_probe *probe = c->p->probe;
   const unsigned words = probe->detail & 0xf;
   const unsigned first = ffs(words) - 1, last = util_last_bit(words) - 1;
   const unsigned unit_B = probe->kind == PROBE_CONSTANT ? JIT_REGISTER_B : 1;
   const size_t origin_B = is_shared ? 0 : c->watched->offset_B;
   const size_t size_B = is_shared ? c->p->stage->info->shared_B : c->watched->size_B;
   const bool is_followed = is_shared || c->marks || c->cells.stamps || c->stream;
   union stamp settled = {.bits = is_shared ? c->stamps[0].bits : 0};

   settled.kind = PROBE_READS | RACE_SEVERAL;
   u_foreach_bit(lane, words ? probe->lanes : 0) {
      const uint64_t start_B = (uint64_t)probe->values[0][lane] * unit_B;
      struct precedent precedent = {0};

      if (start_B + 4 * last + 4 <= size_B &&
          (!is_followed ||
           (is_shared && reads &&
            are_widely_read(c, start_B / 4 + first, start_B / 4 + last, settled.bits))))
         continue;

      u_foreach_bit(word, words) {
         const uint64_t offset_B = start_B + 4 * word, at_B = origin_B + offset_B;

         if (unlikely(offset_B + 4 > size_B)) {
            note(&c->outside, lane, offset_B);
            break;
         }
         if (is_shared || c->marks)
            check_marks(c, lane, is_shared ? at_B / 4 : at_B, is_shared ? 1 : 4, offset_B);
         if (is_shared || c->cells.stamps) {
            check_cell(c, reads, lane, at_B / 4, reads ? 0 : probe->values[4 + word][lane],
                       offset_B, &precedent);
         }
         if (!is_shared && c->stream)
            stream_use(c->stream, at_B, 4);
      }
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
   if (c->cells.stamps) {
      check_cell(c, c->kind == PROBE_READS, lane, mark >> MIN2(element_B / 2, 2), hash, offset_B,
                 &(struct precedent){0});
   }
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
   struct checker c = {p, watched, probe->detail >> 4};
   const bool reads = c.kind == PROBE_READS;

   /* An empty slot is the debug layer's business, and a texture without a shadow nobody's. */
   if (watched && !watched->size_B && !watched->has_marks && !watched->has_cells)
      return;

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

   /* The loop is compiled once for each of these. */
   if (probe->kind == PROBE_VIEW_ELEMENT || probe->kind == PROBE_UAV_ELEMENT) {
      u_foreach_bit(lane, probe->lanes)
         check_element(&c, lane);
   } else if (!watched && reads) {
      check_words(&c, true, true);
   } else if (!watched) {
      check_words(&c, false, true);
   } else if (reads) {
      check_words(&c, true, false);
   } else {
      check_words(&c, false, false);
   }

   if (c.outside.lanes)
      report_outside(&c);
   if (c.undefined.lanes)
      report_undefined(&c);
   if (c.racing.lanes)
      report_race(&c);
}
