# SPDX-License-Identifier: MIT
"""Check each #include against the table of folders in docs/architecture.md: [ROOT]"""

import os
import pathlib
import re
import sys
from collections.abc import Iterator

PAGE = "docs/architecture.md"
MESA = "mesa"
ROW = re.compile(r"^\| `((?:src|include)/\w+)` \|.*\|(.*)\|$", re.MULTILINE)
INCLUDE = re.compile(r'\s*#\s*include\s*(["<])([^">]+)')


def read_table(root: pathlib.Path) -> dict[str, list[str]]:
    rows = ROW.findall((root / PAGE).read_text(encoding="utf-8"))
    return {os.path.basename(folder): re.findall(r"`(\w+)`", uses) for folder, uses in rows}


def owner(root: pathlib.Path, source: pathlib.Path, quote: str, header: str) -> str | None:
    """The folder that a header belongs to; None for the system's and for generated ones."""
    for base in source.parent, root / "src", root / "include":
        if (base / header).is_file():
            return (base / header).resolve().relative_to(root).parts[1]
    if header.startswith("nir") or (quote == '"' and "/" in header):
        first = header.split("/")[0]
        return first if (root / "src" / first).is_dir() else MESA
    return None


def includes(root: pathlib.Path, folder: pathlib.Path) -> Iterator[tuple[str, str]]:
    for source in sorted(folder.rglob("*.[ch]")):
        for number, line in enumerate(source.read_text(encoding="utf-8").splitlines(), 1):
            match = INCLUDE.match(line)
            used = match and owner(root, source, match[1], match[2])
            if used and used != folder.name:
                yield f"{source.relative_to(root)}:{number}", used


def faults(root: pathlib.Path) -> Iterator[str]:
    table = read_table(root)
    folders = {path.name: path for top in ("include", "src") for path in (root / top).glob("*/")}

    for name in sorted(table.keys() ^ folders.keys()):
        yield f"{PAGE}: {name} must be both a folder and a row"
    for row, (name, allowed) in enumerate(table.items()):
        found = list(includes(root, folders[name])) if name in folders else []
        for where, used in found:
            if used not in allowed:
                yield f"{where}: {name} may not use {used}; see {PAGE}"
        for used in allowed:
            if used not in list(table)[:row]:
                yield f"{PAGE}: {name} uses {used}, which is not above it"
            elif all(used != other for _, other in found):
                yield f"{PAGE}: {name} does not use {used}"


if __name__ == "__main__":
    sys.exit("\n".join(faults(pathlib.Path(*sys.argv[1:]).resolve())) or 0)
