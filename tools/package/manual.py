# SPDX-License-Identifier: MIT
"""Print the manual page, with each command's section made from its help: TEMPLATE WEFT"""

import os
import pathlib
import re
import subprocess
import sys
from collections.abc import Iterator

SAMPLER_HEADING = "Sampler options:"


def escape(text: str) -> str:
    text = text.replace("\\", r"\e").replace("-", r"\-").replace("'", r"\(aq")
    return r"\&" + text if text.startswith(".") else text


def option_list(lines: list[str]) -> Iterator[str]:
    """Two spaces part an option from its description, which may go on in further lines."""
    for line in lines:
        option = re.match(r" {1,6}(-.*?)(?:  +(.*))?$", line)
        if option:
            yield f".TP\n\\fB{escape(option[1])}\\fR"
        description = option[2] if option else line.strip()
        if description:
            yield escape(description)


def command_section(paragraphs: list[list[str]]) -> Iterator[str]:
    for first, *rest in paragraphs:
        if first.startswith("Usage: "):
            yield ".SS " + escape(first.removeprefix("Usage: "))
        elif first == "Options:":
            yield from option_list([line for line in rest if "--help" not in line])
        elif first == SAMPLER_HEADING:
            yield ".PP\nIt also takes the sampler options."
        elif first == "Example:":
            yield from [".PP\nExample:\n.EX", *map(escape, rest), ".EE"]
        else:
            yield from [".PP", *map(escape, [first, *rest])]


def main() -> None:
    def weft(*arguments: str) -> str:
        return subprocess.check_output([os.path.abspath(sys.argv[2]), *arguments], text=True)

    commands: list[str] = []
    sampler_options: list[str] = []
    for name in re.findall(r"^  (\w+)  ", weft("--help"), re.MULTILINE):
        paragraphs = [text.splitlines() for text in weft(name, "--help").split("\n\n")]
        commands += command_section(paragraphs)
        for first, *rest in paragraphs:
            if first == SAMPLER_HEADING:
                sampler_options = list(option_list(rest))

    page = pathlib.Path(sys.argv[1]).read_text(encoding="utf-8")
    page = page.replace("@VERSION@", weft("--version").strip())
    page = page.replace("@COMMANDS@", "\n".join(commands))
    print(page.replace("@SAMPLER_OPTIONS@", "\n".join(sampler_options)), end="")


if __name__ == "__main__":
    main()
