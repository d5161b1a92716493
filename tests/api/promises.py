#!/usr/bin/python3
# SPDX-License-Identifier: MIT
"""What programs may rely on, as found in a build. Run this to write it to promises.txt."""

import os
import pathlib
import re
import subprocess
import textwrap

SOURCE = pathlib.Path(__file__).resolve().parents[2]
BUILD = SOURCE / os.environ.get("WEFT_BUILD", "build")
LIST = SOURCE / "tests/api/promises.txt"
HEADING = "# Written by tests/api/promises.py. Members are at byte offsets, or at byte:bits.\n"

# The runtime is built only where mingw-w64's headers are.
RUNTIME = "src/runtime/libweft-d3d.so"


def output(*command, **options):
    return subprocess.check_output(command, text=True, **options)


def symbols():
    for library in "src/libweft.so", RUNTIME:
        if (BUILD / library).exists():
            table = output("nm", "-D", "--defined-only", BUILD / library)
            yield f"symbols {os.path.basename(library)}", re.findall(r" [^A] (\S+)", table)


def members(lines):
    """Those of inner structures too, unless these have a name, and so an entry of their own."""
    path = []
    for offset, indent, declaration in lines:
        inline = "(anonymous" in declaration or "(unnamed" in declaration
        name = re.search(r"\w*$", declaration)[0]
        path[len(indent) // 2 - 1:] = [(name, inline)]
        if name and all(outer_inline for _, outer_inline in path[:-1]):
            yield ".".join(part for part, _ in path if part) + "=" + offset


def layouts():
    headers = sorted(SOURCE.glob("include/weft/*.h"))
    text = "".join(header.read_text() for header in headers)
    types = re.findall(r"^(struct weft_\w+) \{", text, re.M) + re.findall(r"^\} (\w+)", text, re.M)
    program = [f'#include "{header}"' for header in headers]
    program += [f'_Static_assert(sizeof({name}), "");' for name in types]
    dump = output("clang-19", "-fsyntax-only", "-Xclang", "-fdump-record-layouts", "-xc", "-",
                  input="\n".join(program))

    for record in dump.split("*** Dumping AST Record Layout")[1:]:
        (_, _, name), *lines = re.findall(r"^ *([\d:-]+) \| ( *)(.*)$", record, re.M)
        if "(" not in name and not name.split()[-1].startswith("__"):
            size = re.search(r"sizeof=\d+", record)[0]
            yield f"layout {name.split()[-1]}", [size, *members(lines)]


def commands():
    for name in re.findall(r"^  (\w+)  ", output(BUILD / "weft", "--help"), re.M):
        options = re.findall(r"^ {1,6}(-.*?)(?:  |$)", output(BUILD / "weft", name, "--help"), re.M)
        yield f"command {name}", re.findall(r"(?:^| )(--?\w[\w-]*)", " ".join(options))


def variables():
    text = "".join(path.read_text() for path in SOURCE.glob("src/**/*.[ch]"))
    names = re.findall(r'(?:getenv\(|_option\(|_VARIABLE +)"(WEFT_\w+)"', text)
    yield "variables", sorted(set(names))

    flags = output(BUILD / "weft", "info", env=os.environ | {"WEFT_DEBUG": "help"},
                   stderr=subprocess.STDOUT).partition("WEFT_DEBUG")[2]
    yield "flags WEFT_DEBUG", re.findall(r"^  (\w+)", re.match(r".*\n(  .*\n)*", flags)[0], re.M)


def found():
    return dict([*symbols(), *commands(), *variables(), *sorted(layouts())])


def promised():
    entries = re.findall(r"^(\w[^:\n]*):(.*(?:\n .*)*)", LIST.read_text(), re.M)
    return {subject: items.split() for subject, items in entries}


def broken(old, new):
    return [f"{subject}: {item}" for subject, items in old.items()
            for item in items if item not in new.get(subject, [])]


def main():
    new = found()
    for promise in broken(promised(), new):
        print("no longer holds:", promise)
    LIST.write_text(HEADING + "".join(
        textwrap.fill(" ".join([subject + ":", *items]), 100, subsequent_indent="  ",
                      break_long_words=False, break_on_hyphens=False) + "\n"
        for subject, items in new.items()))


if __name__ == "__main__":
    main()
