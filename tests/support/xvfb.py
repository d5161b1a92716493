# SPDX-License-Identifier: MIT
"""An X server of the test's own, on whichever display number is free."""

import contextlib
import os
import subprocess


@contextlib.contextmanager
def xvfb(*options, screen="1280x1024x24"):
    """Yield the display's name. Start it outside "weft run", or it offers no GLX visuals."""
    read_end, write_end = os.pipe()
    with os.fdopen(read_end) as announcement:
        try:
            server = subprocess.Popen(
                ["Xvfb", "-displayfd", str(write_end), "-nolisten", "tcp", "-noreset",
                 "-screen", "0", screen, *options],
                pass_fds=[write_end], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        finally:
            os.close(write_end)
        with server:
            try:
                number = announcement.readline().strip()
                if not number:
                    raise RuntimeError(f"Xvfb exited with status {server.wait()}")
                yield f":{number}"
            finally:
                server.terminate()
