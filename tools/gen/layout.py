# SPDX-License-Identifier: MIT
"""Lay every structure out by the rules of 64-bit Windows, and assert that the compiler agrees."""

import re
from typing import Iterator, NamedTuple

from headers import Enum, HeaderError, Headers, Member, Record

POINTER_B = 8
SCALARS_B = {"char": 1, "float": 4, "size_t": 8, "uintptr_t": 8}


class Layout(NamedTuple):
    size: int
    alignment: int
    offsets: dict[str, int]


def align(value: int, alignment: int) -> int:
    return -(-value // alignment) * alignment


def scalar(size: int) -> Layout:
    return Layout(size, size, {})


def type_layout(headers: Headers, name: str) -> Layout:
    definition = headers.types.get(name)
    if isinstance(definition, Record):
        return record_layout(headers, definition)
    if isinstance(definition, Member):
        return member_layout(headers, definition)
    if definition:
        return scalar(4 if isinstance(definition, Enum) else POINTER_B)
    if match := re.fullmatch(r"u?int(\d+)_t", name):
        return scalar(int(match[1]) // 8)
    if name not in SCALARS_B:
        raise HeaderError(f"{name} has no fixed width")
    return scalar(SCALARS_B[name])


def member_layout(headers: Headers, member: Member) -> Layout:
    if member.pointers:
        layout = scalar(POINTER_B)
    elif isinstance(member.type, Record):
        layout = record_layout(headers, member.type)
    else:
        layout = type_layout(headers, member.type)
    for bound in member.bounds:
        layout = layout._replace(size=layout.size * int(headers.macros.get(bound, bound), 0))
    return layout


def record_layout(headers: Headers, record: Record) -> Layout:
    size, alignment, free_bits = 0, 1, 0
    offsets = {}
    for member in record.members:
        if 0 < member.bits <= free_bits:
            free_bits -= member.bits
            continue
        layout = member_layout(headers, member)
        free_bits = layout.size * 8 - member.bits if member.bits else 0
        offset = 0 if record.is_union else align(size, layout.alignment)
        if not member.name:
            offsets.update({name: offset + inner for name, inner in layout.offsets.items()})
        elif not member.bits:
            offsets[member.name] = offset
        size = max(size, offset + layout.size)
        alignment = max(alignment, layout.alignment)
    return Layout(align(size, alignment), alignment, offsets)


def assertions(headers: Headers) -> Iterator[str]:
    for name, definition in headers.types.items():
        if isinstance(definition, (Record, Enum)):
            layout = type_layout(headers, name)
            yield f'_Static_assert(sizeof({name}) == {layout.size}, "size of {name}");'
            for member, offset in layout.offsets.items():
                yield f'_Static_assert(offsetof({name}, {member}) == {offset}, "{name}.{member}");'
