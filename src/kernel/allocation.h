/* SPDX-License-Identifier: MIT */

/* Memory that drivers get from the kernel's side, in order to share it. */

#pragma once

#include "weft/escape.h"

HRESULT allocation_create(HANDLE device, D3DDDICB_ALLOCATE *data);
HRESULT allocation_destroy(HANDLE device, const D3DDDICB_DEALLOCATE *data);
HRESULT allocation_lock(HANDLE device, D3DDDICB_LOCK *data);
HRESULT allocation_unlock(HANDLE device, const D3DDDICB_UNLOCK *data);

/* What OpenResource takes. The pointers last as long as the new resource. */
struct allocation_opened {
   D3DDDI_OPENALLOCATIONINFO info;
   void *resource_data;
   UINT resource_data_B;
};

/* Gives one resource the allocation of another. Both are named by their runtime handles. */
HRESULT allocation_open(HANDLE shared, HANDLE device, HANDLE resource,
                        struct allocation_opened *opened);

/*
 * The same between processes, through a descriptor of the allocation's memory file. The note is
 * whatever the caller itself wants to know on the other side.
 */
HRESULT allocation_export(HANDLE shared, const void *note, UINT note_B, int *fd);
HRESULT allocation_import(int fd, void *note, UINT note_B, HANDLE device, HANDLE resource,
                          struct allocation_opened *opened);

/* An exported file ends with this many zeros, in which those who share it can keep their own state.
 */
#define ALLOCATION_STATE_B 4096

/* A memory file, or -1. Its seal promises whoever maps it that its pages stay. */
int allocation_create_file(uint64_t size_B);

/* Of either of those. In a DLL they are files of the driver's process, which close() would miss. */
void allocation_close_file(int fd);

/* Frees what the driver left of one resource, or of every resource for NULL. */
void allocation_release(HANDLE device, HANDLE resource);

/* Gives a resource's allocation to another runtime handle, or to none for NULL. */
void allocation_rename(HANDLE resource, HANDLE new_resource);

/* Two allocations exchange their resources. */
void allocation_trade(HANDLE device, const D3DKMT_HANDLE handles[2]);

/* For a client that keeps no object for a resource: the driver's handle leads to the runtime's. */
void allocation_set_alias(HANDLE resource, HANDLE alias);
HANDLE allocation_find_alias(HANDLE device, HANDLE alias);
