"""Binary traces, written from docs/trace-format.md alone."""

import struct

HEADER = b"\x89WEFT\r\n\x1a" + struct.pack("<II", 1, 0)
FRAME, END, BYTES = 2, 3, 4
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


def calls(kind, *listed):
    """A chunk of calls, each a name and a dictionary of numbers, bytes, lists and dictionaries."""
    ids = {}

    def name(text):
        return numbers(ids.setdefault(text.encode(), len(ids) + 1))

    def members(given):
        return b"".join(name(key) + value(item) for key, item in given.items()) + numbers(0)

    def value(item):
        if isinstance(item, dict):
            return numbers(5) + members(item)
        if isinstance(item, list):
            return numbers(4, len(item)) + b"".join(map(value, item))
        return numbers(2, len(item)) + item if isinstance(item, bytes) else numbers(1, item)

    body = b"".join(numbers(2) + name(text) + numbers(0, 0) + members(given)
                    for text, given in listed)
    records = b"".join(numbers(1, i, len(text)) + text for text, i in ids.items()) + body
    return chunk(kind, len(records), zstd(records))


def buffer_read_back(kind, written, read):
    """A staging buffer that starts with some bytes, and is said to hold others."""
    buffer = {"hDevice": 2, "hResource": 3}
    return calls(
        kind,
        ("OpenAdapter10", {"pOpenData": {"Interface": 0xA0001, "hAdapter": 1}}),
        ("d3d10.CreateDevice",
         {"hAdapter": 1, "pCreateData": {"Interface": 0xA0001, "hDrvDevice": 2}}),
        ("d3d10.CreateResource", buffer | {"pCreateResource": {
            "ResourceDimension": 1, "Usage": 3, "MapFlags": 2, "SampleDesc": {"Count": 1},
            "pMipInfoList": [{"TexelWidth": len(written), "TexelHeight": 1, "TexelDepth": 1}],
            "MipLevels": 1, "ArraySize": 1, "pInitialDataUP": [{"pSysMem": written}]}}),
        ("d3d10.ResourceMap", buffer | {"DDIMap": 1}),
        ("trace.Read", buffer | {"pData": read}))
