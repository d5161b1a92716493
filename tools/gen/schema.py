# SPDX-License-Identifier: MIT
"""Turn the headers into the tables of src/ddi/schema.h, and into the thunks of a layer."""

import dataclasses
import re
from typing import Iterator, Union

from headers import Enum, Function, Handle, HeaderError, Headers, Member, Record

MEMBER_FLAGS = ("OUT", "OPTIONAL", "CREATES", "DESTROYS", "SHADER", "INOUT")

# A call is named after its table, and these names are part of the trace format.
FAMILIES = {"D3D": "d3d9", "D3DWDDM1_3": "d3d11_2", "D3DWDDM2_0": "d3d11_3"}


def is_table(name: str) -> bool:
    return name.endswith(("FUNCS", "FUNCTIONS")) and not name.startswith("PFN")


def family(table: str) -> str:
    stem = re.split(r"_?DDI_|_FUNCS", table)[0]
    return FAMILIES.get(stem, stem.lower())


def bit_fields(record: Record) -> list[Member]:
    """The fields of a record that is one word of bits, with or without a Value beside them."""
    first = record.members[0]
    if all(member.bits for member in record.members):
        return record.members
    if isinstance(first.type, Record) and (record.is_union or len(record.members) == 1):
        return bit_fields(first.type)
    return []


def all_names(record: Record) -> Iterator[str]:
    for member in record.members:
        if member.name:
            yield member.name
        elif isinstance(member.type, Record):
            yield from all_names(member.type)


def flatten(record: Record, selected: str) -> Iterator[Member]:
    """The members that are recorded, with anonymous structures and unions opened."""
    members = record.members
    if record.is_union:
        chosen = [m for m in members if "WHEN" in m.notes or (m.name and m.name == selected)]
        members = chosen or members[:1]
    for member in members:
        if member.name or not isinstance(member.type, Record):
            yield member
        elif bit_fields(member.type) and member.type.is_union:
            yield dataclasses.replace(member, name=member.type.members[-1].name)
        else:
            for inner in flatten(member.type, selected):
                yield dataclasses.replace(inner, notes=member.notes | inner.notes)


def flags_of(member: Member) -> set[str]:
    return {flag for flag in MEMBER_FLAGS if flag in member.notes} | set(
        ["POINTER"] * member.pointers)


def flag_expression(flags: set[str]) -> str:
    return " | ".join(f"SCHEMA_{flag}" for flag in sorted(flags)) or "0"


def dependence(member: Member) -> int:
    """Counts and conditions depend on plain members, and memory rules on everything else."""
    return 2 if "MEMORY" in member.notes else int(bool(member.pointers) or "WHEN" in member.notes)


@dataclasses.dataclass
class Type:
    kind: str
    c_type: str
    is_plain: bool
    # A structure's, in their order of dependence: the index, the member and its type's symbol.
    members: list[tuple[int, Member, str]] = dataclasses.field(default_factory=list)


@dataclasses.dataclass
class Call:
    name: str
    signature: str  # the typedef, or the entry point
    function: Function
    table: str
    slot: int

    def symbol(self) -> str:
        return self.name.replace(".", "_")


class Schema:
    def __init__(self, headers: Headers) -> None:
        self.headers = headers
        self.definitions: list[str] = []
        self.symbols: set[str] = set()
        self.rules: set[str] = set()
        self.flags: dict[str, set[str]] = {}
        self.types: dict[str, Type] = {}
        self.names: dict[str, int] = {}
        self.tables = [name for name in headers.types if is_table(name)]
        self.calls = [Call(name, name, f, "", 0) for name, f in headers.entry_points.items()]
        for table in self.tables:
            self.calls += self.table_calls(table)
        self.signatures = {call.signature: call.function for call in self.calls}
        for signature, function in self.signatures.items():
            self.define_signature(signature, function)

    def table_calls(self, table: str) -> Iterator[Call]:
        record = self.headers.types[table]
        assert isinstance(record, Record)
        for slot, member in enumerate(record.members):
            signature, _ = self.headers.resolve(str(member.type))
            function = self.headers.types.get(signature)
            if not isinstance(function, Function) or signature.endswith("ABSENT"):
                continue  # a slot that the driver leaves NULL
            name = f"{family(table)}.{member.name.removeprefix('pfn')}"
            yield Call(name, signature, function, table, slot)

    def name_id(self, name: str) -> int:
        return self.names.setdefault(name, len(self.names))

    def is_new(self, symbol: str) -> bool:
        new = symbol not in self.symbols
        self.symbols.add(symbol)
        return new

    def define(self, symbol: str, name: str, kind: str, c_type: str, rest: str = "",
               is_plain: bool = False) -> str:
        if self.is_new(symbol):
            self.types[symbol] = Type(kind, c_type, is_plain or kind in ("ENUM", "FLAGS"))
            self.definitions.append(
                f"static const struct schema_type type_{symbol} = "
                f'{{"{name}", SCHEMA_{kind}, sizeof({c_type}), {rest}}};'
            )
        return symbol

    def define_names(self, symbol: str, rows: list[tuple[str, str]]) -> str:
        if self.is_new(f"names_{symbol}"):
            text = "".join(f'   {{"{name}", {value}}},\n' for name, value in rows)
            self.definitions.append(
                f"static const struct name names_{symbol}[] = {{\n{text}   {{0}},\n}};"
            )
        return f".names = names_{symbol}"

    def define_enum(self, name: str, kind: str, c_type: str, where: str) -> str:
        enum = self.headers.types.get(self.headers.resolve(name)[0])
        if not isinstance(enum, Enum):
            raise HeaderError(f"{where}: {name} is not an enumeration")
        rows = [(n, n) for n in enum.names if kind == "ENUM" or not n.endswith("_MASK")]
        names = self.define_names(f"{kind}_{name}", rows)
        return self.define(f"{kind}_{name}_{c_type}", name, kind, c_type, names)

    def define_record(self, symbol: str, c_type: str, record: Record, selected: str = "") -> str:
        if symbol in self.symbols:
            return symbol
        if fields := bit_fields(record):
            rows, shift = [], 0
            for field in fields:
                if field.bits == 1 and not field.name.startswith("Reserved"):
                    rows.append((field.name, f"1u << {shift}"))
                shift += field.bits
            return self.define(symbol, symbol, "FLAGS", c_type, self.define_names(symbol, rows))

        described = [(member, self.describe(symbol, c_type, record, member))
                     for member in flatten(record, selected)]
        members = [member for member, entry in described if entry]
        text = "".join(f"   {{{entry}}},\n" for _, entry in described if entry)
        self.definitions.append(
            f"static const struct schema_member members_{symbol}[] = {{\n{text}   {{0}},\n}};"
        )
        order = [(index, member, self.member_type(symbol, c_type, member) or "")
                 for index, member in enumerate(members)]
        order.sort(key=lambda row: dependence(row[1]))
        flags = self.flags[symbol] = set().union(
            *(flags_of(member) | self.flags.get(inner, set()) for _, member, inner in order))
        rest = [
            f".members = members_{symbol}, .member_count = {len(members)}",
            f".order = (const uint8_t[]){{{''.join(f'{row[0]}, ' for row in order)}0}}",
            f".flags = {flag_expression(flags)}",
        ]
        self.define(symbol, symbol, "STRUCT", c_type, ", ".join(rest),
                    self.is_plain(record) and not flags & {"OUT", "INOUT"})
        self.types[symbol].members = order
        return symbol

    def is_plain(self, record: Record) -> bool:
        """Whether it holds nothing but numbers, which lie alike in 32 and 64 bits."""
        for member in record.members:
            name = "" if isinstance(member.type, Record) else self.headers.resolve(member.type)[0]
            definition = self.headers.types.get(name) if name else member.type
            if (member.pointers or "HANDLE" in member.notes or name in ("size_t", "uintptr_t")
                    or isinstance(definition, (Function, Handle))
                    or (isinstance(definition, Member) and definition.pointers)
                    or (isinstance(definition, Record) and not self.is_plain(definition))):
                return False
        return True

    def member_type(self, owner: str, c_owner: str, member: Member) -> Union[str, None]:
        """Define the type of a member's elements; None if it is not recorded."""
        if isinstance(member.type, Record):
            c_type = f"__typeof__((({c_owner} *)0)->{member.name}{'[0]' * len(member.bounds)})"
            return self.define_record(f"{owner}_{member.name}", c_type, member.type)

        name, notes = self.headers.resolve(member.type)
        notes |= member.notes
        definition = self.headers.types.get(name)
        if "OPAQUE" in notes or isinstance(definition, Function) or name.endswith("CALLBACKS"):
            return None
        if "HANDLE" in notes or isinstance(definition, Handle):
            kind = definition.kind if isinstance(definition, Handle) else notes["HANDLE"]
            return self.define(f"handle_{kind}", kind, "HANDLE" if kind else "COOKIE", "void *")
        if is_table(name):
            index = self.tables.index(name)
            return self.define(name, name, "TABLE", name, f".table = &schema_tables[{index}]")
        if "SHADER" in notes or "MEMORY" in notes or (name == "void" and "COUNT" in notes):
            return self.define("bytes", "bytes", "BYTES", "char")
        for kind in ("ENUM", "FLAGS"):
            if kind in notes:
                return self.define_enum(notes[kind], kind, name, member.where)
        if isinstance(definition, Enum):
            return self.define_enum(name, "ENUM", name, member.where)
        if isinstance(definition, Record):
            selected = notes.get("SELECTS", "")
            return self.define_record(name + selected, name, definition, selected)
        if re.fullmatch(r"float|char|size_t|u?int\d+_t", name):
            kind = {"f": "FLOAT", "i": "SIGNED"}.get(name[0], "UNSIGNED")
            return self.define(name, name, kind, name, is_plain=name != "size_t")
        raise HeaderError(f"{member.where}: {member.declaration()} needs an annotation")

    def expression(self, symbol: str, c_owner: str, record: Record, text: str) -> str:
        siblings = "|".join(all_names(record))
        text = re.sub(rf"(?<!\. )(?<!-> )\b({siblings})\b", r"self->\1", text)
        self.definitions.append(
            f"static uint64_t\n{symbol}(const void *owner)\n{{\n"
            f"   const {c_owner} *self = owner;\n\n   (void)self;\n   return {text};\n}}"
        )
        return symbol

    def describe(self, owner: str, c_owner: str, record: Record, member: Member) -> str:
        symbol = self.member_type(owner, c_owner, member)
        if not symbol:
            return ""
        if member.bits or member.pointers > 1 or (member.pointers and member.bounds):
            raise HeaderError(f"{member.where}: {member.name} is outside the subset")

        notes = member.notes
        fields = [
            f'"{member.name}", {self.name_id(member.name)}, &type_{symbol}',
            f"offsetof({c_owner}, {member.name})",
            flag_expression(flags_of(member)),
        ]
        if member.bounds:
            fields.append(".length = " + " * ".join(f"({bound})" for bound in member.bounds))
        for note, field in (("COUNT", "count"), ("SHADER", "count"), ("WHEN", "when")):
            if note in notes:
                function = f"{field}_{owner}_{member.name}"
                self.expression(function, c_owner, record, notes[note])
                fields.append(f".{field} = {function}")
        if "MEMORY" in notes:
            self.rules.add(notes["MEMORY"])
            fields.append(f".memory = memory_{notes['MEMORY']}")
        if notes.get("CREATES"):
            fields.append(f'.size_call = "{notes["CREATES"].removeprefix("pfn")}"')
        return ", ".join(fields)

    def define_signature(self, signature: str, function: Function) -> None:
        symbol = f"{signature}_arguments"
        self.define_record(symbol, f"struct {symbol}", Record(False, function.parameters))
        types = ", ".join(parameter.declaration() for parameter in function.parameters)
        values = ", ".join(f"self->{parameter.name}" for parameter in function.parameters)
        call = f"(({function.result} (*)({types}))function)({values})"
        body = f"{call};\n   return 0" if function.result == "void" else f"return {call}"
        self.definitions.append(
            f"static int64_t\ninvoke_{signature}(void *function, void *arguments)\n{{\n"
            f"   struct {symbol} *self = arguments;\n\n   {body};\n}}"
        )

    def header(self) -> Iterator[str]:
        indices = "".join(f"   SCHEMA_CALL_{call.symbol()},\n" for call in self.calls)
        yield f"enum {{\n{indices}   SCHEMA_CALL_COUNT,\n}};"
        yield "enum {\n" + "".join(f"   SCHEMA_TABLE_{table},\n" for table in self.tables) + "};"
        yield f"#define SCHEMA_FINGERPRINT {self.headers.fingerprint():#x}u"
        for signature, function in self.signatures.items():
            members = "".join(f"   {p.declaration()};\n" for p in function.parameters)
            yield f"struct {signature}_arguments {{\n{members}}};"
        for rule in sorted(self.rules):
            yield f"schema_memory_rule memory_{rule};"

    def source(self) -> Iterator[str]:
        yield from self.definitions
        yield "const struct schema_call schema_calls[] = {"
        for call in self.calls:
            table = f"&schema_tables[{self.tables.index(call.table)}]" if call.table else "NULL"
            yield (
                f'   {{"{call.name}", {self.name_id(call.name)}, {table}, {call.slot}, '
                f"&type_{call.signature}_arguments, invoke_{call.signature}, "
                f"{int(call.function.result == 'HRESULT')}, "
                f"{int(call.function.result == 'void')}}},"
            )
        yield "   {0},\n};\n\nconst struct schema_table schema_tables[] = {"
        for table in self.tables:
            rows = [index for index, call in enumerate(self.calls) if call.table == table]
            yield f'   {{"{table}", &schema_calls[{rows[0]}], {len(rows)}}},'
        yield "};"

    def thunks(self, layer: str, entry_points: bool) -> Iterator[str]:
        """Functions that hand their arguments to LAYER_call(), and their array LAYER_thunks."""
        calls = [call for call in self.calls if call.table or entry_points]
        for call in calls:
            function = call.function
            types = ", ".join(parameter.declaration() for parameter in function.parameters)
            values = ", ".join(parameter.name for parameter in function.parameters)
            yield (
                f"{'static ' * bool(call.table)}{function.result}\n{call.symbol()}({types})\n{{\n"
                f"   struct {call.signature}_arguments arguments = {{{values}}};\n\n"
                f"   {'return ' * (function.result != 'void')}"
                f"{layer}_call(&schema_calls[SCHEMA_CALL_{call.symbol()}], &arguments);\n}}"
            )
        rows = "".join(f"   [SCHEMA_CALL_{call.symbol()}] = {call.symbol()},\n" for call in calls)
        yield f"void *const {layer}_thunks[] = {{\n{rows}}};"
