/* SPDX-License-Identifier: MIT */

/* Shader objects. Linkage is by register, so their signatures say nothing that the code does not.
 */

#include "umd/d3d10_11/shader.h"

#include "umd/d3d10_11/entries.h"
#include "util/u_atomic.h"

static const struct {
   enum pipe_shader_type pipe;
   const char *name;
} stages[] = {
   [SHADER_VERTEX] = {PIPE_SHADER_VERTEX, "vertex"},
   [SHADER_HULL] = {PIPE_SHADER_TESS_CTRL, "hull"},
   [SHADER_DOMAIN] = {PIPE_SHADER_TESS_EVAL, "domain"},
   [SHADER_GEOMETRY] = {PIPE_SHADER_GEOMETRY, "geometry"},
   [SHADER_PIXEL] = {PIPE_SHADER_FRAGMENT, "pixel"},
   [SHADER_COMPUTE] = {PIPE_SHADER_COMPUTE, "compute"},
};

enum pipe_shader_type
d3d10_stage_to_pipe(enum shader_stage stage)
{
   return stages[stage].pipe;
}

const char *
d3d10_stage_name(enum shader_stage stage)
{
   return stages[stage].name;
}

bool
d3d10_shader_fail(struct d3d10_device *device, enum shader_stage stage, HRESULT result,
                  const struct error *error)
{
   return d3d10_fail(device, error->no_memory ? E_OUTOFMEMORY : result, "%s shader: %s",
                     stages[stage].name, error->message);
}

static void
shader_fini(struct d3d10_device *device, void *object)
{
   struct d3d10_shader *shader = object;

   umd_variants_fini(&device->context, &shader->variants);
   shader_destroy(shader->code);
   free(shader->stream_output);
}

static struct d3d10_shader *
allocate_shader(struct d3d10_device *device, D3D10DDI_HSHADER out, enum shader_stage stage)
{
   struct d3d10_shader *shader =
      d3d10_object_create(device, out.pDrvPrivate, D3D10_KIND_SHADER, sizeof(*shader), shader_fini);

   if (shader) {
      shader->stage = stage;
      shader->id = p_atomic_inc_return(&device->last_shader_id);
      umd_variants_init(&shader->variants, stages[stage].pipe);
   }
   return shader;
}

static bool
parse(struct d3d10_device *device, struct d3d10_shader *shader, const UINT *tokens)
{
   struct error error;

   if (!d3d10_check_pointer(device, tokens, "the shader's code"))
      return false;

   shader->code = shader_create(tokens, shader_tokens_bytes(tokens), &error);
   if (!shader->code)
      return d3d10_shader_fail(device, shader->stage, E_INVALIDARG, &error);

   shader->summary = shader_get_summary(shader->code);
   return true;
}

static bool
check_stage(struct d3d10_device *device, const struct d3d10_shader *shader)
{
   return shader->summary->stage == shader->stage ||
          d3d10_invalid(device, "the code of a %s shader was given for a %s shader",
                        stages[shader->summary->stage].name, stages[shader->stage].name);
}

void
d3d10_create_shader(D3D10DDI_HDEVICE handle, enum shader_stage stage, const UINT *tokens,
                    D3D10DDI_HSHADER out)
{
   struct d3d10_device *device = d3d10_device(handle);
   struct d3d10_shader *shader = allocate_shader(device, out, stage);

   if (shader) {
      d3d10_object_finish(out.pDrvPrivate, shader,
                          parse(device, shader, tokens) && check_stage(device, shader));
   }
}

static bool
init_with_stream_output(struct d3d10_device *device, struct d3d10_shader *shader,
                        const D3D11DDIARG_CREATEGEOMETRYSHADERWITHSTREAMOUTPUT *args)
{
   if (!d3d10_check_pointer(device, args, "the stream output's description"))
      return false;

   if (!d3d10_stream_output_init(device, shader, args))
      return false;

   if (!args->pShaderCode)
      return true;
   if (!parse(device, shader, args->pShaderCode))
      return false;
   if (shader->summary->stage != SHADER_VERTEX && shader->summary->stage != SHADER_DOMAIN)
      return check_stage(device, shader);

   /* An earlier stage's code only stands for its outputs. */
   shader_destroy(shader->code);
   shader->code = NULL;
   shader->summary = NULL;
   return true;
}

void
d3d11_create_stream_output_shader(D3D10DDI_HDEVICE handle,
                                  const D3D11DDIARG_CREATEGEOMETRYSHADERWITHSTREAMOUTPUT *args,
                                  D3D10DDI_HSHADER out, D3D10DDI_HRTSHADER runtime,
                                  const D3D10DDIARG_STAGE_IO_SIGNATURES *signatures)
{
   struct d3d10_device *device = d3d10_device(handle);
   struct d3d10_shader *shader = allocate_shader(device, out, SHADER_GEOMETRY);

   if (shader)
      d3d10_object_finish(out.pDrvPrivate, shader, init_with_stream_output(device, shader, args));
}
