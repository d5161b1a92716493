/* SPDX-License-Identifier: MIT */

#include "hlsl.h"

#include <string.h>

void
need_hlsl(void)
{
   if (!WITH_HLSL) {
      print_message("this build has no HLSL compiler\n");
      skip();
   }
}

ID3DBlob *
compile(const char *source, const char *profile)
{
   ID3DBlob *code, *messages;

   need_hlsl();
   D3DCompile(source, strlen(source), NULL, NULL, NULL, "main", profile, 0, 0, &code, &messages);
   if (messages)
      fail_msg("%s", text_of(messages));
   return keep(code);
}
