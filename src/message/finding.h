/* SPDX-License-Identifier: MIT */

/* What the debug layer has found wrong with a program. docs/debug-layer.md describes the output. */

#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Both are set by "weft check". The second has exact names with commas, which are not printed. */
#define FINDING_FOLDER_VARIABLE   "WEFT_FINDINGS"
#define FINDING_SUPPRESS_VARIABLE "WEFT_SUPPRESS"

/* So many different findings of one identifier are kept apart. The rest are counted together. */
#define FINDING_MAX_PLACES  100
#define FINDING_OTHERS_TEXT "other places, which are only counted"

/* Numbered as D3D11_MESSAGE_SEVERITY. */
enum finding_severity {
   FINDING_CORRUPTION,
   FINDING_ERROR,
   FINDING_WARNING,
   FINDING_INFO,
   FINDING_MESSAGE,
   FINDING_SEVERITIES,
};

/* Numbered as D3D11_MESSAGE_CATEGORY. */
enum finding_category {
   FINDING_APPLICATION_DEFINED,
   FINDING_MISCELLANEOUS,
   FINDING_INITIALIZATION,
   FINDING_CLEANUP,
   FINDING_COMPILATION,
   FINDING_STATE_CREATION,
   FINDING_STATE_SETTING,
   FINDING_STATE_GETTING,
   FINDING_RESOURCE_MANIPULATION,
   FINDING_EXECUTION,
   FINDING_SHADER,
   FINDING_CATEGORIES,
};

struct finding {
   enum finding_severity severity;
   enum finding_category category;
   int number;         /* a D3D11_MESSAGE_ID, or 0 if Microsoft has none */
   const char *name;   /* the identifier, such as DEVICE_DRAW_VIEWPORT_NOT_SET */
   const char *call;   /* may be NULL */
   const char *object; /* what it is about, such as: buffer "ring". May be NULL */
   const char *text;
   unsigned long long count; /* how many occurrences it stands for; 0 is one */
};

extern const char *const finding_severities[FINDING_SEVERITIES];
extern const char *const finding_categories[FINDING_CATEGORIES];

/* Of its name, call, object and text. Never 0. */
uint64_t finding_hash(const struct finding *finding);

/* Whether the environment turns the layer on for every device. */
bool finding_layer_is_forced(void);

/* "CALL: OBJECT: TEXT", to free. NULL if there is no memory. */
char *finding_describe(const struct finding *finding);

/* To standard error, and in a DLL to OutputDebugString. */
void finding_print(const struct finding *finding);

/* To this process's file in the folder WEFT_FINDINGS, if that is set. A repetition only raises
 * the count of its line.
 */
void finding_log(const struct finding *finding);

/* Both, for a finding that no program's queue filters. Any thread may call these. */
void finding_publish(const struct finding *finding);

/* Tells that folder that a device of this API has been created with the layer on. */
void finding_log_device(const char *api);

#ifndef _WIN32
/* Makes "weft check" wait for this process to end. Logging anything does so too. */
void finding_hold_folder(void);
#endif
