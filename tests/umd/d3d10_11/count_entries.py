# SPDX-License-Identifier: MIT
"""Writes C that counts the calls to each entry of the driver's tables.

Usage: count_entries.py INCLUDE_FOLDER OUTPUT
"""

import re
import sys
from pathlib import Path

HEADERS = ["d3d10ddi_device.h", "d3d11ddi_device.h", "d3d11ddi_tiles.h", "d3d11ddi_tables.h",
           "dxgiddi.h"]


def read_headers(folder):
    text = "".join((folder / name).read_text() for name in HEADERS)
    text = re.sub(r"/\*.*?\*/", "", text, flags=re.S)
    return re.sub(r"\bWEFT_\w+(\((?:[^()]|\([^()]*\))*\))?", "", text)


def signatures(text):
    found = {name: (result, parameters) for result, name, parameters
             in re.findall(r"typedef\s+(\w+)\s+\(\*(PFN\w+)\)\((.*?)\);", text, flags=re.S)}
    for original, alias in re.findall(r"typedef\s+(PFN\w+)\s+(PFN\w+);", text):
        found[alias] = found[original]
    return found


def members(text, table):
    body = text[text.index(f"typedef struct {table} {{"):text.index(f"}} {table};")]
    return re.findall(r"(PFN\w+)\s+(pfn\w+);", body)


def main():
    text = read_headers(Path(sys.argv[1]))
    calls = signatures(text)
    d3d10 = members(text, "D3D10DDI_DEVICEFUNCS")
    d3d11 = [m for m in members(text, "D3DWDDM1_3DDI_DEVICEFUNCS")
             if m not in d3d10 and not m[0].endswith("ABSENT")]
    tables = [("d3d10", "(&device->funcs)", d3d10),
              ("dxgi", "(&device->dxgi)", members(text, "DXGI_DDI_BASE_FUNCTIONS")),
              ("d3d11", "weft_d3d11_funcs(device)", d3d11)]

    thunks, names, patches = [], [], []
    for prefix, table, entries in tables:
        for kind, member in entries:
            result, parameters = calls[kind]
            arguments = ", ".join(re.findall(r"(\w+)\s*(?:,|$)", parameters))
            name = f"{prefix}_{member}"
            thunks.append(f"static {kind} real_{name};\n"
                          f"static {result} {name}({parameters})\n"
                          f"{{ entry_was_called[{len(names)}] = true;\n"
                          f"  {'' if result == 'void' else 'return'} real_{name}({arguments}); }}")
            patches.append(f"if ({'weft_d3d11_funcs(device) && ' * (prefix == 'd3d11')}"
                           f"{table}->{member}) {{ real_{name} = {table}->{member}; "
                           f"{table}->{member} = {name}; }}")
            names.append(f'"{name}",')

    Path(sys.argv[2]).write_text("\n".join([
        '#include "umd/d3d10_11/count_entries.h"',
        f"_Atomic bool entry_was_called[{len(names)}];",
        "const char *const entry_names[] = {", *names, "NULL};",
        *thunks,
        "void count_entries(struct weft_device *device) {", *patches, "}\n"]))


if __name__ == "__main__":
    main()
