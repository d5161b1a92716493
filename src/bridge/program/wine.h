/* SPDX-License-Identifier: MIT */

/* Linux's files as Windows handles. Include it after <windows.h>. */

#pragma once

/* A file that a Linux process of this user has open, or NULL. */
HANDLE wine_open_descriptor(int process, int fd, DWORD access);

/* The Linux process that opens files for this one, and so holds whatever a handle keeps alive. */
int wine_find_server(void);
