/* SPDX-License-Identifier: MIT */

#include "runtime/com/com.h"

#include <stdio.h>

#include "com_interfaces.h"

#define ROW(name) {&IID_##name, #name},

static const struct {
   const IID *iid;
   const char *name;
} interfaces[] = {COM_EACH_INTERFACE(ROW)};

struct com_name
com_interface_name(REFIID iid)
{
   const BYTE *tail = iid->Data4;
   struct com_name name;

   for (size_t i = 0; i < COM_COUNT(interfaces); i++) {
      if (IsEqualIID(iid, interfaces[i].iid)) {
         snprintf(name.text, sizeof(name.text), "%s", interfaces[i].name);
         return name;
      }
   }
   snprintf(name.text, sizeof(name.text), "{%08x-%04x-%04x-%02x%02x-%02x%02x%02x%02x%02x%02x}",
            (unsigned)iid->Data1, iid->Data2, iid->Data3, tail[0], tail[1], tail[2], tail[3],
            tail[4], tail[5], tail[6], tail[7]);
   return name;
}
