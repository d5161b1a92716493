# SPDX-License-Identifier: MIT
"""Write a forwarder for each entry of pipe_screen and pipe_context.

Reading Gallium's own headers keeps the wrapper whole when Mesa adds an entry.
Usage: vgpu_forward.py HEADER_FOLDER OUTPUT
"""

import re
import sys
from pathlib import Path

PREAMBLE = """\
#include "vgpu/vgpu_context.h"
#include "vgpu/vgpu_forward.h"
#include "vgpu/vgpu_screen.h"
"""

ENTRY = re.compile(r"([\w\s*]+?)\(\s*\*\s*(\w+)\s*\)\s*\(([^;()]*)\)\s*;")
TYPEDEF = re.compile(r"typedef\s+" + ENTRY.pattern)
TYPE_WORDS = {"int", "unsigned", "bool", "void", "char", "float"}


def parameter(text: str, index: int) -> tuple[str, str]:
    """Return a parameter's declaration under a name of ours, and its argument."""
    words = re.findall(r"\w+|\*", re.sub(r"\[.*", "", text))
    unqualified = [word for word in words if word != "const"]
    type_length = 2 if unqualified[0] in ("struct", "enum", "union") else 1
    if len(unqualified) > type_length and words[-1] not in TYPE_WORDS | {"*"}:
        words.pop()

    kind, name = " ".join(words), f"arg{index}"
    argument = {
        "struct pipe_screen *": f"vgpu_screen({name})->inner",
        "struct pipe_context *": f"vgpu_context_unwrap({name})",
    }.get(kind, name)
    bounds = "".join(re.findall(r"\[.*\]", text))
    return f"{kind} {name}{bounds}", argument


def forward(folder: Path, kind: str) -> str:
    header = (folder / f"p_{kind}.h").read_text(encoding="utf-8")
    text = re.sub(r"/\*.*?\*/|//[^\n]*", "", header, flags=re.DOTALL)
    body = text.split(f"struct pipe_{kind} {{")[1].split("\n};")[0]
    for result, name, parameters in TYPEDEF.findall(text):
        body = re.sub(rf"\b{name}\s+(\w+);", rf"{result} (*\1)({parameters});", body)

    functions, assignments = [], []
    for result, name, parameters in ENTRY.findall(body):
        if not parameters.strip().startswith(f"struct pipe_{kind}"):
            assignments.append(f"   outer->{name} = inner->{name};\n")
            continue
        pairs = [parameter(item, i) for i, item in enumerate(parameters.split(","))]
        declarations, arguments = zip(*pairs)
        keyword = "" if result.strip() == "void" else "return "
        # Threads that fork() is waiting for may drop the last reference to an object.
        guard = "   GUEST_CALL();\n" if kind == "context" and "_destroy" not in name else ""
        functions.append(
            f"static {result.strip()}\n{kind}_{name}({', '.join(declarations)})\n{{\n"
            f"{guard}   {keyword}{arguments[0]}->{name}({', '.join(arguments)});\n}}\n\n"
        )
        assignments.append(f"   outer->{name} = inner->{name} ? {kind}_{name} : NULL;\n")

    return (
        f"\n{''.join(functions)}void\n"
        f"vgpu_forward_{kind}(struct pipe_{kind} *outer, const struct pipe_{kind} *inner)\n"
        f"{{\n{''.join(assignments)}}}\n"
    )


def main() -> None:
    folder, output = map(Path, sys.argv[1:])
    text = PREAMBLE + forward(folder, "screen") + forward(folder, "context")
    output.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
