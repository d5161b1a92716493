/* SPDX-License-Identifier: MIT */

/*
 * src/jit/compiler.c keeps a shared LLVM alive during exit(), by the order of the libraries and by
 * changing one of its imports. Neither applies to an LLVM inside our own library. But that one has
 * no other user and is never unloaded, so its static objects need never be destroyed.
 */

#define _GNU_SOURCE
#include <stdlib.h>

int
__wrap___cxa_atexit(void (*destructor)(void *), void *object, void *library)
{
   return 0;
}

static void
call_handler(int status, void *handler)
{
   ((void (*)(void))handler)();
}

/* The real one would end in the function above. */
int
__wrap_atexit(void (*handler)(void))
{
   return on_exit(call_handler, (void *)handler);
}
