"""Binary traces, written from docs/trace-format.md alone."""

import struct

HEADER = b"\x89WEFT\r\n\x1a" + struct.pack("<II", 1, 0)
END, BYTES = 3, 4
BLOCK = 128 << 10


def xxh32(words):
    """Of fewer than four 32-bit words."""
    mask = 0xFFFFFFFF
    state = 374761393 + 4 * len(words)
    for word in words:
        state = (state + word * 3266489917) & mask
        state = (state << 17 | state >> 15) * 668265263 & mask
    state = (state ^ state >> 15) * 2246822519 & mask
    state = (state ^ state >> 13) * 3266489917 & mask
    return state ^ state >> 16


def zstd(data=b"", zero_blocks=0):
    """The data as it is, after so many runs of 128 KiB of zeros (RFC 8878, 3.1.1)."""
    run = (1 << 20 | 2).to_bytes(3, "little") + b"\0"
    *first, last = [data[at:at + BLOCK] for at in range(0, len(data) or 1, BLOCK)]
    raw = b"".join((len(part) << 3).to_bytes(3, "little") + part for part in first)
    raw += (len(last) << 3 | 1).to_bytes(3, "little") + last
    return b"\x28\xb5\x2f\xfd\x00\x38" + run * zero_blocks + raw


def chunk(kind, size, frame):
    words = kind, len(frame), size
    return struct.pack("<4I", *words, xxh32(words)) + frame


def numbers(*values):
    out = bytearray()
    for value in values:
        while value >= 0x80:
            out.append(value & 0x7F | 0x80)
            value >>= 7
        out.append(value)
    return bytes(out)


def call(name, member, value, inner=()):
    """The last chunk of a trace, with one call of one member. Inner names have ids from 3."""
    records = b"".join(numbers(1, i, len(text)) + text
                       for i, text in enumerate((name, member, *inner), 1))
    records += numbers(2, 1, 0, 0, 2, *value, 0)
    return chunk(END, len(records), zstd(records))
