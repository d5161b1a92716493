/* SPDX-License-Identifier: MIT */

#include "trace/encode.h"

#include <stdlib.h>

#include "trace/rules.h"

struct encoder {
   struct writer *writer;
   struct session *session;
   unsigned flags_left_out;
   bool failed_call;
};

/* Returns the memory itself if it is packed, or else a copy that is also left in *copy, to free. */
static const void *
encode_packed(struct writer *writer, const struct region *region, const void *memory, void **copy)
{
   *copy = NULL;
   if (region_is_packed(region))
      return memory;

   *copy = malloc(region_size_B(region));
   if (*copy)
      region_pack(region, memory, *copy);
   else
      writer_fail(writer, "out of memory");
   return *copy;
}

static void encode_members(const struct encoder *encoder, const struct schema_type *type,
                           void *owner, void *outer);

static void
encode_element(const struct encoder *encoder, const struct schema_type *type, void *address,
               void *owner)
{
   if (type->kind == SCHEMA_STRUCT) {
      writer_number(encoder->writer, FORMAT_TAG_STRUCT);
      encode_members(encoder, type, address, owner);
      return;
   }

   uint64_t number = schema_load(type, address);

   if (type->kind == SCHEMA_HANDLE && number) {
      const struct object *object = session_find(encoder->session, *(void **)address);
      const struct object *created = encoder->session->created;

      if (created && created->key.handle == *(void **)address)
         object = created;
      number = object ? object->id : 0;
   }
   writer_number(encoder->writer, FORMAT_TAG_NUMBER);
   writer_number(encoder->writer, number);
}

static void
encode_bytes(const struct encoder *encoder, const struct schema_member *member, const void *memory,
             void *owner, void *outer)
{
   struct region region;
   struct error ignored;
   void *copy = NULL;

   if (!member->memory)
      region = region_of_bytes(member->count(owner));
   else if (!member->memory(&encoder->session->scope, owner, outer, &region, &ignored))
      memory = NULL;

   if (memory)
      memory = encode_packed(encoder->writer, &region, memory, &copy);
   if (memory)
      writer_bytes(encoder->writer, memory, region_size_B(&region));
   else
      writer_number(encoder->writer, FORMAT_TAG_NULL);
   free(copy);
}

static void
encode_member(const struct encoder *encoder, const struct schema_member *member, void *owner,
              void *outer)
{
   char *address = (char *)owner + member->offset_B;

   if (member->flags & SCHEMA_POINTER)
      address = *(char **)address;

   if (!address) {
      writer_number(encoder->writer, FORMAT_TAG_NULL);
   } else if (member->type->kind == SCHEMA_BYTES) {
      encode_bytes(encoder, member, address, owner, outer);
   } else if (schema_is_list(member)) {
      uint64_t count = member->length ? member->length : member->count(owner);

      writer_number(encoder->writer, FORMAT_TAG_LIST);
      writer_number(encoder->writer, count);
      for (uint64_t i = 0; i < count; i++)
         encode_element(encoder, member->type, address + i * member->type->size_B, owner);
   } else {
      encode_element(encoder, member->type, address, owner);
   }
}

static void
encode_members(const struct encoder *encoder, const struct schema_type *type, void *owner,
               void *outer)
{
   schema_foreach_member(member, type) {
      bool doubtful =
         member->count || member->memory || (member->flags & (SCHEMA_OUT | SCHEMA_CREATES));

      if (!schema_is_recorded(member) || (member->flags & encoder->flags_left_out) ||
          (encoder->failed_call && doubtful) || (member->when && !member->when(owner)))
         continue;
      writer_name(encoder->writer, member->name_id, member->name);
      encode_member(encoder, member, owner, outer);
   }
   writer_number(encoder->writer, 0);
}

void
encode_call(struct writer *writer, struct session *session, const struct schema_call *call,
            void *arguments, uint32_t thread, HRESULT result)
{
   const struct encoder encoder = {writer, session,
                                   rule_of(session, call)->role == RULE_SIZE ? SCHEMA_POINTER : 0,
                                   FAILED(result)};

   writer_call(writer, call->name_id, call->name, thread, result);
   encode_members(&encoder, call->arguments, arguments, NULL);
}
