# SPDX-License-Identifier: MIT
"""Read the subset of C that include/weft/annotations.h describes."""

import dataclasses
import pathlib
import re
import zlib
from typing import NoReturn, Union

TOKEN = re.compile(r"\w+|->|<<|>>|[=!<>]=|&&|\|\||\S")
QUALIFIERS = {"const", "volatile", "struct", "union", "enum"}
CLOSERS = {"(": ")", "[": "]", "{": "}"}


class HeaderError(Exception):
    pass


@dataclasses.dataclass
class Member:
    """A member, a parameter, or the right-hand side of a plain typedef."""

    name: str  # empty for an anonymous structure or union
    type: Union[str, "Record"]
    where: str
    pointers: int = 0
    const: bool = False
    bounds: list[str] = dataclasses.field(default_factory=list)
    bits: int = 0
    notes: dict[str, str] = dataclasses.field(default_factory=dict)

    def declaration(self) -> str:
        return f"{'const ' * self.const}{self.type} {'*' * self.pointers}{self.name}"


@dataclasses.dataclass
class Record:
    is_union: bool
    members: list[Member]


@dataclasses.dataclass
class Enum:
    names: list[str]


@dataclasses.dataclass
class Function:
    result: str
    parameters: list[Member]


@dataclasses.dataclass
class Handle:
    kind: str  # empty for a handle of the runtime's


Definition = Union[Member, Record, Enum, Function, Handle]


class Headers:
    """Every type and entry point of some headers and of those that they include."""

    def __init__(self, paths: list[pathlib.Path]) -> None:
        self.types: dict[str, Definition] = {}
        self.entry_points: dict[str, Function] = {}
        self.macros: dict[str, str] = {}
        self.files: list[pathlib.Path] = []
        for path in paths:
            self.read(path)

    def read(self, path: pathlib.Path) -> None:
        path = path.resolve()
        if path in self.files:
            return
        self.files.append(path)
        text = path.read_text(encoding="utf-8")
        text = re.sub(r"/\*.*?\*/", lambda m: "\n" * m[0].count("\n"), text, flags=re.S)
        for name in re.findall(r'^#include "(\w+\.h)"', text, flags=re.M):
            self.read(path.parent / name)
        self.macros.update(re.findall(r"^#define (\w+) +(\w+)$", text, flags=re.M))
        text = re.sub(r"^#(.*\\\n)*.*", lambda m: "\n" * m[0].count("\n"), text, flags=re.M)
        Parser(self, path.name, text).parse()

    def fingerprint(self) -> int:
        """Of the public headers, on which the two ends of the bridge have to agree."""
        return zlib.crc32(b"".join(p.read_bytes() for p in self.files if p.parent.name == "weft"))

    def resolve(self, name: str) -> tuple[str, dict[str, str]]:
        """Follow plain typedefs, and gather their annotations."""
        notes: dict[str, str] = {}
        while isinstance(alias := self.types.get(name), Member):
            notes = alias.notes | notes
            if alias.pointers or alias.bounds or not isinstance(alias.type, str):
                break
            name = alias.type
        return name, notes


class Parser:
    def __init__(self, headers: Headers, file: str, text: str) -> None:
        self.headers = headers
        self.tokens: list[tuple[str, str]] = [
            (token, f"{file}:{number}")
            for number, line in enumerate(text.split("\n"), 1)
            for token in TOKEN.findall(line)
        ]
        self.tokens.append(("", f"the end of {file}"))
        self.at = 0

    def peek(self, ahead: int = 0) -> str:
        return self.tokens[min(self.at + ahead, len(self.tokens) - 1)][0]

    def fail(self, message: str) -> NoReturn:
        raise HeaderError(f"{self.tokens[self.at][1]}: {message}")

    def take(self) -> str:
        if not self.peek():
            self.fail("a declaration is not finished")
        self.at += 1
        return self.peek(-1)

    def accept(self, token: str) -> bool:
        return self.peek() == token and bool(self.take())

    def expect(self, token: str) -> None:
        if not self.accept(token):
            self.fail(f"expected '{token}', not '{self.peek()}'")

    def until(self, *ends: str) -> str:
        """Take balanced tokens up to one of the ends, which is left."""
        words = []
        while self.peek() not in ends:
            words.append(self.take())
            if words[-1] in CLOSERS:
                words += [self.until(CLOSERS[words[-1]]), self.take()]
        return " ".join(word for word in words if word)

    def bracketed(self, opener: str) -> str:
        self.expect(opener)
        text = self.until(CLOSERS[opener])
        self.take()
        return text

    def notes(self) -> dict[str, str]:
        notes = {}
        while self.peek().startswith("WEFT_"):
            name = self.take().removeprefix("WEFT_")
            notes[name] = self.bracketed("(") if self.peek() == "(" else ""
        return notes

    def at_body(self, *keywords: str) -> bool:
        return self.peek() in keywords and "{" in (self.peek(1), self.peek(2))

    def record(self) -> Record:
        record = Record(self.take() == "union", [])
        self.until("{")
        self.take()
        while not self.accept("}"):
            record.members.append(self.member())
            self.expect(";")
        return record

    def enum(self) -> Enum:
        enum = Enum([])
        self.until("{")
        self.take()
        while not self.accept("}"):
            enum.names.append(self.take())
            self.until(",", "}")
            self.accept(",")
        return enum

    def member(self) -> Member:
        member = Member("", "", self.tokens[self.at][1], notes=self.notes())
        if self.at_body("struct", "union"):
            member.type = self.record()
        else:
            while self.peek() in QUALIFIERS:
                member.const |= self.take() == "const"
            member.type = self.take()
        while self.accept("*"):
            member.pointers += 1
        if self.peek().isidentifier():
            member.name = self.take()
        while self.peek() == "[":
            member.bounds.append(self.bracketed("["))
        if self.accept(":"):
            member.bits = int(self.take())
        return member

    def function(self, result: Member) -> Function:
        function = Function(f"{result.type}{' *' * result.pointers}", [])
        self.expect("(")
        while not self.accept(")"):
            function.parameters.append(self.member())
            self.accept(",")
        return function

    def typedef(self, notes: dict[str, str]) -> None:
        definition: Definition
        if self.at_body("enum"):
            definition, name = self.enum(), self.take()
        else:
            member = self.member()
            member.notes |= notes
            if self.peek() == "(":
                name = self.bracketed("(").removeprefix("* ")
                definition = self.function(member)
            else:
                name = member.name
                definition = member.type if isinstance(member.type, Record) else member
        # "typedef struct T T" only declares a structure that is defined elsewhere.
        if not (isinstance(definition, Member) and definition.type == name):
            self.headers.types[name] = definition

    def parse(self) -> None:
        while self.peek():
            notes = self.notes()
            if "DRIVER_HANDLE" in notes:
                name, kind = notes["DRIVER_HANDLE"].split(" , ")
                self.headers.types[name] = Handle(kind)
            elif "RUNTIME_HANDLE" in notes:
                self.headers.types[notes["RUNTIME_HANDLE"]] = Handle("")
            elif "API" in notes:
                result = self.member()
                function = self.function(result)
                if not result.name.startswith("weft_"):
                    self.headers.entry_points[result.name] = function
            elif self.accept("typedef"):
                self.typedef(notes)
            elif self.accept("static"):
                self.until("{")
                self.bracketed("{")
                continue
            else:
                self.until(";")
            self.expect(";")
