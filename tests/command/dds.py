# SPDX-License-Identifier: MIT
"""Writes DDS files."""

import struct

ALPHA_PIXELS, ALPHA, FOURCC, PALETTE, RGB, LUMINANCE, BUMP = 1, 2, 4, 0x20, 0x40, 0x20000, 0x80000
BUMP_LUMINANCE, NVIDIA_SRGB = 0x40000, 0x40000000
CUBE, VOLUME = 0xfe00, 0x200000


def legacy(width, height, data, flags=FOURCC, fourcc=0, bits=0, masks=(0, 0, 0, 0), levels=0,
           depth=0, caps2=0, pitch=0):
    code = struct.unpack("<I", fourcc)[0] if isinstance(fourcc, bytes) else fourcc
    return struct.pack("<4s7I44x8I2I12x", b"DDS ", 124, 0x1007, height, width, pitch, depth, levels,
                       32, flags, code, bits, *masks, 0x1000, caps2) + bytes(data)


def dx10(width, height, data, dxgi=28, dimension=3, cube=False, layers=1, **options):
    header = struct.pack("<5I", dxgi, dimension, 4 * cube, layers, 0)
    return legacy(width, height, header + bytes(data), fourcc=b"DX10", **options)


def patched(file, offset, value):
    word = value if isinstance(value, bytes) else struct.pack("<I", value)
    return file[:offset] + word + file[offset + 4:]
