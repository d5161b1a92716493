# SPDX-License-Identifier: MIT
"""Unroll each call's arguments into steps of src/bridge/walk.h, for both ends of the bridge."""

from typing import Iterator

from headers import Member
from schema import Schema, Type, flag_expression, flags_of


def has_function(type: Type) -> bool:
    return type.kind == "STRUCT" and not type.is_plain


def step(schema: Schema, owner: Type, index: int, member: Member, symbol: str) -> str:
    type = schema.types[symbol]
    fields = [
        f"&type->members[{index}], owner, outer, direction",
        f"offsetof({owner.c_type}, {member.name}), sizeof({type.c_type})",
        " * ".join(f"({bound})" for bound in member.bounds) or "1",
        f"SCHEMA_{type.kind}, {flag_expression(flags_of(member))}",
        f"{int(type.is_plain)}, {int('WHEN' in member.notes)}, {int('COUNT' in member.notes)}",
        f"walk_{symbol}" if has_function(type) else "NULL",
    ]
    return f"walk_member(walker, (struct walk_step){{{', '.join(fields)}}})"


def functions(schema: Schema) -> Iterator[str]:
    for symbol, type in schema.types.items():
        if has_function(type):
            steps = [step(schema, type, *row) for row in type.members]
            yield (f"static bool\nwalk_{symbol}(WALK_PARAMETERS)\n{{\n"
                   f"   return {' && '.join(steps) or 'true'};\n}}")
    rows = "".join(f"   walk_{call.signature}_arguments,\n" for call in schema.calls)
    yield f"static walk_function *const walk_calls[] = {{\n{rows}}};"
