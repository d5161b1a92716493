# SPDX-License-Identifier: MIT
"""Print a header's enumerators as rows of a name table: format_names.py HEADER PREFIX"""

import pathlib
import re
import sys


def main() -> None:
    header, prefix = sys.argv[1:]
    for name in re.findall(rf"^ *{prefix}(\w+) = ", pathlib.Path(header).read_text(), re.M):
        if name != "UNKNOWN" and not name.startswith("FORCE_"):
            print(f'{{"{name}", {prefix}{name}}},')


if __name__ == "__main__":
    main()
