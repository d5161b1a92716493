/* SPDX-License-Identifier: MIT */

/* A program's whole use of one API, for tests of what that leaves behind in the process. */

#pragma once

#include <stdbool.h>
#include <stdint.h>

struct painter {
   /* Returns a device, or NULL. */
   void *(*open)(void);

   /* Draws with a new texture, sampler state and pixel shader, destroys them, and says whether the
    * picture is right. Shaders of different serial numbers differ, so that no cache holds them.
    * Any step may fail.
    */
   bool (*paint)(void *device, uint32_t serial);

   /* Says whether the device is gone. */
   bool (*close)(void *device);

   /* Presents a frame, or makes a shared texture, whose memory is a file. Says whether it could. */
   bool (*write_file)(void *device);

   /* Optional: queues enough drawing to have a new shader compiled, and does not wait for it. */
   void (*queue)(void *device, uint32_t serial);
};

__attribute__((visibility("default"))) extern const struct painter painter_d3d9, painter_d3d11;

#define PAINTER_SIZE 64

/* The texture is of this one colour, which every filter must give back. */
static inline uint32_t
painter_color(uint32_t serial)
{
   return 0xff000000 | serial * 0x9e3779b1;
}
