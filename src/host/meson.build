# SPDX-License-Identifier: MIT

idep_host = declare_dependency()
