/* SPDX-License-Identifier: MIT */

/*
 * Vtables that the compiler checks, with no cast.
 *
 * For each interface in a folder's interfaces.txt, methods.py writes "struct NAME_methods". That is
 * Windows' vtable, but a pointer to an interface may also be taken as a pointer to void, and a type
 * as its listed twin, so one function can serve several interfaces. Any other difference in the
 * parameters, the result or the calling convention does not compile.
 */

#pragma once

#pragma GCC diagnostic error "-Wincompatible-pointer-types"

/* With no slot filled twice, the right number of them is all of them. */
#pragma GCC diagnostic error "-Woverride-init"

/*
 * Defines a vtable from an initializer that has ".Slot = function," for each slot, the last comma
 * included. If one is missing, the compiler says that NAME_ALL_SLOTS has too few arguments.
 */
#define COM_VTABLE(Interface, name, ...) \
   const struct Interface##_methods name = COM_APPLY(Interface##_ALL_SLOTS, __VA_ARGS__)

/*
 * A device's or a context's methods are spread over many files. Each file offers its own, and
 * COM_GATHER fills the vtable. If one is missing, the linker finds no NAME_slot_METHOD.
 */
#define COM_METHOD(Interface, slot, function) \
   COM_SLOT_TYPE(Interface, slot) const Interface##_slot_##slot = function

#define COM_GATHER(Interface, vtable)                   \
   do {                                                 \
      struct Interface##_methods *gathered = &(vtable); \
      Interface##_EACH(COM_GATHER_SLOT)                 \
   } while (0)

/* The rest serves those three, and the generated headers. */

#define COM_APPLY(macro, ...)          macro(__VA_ARGS__)
#define COM_SLOT_TYPE(Interface, slot) __typeof__(((struct Interface##_methods *)0)->slot)

#define COM_GATHER_SLOT(Interface, slot)                                \
   extern COM_SLOT_TYPE(Interface, slot) const Interface##_slot_##slot; \
   gathered->slot = Interface##_slot_##slot;

/* The generator is not trusted: what it wrote must match Windows' header. */
#define COM_ASSERT_SAME_TABLE(Interface)                                                      \
   _Static_assert(sizeof(struct Interface##_methods) == sizeof(Interface##Vtbl), #Interface); \
   Interface##_EACH(COM_ASSERT_SAME_SLOT)

#define COM_ASSERT_SAME_SLOT(Interface, slot)                                           \
   _Static_assert(                                                                      \
      offsetof(struct Interface##_methods, slot) == offsetof(Interface##Vtbl, slot) &&  \
         __builtin_types_compatible_p(COM_SLOT_TYPE(Interface, slot),                   \
                                      __typeof__(((struct Interface##Vtbl *)0)->slot)), \
      #Interface "::" #slot);
