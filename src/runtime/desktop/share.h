/* SPDX-License-Identifier: MIT */

/*
 * What a shared handle leads to: a resource's memory, and a little state that all its openers see.
 * Under Wine that holds between the processes of a prefix, and on Linux within the process. It
 * lasts for as long as somebody has it open or holds an NT handle to it.
 */

#pragma once

#include "runtime/com/com.h"

#define SHARE_STATE_B 1024

enum share_kind {
   SHARE_D3D9_IMAGE = 1,
   SHARE_D3D11_RESOURCE,
   SHARE_FENCE,
};

struct share;

/* Takes over the exported file, even on failure, or -1 for no memory. The state starts as zeros,
 * and has to lie alike in 32 and 64 bits.
 */
struct share *share_create(enum share_kind kind, int file);

/* By a global or an NT handle, or by the name of one. NULL if that is nothing of the kind. */
struct share *share_open(enum share_kind kind, HANDLE handle);
struct share *share_open_named(enum share_kind kind, const WCHAR *name);

/* Takes NULL. */
void share_close(struct share *share);

/* For importing. It stays the share's. */
int share_file(const struct share *share);

/* Like Windows', it is no multiple of 4, so it is never a real handle. */
HANDLE share_global_handle(const struct share *share);

static inline bool
share_is_global_handle(HANDLE handle)
{
   return ((uintptr_t)handle & 3) == 2;
}

/* The program closes it. Gives DXGI_ERROR_NAME_ALREADY_EXISTS if so. Attributes and name may be
 * NULL. */
HRESULT share_create_nt_handle(struct share *share, const SECURITY_ATTRIBUTES *attributes,
                               const WCHAR *name, HANDLE *handle);

/* Returns the state, which only the lock's holder may touch. */
void *share_lock(struct share *share);
void share_unlock(struct share *share);

/* Both need the lock, which waiting gives up meanwhile. A wait may end early, for no reason. */
void share_wait(struct share *share, DWORD wait_ms);
void share_wake_all(struct share *share);

/* For a state that has an owner, who may die without giving it up. */
uint32_t share_this_process(void);
bool share_process_is_alive(uint32_t process);
