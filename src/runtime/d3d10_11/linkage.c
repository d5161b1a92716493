/* SPDX-License-Identifier: MIT */

/* Class instances. A shader's IFCE chunk names its classes, instances and their function tables. */

#include "runtime/d3d10_11/shader.h"

#include <stdlib.h>
#include <string.h>

struct chunk_header {
   uint32_t instance_count, type_count, record_count, slot_count;
   uint32_t instances_B, types_B, records_B;
};

struct chunk_type {
   uint32_t name_B;
   uint16_t id, constant_vectors, views, samplers;
};

struct chunk_instance {
   uint32_t name_B;
   uint16_t type, reserved, constant_buffer, first_constant, first_view, first_sampler;
};

/* Describes a run of interface slots: the types that fit, and the function table of each. */
struct chunk_record {
   uint32_t slots, count, types_B, tables_B;
};

struct class_instance {
   struct d3d11_child child;
   struct d3d11_child *linkage; /* held */
   D3D11_CLASS_INSTANCE_DESC desc;
   char name[]; /* the type's if it was created, and otherwise its own */
};

static bool
read_item(const struct d3d11_shader *shader, size_t array_B, size_t index, void *out, size_t size_B)
{
   const size_t offset_B = array_B + index * size_B;

   if (offset_B + size_B > shader->interfaces_B)
      return false;
   memcpy(out, (const char *)shader->interfaces + offset_B, size_B);
   return true;
}

#define READ(array_B, index, out) read_item(shader, array_B, index, out, sizeof(*(out)))

static bool
is_named(const struct d3d11_shader *shader, size_t name_B, const char *name)
{
   const size_t size_B = strlen(name) + 1;

   return name_B + size_B <= shader->interfaces_B &&
          !memcmp((const char *)shader->interfaces + name_B, name, size_B);
}

/* Completes the description for this shader. */
static bool
locate(const struct d3d11_shader *shader, const struct chunk_header *header, const char *name,
       D3D11_CLASS_INSTANCE_DESC *desc)
{
   struct chunk_instance instance;
   struct chunk_type type;

   for (UINT i = 0; desc->Created && i < header->type_count && READ(header->types_B, i, &type);
        i++) {
      desc->TypeId = i;
      if (is_named(shader, type.name_B, name))
         return true;
   }
   for (UINT i = 0;
        !desc->Created && i < header->instance_count && READ(header->instances_B, i, &instance);
        i++) {
      if (is_named(shader, instance.name_B, name) && READ(header->types_B, instance.type, &type)) {
         desc->TypeId = instance.type;
         desc->ConstantBuffer = instance.constant_buffer;
         desc->BaseConstantBufferOffset =
            instance.first_constant + desc->InstanceIndex * type.constant_vectors;
         desc->BaseTexture =
            type.views ? instance.first_view + desc->InstanceIndex * type.views : 0;
         desc->BaseSampler =
            type.samplers ? instance.first_sampler + desc->InstanceIndex * type.samplers : 0;
         return true;
      }
   }
   return false;
}

bool
d3d11_class_instance_resolve(const struct d3d11_child *child, const struct d3d11_shader *shader,
                             UINT slot, UINT *table, D3D11DDIARG_POINTERDATA *data)
{
   const struct class_instance *instance = (const struct class_instance *)child;
   struct chunk_header header;
   struct chunk_record record = {0};
   uint16_t type;

   if (!instance || !READ(0, 0, &header))
      return false;

   D3D11_CLASS_INSTANCE_DESC desc = instance->desc;

   if (!locate(shader, &header, instance->name, &desc))
      return false;
   *data = (D3D11DDIARG_POINTERDATA){desc.BaseConstantBufferOffset, desc.ConstantBuffer,
                                     desc.BaseSampler, desc.BaseTexture};

   for (UINT i = 0; slot >= record.slots; i++) {
      slot -= record.slots;
      if (i == header.record_count || !READ(header.records_B, i, &record))
         return false;
   }
   for (UINT i = 0; i < record.count && READ(record.types_B, i, &type); i++) {
      if (type == desc.TypeId)
         return READ(record.tables_B, i, table);
   }
   return false;
}

static const struct class_instance *
instance_of(ID3D11ClassInstance *face)
{
   return com_object_of(face);
}

static void WINAPI
GetClassLinkage(ID3D11ClassInstance *face, ID3D11ClassLinkage **linkage)
{
   if (com_check_pointer(__func__, linkage))
      *linkage = com_give(&instance_of(face)->linkage->d3d11);
}

static void WINAPI
GetDesc(ID3D11ClassInstance *face, D3D11_CLASS_INSTANCE_DESC *desc)
{
   if (com_check_pointer(__func__, desc))
      *desc = instance_of(face)->desc;
}

static void
give_name(const char *name, char *out, SIZE_T *size_B)
{
   if (!com_check_pointer("GetInstanceName or GetTypeName", size_B))
      return;

   if (out && *size_B) {
      const size_t length = strnlen(name, *size_B - 1);

      memcpy(out, name, length);
      out[length] = '\0';
   }
   *size_B = strlen(name) + 1;
}

static void WINAPI
GetInstanceName(ID3D11ClassInstance *face, char *out, SIZE_T *size_B)
{
   give_name(instance_of(face)->desc.Created ? "" : instance_of(face)->name, out, size_B);
}

static void WINAPI
GetTypeName(ID3D11ClassInstance *face, char *out, SIZE_T *size_B)
{
   give_name(instance_of(face)->desc.Created ? instance_of(face)->name : "", out, size_B);
}

static void
destroy_instance(struct com_object *object)
{
   com_drop(&((struct class_instance *)object)->linkage->object);
   d3d11_child_destroy(object);
}

static HRESULT
create_instance(ID3D11ClassLinkage *face, const char *method, const char *name,
                const D3D11_CLASS_INSTANCE_DESC *desc, ID3D11ClassInstance **out)
{
   static const struct com_interface interfaces[] = {
      D3D11_ROW(ClassInstance), D3D11_ROW(DeviceChild), {0}};
   static const struct com_class class = {"class instance", interfaces, destroy_instance};
   static COM_VTABLE(ID3D11ClassInstance, vtable, {
      D3D11_CHILD_METHODS,
      .GetClassLinkage = GetClassLinkage,
      .GetDesc = GetDesc,
      .GetInstanceName = GetInstanceName,
      .GetTypeName = GetTypeName,
   });
   struct d3d11_child *linkage = com_object_of(face);

   d3d11_clear_result((void **)out);
   if (!name)
      return com_reject(E_INVALIDARG, method, "the name is null");

   const size_t name_B = strlen(name) + 1;
   struct class_instance *instance =
      d3d11_child_create(linkage->device, sizeof(*instance) + name_B, &class, &vtable, NULL);

   if (instance) {
      com_hold(&linkage->object);
      instance->linkage = linkage;
      instance->desc = *desc;
      memcpy(instance->name, name, name_B);
   }
   return d3d11_child_return(&linkage->device->d3d11, instance, (void **)out);
}

static HRESULT WINAPI
GetClassInstance(ID3D11ClassLinkage *face, const char *name, UINT index, ID3D11ClassInstance **out)
{
   return create_instance(face, __func__, name,
                          &(D3D11_CLASS_INSTANCE_DESC){.InstanceIndex = index}, out);
}

static HRESULT WINAPI
CreateClassInstance(ID3D11ClassLinkage *face, const char *type, UINT buffer, UINT first_constant,
                    UINT first_view, UINT first_sampler, ID3D11ClassInstance **out)
{
   const D3D11_CLASS_INSTANCE_DESC desc = {
      .ConstantBuffer = buffer,
      .BaseConstantBufferOffset = first_constant,
      .BaseTexture = first_view,
      .BaseSampler = first_sampler,
      .Created = TRUE,
   };

   return create_instance(face, __func__, type, &desc, out);
}

static HRESULT WINAPI
CreateClassLinkage(struct d3d11_port *port, void **out)
{
   static const struct com_interface interfaces[] = {
      D3D11_ROW(ClassLinkage), D3D11_ROW(DeviceChild), {0}};
   static const struct com_class class = {"class linkage", interfaces, d3d11_child_destroy};
   static COM_VTABLE(ID3D11ClassLinkage, vtable, {
      D3D11_CHILD_METHODS,
      .GetClassInstance = GetClassInstance,
      .CreateClassInstance = CreateClassInstance,
   });

   d3d11_clear_result(out);
   return d3d11_child_return(
      port, d3d11_child_create(port->device, sizeof(struct d3d11_child), &class, &vtable, NULL),
      out);
}

D3D11_ADD(device, CreateClassLinkage);
