# SPDX-License-Identifier: MIT
"""Run a test over the bridge and keep its first messages: LIBRARY RECORDER PROGRAM OUTPUT"""

import os
import pathlib
import subprocess
import sys

library, recorder, program, output = (pathlib.Path(path).resolve() for path in sys.argv[1:])
output.write_bytes(b"")
subprocess.run([program], capture_output=True, env=os.environ | {
    "ASAN_OPTIONS": "verify_asan_link_order=0",
    "LD_PRELOAD": str(library),
    "MESA_SHADER_CACHE_DISABLE": "true",
    "WEFT_TEST_BRIDGE": str(recorder),
    "WEFT_TEST_RECORD": str(output),
})
sys.exit(0 if output.stat().st_size else f"{program} sent no message")
