/* SPDX-License-Identifier: MIT */

#include "runtime/desktop/linux/toolkit.h"

#include <dlfcn.h>

static pthread_mutex_t bind_mutex = PTHREAD_MUTEX_INITIALIZER;
GUEST_FREE_IN_CHILD(bind_mutex, PTHREAD_MUTEX_INITIALIZER);

static bool
find_functions(struct toolkit_library *library, void *module)
{
   for (const struct toolkit_symbol *symbol = library->symbols; symbol->name; symbol++) {
      void *address = dlsym(module, symbol->name);

      if (address)
         memcpy((char *)library->functions + symbol->offset_B, &address, sizeof(address));
      else if (!symbol->is_optional)
         return false;
   }
   return true;
}

bool
toolkit_bind(struct toolkit_library *library)
{
   if (library->is_bound)
      return true;

   pthread_mutex_lock(&bind_mutex);
   if (!library->is_bound) {
      void *module = dlopen(library->soname, RTLD_LAZY | RTLD_NOLOAD);

      library->is_bound = find_functions(library, module ? module : RTLD_DEFAULT);
      if (module && !library->is_bound)
         dlclose(module);

      /* The program's next dlerror() is not to report our search. */
      dlerror();
   }
   pthread_mutex_unlock(&bind_mutex);
   return library->is_bound;
}
