/* SPDX-License-Identifier: MIT */

#include <inttypes.h>

#include "util/hash_table.h"

#include "message/finding.h"
#include "stages/strict/watch.h"

#define MAX_NAME_B 200

#define KIND(name, severity) {"STRICT_" #name, FINDING_##severity},
static const struct {
   const char *name;
   enum finding_severity severity;
} kinds[] = {STRICT_IDS(KIND)};

static const char *const stage_names[] = {
   [MESA_SHADER_VERTEX] = "vertex",    [MESA_SHADER_TESS_CTRL] = "hull",
   [MESA_SHADER_TESS_EVAL] = "domain", [MESA_SHADER_GEOMETRY] = "geometry",
   [MESA_SHADER_FRAGMENT] = "pixel",   [MESA_SHADER_COMPUTE] = "compute",
};

/* It has no padding. Without an instruction, the resource's shape and name tell places apart. */
struct place_key {
   const char *call, *holder;
   uint32_t kind, shader, line, number;
   uint32_t width, rest_of_shape;
};

struct place {
   struct place_key key;
   struct list_head link, untaken_link;
   uint64_t count, reported;
   uint64_t order; /* of the spot that the text names */
   const char *call;
   char object[MAX_NAME_B + 56], text[640];
};

static uint32_t
hash_key(const void *key)
{
   return _mesa_hash_data(key, sizeof(struct place_key));
}

static bool
keys_are_equal(const void *a, const void *b)
{
   return !memcmp(a, b, sizeof(struct place_key));
}

bool
findings_init(struct findings *findings)
{
   pthread_mutex_init(&findings->lock, NULL);
   list_inithead(&findings->uncounted);
   list_inithead(&findings->untaken);
   findings->places = _mesa_hash_table_create(NULL, hash_key, keys_are_equal);
   return findings->places;
}

static void
free_place(struct hash_entry *entry)
{
   free(entry->data);
}

void
findings_fini(struct findings *findings)
{
   findings_report(findings, true);
   _mesa_hash_table_destroy(findings->places, free_place);
   pthread_mutex_destroy(&findings->lock);
}

struct spot_text
spot_describe(const struct strict *strict, gl_shader_stage stage, struct spot spot)
{
   struct spot_text out;

   if (stage == MESA_SHADER_FRAGMENT) {
      snprintf(out.text, sizeof(out.text), "pixel (%u, %u)", spot.minor, spot.major);
   } else if (stage == MESA_SHADER_COMPUTE) {
      const unsigned *size = strict->stages[stage].info->group_size, *grid = strict->grid;

      snprintf(out.text, sizeof(out.text), "thread (%u, %u, %u) of group (%u, %u, %u)",
               spot.minor % size[0], spot.minor / size[0] % size[1], spot.minor / size[0] / size[1],
               spot.major % grid[0], spot.major / grid[0] % grid[1],
               spot.major / grid[0] / grid[1]);
   } else {
      snprintf(out.text, sizeof(out.text), spot.major ? "%s %u of instance %u" : "%s %u",
               stage == MESA_SHADER_VERTEX     ? "vertex"
               : stage == MESA_SHADER_GEOMETRY ? "primitive"
                                               : "patch",
               spot.minor, spot.major);
   }
   return out;
}

static const char *
name_of(const struct pipe_resource *resource)
{
   return ((const struct stages_resource *)resource)->name;
}

void
strict_set_name(struct strict *strict, struct pipe_resource *resource, const char *text,
                size_t size_B)
{
   size_t length = MIN2(size_B, MAX_NAME_B);

   /* No character of UTF-8 is split. */
   while (length && length < size_B && (text[length] & 0xc0) == 0x80)
      length--;

   char *name = length ? strndup(text, length) : NULL;

   for (char *c = name; c && *c; c++) {
      if ((unsigned char)*c < ' ')
         *c = ' ';
   }
   pthread_mutex_lock(&strict->findings.lock);
   free(stages_resource(resource)->name);
   stages_resource(resource)->name = name;
   pthread_mutex_unlock(&strict->findings.lock);
}

void
strict_share_name(struct strict *strict, struct pipe_resource *copy, struct pipe_resource *resource)
{
   if (name_of(resource))
      strict_set_name(strict, copy, name_of(resource), strlen(name_of(resource)));
}

/* With no format: the stages know only Gallium's, which is not the name that the program used. */
static void
describe_object(const struct sighting *sighting, FILE *text)
{
   const struct pipe_resource *resource = sighting->resource;
   const char *kind = resource && resource->target == PIPE_BUFFER ? "buffer" : "texture";

   if (resource && name_of(resource)) {
      fprintf(text, "%s \"%s\"", kind, name_of(resource));
   } else if (resource && resource->target == PIPE_BUFFER) {
      fprintf(text, "buffer of %zu bytes", buffer_size_B(resource));
   } else if (resource) {
      const unsigned depth = MAX2(resource->depth0, resource->array_size);

      fprintf(text, depth > 1 ? "texture of %ux%ux%u" : "texture of %ux%u", resource->width0,
              resource->height0, depth);
   }
   if (sighting->holder) {
      fprintf(text, sighting->number == NO_NUMBER ? "%s%s" : "%s%s%u", resource ? " in " : "",
              sighting->holder, sighting->number);
   }
}

static const struct stages_shader *
shader_of(const struct strict *strict, const struct sighting *sighting)
{
   return sighting->call ? NULL : strict->context->state->stages[sighting->stage].shader;
}

static void
describe_where(const struct strict *strict, const struct sighting *sighting, FILE *text)
{
   const struct stages_shader *shader = shader_of(strict, sighting);

   fprintf(text, "%s %" PRIu64, sighting->stage == MESA_SHADER_COMPUTE ? "dispatch" : "draw",
           strict->call_count);
   if (sighting->has_spot)
      fprintf(text, ", %s", spot_describe(strict, sighting->stage, sighting->spot).text);
   if (shader && shader->listing)
      fprintf(text, ", %s shader %08x", stage_names[sighting->stage], shader->name);
   if (shader && shader->listing && sighting->line) {
      const char *line = shader->listing;

      for (unsigned i = 1; i < sighting->line; i++)
         line = strchr(line, '\n') + 1;
      fprintf(text, ", instruction %u (%.*s)", sighting->line - 1,
              (int)MIN2(strcspn(line, "\n"), 200), line);
   }
   fputs(": ", text);
}

static void PRINTFLIKE(4, 0) describe(const struct strict *strict, const struct sighting *sighting,
                                      struct place *place, const char *format, va_list arguments)
{
   FILE *object = fmemopen(place->object, sizeof(place->object), "w");
   FILE *text = fmemopen(place->text, sizeof(place->text), "w");

   place->call = sighting->call ? sighting->call : strict->call;
   if (object) {
      describe_object(sighting, object);
      fclose(object);
   }
   if (text) {
      if (!sighting->call)
         describe_where(strict, sighting, text);
      vfprintf(text, format, arguments);
      fclose(text);
   }
}

static struct place *
find_place(struct findings *findings, const struct place_key *key)
{
   const struct hash_entry *entry = _mesa_hash_table_search(findings->places, key);
   if (entry)
      return entry->data;

   struct place *place = calloc(1, sizeof(*place));
   if (!place)
      return NULL;

   place->key = *key;
   if (_mesa_hash_table_insert(findings->places, &place->key, place))
      return place;
   free(place);
   return NULL;
}

static struct finding
finding_of(const struct place *place)
{
   return (struct finding){
      .severity = kinds[place->key.kind].severity,
      .category = place->key.line ? FINDING_SHADER : FINDING_EXECUTION,
      .name = kinds[place->key.kind].name,
      .call = place->call,
      .object = *place->object ? place->object : NULL,
      .text = place->text,
      .count = place->count,
   };
}

static void
publish(const struct place *place)
{
   const struct finding finding = finding_of(place);

   (place->reported ? finding_log : finding_publish)(&finding);
}

void
findings_add(struct strict *strict, const struct sighting *sighting, const char *format, ...)
{
   struct findings *findings = &strict->findings;
   const struct stages_shader *shader = shader_of(strict, sighting);
   const struct pipe_resource *shape = sighting->line ? NULL : sighting->resource;
   const uint64_t order = (uint64_t)sighting->spot.major << 32 | sighting->spot.minor;
   struct place_key key = {
      sighting->call,
      sighting->holder,
      sighting->kind,
      shader ? shader->name : 0,
      sighting->line,
      sighting->number,
      shape ? shape->width0 : 0,
      shape ? shape->height0 | (uint32_t)shape->format << 16 : 0,
   };
   va_list arguments;

   pthread_mutex_lock(&findings->lock);
   if (shape && name_of(shape))
      key.rest_of_shape ^= _mesa_hash_string(name_of(shape));

   struct place *place = find_place(findings, &key);

   if (!place) {
      publish(&(struct place){key, .text = "there is no memory to say more"});
   } else {
      if (!place->count)
         list_addtail(&place->link, &findings->uncounted);
      place->count += sighting->count;
      if (!place->reported && (order < place->order || !*place->text)) {
         place->order = order;
         va_start(arguments, format);
         describe(strict, sighting, place, format, arguments);
         va_end(arguments);
      }
   }
   pthread_mutex_unlock(&findings->lock);
}

void
findings_report(struct findings *findings, bool counts_all)
{
   pthread_mutex_lock(&findings->lock);
   list_for_each_entry_safe(struct place, place, &findings->uncounted, link) {
      const size_t length = strlen(place->text);

      if (!counts_all && place->count < place->reported)
         continue;
      if (!place->reported && place->count > 1) {
         snprintf(place->text + length, sizeof(place->text) - length,
                  " (%" PRIu64 " times in this call)", place->count);
      }
      if (!place->reported)
         list_addtail(&place->untaken_link, &findings->untaken);
      publish(place);
      place->reported += place->count;
      place->count = 0;
      list_del(&place->link);
   }
   pthread_mutex_unlock(&findings->lock);
}

bool
strict_take_finding(struct strict *strict, unsigned *severity, unsigned *category, char *text,
                    size_t size_B)
{
   struct findings *findings = &strict->findings;

   pthread_mutex_lock(&findings->lock);

   const bool has_one = !list_is_empty(&findings->untaken);

   if (has_one) {
      struct place *place = list_first_entry(&findings->untaken, struct place, untaken_link);
      const struct finding finding = finding_of(place);

      *severity = finding.severity;
      *category = finding.category;
      snprintf(text, size_B, "%s: %s%s%s [%s]", finding.call, place->object,
               finding.object ? ": " : "", finding.text, finding.name);
      list_del(&place->untaken_link);
   }
   pthread_mutex_unlock(&findings->lock);
   return has_one;
}
