# SPDX-License-Identifier: MIT
"""Write the binary seeds of the fuzz targets into a folder."""

import pathlib
import struct
import sys


def dds(size, levels, pixel_format, depth=0, caps2=0, dx10=()):
    flags = 0x21007 | (0x800000 if depth else 0)
    header = struct.pack("<4s7I44x", b"DDS ", 124, flags, size, size, 0, depth, levels)
    header += struct.pack("<2I4s5I", 32, *pixel_format) + struct.pack("<2I12x", 0x401008, caps2)
    return header + struct.pack(f"<{len(dx10)}I", *dx10) + bytes(range(256)) * 2


SEEDS = {
    "legacy.dds": dds(8, 4, (0x41, b"", 16, 0x7C00, 0x3E0, 0x1F, 0x8000)),
    "cube.dds": dds(8, 2, (4, b"DX10", 0, 0, 0, 0, 0), dx10=(98, 3, 4, 1, 0)),  # BC7
    "volume.dds": dds(8, 1, (4, b"DXT1", 0, 0, 0, 0, 0), depth=3, caps2=0x200000),
    # A small value in most render and stage states, in the triples of fixed_state.c.
    "fixed.state": bytes(
        byte for kind in (0, 2, 34, 4, 5, 6) for which in range(0, 200, kind + 1)
        for byte in (kind, which, 1 + which % 3)),
}

for name, data in SEEDS.items():
    (pathlib.Path(sys.argv[1]) / name).write_bytes(data)
