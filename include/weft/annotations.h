/* SPDX-License-Identifier: MIT */

/*
 * The DDI headers are also the one description of the calls: tools/gen reads them to generate
 * capture, replay, printing and layout assertions. So they keep to a subset of C:
 *
 *    typedef enum TAG { NAME = VALUE, ... } TYPE;
 *    typedef struct TAG { MEMBER; ... } TYPE;     with unions, structs and bit-fields inside
 *    typedef RESULT (*TYPE)(PARAMETER, ...);      every parameter named
 *    typedef OTHER TYPE;
 *
 * with one name to a declaration. Preprocessor lines are skipped, so both arms of an #if are read.
 * A structure named *FUNCS or *FUNCTIONS is a table of calls into the driver, less the slots whose
 * type is named *ABSENT. The first parameter of a call is its device or adapter, or points to a
 * structure whose first member is.
 *
 * What C cannot say goes before the member, parameter or typedef, in the macros below. Their
 * expressions are C, and may name the other members or parameters. A pointer with none of them is
 * read by the driver, points to one element, and is not NULL.
 */

#pragma once

/* A pointer to this many elements (bytes, for void). It may be NULL when there are none. */
#define WEFT_COUNT(expression)

/* Shader tokens, of this size in bytes. */
#define WEFT_SHADER(expression)

/* Memory whose extent depends on a resource or on later calls; src/trace has the named rule. */
#define WEFT_MEMORY(rule)

/* The driver writes this member, or what this pointer points to; with INOUT it reads it first. A
 * structure that mixes inputs and outputs needs the annotation on its members only.
 */
#define WEFT_OUT
#define WEFT_INOUT

/* This pointer or handle, or each handle of this array, may be NULL. */
#define WEFT_OPTIONAL

/* An integer that holds one enumerator of the type, or several of them ORed together. */
#define WEFT_ENUM(type)
#define WEFT_FLAGS(type)

/* The member has a meaning only when the condition holds. Of a union with no conditions the first
 * member is taken; bit-fields beside a Value are printed as flags.
 */
#define WEFT_WHEN(condition)

/* In the structure that this points to, the union's member is the named one. */
#define WEFT_SELECTS(member)

/* For a condition that depends on the structure of this type, in which this one is the member. */
#define WEFT_OUTER(type, member) ((const type *)((const char *)self - offsetof(type, member)))

/* A pointer-sized handle of a driver object. The kind is one word, such as resource, or any. */
#define WEFT_HANDLE(kind)

/* The call creates the handle's object. The argument is the entry of the same table that gives the
 * size of its private memory, or nothing when the driver writes the handle.
 */
#define WEFT_CREATES(size_call)
#define WEFT_DESTROYS

/* Means nothing outside the process: callbacks, the runtime's handles, mapped addresses. */
#define WEFT_OPAQUE

/* Direct3D 10's two kinds of handle: the driver's private memory, and the runtime's own name. */
#define WEFT_DRIVER_HANDLE(type, kind) \
   typedef struct type {               \
      void *pDrvPrivate;               \
   } type
#define WEFT_RUNTIME_HANDLE(type) \
   typedef struct type {          \
      void *handle;               \
   } type

#ifdef __cplusplus
#define WEFT_API extern "C" __attribute__((visibility("default")))
#else
#define WEFT_API __attribute__((visibility("default")))
#endif
