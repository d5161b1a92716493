/* SPDX-License-Identifier: MIT */

#include "trace/rules.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "ddi_schema.h"
#include "trace/contents.h"
#include "util/macros.h"
#include "util/ralloc.h"

static const struct rule rules_shared[] = {
   {"weft.IsTraced", RULE_QUESTION, .is_unrecorded = true},
   {"weft.TakeFinding", RULE_QUESTION, .is_unrecorded = true},
   {"weft.SetName*", .only_names = true},
   {0},
};

static const struct rule *
rule_find(const struct schema_call *call)
{
   static const struct rule *const lists[] = {rules_d3d10, rules_d3d9, rules_d3d9_draw,
                                              rules_shared};
   static const struct rule ordinary;

   for (size_t i = 0; i < ARRAY_SIZE(lists); i++) {
      for (const struct rule *rule = lists[i]; rule->pattern; rule++) {
         if (fnmatch(rule->pattern, call->name, FNM_EXTMATCH) == 0)
            return rule;
      }
   }
   return &ordinary;
}

struct session_rules
rules_find(const struct schema_call *call)
{
   const struct rule *own = rule_find(call);
   const struct facts_rule *facts = facts_rule_find(call);

   return (struct session_rules){own, facts,
                                 !own->prepare && !own->track && !own->unmaps && !facts->note &&
                                    own->role != RULE_SIZE &&
                                    !(call->arguments->flags & (SCHEMA_CREATES | SCHEMA_DESTROYS))};
}

bool
rule_track(struct session *session, const struct schema_call *call, void *arguments)
{
   const struct session_rules *rules = rules_of(session, call);

   if (rules->facts->note)
      rules->facts->note(&session->scope, arguments,
                         session->created ? &session->created->facts : NULL);
   return !rules->own->track || rules->own->track(session, arguments);
}

bool
rule_user_ranges(const struct session *session, const struct schema_call *call,
                 const void *arguments, struct user_range ranges[USER_SLOTS])
{
   const struct facts_rule *rule = rules_of(session, call)->facts;

   if (!rule->user_ranges || !session->target->device->user.bound_slots)
      return false;
   memset(ranges, 0, USER_SLOTS * sizeof(*ranges));
   rule->user_ranges(&session->target->device->user, arguments, ranges);
   return true;
}

bool
rule_create_kernel(struct session *session, struct error *error)
{
   session->created->device->kernel = weft_create_kernel(session->options);
   return session->created->device->kernel || error_set(error, "%s", weft_last_error());
}

/* Its own table comes first, and then DXGI's or the extension of Direct3D 9. */
bool
rule_track_device(struct session *session, void *arguments)
{
   session->created->tables[2] =
      (struct object_table){&schema_tables[SCHEMA_TABLE_WEFT_FUNCS], (void **)session->extension};
   return true;
}

/* Linux grants more memory than it has, and kills the process that then uses it. */
bool
rule_charge(struct session *session, struct object *resource, double size_B, struct error *error)
{
   uint64_t limit_B = (uint64_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) / 4 * 3;
   struct rlimit resident;

   if (getrlimit(RLIMIT_RSS, &resident) == 0)
      limit_B = MIN2(limit_B, resident.rlim_cur);
   if ((double)session->resources_B + size_B > (double)limit_B) {
      error_set(error, "the resources would need more than the limit of %" PRIu64 " MiB",
                limit_B >> 20);
      error->no_memory = true;
      return false;
   }
   resource->size_B += (uint64_t)size_B;

   /* A new one counts from when it is added. */
   if (resource != session->created)
      session->resources_B += (uint64_t)size_B;
   return true;
}

bool
rule_check_memory(struct session *session, const struct shape *shape, double layers,
                  struct error *error)
{
   const struct box top = shape_whole(shape, 0);
   const struct region region = region_of_box(shape->block, &top, 0, 0);
   const double size_B = (double)region_size_B(&region) * layers * (shape->levels > 1 ? 4. / 3 : 1);

   return rule_charge(session, session->created, size_B, error);
}

static bool
open_recorded(struct session *session, struct weft_opened_resource *opened, struct error *error)
{
   const struct object *shared = session_find_id(session, session->shared_id);

   if (!shared)
      return error_set(error, "it opens a resource that was made outside the trace");

   /* The memory stays when the original goes, so each resource that has it counts. */
   return rule_charge(session, session->created, (double)shared->size_B, error) &&
          (weft_open_shared(session->target->device->kernel, shared->runtime_handle,
                            session->created->runtime_handle, opened) ||
           error_set(error, "%s", weft_last_error()));
}

struct weft_opened_resource *
rule_open_shared(struct session *session, struct error *error)
{
   struct weft_opened_resource *opened = ralloc(session->created, struct weft_opened_resource);

   if (!opened)
      error_no_memory(error);
   return opened && (session->open_shared ? session->open_shared : open_recorded)(session, opened,
                                                                                  error)
             ? opened
             : NULL;
}

bool
rule_track_opened(struct session *session, void *arguments)
{
   const struct object *shared = session_find_id(session, session->shared_id);

   /* Of one from outside the trace nothing is known, so none of its texels are recorded. */
   if (!session->open_shared)
      session->created->facts.shape =
         shared ? shared->facts.shape : (struct shape){.block = block_unknown};
   session->shared_id = 0;
   return true;
}

HRESULT
rule_call_present(struct session *session, void *arguments)
{
   const struct schema_call *call = object_find_call(session->target, "Present");

   return call ? (HRESULT)call->invoke(object_function(session->target, call), arguments)
               : E_NOTIMPL;
}

static bool
part_of(const struct region *whole, const char *name, uint64_t offset_B, uint64_t size_B,
        struct region *part, struct error *error)
{
   const uint64_t whole_B = region_size_B(whole);

   if (offset_B > whole_B || size_B > whole_B - offset_B) {
      return error_set(error, "%" PRIu64 " bytes from %" PRIu64 " leave the %s of %" PRIu64, size_B,
                       offset_B, name, whole_B);
   }
   *part = region_of_bytes(size_B);
   return true;
}

bool
memory_written(struct scope *scope, void *owner, void *outer, struct region *region,
               struct error *error)
{
   const struct session *session = (struct session *)scope;
   const struct PFNTRACE_WRITE_arguments *write = owner;
   const struct mapping *mapping =
      mapping_find(session, write->hResource, write->Subresource, write->Mapping);

   if (!mapping || !mapping->written)
      return error_set(error, "subresource %u is not mapped for writing", write->Subresource);
   return part_of(&mapping->region, "mapping", write->Offset, write->Size, region, error);
}

bool
memory_stored(struct scope *scope, void *owner, void *outer, struct region *region,
              struct error *error)
{
   const struct session *session = (struct session *)scope;
   const struct PFNTRACE_STORE_arguments *store = owner;
   const struct object *resource = session_find(session, store->hResource);
   const struct contents *contents = resource ? contents_find(resource, store->Subresource) : NULL;

   if (!contents || contents->kind != MAPPING_RESIDENT) {
      return error_set(error,
                       "subresource %u is neither in the program's memory nor a Direct3D 9 buffer "
                       "that has been locked",
                       store->Subresource);
   }
   return part_of(&contents->region, "subresource", store->Offset, store->Size, region, error);
}

bool
memory_read(struct scope *scope, void *owner, void *outer, struct region *region,
            struct error *error)
{
   const struct session *session = (struct session *)scope;
   const struct PFNTRACE_READ_arguments *read = owner;
   const struct mapping *mapping = mapping_find(session, read->hResource, read->Subresource, 0);

   if (!mapping)
      return error_set(error, "subresource %u is not mapped", read->Subresource);
   *region = region_of_bytes(region_size_B(&mapping->region));
   return true;
}
