# SPDX-License-Identifier: MIT
"""Starting a program that may use only so much memory."""

import os

CAP_MIB = 256


def capped(*command):
    """A sanitizer maps terabytes and pads each block, so it applies a larger cap itself."""
    variable = {"address": "ASAN_OPTIONS", "thread": "TSAN_OPTIONS"}.get(
        os.environ.get("WEFT_INSTRUMENT"))
    if not variable:
        return ["prlimit", f"--data={CAP_MIB << 20}", *command]
    return ["env", f"{variable}={os.environ.get(variable, '')}:hard_rss_limit_mb={3 * CAP_MIB}",
            *command]
