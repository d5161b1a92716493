/* SPDX-License-Identifier: MIT */

/* Identifiers. libweft-guids.a defines those that the headers declare, as dxguid.lib does. */

#pragma once
#pragma GCC system_header

#include <string.h>

#include "windef.h"

#ifndef GUID_DEFINED
#define GUID_DEFINED
typedef struct _GUID {
   uint32_t Data1;
   uint16_t Data2;
   uint16_t Data3;
   uint8_t Data4[8];
} GUID;
#endif

typedef GUID *LPGUID, IID, *LPIID, CLSID, *LPCLSID, UUID;
typedef const GUID *LPCGUID;

#define WEFT_DECLARE_GUID(name, ...) EXTERN_C const GUID name
#ifdef __cplusplus
#define WEFT_DEFINE_GUID(name, a, b, c, ...) \
   EXTERN_C const GUID DECLSPEC_SELECTANY name = {a, b, c, {__VA_ARGS__}}
#else
#define WEFT_DEFINE_GUID(name, a, b, c, ...) \
   const GUID DECLSPEC_SELECTANY name = {a, b, c, {__VA_ARGS__}}
#endif

#ifdef INITGUID
#define DEFINE_GUID WEFT_DEFINE_GUID
#else
#define DEFINE_GUID WEFT_DECLARE_GUID
#endif

DEFINE_GUID(GUID_NULL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
#define IID_NULL GUID_NULL

#define IsEqualIID        IsEqualGUID
#define IsEqualCLSID      IsEqualGUID
#define InlineIsEqualGUID IsEqualGUID
#define REFIID            REFGUID
#define REFCLSID          REFGUID

#ifdef __cplusplus
#define REFGUID const GUID &

extern "C++" {
inline int
IsEqualGUID(REFGUID a, REFGUID b)
{
   return !memcmp(&a, &b, sizeof(GUID));
}

inline bool
operator==(REFGUID a, REFGUID b)
{
   return IsEqualGUID(a, b);
}

inline bool
operator!=(REFGUID a, REFGUID b)
{
   return !IsEqualGUID(a, b);
}

/* The second parameter keeps each specialization a template, whose value a header may define. */
template <typename Type, typename = void> struct weft_uuid;
template <typename Type> struct weft_uuid<const Type> : weft_uuid<Type> {};
template <typename Type> struct weft_uuid<Type *> : weft_uuid<Type> {};
template <typename Type> struct weft_uuid<Type &> : weft_uuid<Type> {};
}

#define __uuidof(subject) (::weft_uuid<__typeof__(subject)>::value)

#define __CRT_UUID_DECL(Type, a, b, c, ...)                              \
   extern "C++" {                                                        \
   template <typename Void> struct weft_uuid<Type, Void> {               \
      static constexpr GUID value = {a, b, c, {__VA_ARGS__}};            \
   };                                                                    \
   template <typename Void> constexpr GUID weft_uuid<Type, Void>::value; \
   }

/* For an interface whose header has only its IID_ constant. */
#define WEFT_UUID_FROM_IID(Type)                                                \
   extern "C++" {                                                               \
   template <typename Void> struct weft_uuid<Type, Void> {                      \
      static constexpr const GUID &value = IID_##Type;                          \
   };                                                                           \
   template <typename Void> constexpr const GUID &weft_uuid<Type, Void>::value; \
   }
#else
#define REFGUID           const GUID *
#define IsEqualGUID(a, b) (!memcmp(a, b, sizeof(GUID)))
#define __CRT_UUID_DECL(...)
#define WEFT_UUID_FROM_IID(Type)
#endif
