# SPDX-License-Identifier: MIT
"""Write the types that com/vtable.h checks methods against: LIST OUTPUT COMPILER...

Each line of the list is a comment or one of these:

    include HEADER           where Windows declares the interfaces
    interface NAME [STRUCT]  one that we implement, and what else its methods may take "This" for
    wrapped NAME             asks for each slot's NAME_slot_RESULT, _PARAMETERS and _REST
    twins TYPE TYPE          a method may take the second type where its slot has the first
    identifiers              asks for the names of all the headers' Direct3D and DXGI interfaces
"""

import pathlib
import re
import subprocess
import sys
from collections.abc import Iterator

VTABLE = re.compile(r"struct (\w+)Vtbl\s*\{(.*?)\}", re.DOTALL)
ATTRIBUTE = re.compile(r"__attribute__\s*\(\(\w+(\([^()]*\))?\)\)")
SLOT = re.compile(r"\s*([^;]+?)\s*\(\s*\*\s*(\w+)\s*\)\s*\((.*?)\)\s*;", re.DOTALL)
PARAMETER = re.compile(r"(const )?(?:struct )?(\w+) ?((?:\* ?(?:const ?(?=\*))?)*)(?:const )?\w*")
NAME = re.compile(r"(\w+) ?(?:\[.*\])?$")
IDENTIFIER = re.compile(r"\bGUID IID_(IUnknown\b|I(?:D3D|DXGI|Direct3D)\w+)")


class Header:
    def __init__(self, prefix: str, declarations: str, twins: dict[str, str],
                 wrapped: list[str]) -> None:
        self.wrapped = wrapped
        self.prefix = prefix
        self.vtables = dict(VTABLE.findall(ATTRIBUTE.sub("", declarations)))
        self.twins = twins
        self.unions: dict[str, list[str]] = {}

    def widen(self, parameter: str, this: list[str]) -> str:
        """The parameter as it is, or a transparent union of the types that it may be given."""
        match = PARAMETER.fullmatch(parameter)
        if not match:
            return parameter
        const, base, stars = (part or "" for part in match.groups())
        if base in self.vtables:
            choices = [f"struct {base}", "void"] + [f"struct {name}" for name in this]
        elif base in self.twins:
            choices = [base, self.twins[base]]
        else:
            return parameter
        shape = re.findall(r"\w+", f"{const}{base} {stars}".replace("*", " p "))
        name = "_".join([self.prefix, *shape, *this])
        self.unions[name] = [f"{const}{choice} {stars}" for choice in choices]
        return name

    def interface(self, name: str, *this: str) -> Iterator[str]:
        if name not in self.vtables:
            sys.exit(f"the headers have no interface {name}")
        slots = SLOT.findall(self.vtables[name])
        names = [slot for _, slot, _ in slots]

        macros = []
        yield f"struct {name}_methods {{"
        for result, slot, text in slots:
            first, *rest = (" ".join(parameter.split()) for parameter in text.split(","))
            parameters = [self.widen(first, list(this))] + [self.widen(each, []) for each in rest]
            yield f"   {result} (STDMETHODCALLTYPE *{slot})({', '.join(parameters)});"
            if name in self.wrapped:
                names_after = [NAME.findall(each)[0] for each in rest]
                named = [each if each in rest else f"{each} {own}"
                         for each, own in zip(parameters, ["This", *names_after])]
                macros += [f"#define {name}_{slot}_RESULT {result}",
                           f"#define {name}_{slot}_PARAMETERS {', '.join(named)}",
                           f"#define {name}_{slot}_REST " + " ".join(f", {n}" for n in names_after)]
        yield "};"
        yield from macros
        yield f"#define {name}_EACH(X) " + " ".join(f"X({name}, {slot})" for slot in names)
        arguments = ", ".join([*names, "closing_brace"])
        yield f"#define {name}_ALL_SLOTS({arguments}) {arguments}"
        yield f"COM_ASSERT_SAME_TABLE({name})"

    def types(self) -> Iterator[str]:
        for first, second in self.twins.items():
            yield f'_Static_assert(sizeof({first}) == sizeof({second}), "these are no twins");'
        for name, choices in self.unions.items():
            members = " ".join(f"{choice} as_{i};" for i, choice in enumerate(choices))
            yield f"typedef union __attribute__((transparent_union)) {{ {members} }} {name};"


def main(listing: str, output: str, *compiler: str) -> None:
    lines = [line.split() for line in pathlib.Path(listing).read_text(encoding="utf-8").split("\n")]

    def given(keyword: str) -> list[list[str]]:
        return [words[1:] for words in lines if words[:1] == [keyword]]

    includes = [f"#include <{header}>" for header, in given("include")]
    declarations = subprocess.check_output(
        [*compiler, "-E", "-P", "-DWIN32_LEAN_AND_MEAN", "-xc", "-"],
        input="\n".join(["#include <windows.h>", *includes]), text=True)
    header = Header(pathlib.Path(output).stem, declarations, {a: b for a, b in given("twins")},
                    [name for name, in given("wrapped")])
    body = [line for words in given("interface") for line in header.interface(*words)]
    if given("identifiers"):
        names = sorted(set(IDENTIFIER.findall(declarations)))
        body.append("#define COM_EACH_INTERFACE(X) " + " ".join(f"X({name})" for name in names))

    text = ["/* Generated by methods.py. */", "#pragma once", '#include "runtime/com/com.h"',
            *includes, *header.types(), *body, ""]
    pathlib.Path(output).write_text("\n".join(text), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
