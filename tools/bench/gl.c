/* SPDX-License-Identifier: MIT */

#include "gl.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>

#include "fill.h"

#define LOADER_FOLDER WEFT_BUILD_FOLDER "/src/loader"
#define MESA26_FOLDER WEFT_SOURCE_FOLDER "/.deps/mesa26"

struct gl {
   struct job job;
   struct fill fill;
   EGLDisplay display;
   GLuint samplers[2];
   unsigned vertex_count;
};

static const char vertex_shader[] = "#version 330\n"
                                    "layout(location = 0) in vec4 position;\n"
                                    "layout(location = 1) in vec4 texcoord;\n"
                                    "out vec2 uv;\n"
                                    "void main() { gl_Position = position; uv = texcoord.xy; }\n";

static const char pixel_shader[] = "#version 330\n"
                                   "uniform sampler2D noise;\n"
                                   "in vec2 uv;\n"
                                   "out vec4 color;\n"
                                   "void main() { color = texture(noise, uv); }\n";

static void
choose_llvmpipe(const char *library_folder, const char *vendor_file)
{
   setenv("LD_LIBRARY_PATH", library_folder, true);
   setenv("__EGL_VENDOR_LIBRARY_FILENAMES", vendor_file, true);
   setenv("GALLIUM_DRIVER", "llvmpipe", true);
   setenv("LIBGL_ALWAYS_SOFTWARE", "true", true);
}

bool
gl_choose_stock(struct error *error)
{
   choose_llvmpipe(LOADER_FOLDER, LOADER_FOLDER "/egl_vendor.json");
   return !access(LOADER_FOLDER "/libEGL_weft.so.0", R_OK) ||
          error_set(error, "GL is not built; run `ninja -C build loader`");
}

bool
gl_choose_mesa26(struct error *error)
{
   choose_llvmpipe(MESA26_FOLDER "/lib", MESA26_FOLDER "/share/glvnd/egl_vendor.d/50_mesa.json");
   return !access(MESA26_FOLDER "/lib/libEGL_mesa.so.0", R_OK) ||
          error_set(error, "Mesa 26 is not installed; run `tools/bench/install-mesa26`");
}

static bool
create_context(struct gl *gl, struct error *error)
{
   static const EGLint core_profile[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5,
                                         EGL_NONE};
   EGLContext context = EGL_NO_CONTEXT;

   gl->display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
   if (eglInitialize(gl->display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API))
      context = eglCreateContext(gl->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, core_profile);
   if (!context || !eglMakeCurrent(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, context))
      return error_set(error, "cannot create a GL context: EGL error %#x", eglGetError());

   const char *renderer = (const char *)glGetString(GL_RENDERER);

   return !strncmp(renderer, "llvmpipe", strlen("llvmpipe")) ||
          error_set(error, "GL's renderer is '%s', not llvmpipe", renderer);
}

static void
bind_target(void)
{
   GLuint framebuffer, target;

   glCreateRenderbuffers(1, &target);
   glNamedRenderbufferStorage(target, GL_RGBA8, BENCH_SIZE_PX, BENCH_SIZE_PX);
   glCreateFramebuffers(1, &framebuffer);
   glNamedFramebufferRenderbuffer(framebuffer, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, target);
   glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
   glViewport(0, 0, BENCH_SIZE_PX, BENCH_SIZE_PX);
}

static void
attach_shader(GLuint program, GLenum stage, const char *text)
{
   const GLuint shader = glCreateShader(stage);

   glShaderSource(shader, 1, &text, NULL);
   glCompileShader(shader);
   glAttachShader(program, shader);
}

static void
bind_geometry(struct gl *gl)
{
   struct vertex *vertices = fill_vertices(&gl->fill, &gl->vertex_count);
   const GLuint program = glCreateProgram();
   GLuint array, buffer;

   attach_shader(program, GL_VERTEX_SHADER, vertex_shader);
   attach_shader(program, GL_FRAGMENT_SHADER, pixel_shader);
   glLinkProgram(program);
   glUseProgram(program);

   glCreateBuffers(1, &buffer);
   glNamedBufferStorage(buffer, gl->vertex_count * sizeof(*vertices), vertices, 0);
   free(vertices);

   glCreateVertexArrays(1, &array);
   glBindVertexArray(array);
   glBindVertexBuffer(0, buffer, 0, sizeof(struct vertex));
   for (unsigned i = 0; i < 2; i++) {
      glVertexAttribFormat(i, 4, GL_FLOAT, GL_FALSE, i * offsetof(struct vertex, texcoord));
      glVertexAttribBinding(i, 0);
      glEnableVertexAttribArray(i);
   }
}

static void
bind_texture(struct gl *gl)
{
   const struct fill *fill = &gl->fill;
   GLuint texture;

   glCreateTextures(GL_TEXTURE_2D, 1, &texture);
   glTextureStorage2D(texture, fill_level_count(fill), GL_RGBA8, fill->size[0], fill->size[1]);
   for (unsigned level = 0; level < fill_level_count(fill); level++) {
      const struct noise noise = fill_noise(fill, level);

      glTextureSubImage2D(texture, level, 0, 0, noise.width, noise.height, GL_RGBA,
                          GL_UNSIGNED_BYTE, noise.texels);
      free(noise.texels);
   }
   glBindTextureUnit(0, texture);

   glCreateSamplers(2, gl->samplers);
   glSamplerParameteri(gl->samplers[0], GL_TEXTURE_MIN_FILTER,
                       fill->mip == SAMPLER_MIP_LINEAR ? GL_LINEAR_MIPMAP_LINEAR
                                                       : GL_LINEAR_MIPMAP_NEAREST);
   glSamplerParameterf(gl->samplers[0], GL_TEXTURE_MAX_ANISOTROPY,
                       fill_sampler(fill, SAMPLER_RULES_GL).max_anisotropy);
   glSamplerParameteri(gl->samplers[1], GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
}

static void
gl_run(struct job *job)
{
   const struct gl *gl = (struct gl *)job;
   const unsigned count = gl->fill.small_draws ? FILL_CELL_VERTICES : gl->vertex_count;

   for (unsigned i = 0; i < gl->vertex_count / count; i++) {
      glBindSampler(0, gl->samplers[i % 2]);
      glDrawArrays(GL_TRIANGLES, i * count, count);
   }
   glFinish();
}

static void
gl_read(struct job *job, uint8_t *picture)
{
   glReadPixels(0, 0, BENCH_SIZE_PX, BENCH_SIZE_PX, GL_RGBA, GL_UNSIGNED_BYTE, picture);
}

static void
gl_destroy(struct job *job)
{
   struct gl *gl = (struct gl *)job;

   eglMakeCurrent(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
   eglTerminate(gl->display);
   free(gl);
}

struct job *
gl_start(const void *fill, struct error *error)
{
   struct gl *gl = bench_alloc(sizeof(*gl));

   gl->fill = fill_resolve(fill);
   gl->job = (struct job){gl_run, gl_destroy, .read = gl_read, .units = fill_units(&gl->fill)};

   if (create_context(gl, error)) {
      bind_target();
      bind_geometry(gl);
      bind_texture(gl);

      const GLenum failure = glGetError();

      if (failure == GL_NO_ERROR)
         return &gl->job;
      error_set(error, "GL error %#x", failure);
   }
   gl_destroy(&gl->job);
   return NULL;
}
