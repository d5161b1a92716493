/* SPDX-License-Identifier: MIT */

#include "ddi/schema.h"

#include <limits.h>
#include <string.h>

#include "weft/dxgiddi.h"

#define RESULT(name) {#name, (uint32_t)(name)}

static const struct name results[] = {
   RESULT(S_OK),
   RESULT(S_FALSE),
   RESULT(E_FAIL),
   RESULT(E_INVALIDARG),
   RESULT(E_NOINTERFACE),
   RESULT(E_NOTIMPL),
   RESULT(E_OUTOFMEMORY),
   RESULT(D3DDDIERR_DEVICEREMOVED),
   RESULT(D3DDDIERR_INVALIDCALL),
   RESULT(D3DDDIERR_NOTAVAILABLE),
   RESULT(D3DDDIERR_WASSTILLDRAWING),
   RESULT(DXGI_DDI_ERR_UNSUPPORTED),
   RESULT(DXGI_DDI_ERR_WASSTILLDRAWING),
   {0},
};

const struct schema_type schema_result = {"result", SCHEMA_ENUM, sizeof(HRESULT), results};

struct suggestion {
   const char *name;
   unsigned distance;
};

static void
consider(struct suggestion *best, const char *text, const char *name)
{
   unsigned distance = name_distance(text, name);

   if (distance < best->distance)
      *best = (struct suggestion){name, distance};
}

const struct schema_call *
schema_find_call(const char *name, struct error *error)
{
   struct suggestion best = {"", UINT_MAX};

   for (const struct schema_call *call = schema_calls; call->name; call++) {
      if (name_equal(call->name, name))
         return call;
   }
   for (const struct schema_call *call = schema_calls; call->name; call++)
      consider(&best, name, call->name);
   error_set(error, "unknown call '%s'; did you mean '%s'?", name, best.name);
   return NULL;
}

const struct schema_member *
schema_find_member(const struct schema_type *type, const char *name, struct error *error)
{
   struct suggestion best = {"", UINT_MAX};

   schema_foreach_member(member, type) {
      if (schema_is_recorded(member) && name_equal(member->name, name))
         return member;
   }
   schema_foreach_member(member, type) {
      if (schema_is_recorded(member))
         consider(&best, name, member->name);
   }
   error_set(error, "unknown member '%s'; did you mean '%s'?", name, best.name);
   return NULL;
}

bool
schema_is_source(const struct schema_member *member)
{
   return strstr(member->name, "Src") || strstr(member->name, "ForArgs") ||
          strstr(member->name, "ToPresent") || !strcmp(member->name, "hDrvResource");
}

static uint64_t
extend(const struct schema_type *type, uint64_t value)
{
   unsigned shift = 64 - 8 * (unsigned)type->size_B;

   value <<= shift;
   return type->kind == SCHEMA_SIGNED ? (uint64_t)((int64_t)value >> shift) : value >> shift;
}

/* Both of Weft's architectures are little-endian. */
uint64_t
schema_load(const struct schema_type *type, const void *address)
{
   uint64_t value = 0;

   memcpy(&value, address, type->size_B);
   return extend(type, value);
}

void
schema_store(const struct schema_type *type, void *address, uint64_t value)
{
   memcpy(address, &value, type->size_B);
}

bool
schema_fits(const struct schema_type *type, uint64_t value)
{
   return extend(type, value) == value;
}

void *
schema_call_target(const struct schema_call *call, const void *arguments)
{
   void *const *first = arguments;

   if (*first && (call->arguments->members->flags & SCHEMA_POINTER))
      first = *first;
   return *first;
}
