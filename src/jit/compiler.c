/* SPDX-License-Identifier: MIT */

/*
 * LLVM builds many static objects on first use, and registers their destructors then. exit() would
 * run those before any handler or destructor that the program registered earlier, which may still
 * draw. No list of the objects exists, so we stand between LLVM and __cxa_atexit(), and drop what
 * it registers while it works for us. Other users of LLVM in the process see no change.
 */

#include "jit/compiler.h"

#include <link.h>
#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include <llvm-c/Core.h>
#include <llvm-c/Support.h>

#include "base/guest.h"
#include "base/limit.h"

#define ROOM_PER_INSTRUCTION_B ((size_t)16 << 10)

#define MAX_WAIT_MS 10000

typedef int (*register_function)(void (*destructor)(void *), void *object, void *library);

static register_function next_register;
static atomic_bool llvm_is_gone;
static atomic_uint entered;

static int
register_unless_ours(void (*destructor)(void *), void *object, void *library)
{
   return guest_is_inside() ? 0 : next_register(destructor, object, library);
}

/* The segment of this type that holds the address, or with NULL the first. */
static const void *
find_segment(const struct dl_phdr_info *library, unsigned type, const void *address)
{
   for (unsigned i = 0; i < library->dlpi_phnum; i++) {
      const Elf64_Phdr *header = &library->dlpi_phdr[i];
      const uintptr_t start = library->dlpi_addr + header->p_vaddr;

      if (header->p_type == type && (!address || (uintptr_t)address - start < header->p_memsz))
         return (const void *)start;
   }
   return NULL;
}

/* Where the dynamic linker has put the address of a function that the library imports. */
static void *
find_import(const struct dl_phdr_info *library, const char *name)
{
   static const unsigned tables[][2] = {{DT_JMPREL, DT_PLTRELSZ}, {DT_RELA, DT_RELASZ}};
   uintptr_t values[DT_NUM] = {0};

   for (const Elf64_Dyn *entry = find_segment(library, PT_DYNAMIC, NULL); entry && entry->d_tag;
        entry++) {
      if (entry->d_tag < DT_NUM)
         values[entry->d_tag] = entry->d_un.d_ptr;
   }

   for (unsigned t = 0; t < sizeof(tables) / sizeof(*tables); t++) {
      const Elf64_Rela *relocations = (const Elf64_Rela *)values[tables[t][0]];
      const Elf64_Sym *symbols = (const Elf64_Sym *)values[DT_SYMTAB];

      for (size_t i = 0; i < values[tables[t][1]] / sizeof(*relocations); i++) {
         const Elf64_Sym *symbol = &symbols[ELF64_R_SYM(relocations[i].r_info)];

         if (!strcmp((const char *)values[DT_STRTAB] + symbol->st_name, name))
            return (void *)(library->dlpi_addr + relocations[i].r_offset);
      }
   }
   return NULL;
}

static int
redirect_if_llvm(struct dl_phdr_info *library, size_t size_B, void *unused)
{
   if (!find_segment(library, PT_LOAD, LLVMContextCreate))
      return 0;

   register_function *slot = find_import(library, "__cxa_atexit");
   const size_t page_B = getpagesize();
   char *page = (char *)slot - (uintptr_t)slot % page_B;

   if (slot && !mprotect(page, page_B, PROT_READ | PROT_WRITE)) {
      /* LLVM's constructors have called it, so it is bound. */
      next_register = *slot;
      *slot = register_unless_ours;
      if (find_segment(library, PT_GNU_RELRO, page + page_B - 1))
         mprotect(page, page_B, PROT_READ);
   }
   return 1;
}

static void
prepare_llvm(void)
{
   dl_iterate_phdr(redirect_if_llvm, NULL);

   /* Code for a CPU without FMA calls it, and the host may not have it among its global symbols. */
   LLVMAddSymbol("fma", fma);
}

void
jit_compiler_init(void)
{
   static pthread_once_t once = PTHREAD_ONCE_INIT;

   pthread_once(&once, prepare_llvm);
}

static void
stop_compiling(void)
{
   llvm_is_gone = true;
   guest_wait_for_calls();
   for (unsigned waited_ms = 0; entered && waited_ms < MAX_WAIT_MS; waited_ms++)
      usleep(1000);
}

/*
 * The objects that LLVM built when it was loaded still go, directly after this handler. That is
 * after all the program's own, unless it loaded us with dlopen().
 */
__attribute__((constructor)) static void
watch_exit(void)
{
   atexit(stop_compiling);
}

bool
jit_compiler_can_run(size_t instruction_count, struct error *error)
{
   const size_t room_B = JIT_COMPILER_ROOM_B + instruction_count * ROOM_PER_INSTRUCTION_B;

   if (llvm_is_gone)
      return error_set(error, "nothing can be compiled, since exit() has shut LLVM down");

   /* Not marked as a passing lack of memory: the program must learn that its draw is lost. */
   return limit_allows_memory(room_B) ||
          error_set(error, "compiling needs %zu MiB free under the process's limit on memory",
                    room_B >> 20);
}

bool
jit_compiler_enter(size_t instruction_count)
{
   /* The others may not have taken their memory yet. */
   const size_t others = entered++;

   return jit_compiler_can_run(instruction_count +
                                  others * (JIT_COMPILER_ROOM_B / ROOM_PER_INSTRUCTION_B),
                               &(struct error){0});
}

void
jit_compiler_leave(void)
{
   entered--;
}
