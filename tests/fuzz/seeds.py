# SPDX-License-Identifier: MIT
"""Write the binary seeds of the fuzz targets: seeds.py FILE..."""

import pathlib
import struct
import sys


def dds(size, levels, pixel_format, depth=0, caps2=0, dx10=(), height=None):
    flags = 0x21007 | (0x800000 if depth else 0)
    header = struct.pack("<4s7I44x", b"DDS ", 124, flags, height or size, size, 0, depth, levels)
    header += struct.pack("<2I4s5I", 32, *pixel_format) + struct.pack("<2I12x", 0x401008, caps2)
    palette = bytes(range(256)) * 4 if pixel_format[0] == 0x20 else b""
    return header + struct.pack(f"<{len(dx10)}I", *dx10) + palette + bytes(range(256)) * 2


DX10 = 4, b"DX10", 0, 0, 0, 0, 0

SEEDS = {
    "legacy.dds": dds(8, 4, (0x41, b"", 16, 0x7C00, 0x3E0, 0x1F, 0x8000)),
    "cube.dds": dds(8, 2, DX10, dx10=(98, 3, 4, 1, 0)),  # BC7
    "volume.dds": dds(8, 1, (4, b"DXT1", 0, 0, 0, 0, 0), depth=3, caps2=0x200000),
    "palette.dds": dds(5, 2, (0x20, b"", 8, 0, 0, 0, 0)),
    "luminance.dds": dds(7, 1, (0x20001, b"", 16, 0xFF, 0, 0, 0xFF00), height=3),
    "bump.dds": dds(3, 1, (0x80000, b"", 16, 0xFF, 0xFF00, 0, 0), caps2=0xFE00),
    "pairs.dds": dds(5, 1, (4, b"GRGB", 0, 0, 0, 0, 0)),
    "array.dds": dds(9, 2, DX10, dx10=(29, 2, 0, 3, 0), height=1),  # sRGB in one dimension
    "depth.dds": dds(6, 1, DX10, dx10=(45, 3, 0, 2, 0)),
    "planes.dds": dds(5, 2, DX10, dx10=(103, 3, 0, 1, 0)),  # NV12
    "masks.dds": dds(5, 2, (0x41, b"", 16, 0xE0, 0x1C, 3, 0xFF00)),
    "bits.dds": dds(19, 1, DX10, dx10=(66, 3, 0, 1, 0)),
    "float.dds": dds(6, 1, DX10, depth=3, dx10=(96, 4, 0, 1, 0)),  # BC6H
    # A small value in most render and stage states, in the triples of fixed_state.c.
    "fixed.state": bytes(
        byte for kind in (0, 2, 34, 4, 5, 6) for which in range(0, 200, kind + 1)
        for byte in (kind, which, 1 + which % 3)),
}

for path in map(pathlib.Path, sys.argv[1:]):
    path.write_bytes(SEEDS[path.name])
