/* SPDX-License-Identifier: MIT */
/* One frame of a trace as a page that needs no other file; see docs/frame-browser.md. */
#pragma once

#include "inspect/model.h"
#include "inspect/survey.h"

#define PAGE_NAME        "index.html"
#define PAGE_DEFAULT_MIB 128
#define PAGE_MAX_MIB     512

struct page_request {
   const char *path, *folder;
   struct moment moment; /* a call is where the page starts */
   unsigned limit_MiB;
};

/* Creates the folder if need be, and says in the model what was written and what was left out. */
bool page_write(const struct page_request *request, json_object *model, struct error *error);

/* Whether page_write() made the file. */
bool page_is_ours(const char *path);
