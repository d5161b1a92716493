/* SPDX-License-Identifier: MIT */

/* What Windows' compilers and headers spell in their own way. */

#pragma once
#pragma GCC system_header

#include "sal.h"

/* There is one calling convention. */
#ifndef __cdecl
#define __cdecl
#endif
#ifndef __stdcall
#define __stdcall
#endif
#ifndef __fastcall
#define __fastcall
#endif
#ifndef __thiscall
#define __thiscall
#endif
#ifndef __vectorcall
#define __vectorcall
#endif
#ifndef _cdecl
#define _cdecl
#endif
#ifndef _stdcall
#define _stdcall
#endif
#define APIENTRY
#define CALLBACK
#define NTAPI
#define STDAPICALLTYPE
#define STDMETHODCALLTYPE
#define STDMETHODVCALLTYPE
#define WINAPI
#define WINAPIV
#define WINUSERAPI

#ifndef __int64
#define __int8  char
#define __int16 short
#define __int32 int
#define __int64 long long
#endif

#ifndef __forceinline
#define __forceinline inline __attribute__((__always_inline__))
#endif
#ifndef FORCEINLINE
#define FORCEINLINE __forceinline
#endif

/* With -fms-extensions or -fdeclspec, Clang has the keyword. */
#ifdef __is_identifier
#if !__is_identifier(__declspec)
#define WEFT_HAS_DECLSPEC
#endif
#endif
#if !defined(__declspec) && !defined(WEFT_HAS_DECLSPEC)
#define __declspec(property)        WEFT_DECLSPEC_##property
#define WEFT_DECLSPEC_align(size_B) __attribute__((__aligned__(size_B)))
#define WEFT_DECLSPEC_deprecated    __attribute__((__deprecated__))
#define WEFT_DECLSPEC_dllexport     __attribute__((__visibility__("default")))
#define WEFT_DECLSPEC_dllimport     __attribute__((__visibility__("default")))
#define WEFT_DECLSPEC_noinline      __attribute__((__noinline__))
#define WEFT_DECLSPEC_noreturn      __attribute__((__noreturn__))
#define WEFT_DECLSPEC_nothrow       __attribute__((__nothrow__))
#define WEFT_DECLSPEC_novtable
#define WEFT_DECLSPEC_selectany __attribute__((__weak__))
#define WEFT_DECLSPEC_thread    __thread
#define WEFT_DECLSPEC_uuid(text)
#endif

#define DECLSPEC_ALIGN(size_B) __attribute__((__aligned__(size_B)))
#define DECLSPEC_HIDDEN        __attribute__((__visibility__("hidden")))
#define DECLSPEC_NOINLINE      __attribute__((__noinline__))
#define DECLSPEC_NORETURN      __attribute__((__noreturn__))
#define DECLSPEC_NOTHROW       __attribute__((__nothrow__))
#define DECLSPEC_NOVTABLE
#define DECLSPEC_SELECTANY __attribute__((__weak__))
#define DECLSPEC_UUID(text)

#ifdef __cplusplus
#define EXTERN_C            extern "C"
#define C_ASSERT(condition) static_assert(condition, #condition)
#else
#define EXTERN_C            extern
#define C_ASSERT(condition) _Static_assert(condition, #condition)
#endif

#define CONST const
#ifndef IN
#define IN
#endif
#ifndef OUT
#define OUT
#endif
#ifndef OPTIONAL
#define OPTIONAL
#endif

#ifndef _countof
#define _countof(array) (sizeof(array) / sizeof((array)[0]))
#endif
#ifndef ARRAYSIZE
#define ARRAYSIZE(array) (sizeof(array) / sizeof((array)[0]))
#endif
#ifndef _ARRAYSIZE
#define _ARRAYSIZE ARRAYSIZE
#endif
#ifndef UNREFERENCED_PARAMETER
#define UNREFERENCED_PARAMETER(name) ((void)(name))
#endif
#define FIELD_OFFSET(type, member) ((LONG) __builtin_offsetof(type, member))
#define CONTAINING_RECORD(address, type, member) \
   ((type *)((char *)(address) - __builtin_offsetof(type, member)))

/* mingw-w64's headers ask for these. */
#define __LONG32            int
#define __MSABI_LONG(value) value
#define __C89_NAMELESS      __extension__
#define __C89_NAMELESSSTRUCTNAME
#define __C89_NAMELESSUNIONNAME
#define __C89_NAMELESSUNIONNAME1
#define __C89_NAMELESSUNIONNAME2
#define __C89_NAMELESSUNIONNAME3
#define __C89_NAMELESSUNIONNAME4
#define __C89_NAMELESSUNIONNAME5
#define __C89_NAMELESSUNIONNAME6
#define __C89_NAMELESSUNIONNAME7
#define __C89_NAMELESSUNIONNAME8
#define DUMMYSTRUCTNAME
#define DUMMYUNIONNAME
#define DUMMYUNIONNAME1
#define DUMMYUNIONNAME2
#define DUMMYUNIONNAME3
#define DUMMYUNIONNAME4
#define DUMMYUNIONNAME5
#define DUMMYUNIONNAME6
#define DUMMYUNIONNAME7
#define DUMMYUNIONNAME8
#define DUMMYUNIONNAME9

#ifdef __cplusplus
#define WEFT_FLAG_OPERATOR(Type, sign)                                         \
   inline constexpr Type operator sign(Type a, Type b) noexcept                \
   {                                                                           \
      return Type((__underlying_type(Type))a sign(__underlying_type(Type)) b); \
   }                                                                           \
   inline Type &operator sign##=(Type & a, Type b) noexcept                    \
   {                                                                           \
      return a = a sign b;                                                     \
   }
#define DEFINE_ENUM_FLAG_OPERATORS(Type)            \
   extern "C++" {                                   \
   WEFT_FLAG_OPERATOR(Type, |)                      \
   WEFT_FLAG_OPERATOR(Type, &)                      \
   WEFT_FLAG_OPERATOR(Type, ^)                      \
   inline constexpr Type operator~(Type a) noexcept \
   {                                                \
      return Type(~(__underlying_type(Type))a);     \
   }                                                \
   }
#else
#define DEFINE_ENUM_FLAG_OPERATORS(Type)
#endif
