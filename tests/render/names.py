# SPDX-License-Identifier: MIT
"""Print Direct3D's constants as a table of names: names.py FOLDER_OF_HEADERS"""

import pathlib
import re
import sys

ENUMERATOR = r"^\s+((?:D3D|DXGI_FORMAT_)\w+)\s*="
MACRO = r"^#define\s+(D3D\w+)[ \t]+\S"
# What the header keeps for Direct3D 8, and lists of floats.
LEFT_OUT = ("D3DORDER_", "D3DSINCOSCONST")
HEADERS = {
    "dxgiformat.h": [ENUMERATOR],
    "d3dcommon.h": [ENUMERATOR],
    "d3d11.h": [ENUMERATOR],
    "d3d11_1.h": [ENUMERATOR],
    "d3d11_2.h": [ENUMERATOR],
    "d3d11_3.h": [ENUMERATOR],
    "d3d9types.h": [ENUMERATOR, MACRO],
}


def main():
    print('#define WIN32_LEAN_AND_MEAN\n#include <d3d11_3.h>\n#include <d3d9.h>\n')
    print('#include "render/values.h"\n\nconst struct name direct3d_names[] = {')
    for header, patterns in HEADERS.items():
        text = (pathlib.Path(sys.argv[1]) / header).read_text()
        for name in map("".join, re.findall("|".join(patterns), text, re.M)):
            if not name.startswith(LEFT_OUT):
                print(f'   {{"{name}", (uint32_t)({name})}},')
    print("   {0},\n};")


if __name__ == "__main__":
    main()
