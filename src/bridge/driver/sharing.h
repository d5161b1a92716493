/* SPDX-License-Identifier: MIT */

/*
 * The files of shared resources and fences. The program names them by our descriptors, and can use
 * only those that these functions gave it. Each returns -1 on failure.
 */

#pragma once

#include "trace/session.h"

int sharing_export(const struct object *resource, struct error *error);
int sharing_create_file(struct error *error);

/* Opens a file of Weft's that another process of this user has open. */
int sharing_find_file(int process, uint64_t inode, struct error *error);

bool sharing_close_file(int fd, struct error *error);

/* The session's open_shared, for the file of BRIDGE_IMPORT. */
bool sharing_open(struct session *session, struct weft_opened_resource *opened,
                  struct error *error);
