# SPDX-License-Identifier: MIT
"""Reads and writes DXBC containers."""

import math
import struct

SHIFTS = (7, 12, 17, 22), (5, 9, 14, 20), (4, 11, 16, 23), (6, 10, 15, 21)


def checksum(data):
    """RFC 1321's rounds, over a padding that has the length at both ends of its last block."""
    bits, whole = 8 * len(data), len(data) & ~63
    length, tail = struct.pack("<I", bits), data[whole:] + b"\x80"
    last = length + tail if len(tail) <= 56 else tail.ljust(64, b"\0") + length
    padded = data[:whole] + last + bytes((60 - len(last)) % 64) + struct.pack("<I", bits >> 2 | 1)
    state = 0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476
    for words in struct.iter_unpack("<16I", padded):
        a, b, c, d = state
        for i in range(64):
            mix, index = [(b & c | ~b & d, i), (b & d | c & ~d, 5 * i + 1), (b ^ c ^ d, 3 * i + 5),
                          (c ^ (b | ~d), 7 * i)][i // 16]
            total = (a + mix + int(abs(math.sin(i + 1)) * 2 ** 32) + words[index % 16]) % 2 ** 32
            shift = SHIFTS[i // 16][i % 4]
            a, b, c, d = d, (b + (total << shift | total >> 32 - shift)) % 2 ** 32, b, c
        state = [(old + new) % 2 ** 32 for old, new in zip(state, (a, b, c, d))]
    return struct.pack("<4I", *state)


def chunks(code):
    offsets = struct.unpack_from(f"<{struct.unpack_from('<I', code, 28)[0]}I", code, 32)
    return {code[at:at + 4]: code[at + 8:][:struct.unpack_from("<I", code, at + 4)[0]]
            for at in offsets}


def container(parts):
    start, offsets, body = 32 + 4 * len(parts), [], b""
    for tag, data in parts.items():
        offsets.append(start + len(body))
        body += tag + struct.pack("<I", len(data)) + data
    rest = struct.pack(f"<{3 + len(parts)}I", 1, start + len(body), len(parts), *offsets) + body
    return b"DXBC" + checksum(rest) + rest
