/* SPDX-License-Identifier: MIT */

/* Part of test_layer.c. Each scene has a new device. */

static void
create(bool wrong)
{
   IDirect3DTexture9 *texture = NULL;

   if (SUCCEEDED(TRY(CreateTexture, !wrong, 1, 1, 0, D3DFMT_L8, D3DPOOL_MANAGED, &texture, NULL)))
      keep(texture);
}

static void
adapter(bool wrong)
{
   IDirect3D9 *factory;
   IDirect3DDevice9 *other;
   D3DDISPLAYMODE mode;
   D3DPRESENT_PARAMETERS parameters = usual_parameters();

   CALL(GetDirect3D, &factory);
   keep(factory);
   if (wrong)
      INVALID(IDirect3D9_CreateDevice(factory, 1, D3DDEVTYPE_HAL, NULL,
                                      D3DCREATE_MIXED_VERTEXPROCESSING, &parameters, &other));

   /* Questions are no mistakes. */
   INVALID(IDirect3D9_CheckDeviceFormat(factory, 1, D3DDEVTYPE_HAL, D3DFMT_X8R8G8B8, 0,
                                        D3DRTYPE_TEXTURE, D3DFMT_L8));
   INVALID(IDirect3D9_EnumAdapterModes(factory, 0, D3DFMT_X8R8G8B8, 9999, &mode));
   assert_result(TRY(CreateQuery, D3DQUERYTYPE_CACHEUTILIZATION, NULL), D3DERR_NOTAVAILABLE);
   assert_result(TRY(GetRenderTarget, 1, &(IDirect3DSurface9 *){NULL}), D3DERR_NOTFOUND);
   CALL(SetSamplerState, 0, D3DSAMP_MINFILTER, D3DTEXF_NONE);
   bind_texture(plain_texture(D3DPOOL_MANAGED));
   assert_result(TRY(ValidateDevice, &(DWORD){0}), D3DERR_UNSUPPORTEDTEXTUREFILTER);
}

static void
target_usage(bool wrong)
{
   TRY(SetRenderTarget, 1, wrong ? level_of(plain_texture(D3DPOOL_MANAGED), 0) : new_target(SIDE));
}

static void
level(bool wrong)
{
   IDirect3DTexture9 *texture = plain_texture(D3DPOOL_MANAGED);

   IDirect3DTexture9_GetLevelDesc(texture, wrong, &(D3DSURFACE_DESC){0});
}

static void
lockable(bool wrong)
{
   IDirect3DTexture9 *texture =
      new_texture(4, 4, 1, wrong ? 0 : D3DUSAGE_DYNAMIC, D3DFMT_L8, D3DPOOL_DEFAULT);

   if (SUCCEEDED(
          IDirect3DTexture9_LockRect(texture, 0, &(D3DLOCKED_RECT){0}, NULL, D3DLOCK_DISCARD)))
      OK(IDirect3DTexture9_UnlockRect(texture, 0));
}

static void
stretch(bool wrong)
{
   TRY(StretchRect, new_target(4), &(RECT){0, 0, 4, 4 + wrong}, new_target(8), NULL, D3DTEXF_POINT);
}

static void
primitive_type(bool wrong)
{
   bind_corners(sizeof(*corners));
   CALL(BeginScene);
   TRY(DrawPrimitive, D3DPT_TRIANGLEFAN + wrong, 0, 1);
   CALL(EndScene);
}

static void
reset(bool wrong)
{
   D3DPRESENT_PARAMETERS parameters = usual_parameters();

   buffer_with(0);
   if (!wrong)
      release_kept();
   TRY(Reset, &parameters);
}

static void
end_scene(bool wrong)
{
   if (!wrong)
      CALL(BeginScene);
   TRY(EndScene);
}

static void
render_state(bool wrong)
{
   CALL(SetRenderState, D3DRS_RANGEFOGENABLE - wrong, 0);
}

static void
stage(bool wrong)
{
   CALL(SetTextureStageState, 7 + wrong, D3DTSS_COLORARG1, D3DTA_TEMP | D3DTA_COMPLEMENT);
}

static void
sampler(bool wrong)
{
   CALL(SetTexture, 15 + wrong, NULL);
}

static void
clip_plane(bool wrong)
{
   CALL(SetClipPlane, 7 + wrong, (float[4]){0});
}

static void
light_type(bool wrong)
{
   CALL(SetLight, 0, &(D3DLIGHT9){!wrong});
}

static void
cull_mode(bool wrong)
{
   STATE(CULLMODE, wrong ? FALSE : D3DCULL_NONE);
}

static void
mip_filter(bool wrong)
{
   CALL(SetSamplerState, D3DVERTEXTEXTURESAMPLER3, D3DSAMP_MIPFILTER, D3DTEXF_LINEAR + wrong);
}

static void
coordinate_set(bool wrong)
{
   CALL(SetTextureStageState, 0, D3DTSS_TEXCOORDINDEX, D3DTSS_TCI_SPHEREMAP | (7 + wrong));
}

static void
outside_scene(bool wrong)
{
   if (!wrong)
      CALL(BeginScene);
   draw_corners(RED, 0);
   if (!wrong)
      CALL(EndScene);
}

static void
declaration(bool wrong)
{
   bind_corners(sizeof(*corners));
   if (wrong)
      CALL(SetVertexDeclaration, NULL);
   draw_from(0);
}

static void
position(bool wrong)
{
   bind_corners(sizeof(*corners));
   CALL(SetFVF, wrong ? D3DFVF_DIFFUSE : D3DFVF_XYZRHW);
   draw_from(0);
}

static void
input(bool wrong)
{
   set_vertex_shader(wrong ? "vs_2_0\n dcl_color1 v1\n" PASS_POSITION "mov oD0, v1"
                           : "vs_2_0\n dcl_color0 v1\n" PASS_POSITION "mov oD0, v1");
   draw();
}

static void
stream(bool wrong)
{
   bind_corners(sizeof(*corners));
   if (wrong)
      draw_color(RED, 0);
   draw_from(0);
}

static void
unread_stream(bool wrong)
{
   bind_corners(sizeof(*corners));
   set_declaration((D3DVERTEXELEMENT9[]){{0, 0, D3DDECLTYPE_FLOAT3},
                                         {3, 0, D3DDECLTYPE_FLOAT3, 0, D3DDECLUSAGE_NORMAL},
                                         D3DDECL_END()});
   set_vertex_shader(wrong ? "vs_1_1\n dcl_normal v1\n" PASS_POSITION : "vs_1_1\n" PASS_POSITION);
   draw_from(0);
}

static void
vertices(bool wrong)
{
   bind_corners(sizeof(*corners));
   draw_from(wrong);
}

static void
instances(bool wrong)
{
   bind_corners(sizeof(*corners));
   bind_indices(0);
   set_declaration((D3DVERTEXELEMENT9[]){{0, 0, D3DDECLTYPE_FLOAT3},
                                         {1, 0, D3DDECLTYPE_D3DCOLOR, 0, D3DDECLUSAGE_COLOR},
                                         D3DDECL_END()});
   CALL(SetStreamSource, 1, new_buffer("two more", 8, 0), 0, 4);
   CALL(SetStreamSourceFreq, 0, D3DSTREAMSOURCE_INDEXEDDATA | (4 + wrong));
   CALL(SetStreamSourceFreq, 1, D3DSTREAMSOURCE_INSTANCEDATA | 2);
   draw_indexed(0, 4, 0);
}

static void
stride(bool wrong)
{
   bind_corners(wrong ? 12 : 0);
   draw_from(0);
}

static void
instancing(bool wrong)
{
   CALL(SetStreamSourceFreq, 0, D3DSTREAMSOURCE_INDEXEDDATA | (1 + wrong));
   draw();
}

static void
indices(bool wrong)
{
   bind_corners(sizeof(*corners));
   if (!wrong)
      bind_indices(0);
   draw_indexed(0, 4, 0);
}

static void
index_count(bool wrong)
{
   bind_corners(sizeof(*corners));
   bind_indices(0);
   draw_indexed(0, 4, wrong);
}

static void
high_index(bool wrong)
{
   bind_corners(sizeof(*corners));
   bind_indices(D3DUSAGE_DYNAMIC);
   draw_indexed(0, 4 - wrong, 0);
}

static void
low_index(bool wrong)
{
   bind_corners(sizeof(*corners));
   bind_indices(0);
   draw_indexed(wrong, 4 - wrong, 0);
}

static void
user_index(bool wrong)
{
   CALL(SetFVF, CORNER_FVF);
   CALL(BeginScene);
   CALL(DrawIndexedPrimitiveUP, D3DPT_TRIANGLELIST, 0, 4 - wrong, 1, (DWORD[]){0, 1, 3},
        D3DFMT_INDEX32, corners, sizeof(*corners));
   CALL(EndScene);
}

static void
vertex_model(bool wrong)
{
   set_vertex_shader(PLAIN_VS_3);
   set_pixel_shader(wrong ? PLAIN_PS("2_0") : PLAIN_PS("3_0"));
   draw();
}

static void
pixel_model(bool wrong)
{
   set_pixel_shader(PLAIN_PS("3_0"));
   if (wrong)
      draw();
   else
      draw_color(RED, 0);
}

static void
linkage_3(bool wrong)
{
   set_vertex_shader(PLAIN_VS_3);
   set_pixel_shader(wrong ? "ps_3_0\n dcl_texcoord2 v0\n mov oC0, v0"
                          : "ps_3_0\n dcl_texcoord2 v0\n mov oC0, c0");
   draw();
}

static void
linkage_2(bool wrong)
{
   set_vertex_shader(wrong ? "vs_2_0\n" PASS_POSITION "mov oT0, v0"
                           : "vs_2_0\n" PASS_POSITION "mov oT1, v0");
   set_pixel_shader("ps_2_0\n dcl t1\n mov oC0, t1");
   draw();
}

static void
texture(bool wrong)
{
   set_pixel_shader(SAMPLE);
   CALL(SetTexture, wrong, (void *)plain_texture(D3DPOOL_MANAGED));
   draw();
}

static void
old_texture(bool wrong)
{
   set_pixel_shader("ps_1_1\n tex t1\n mov r0, t1");
   CALL(SetTexture, !wrong, (void *)plain_texture(D3DPOOL_MANAGED));
   draw();
}

static void
vertex_texture(bool wrong)
{
   set_vertex_shader("vs_3_0\n dcl_position v0\n dcl_position o0\n dcl_2d s1\n dcl_2d s2\n"
                     "if b0\n texldl r0, v0, s2\n endif\n texldl r0, v0, s1\n add o0, v0, r0");
   set_pixel_shader(PLAIN_PS("3_0"));
   CALL(SetTexture, wrong ? 1 : D3DVERTEXTEXTURESAMPLER1, (void *)plain_texture(D3DPOOL_MANAGED));
   draw();
}

static void
texture_type(bool wrong)
{
   set_pixel_shader(wrong ? "ps_2_0\n dcl t0\n dcl_cube s0\n texld r0, t0, s0\n mov oC0, r0"
                          : SAMPLE);
   bind_texture(plain_texture(D3DPOOL_MANAGED));
   draw();
}

static void
pool(bool wrong)
{
   bind_texture(plain_texture(wrong ? D3DPOOL_SYSTEMMEM : D3DPOOL_MANAGED));
   draw();
}

static void
feedback(bool wrong)
{
   IDirect3DTexture9 *texture =
      new_texture(8, 8, 2, D3DUSAGE_RENDERTARGET, D3DFMT_A8R8G8B8, D3DPOOL_DEFAULT);

   CALL(SetRenderTarget, 0, level_of(texture, !wrong));
   bind_texture(texture);
   draw();
}

static void
filter(bool wrong)
{
   bind_texture(plain_texture(D3DPOOL_MANAGED));
   CALL(SetSamplerState, !wrong, D3DSAMP_MAGFILTER, D3DTEXF_NONE);
   draw();
}

static void
second_target(bool wrong)
{
   CALL(SetRenderTarget, 1, new_target(SIDE >> wrong));
   draw();
}

static void
depth_size(bool wrong)
{
   bind_depth(wrong ? SIDE - 1 : SIDE + 1, D3DFMT_D16, 0);
   draw();
}

static void
depth_samples(bool wrong)
{
   bind_depth(SIDE, D3DFMT_D16, D3DMULTISAMPLE_4_SAMPLES);
   STATE(ZENABLE, wrong);
   draw();
}

static void
viewport(bool wrong)
{
   CALL(SetViewport, &(D3DVIEWPORT9){wrong, 0, SIDE, SIDE, 0, 1});
   draw();
}

static void
locked_buffer(bool wrong)
{
   IDirect3DVertexBuffer9 *bound = bind_corners(sizeof(*corners)), *other = buffer_with(0);

   OK(IDirect3DVertexBuffer9_Lock(wrong ? bound : other, 0, 0, &(void *){NULL}, 0));
   draw_from(0);
   OK(IDirect3DVertexBuffer9_Unlock(wrong ? bound : other));
}

static void
locked_texture(bool wrong)
{
   IDirect3DTexture9 *texture = plain_texture(D3DPOOL_MANAGED);

   CALL(SetTexture, !wrong, (void *)texture);
   OK(IDirect3DTexture9_LockRect(texture, 0, &(D3DLOCKED_RECT){0}, NULL, 0));
   draw();
}

static void
lights(bool wrong)
{
   for (DWORD i = 0; i < 8u + wrong; i++)
      CALL(LightEnable, i, TRUE);
   draw();
}

static void
stencil(bool wrong)
{
   bind_depth(SIDE, wrong ? D3DFMT_D24X8 : D3DFMT_D24S8, 0);
   TRY(Clear, 0, NULL, D3DCLEAR_STENCIL, 0, 1, 0);
}

static void
present(bool wrong)
{
   CALL(BeginScene);
   if (!wrong)
      CALL(EndScene);
   CALL(Present, NULL, NULL, NULL, NULL);
}

static void
discard(bool wrong)
{
   lock_once(buffer_with(wrong ? 0 : D3DUSAGE_DYNAMIC), 0, D3DLOCK_DISCARD);
}

static void
write_only(bool wrong)
{
   lock_once(buffer_with(wrong ? D3DUSAGE_WRITEONLY : 0), 0, D3DLOCK_READONLY);
}

static void
lock_range(bool wrong)
{
   lock_once(buffer_with(0), 16 + wrong, 0);
}

static void
lock_rectangle(bool wrong)
{
   IDirect3DTexture9 *texture = plain_texture(D3DPOOL_SYSTEMMEM);

   OK(IDirect3DTexture9_LockRect(texture, 0, &(D3DLOCKED_RECT){0}, (&(RECT){0, 0, 4 + wrong, 4}),
                                 0));
}

static void
unlock(bool wrong)
{
   IDirect3DVertexBuffer9 *buffer = buffer_with(0);

   lock_once(buffer, 0, 0);
   if (wrong)
      OK(IDirect3DVertexBuffer9_Unlock(buffer));
}

static void
unlock_level(bool wrong)
{
   IDirect3DTexture9 *texture = plain_texture(D3DPOOL_MANAGED);

   if (wrong)
      OK(IDirect3DTexture9_UnlockRect(texture, 0));
}

static void
locked_copy(bool wrong)
{
   IDirect3DTexture9 *source = plain_texture(D3DPOOL_SYSTEMMEM);

   if (wrong)
      OK(IDirect3DTexture9_LockRect(source, 0, &(D3DLOCKED_RECT){0}, NULL, 0));
   CALL(UpdateTexture, (void *)source,
        (void *)new_texture(4, 4, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_DEFAULT));
}

static void
begin_event(bool wrong)
{
   new_query(D3DQUERYTYPE_EVENT, wrong, true);
}

static void
end_alone(bool wrong)
{
   new_query(D3DQUERYTYPE_OCCLUSION, !wrong, true);
}

static void
unissued(bool wrong)
{
   IDirect3DQuery9 *query = new_query(D3DQUERYTYPE_EVENT, false, !wrong);

   IDirect3DQuery9_GetData(query, NULL, 0, 0);
}

static void
unended(bool wrong)
{
   IDirect3DQuery9 *query = new_query(D3DQUERYTYPE_OCCLUSION, true, !wrong);

   IDirect3DQuery9_GetData(query, NULL, 0, 0);
}

static void
result_size(bool wrong)
{
   IDirect3DQuery9 *query = new_query(D3DQUERYTYPE_TIMESTAMP, false, true);

   IDirect3DQuery9_GetData(query, &(UINT64){0}, 8 >> wrong, 0);
}

/* Private data is released within the call that ends its owner, so a thread can wait in there. */
static atomic_bool is_inside;

static ULONG WINAPI
add_nothing(IUnknown *unknown)
{
   return 1;
}

static ULONG WINAPI
linger(IUnknown *unknown)
{
   is_inside = true;
   usleep(200 * 1000);
   return 0;
}

static void *
unbind_texture(void *unused)
{
   TRY(SetTexture, 0, NULL);
   return NULL;
}

static void
threads(bool wrong)
{
   static const IUnknownVtbl methods = {.AddRef = add_nothing, .Release = linger};
   IUnknown slow = {(IUnknownVtbl *)&methods};
   IDirect3DTexture9 *texture;
   pthread_t thread;

   /* Any thread may have its turn. */
   assert_int_equal(pthread_create(&thread, NULL, unbind_texture, NULL), 0);
   pthread_join(thread, NULL);

   close_device(NULL);
   open_layer(wrong ? 0 : D3DCREATE_MULTITHREADED);
   CALL(CreateTexture, 1, 1, 1, 0, D3DFMT_L8, D3DPOOL_MANAGED, &texture, NULL);
   OK(IDirect3DTexture9_SetPrivateData(texture, &(GUID){1}, &slow, sizeof(void *),
                                       D3DSPD_IUNKNOWN));
   bind_texture(texture);
   IDirect3DTexture9_Release(texture);
   is_inside = false;
   assert_int_equal(pthread_create(&thread, NULL, unbind_texture, NULL), 0);
   while (!is_inside)
      usleep(1000);
   STATE(LIGHTING, FALSE);
   pthread_join(thread, NULL);
}

static bool is_child;

/* The child leaks on purpose, so LeakSanitizer is to leave it alone. */
__attribute__((visibility("default"))) int __lsan_is_turned_off(void);

int
__lsan_is_turned_off(void)
{
   return is_child;
}

/* The child also inherits a device, which is not its own to release. */
static void
exit_with(bool leaks_buffer, bool leaks_device)
{
   int status;

   (void)fflush(NULL);

   const pid_t child = fork();

   if (!child) {
      is_child = true;
      open_layer(0);
      if (leaks_device)
         IDirect3DDevice9Ex_AddRef(device);
      if (leaks_buffer)
         IUnknown_AddRef((IUnknown *)buffer_with(0));
      close_device(NULL);
      exit(0);
   }
   assert_int_equal(waitpid(child, &status, 0), child);
   assert_int_equal(status, 0);
}

static void
leaked_buffer(bool wrong)
{
   exit_with(wrong, false);
}

static void
leaked_device(bool wrong)
{
   exit_with(false, wrong);
}

/* With its message, and some words of that. */
/* clang-format off */
#define SCENES(X) \
   X(create, CREATE_REJECTED, "CreateTexture: the sides are") \
   X(adapter, CREATE_REJECTED, "CreateDevice: there is no adapter 1") \
   X(target_usage, SET_REJECTED, "SetRenderTarget: texture \"planted\": ") \
   X(level, GET_REJECTED, "GetLevelDesc: texture \"planted\": there is no level 1") \
   X(lockable, LOCK_REJECTED, "LockRect: texture of 4x4 L8: ") \
   X(stretch, COPY_REJECTED, "\"planted\": a rectangle") \
   X(primitive_type, DRAW_REJECTED, "no primitive type 7") \
   X(reset, RESET_REJECTED, "Reset: vertex buffer \"planted\"") \
   X(end_scene, CALL_REJECTED, "EndScene: no scene") \
   X(render_state, STATE_UNKNOWN, "no state 47") \
   X(stage, STATE_UNKNOWN, "no stage 8") \
   X(sampler, STATE_UNKNOWN, "no sampler 16") \
   X(clip_plane, STATE_UNKNOWN, "no clip plane 8") \
   X(light_type, STATE_UNKNOWN, "no type of light 0") \
   X(cull_mode, STATE_INVALID_VALUE, "D3DRS_CULLMODE cannot be 0") \
   X(mip_filter, STATE_INVALID_VALUE, "D3DSAMP_MIPFILTER cannot be 3") \
   X(coordinate_set, STATE_INVALID_VALUE, "D3DTSS_TEXCOORDINDEX") \
   X(outside_scene, DRAW_OUTSIDE_SCENE, "DrawPrimitiveUP: ") \
   X(declaration, DRAW_DECLARATION_NOT_SET, "SetFVF") \
   X(position, DRAW_POSITION_MISSING, "POSITION0") \
   X(input, DRAW_INPUT_MISSING, "COLOR1") \
   X(stream, DRAW_STREAM_NOT_SET, "stream 0") \
   X(unread_stream, DRAW_STREAM_NOT_SET, "stream 3") \
   X(vertices, DRAW_STREAM_TOO_SMALL, "vertex buffer \"planted\": the draw takes vertices 1 to 4") \
   X(instances, DRAW_STREAM_TOO_SMALL, "vertices 0 to 2 of stream 1") \
   X(stride, DRAW_STRIDE_TOO_SMALL, "stride of 12") \
   X(instancing, DRAW_INSTANCING_IGNORED, "2 instances") \
   X(indices, DRAW_INDICES_NOT_SET, "SetIndices") \
   X(index_count, DRAW_INDEX_BUFFER_TOO_SMALL, "index buffer \"planted\": the draw reads indices 1 to 4") \
   X(high_index, DRAW_INDEX_OUT_OF_RANGE, "index 3 is 3") \
   X(low_index, DRAW_INDEX_OUT_OF_RANGE, "index 0 is 0") \
   X(user_index, DRAW_INDEX_OUT_OF_RANGE, "index 2 is 3") \
   X(vertex_model, DRAW_SHADER_MODEL_MISMATCH, "needs a ps_3_0") \
   X(pixel_model, DRAW_SHADER_MODEL_MISMATCH, "needs a vs_3_0") \
   X(linkage_3, DRAW_SHADER_LINKAGE, "TEXCOORD2") \
   X(linkage_2, DRAW_SHADER_LINKAGE, "TEXCOORD1") \
   X(texture, DRAW_TEXTURE_NOT_SET, "s0") \
   X(old_texture, DRAW_TEXTURE_NOT_SET, "s1") \
   X(vertex_texture, DRAW_TEXTURE_NOT_SET, "D3DVERTEXTEXTURESAMPLER1") \
   X(texture_type, DRAW_TEXTURE_TYPE_MISMATCH, "\"planted\": it is a 2D texture") \
   X(pool, DRAW_TEXTURE_POOL, "\"planted\"") \
   X(feedback, DRAW_TEXTURE_IS_TARGET, "render target 0") \
   X(filter, DRAW_FILTER_UNSUPPORTED, "mag filter") \
   X(second_target, DRAW_TARGET_MISMATCH, "render target 1 is 8x8") \
   X(depth_size, DRAW_DEPTH_MISMATCH, "is 15x15") \
   X(depth_samples, DRAW_DEPTH_MISMATCH, "with 4 samples") \
   X(viewport, DRAW_VIEWPORT_OUTSIDE_TARGET, "at 1,0") \
   X(locked_buffer, DRAW_RESOURCE_LOCKED, "vertex buffer \"planted\"") \
   X(locked_texture, DRAW_RESOURCE_LOCKED, "pixel sampler 0") \
   X(lights, DRAW_TOO_MANY_LIGHTS, "enable 8 at most") \
   X(stencil, CLEAR_STENCIL_MISSING, "D24X8") \
   X(present, PRESENT_INSIDE_SCENE, "Present: ") \
   X(discard, LOCK_INVALID_FLAGS, "D3DLOCK_DISCARD needs") \
   X(write_only, LOCK_INVALID_FLAGS, "D3DUSAGE_WRITEONLY") \
   X(lock_range, LOCK_OUT_OF_RANGE, "17 bytes") \
   X(lock_rectangle, LOCK_OUT_OF_RANGE, "to 5,4") \
   X(unlock, UNLOCK_NOT_LOCKED, "Unlock: vertex buffer") \
   X(unlock_level, UNLOCK_NOT_LOCKED, "UnlockRect: texture") \
   X(locked_copy, COPY_RESOURCE_LOCKED, "UpdateTexture: texture \"planted\"") \
   X(begin_event, QUERY_BEGIN_UNSUPPORTED, "Issue: query") \
   X(end_alone, QUERY_END_WITHOUT_BEGIN, "has not begun") \
   X(unissued, QUERY_NOT_ISSUED, "GetData: query") \
   X(unended, QUERY_NOT_ENDED, "D3DISSUE_END") \
   X(result_size, QUERY_DATA_SIZE, "cut to 4 bytes") \
   X(threads, CORRUPTED_MULTITHREADING, "SetRenderState: another thread") \
   X(leaked_buffer, LIVE_OBJECT, "vertex buffer \"planted\": it is alive") \
   X(leaked_device, LIVE_DEVICE, "count of 1")
/* clang-format on */
