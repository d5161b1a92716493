/* SPDX-License-Identifier: MIT */

/* Gathers the triangles of patches, and draws them in batches. */

#include "umd/d3d9/tessellator/tessellator.h"

/* A batch ends with the patch that takes it past this, so memory does not grow with the draw. */
#define BATCH_B (256u << 10)

/* "D3DDECLMETHOD". A method that this kind of patch lacks acts as the default one. */
static unsigned
output_components(const D3DDDIVERTEXELEMENT *element, bool of_npatches)
{
   if (d3d9_element_lookup(element) && of_npatches)
      return 4;
   if (element->Method >= D3DDECLMETHOD_PARTIALU && element->Method <= D3DDECLMETHOD_UV &&
       !of_npatches)
      return element->Method == D3DDECLMETHOD_UV ? 2 : 3;
   return element->Type == D3DDECLTYPE_UNUSED ? 0 : d3d9_element_components(element);
}

void
d3d9_mesh_init(struct d3d9_mesh *mesh, struct d3d9_device *device,
               const struct d3d9_declaration *input, bool of_npatches)
{
   D3DDDIVERTEXELEMENT elements[D3D9_MAX_ELEMENTS];

   *mesh = (struct d3d9_mesh){device};
   for (unsigned i = input->count; i--;) {
      D3DDDIVERTEXELEMENT *element = &elements[i];
      const unsigned components = output_components(&input->elements[i], of_npatches);

      *element = input->elements[i];
      if (!components)
         continue;

      element->Stream = 0;
      element->Offset = i * sizeof(d3d9_vector);
      element->Type = D3DDECLTYPE_FLOAT1 + components - 1;
      mesh->lookups[SM1_SEMANTIC(element->Usage, element->UsageIndex)] =
         of_npatches ? d3d9_element_lookup(element) : SM1_LOOKUP_NONE;
   }

   /* It cannot fail, since the input did not. */
   d3d9_declaration_init(device, &mesh->declaration, elements, input->count);
   mesh->declaration.color_indices = input->color_indices;
}

static unsigned
vertex_size_B(const struct d3d9_mesh *mesh)
{
   return MAX2(mesh->declaration.count, 1) * sizeof(d3d9_vector);
}

static void
bind_input(struct d3d9_device *device, struct d3d9_declaration *declaration,
           struct d3d9_stream stream, const uint8_t *lookups)
{
   d3d9_bind_declaration(device, declaration);
   d3d9_bind_stream(device, 0, stream);
   device->state.lookups = lookups;
   device->dirty |= D3D9_DIRTY_VERTEX_KEY;
}

static HRESULT
flush(struct d3d9_mesh *mesh)
{
   struct d3d9_device *device = mesh->device;
   struct d3d9_declaration *declaration = device->declaration;
   const struct d3d9_stream stream = device->streams[0];
   const struct d3d9_indices indices = {.user_memory = mesh->indices.data,
                                        .size_B = sizeof(uint32_t)};
   struct d3d9_draw draw = {
      .type = D3DPT_TRIANGLELIST,
      .primitive_count = util_dynarray_num_elements(&mesh->indices, uint32_t) / 3,
      .vertex_count = mesh->vertex_count,
      .indices = &indices,
      .is_tessellated = true,
   };

   bind_input(
      device, &mesh->declaration,
      (struct d3d9_stream){.user_memory = mesh->vertices.data, .stride_B = vertex_size_B(mesh)},
      mesh->lookups);
   const HRESULT result = d3d9_draw(device, &draw);
   bind_input(device, declaration, stream, NULL);

   util_dynarray_clear(&mesh->vertices);
   util_dynarray_clear(&mesh->indices);
   mesh->vertex_count = 0;
   return result;
}

HRESULT
d3d9_mesh_add(struct d3d9_mesh *mesh, const struct d3d9_division *division, d3d9_vector **vertices)
{
   struct d3d9_pattern *pattern = &mesh->device->pattern;
   const HRESULT result = mesh->vertices.size > BATCH_B ? flush(mesh) : S_OK;

   if (FAILED(result))
      return result;
   if (!d3d9_pattern_divide(pattern, *division))
      return d3d9_out_of_memory(mesh->device, "a patch");

   const unsigned count = util_dynarray_num_elements(&pattern->points, struct d3d9_domain_point);
   uint32_t *indices = util_dynarray_grow_bytes(&mesh->indices, pattern->indices.size, 1);

   *vertices = util_dynarray_grow_bytes(&mesh->vertices, count, vertex_size_B(mesh));
   if (!indices || !*vertices)
      return d3d9_out_of_memory(mesh->device, "a patch");

   util_dynarray_foreach(&pattern->indices, uint32_t, index)
      *indices++ = mesh->vertex_count + *index;
   mesh->vertex_count += count;
   return S_OK;
}

HRESULT
d3d9_mesh_finish(struct d3d9_mesh *mesh, HRESULT result)
{
   if (SUCCEEDED(result))
      result = flush(mesh);
   util_dynarray_fini(&mesh->vertices);
   util_dynarray_fini(&mesh->indices);
   return result;
}
