/* SPDX-License-Identifier: MIT */

/* The kernel's side of the DDI, which Direct3D 9, 10 and 11 share. */

#pragma once

#include "wintypes.h"

#define D3DDDI_MAX_BROADCAST_CONTEXT 64

#define D3DDDIERR_WASSTILLDRAWING ((HRESULT)0x8876021c)
#define D3DDDIERR_NOTAVAILABLE    ((HRESULT)0x8876086a)
#define D3DDDIERR_INVALIDCALL     ((HRESULT)0x8876086c)
#define D3DDDIERR_DEVICEREMOVED   ((HRESULT)0x88760870)

#ifndef __WINE_D3DUKMDT_H
typedef UINT D3DKMT_HANDLE;
typedef UINT D3DDDI_VIDEO_PRESENT_SOURCE_ID;

typedef struct _D3DDDI_ESCAPEFLAGS {
   union {
      struct {
         UINT HardwareAccess : 1;
         UINT Reserved : 31;
      };
      UINT Value;
   };
} D3DDDI_ESCAPEFLAGS;
#endif

typedef UINT64 D3DGPU_VIRTUAL_ADDRESS;

typedef struct D3DDDI_RATIONAL {
   UINT Numerator;
   UINT Denominator;
} D3DDDI_RATIONAL;

typedef enum D3DDDI_FLIPINTERVAL_TYPE {
   D3DDDI_FLIPINTERVAL_IMMEDIATE = 0,
   D3DDDI_FLIPINTERVAL_ONE = 1,
   D3DDDI_FLIPINTERVAL_TWO = 2,
   D3DDDI_FLIPINTERVAL_THREE = 3,
   D3DDDI_FLIPINTERVAL_FOUR = 4,
} D3DDDI_FLIPINTERVAL_TYPE;

typedef struct D3DDDI_ALLOCATIONINFO {
   D3DKMT_HANDLE hAllocation;
   const void *pSystemMem;
   void *pPrivateDriverData;
   UINT PrivateDriverDataSize;
   D3DDDI_VIDEO_PRESENT_SOURCE_ID VidPnSourceId;
   union {
      struct {
         UINT Primary : 1;
         UINT Stereo : 1;
         UINT Reserved : 30;
      };
      UINT Value;
   } Flags;
} D3DDDI_ALLOCATIONINFO;

typedef struct D3DDDI_OPENALLOCATIONINFO {
   D3DKMT_HANDLE hAllocation;
   const void *pPrivateDriverData;
   UINT PrivateDriverDataSize;
} D3DDDI_OPENALLOCATIONINFO;

typedef struct D3DDDICB_ALLOCATE {
   const void *pPrivateDriverData;
   UINT PrivateDriverDataSize;
   HANDLE hResource;
   D3DKMT_HANDLE hKMResource;
   UINT NumAllocations;
   D3DDDI_ALLOCATIONINFO *pAllocationInfo;
} D3DDDICB_ALLOCATE;

typedef struct D3DDDICB_DEALLOCATE {
   HANDLE hResource;
   UINT NumAllocations;
   const D3DKMT_HANDLE *HandleList;
} D3DDDICB_DEALLOCATE;

typedef struct D3DDDICB_LOCKFLAGS {
   union {
      struct {
         UINT ReadOnly : 1;
         UINT WriteOnly : 1;
         UINT DonotWait : 1;
         UINT IgnoreSync : 1;
         UINT LockEntire : 1;
         UINT DonotEvict : 1;
         UINT AcquireAperture : 1;
         UINT Discard : 1;
         UINT NoExistingReference : 1;
         UINT UseAlternateVA : 1;
         UINT IgnoreReadSync : 1;
         UINT Reserved : 21;
      };
      UINT Value;
   };
} D3DDDICB_LOCKFLAGS;

typedef struct D3DDDICB_LOCK {
   D3DKMT_HANDLE hAllocation;
   UINT PrivateDriverData;
   UINT NumPages;
   const UINT *pPages;
   void *pData;
   D3DDDICB_LOCKFLAGS Flags;
   D3DGPU_VIRTUAL_ADDRESS GpuVirtualAddress;
} D3DDDICB_LOCK;

typedef struct D3DDDICB_UNLOCK {
   UINT NumAllocations;
   const D3DKMT_HANDLE *phAllocations;
} D3DDDICB_UNLOCK;

typedef struct D3DDDICB_SETDISPLAYMODE {
   D3DKMT_HANDLE hPrimaryAllocation;
   UINT PrivateDriverFormatAttribute;
} D3DDDICB_SETDISPLAYMODE;

typedef struct D3DDDICB_PRESENT {
   D3DKMT_HANDLE hSrcAllocation;
   D3DKMT_HANDLE hDstAllocation;
   HANDLE hContext;
   UINT BroadcastContextCount;
   HANDLE BroadcastContext[D3DDDI_MAX_BROADCAST_CONTEXT];
} D3DDDICB_PRESENT;

typedef struct D3DDDICB_ESCAPE {
   HANDLE hDevice;
   D3DDDI_ESCAPEFLAGS Flags;
   void *pPrivateDriverData;
   UINT PrivateDriverDataSize;
   HANDLE hContext;
} D3DDDICB_ESCAPE;

typedef struct D3DDDICB_QUERYADAPTERINFO {
   void *pPrivateDriverData;
   UINT PrivateDriverDataSize;
} D3DDDICB_QUERYADAPTERINFO;

typedef HRESULT (*PFND3DDDI_ALLOCATECB)(HANDLE hDevice, D3DDDICB_ALLOCATE *pData);
typedef HRESULT (*PFND3DDDI_DEALLOCATECB)(HANDLE hDevice, const D3DDDICB_DEALLOCATE *pData);
typedef HRESULT (*PFND3DDDI_SETDISPLAYMODECB)(HANDLE hDevice, D3DDDICB_SETDISPLAYMODE *pData);
typedef HRESULT (*PFND3DDDI_PRESENTCB)(HANDLE hDevice, D3DDDICB_PRESENT *pData);
typedef HRESULT (*PFND3DDDI_LOCKCB)(HANDLE hDevice, D3DDDICB_LOCK *pData);
typedef HRESULT (*PFND3DDDI_UNLOCKCB)(HANDLE hDevice, const D3DDDICB_UNLOCK *pData);
typedef HRESULT (*PFND3DDDI_ESCAPECB)(HANDLE hAdapter, const D3DDDICB_ESCAPE *pData);
typedef HRESULT (*PFND3DDDI_QUERYADAPTERINFOCB)(HANDLE hAdapter,
                                                const D3DDDICB_QUERYADAPTERINFO *pData);

/* Holds the place of a callback that a GPU without command buffers or paging never calls. */
typedef HRESULT (*PFND3DDDI_UNUSEDCB)(HANDLE hDevice, void *pData);

typedef struct D3DDDI_ADAPTERCALLBACKS {
   PFND3DDDI_QUERYADAPTERINFOCB pfnQueryAdapterInfoCb;
   PFND3DDDI_UNUSEDCB pfnGetMultisampleMethodListCb;
} D3DDDI_ADAPTERCALLBACKS;

/* As of WDDM 1.3. */
typedef struct D3DDDI_DEVICECALLBACKS {
   PFND3DDDI_ALLOCATECB pfnAllocateCb;
   PFND3DDDI_DEALLOCATECB pfnDeallocateCb;
   PFND3DDDI_UNUSEDCB pfnSetPriorityCb;
   PFND3DDDI_UNUSEDCB pfnQueryResidencyCb;
   PFND3DDDI_SETDISPLAYMODECB pfnSetDisplayModeCb;
   PFND3DDDI_PRESENTCB pfnPresentCb;
   PFND3DDDI_UNUSEDCB pfnRenderCb;
   PFND3DDDI_LOCKCB pfnLockCb;
   PFND3DDDI_UNLOCKCB pfnUnlockCb;
   PFND3DDDI_ESCAPECB pfnEscapeCb;
   PFND3DDDI_UNUSEDCB pfnCreateOverlayCb;
   PFND3DDDI_UNUSEDCB pfnUpdateOverlayCb;
   PFND3DDDI_UNUSEDCB pfnFlipOverlayCb;
   PFND3DDDI_UNUSEDCB pfnDestroyOverlayCb;
   PFND3DDDI_UNUSEDCB pfnCreateContextCb;
   PFND3DDDI_UNUSEDCB pfnDestroyContextCb;
   PFND3DDDI_UNUSEDCB pfnCreateSynchronizationObjectCb;
   PFND3DDDI_UNUSEDCB pfnDestroySynchronizationObjectCb;
   PFND3DDDI_UNUSEDCB pfnWaitForSynchronizationObjectCb;
   PFND3DDDI_UNUSEDCB pfnSignalSynchronizationObjectCb;
   PFND3DDDI_UNUSEDCB pfnSetAsyncCallbacksCb;
   PFND3DDDI_UNUSEDCB pfnSetDisplayPrivateDriverFormatCb;
   PFND3DDDI_UNUSEDCB pfnOfferAllocationsCb;
   PFND3DDDI_UNUSEDCB pfnReclaimAllocationsCb;
   PFND3DDDI_UNUSEDCB pfnCreateSynchronizationObject2Cb;
   PFND3DDDI_UNUSEDCB pfnWaitForSynchronizationObject2Cb;
   PFND3DDDI_UNUSEDCB pfnSignalSynchronizationObject2Cb;
   PFND3DDDI_UNUSEDCB pfnPresentMultiPlaneOverlayCb;
   PFND3DDDI_UNUSEDCB pfnLogUMDMarkerCb;
} D3DDDI_DEVICECALLBACKS;
