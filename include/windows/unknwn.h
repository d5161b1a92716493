/* SPDX-License-Identifier: MIT */

/* How COM's interfaces are declared, and the first of them. */

#pragma once
#pragma GCC system_header

#include "guiddef.h"
#include "winerror.h"

#define interface            struct
#define MIDL_INTERFACE(text) struct
#define BEGIN_INTERFACE
#define END_INTERFACE

/* Headers that Microsoft's MIDL wrote check for this. */
#define __RPCNDR_H_VERSION__ 500
typedef void *RPC_IF_HANDLE;

#ifdef CONST_VTABLE
#define CONST_VTBL const
#else
#define CONST_VTBL
#endif

#define STDAPI              EXTERN_C HRESULT
#define STDAPI_(type)       EXTERN_C type
#define STDMETHODIMP        HRESULT
#define STDMETHODIMP_(type) type
#define STDMETHOD(method)   STDMETHOD_(HRESULT, method)
#define IFACEMETHOD         STDMETHOD
#define IFACEMETHOD_        STDMETHOD_
#define IFACEMETHODIMP      STDMETHODIMP
#define IFACEMETHODIMP_     STDMETHODIMP_
#define COM_DECLSPEC_NOTHROW

#define DECLARE_INTERFACE_IID_(Type, Base, text) DECLARE_INTERFACE_(Type, Base)

#define __IUnknown_FWD_DEFINED__
#define __IUnknown_INTERFACE_DEFINED__
typedef struct IUnknown IUnknown, *LPUNKNOWN;

DEFINE_GUID(IID_IUnknown, 0, 0, 0, 0xc0, 0, 0, 0, 0, 0, 0, 0x46);
__CRT_UUID_DECL(IUnknown, 0, 0, 0, 0xc0, 0, 0, 0, 0, 0, 0, 0x46)

#if defined(__cplusplus) && !defined(CINTERFACE)
#define STDMETHOD_(type, method)       virtual type method
#define DECLARE_INTERFACE(Type)        struct Type
#define DECLARE_INTERFACE_(Type, Base) struct Type : public Base
#define PURE                           = 0
#define THIS                           void
#define THIS_

extern "C++" {
struct IUnknown {
   virtual HRESULT QueryInterface(REFIID iid, void **object) = 0;
   virtual ULONG AddRef() = 0;
   virtual ULONG Release() = 0;

   template <typename Type> HRESULT QueryInterface(Type **object)
   {
      return QueryInterface(__uuidof(Type), reinterpret_cast<void **>(object));
   }
};
}
#else
#define STDMETHOD_(type, method) type(*method)
#define DECLARE_INTERFACE(Type)             \
   typedef struct Type {                    \
      CONST_VTBL struct Type##Vtbl *lpVtbl; \
   } Type;                                  \
   typedef struct Type##Vtbl Type##Vtbl;    \
   struct Type##Vtbl
#define DECLARE_INTERFACE_(Type, Base) DECLARE_INTERFACE(Type)
#define PURE
#define THIS  INTERFACE *This
#define THIS_ INTERFACE *This,

typedef struct IUnknownVtbl {
   HRESULT (*QueryInterface)(IUnknown *This, REFIID iid, void **object);
   ULONG (*AddRef)(IUnknown *This);
   ULONG (*Release)(IUnknown *This);
} IUnknownVtbl;

struct IUnknown {
   CONST_VTBL IUnknownVtbl *lpVtbl;
};

#define IUnknown_QueryInterface(This, iid, object) (This)->lpVtbl->QueryInterface(This, iid, object)
#define IUnknown_AddRef(This)                      (This)->lpVtbl->AddRef(This)
#define IUnknown_Release(This)                     (This)->lpVtbl->Release(This)
#endif

#ifdef __cplusplus
/* <wrl/client.h> overloads it for the address of a ComPtr. */
extern "C++" template <typename Type>
void **
IID_PPV_ARGS_Helper(Type **place)
{
   return reinterpret_cast<void **>(place);
}

#undef IID_PPV_ARGS
#define IID_PPV_ARGS(place) __uuidof(**(place)), IID_PPV_ARGS_Helper(place)
#endif
