/* SPDX-License-Identifier: MIT */

/*
 * The types of OLE that <wincodec.h> and its callers name. Weft has no codecs, but libraries keep
 * their use of them in the same files as their use of Direct3D, and those have to compile.
 */

#pragma once
#pragma GCC system_header

#include "weft_unported.h"

#define __RPC_USER

typedef OLECHAR *BSTR, *LPOLESTR;
typedef HANDLE HPALETTE;
typedef struct tagSAFEARRAY *LPSAFEARRAY;
typedef struct tagSTATSTG STATSTG;
typedef struct IEnumString IEnumString;
typedef struct IEnumUnknown IEnumUnknown;
typedef struct IErrorLog IErrorLog;

typedef WORD VARTYPE;
enum VARENUM {
   VT_EMPTY = 0,
   VT_R4 = 4,
   VT_BOOL = 11,
   VT_UI1 = 17,
   VT_UI2 = 18,
   VT_UI4 = 19,
   VT_LPSTR = 30
};

typedef SHORT VARIANT_BOOL;
#define VARIANT_TRUE  ((VARIANT_BOOL) - 1)
#define VARIANT_FALSE ((VARIANT_BOOL)0)

typedef struct tagPROPVARIANT {
   VARTYPE vt;
   __extension__ union {
      FLOAT fltVal;
      VARIANT_BOOL boolVal;
      BYTE bVal;
      USHORT uiVal;
      UINT uintVal;
      ULONG ulVal;
      char *pszVal;
   };
} PROPVARIANT, VARIANT;

/* Only a codec would give a variant memory of its own. */
#define PropVariantInit(variant)  ((void)memset(variant, 0, sizeof(PROPVARIANT)))
#define PropVariantClear(variant) weft_variant_clear(variant)
#define VariantInit               PropVariantInit
#define VariantClear              PropVariantClear

static inline HRESULT
weft_variant_clear(PROPVARIANT *variant)
{
   PropVariantInit(variant);
   return S_OK;
}

typedef struct tagPROPBAG2 {
   DWORD dwType;
   VARTYPE vt;
   WORD cfType;
   DWORD dwHint;
   LPOLESTR pstrName;
   CLSID clsid;
} PROPBAG2;

#if defined(__cplusplus) && !defined(CINTERFACE)
struct ISequentialStream : IUnknown {
   virtual HRESULT Read(void *data, ULONG size_B, ULONG *done_B) = 0;
   virtual HRESULT Write(const void *data, ULONG size_B, ULONG *done_B) = 0;
};

struct IStream : ISequentialStream {
   virtual HRESULT Seek(LARGE_INTEGER distance_B, DWORD origin, ULARGE_INTEGER *position_B) = 0;
   virtual HRESULT SetSize(ULARGE_INTEGER size_B) = 0;
   virtual HRESULT CopyTo(IStream *to, ULARGE_INTEGER size_B, ULARGE_INTEGER *read_B,
                          ULARGE_INTEGER *written_B) = 0;
   virtual HRESULT Commit(DWORD flags) = 0;
   virtual HRESULT Revert() = 0;
   virtual HRESULT LockRegion(ULARGE_INTEGER offset_B, ULARGE_INTEGER size_B, DWORD kind) = 0;
   virtual HRESULT UnlockRegion(ULARGE_INTEGER offset_B, ULARGE_INTEGER size_B, DWORD kind) = 0;
   virtual HRESULT Stat(STATSTG *status, DWORD flags) = 0;
   virtual HRESULT Clone(IStream **copy) = 0;
};

struct IPropertyBag2 : IUnknown {
   virtual HRESULT Read(ULONG count, PROPBAG2 *names, IErrorLog *log, VARIANT *values,
                        HRESULT *results) = 0;
   virtual HRESULT Write(ULONG count, PROPBAG2 *names, VARIANT *values) = 0;
};
#else
typedef struct IStream IStream;
typedef struct IPropertyBag2 IPropertyBag2;
#endif
