# SPDX-License-Identifier: MIT
"""Join the page's markup, style and scripts into a C string: embed.py HTML CSS JS... HEADER"""

import pathlib
import sys


def main() -> None:
    *sources, header = map(pathlib.Path, sys.argv[1:])
    html, css, *scripts = (path.read_text(encoding="utf-8") for path in sources)
    page = html.replace("/* STYLE */", css).replace("/* SCRIPT */", "\n".join(scripts))
    lines = ("".join(f"\\{byte:03o}" for byte in line) for line in page.encode().splitlines(True))
    text = "\n".join(f'   "{line}"' for line in lines)
    header.write_text(f"static const char page_shell[] =\n{text};\n")


if __name__ == "__main__":
    main()
