# SPDX-License-Identifier: MIT

idep_message = declare_dependency(
  link_with : static_library('weft_message', 'finding.c', 'finding_log.c', 'message.c',
                             dependencies : idep_base),
  dependencies : idep_base,
)

# Whoever links this has a last error of its own. Clients of libweft use libweft's.
idep_last_error = declare_dependency(
  link_with : static_library('weft_last_error', 'last_error.c', dependencies : idep_message),
  dependencies : idep_message,
)
