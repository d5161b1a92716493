# SPDX-License-Identifier: MIT
"""Turn the table of formats into C initializers: formats.py CSV FACTS PIPE D3D10 D3D9"""

import csv
import pathlib
import sys

Row = dict[str, str]

# Direct3D 9's uses. Each word stands for FORMATOP flags, and for other words.
OPERATIONS = {
    "flat": "TEXTURE",
    "vertex": "VERTEXTEXTURE",
    "plain": "OFFSCREENPLAIN",
    "convert": "CONVERT_TO_ARGB",
    "bump": "BUMPMAP",
    "argb": "MEMBEROFGROUP_ARGB",
    "srgb_read": "SRGBREAD",
    "srgb_write": "SRGBWRITE",
    "up_to_alpha": "SAME_FORMAT_UP_TO_ALPHA_RENDERTARGET",
    "display": "DISPLAYMODE 3DACCELERATION",
    "rendered": "OFFSCREEN_RENDERTARGET SAME_FORMAT_RENDERTARGET",
    "sampled": "flat vertex CUBETEXTURE VOLUMETEXTURE DMAP",
    "texture": "sampled plain",
    "target": "texture rendered convert AUTOGENMIPMAP",
    "depth": "flat vertex ZSTENCIL ZSTENCIL_WITH_ARBITRARY_COLOR_DEPTH",
}
KINDS = {"shadow", "raw_depth", "null", "packed", "planar", "indexed", "feature"}

# DXGI's uses that come together.
GROUPS = {
    "texture": "texture sample",
    "sampled": "texture sample cube mip",
    "full": "texture sample cube mip volume",
    "rendered": "target autogen",
    "any": "texture sample cube mip volume target autogen blend vertex",
}

# What a DXGI row need not say.
DEFAULT_USES = "any@10_0"
DEFAULT_STAND_IN_USES = "texture@9_1 sample@10_0 blend@10_0"


def operations(words: str) -> list[str]:
    return [flag for word in words.split()
            for flag in (operations(OPERATIONS[word]) if word.islower() else ["FORMATOP_" + word])]


def code(row: Row) -> str:
    if row["api"] == "dxgi":
        return "DXGI_FORMAT_" + row["name"]
    return ("WEFT_D3DFMT_" if "vendor" in row["traits"].split() else "D3DDDIFMT_") + row["name"]


def family(row: Row) -> str:
    return "DXGI_FORMAT_" + (row["family"] or (row["name"] if row["api"] == "dxgi" else "UNKNOWN"))


def pipe(row: Row) -> str:
    return "PIPE_FORMAT_" + (row["gallium"] or "NONE")


def levels(row: Row) -> str:
    if row["api"] != "dxgi":
        return "0"
    default = DEFAULT_STAND_IN_USES if views(row) else DEFAULT_USES
    groups = (word.split("@") for word in f'{default} {row["uses"]}'.split())
    uses = {use: level for group, level in groups for use in GROUPS.get(group, group).split()}
    return ", ".join(f"[FORMAT_USE_{use.upper()}] = LEVEL({level.replace('_', ', ')})"
                     for use, level in uses.items())


def block(text: str) -> str:
    size, _, shape = text.partition(":")
    return "{" + ", ".join([size, *(shape or "1x1").split("x")]) + "}"


def views(row: Row) -> list[str]:
    return row["channels"].split() if row["api"] == "dxgi" else []


def facts(row: Row) -> str:
    first, *chroma = map(block, row["block"].split() or ["0"])
    traits = " | ".join("FORMAT_" + trait.upper() for trait in row["traits"].split()) or "0"
    stand_ins = ", ".join("DXGI_FORMAT_" + name for name in views(row)) or "0"
    return (f'{{"{row["name"]}", FORMAT_{row["api"].upper()}, {code(row)}, {first}, '
            f"{family(row)}, {traits}, {{{levels(row)}}}, "
            f'{1 + len(chroma)}, {chroma[0] if chroma else "{0}"}, {{{stand_ins}}}}}')


def d3d10_driver(row: Row) -> str:
    typeless = str("typeless" in row["traits"].split()).lower()
    stored = "PIPE_FORMAT_" + (row["gallium"] or views(row)[0])
    return f'[{code(row)}] = {{"{row["name"]}", {stored}, {family(row)}, {typeless}}}'


def d3d9_driver(row: Row) -> str:
    kind, = KINDS.intersection(row["traits"].split()) or {"color"}
    return (f'{{{code(row)}, {pipe(row)}, "{row["channels"]}", '
            f'{" | ".join(operations(row["uses"]))}, D3D9_FORMAT_{kind.upper()}}}')


def main() -> None:
    table, *outputs = map(pathlib.Path, sys.argv[1:])
    lines = [line for line in table.read_text().splitlines() if not line.startswith("#")]
    rows = list(csv.DictReader(filter(None, lines), skipinitialspace=True))
    contents = (
        map(facts, rows),
        map(pipe, rows),
        (d3d10_driver(row) for row in rows
         if row["api"] == "dxgi" and (row["gallium"] or views(row))),
        (d3d9_driver(row) for row in rows if row["api"] == "d3d9" and row["uses"]),
    )
    for path, initializers in zip(outputs, contents, strict=True):
        path.write_text("".join(text + ",\n" for text in initializers))


if __name__ == "__main__":
    main()
