#!/usr/bin/env python3
# SPDX-License-Identifier: MIT
"""Write the conformance cases as a piglit profile, with one test for each variant."""

import argparse
import gzip
import pathlib
import subprocess
import sys
import xml.etree.ElementTree as ET


def add_test(profile: ET.Element, command: list[str], line: str) -> None:
    """The line is one of --list's: "API FIRST-LAST: FAMILY, DESCRIPTION"."""
    where, description = line.split(": ", 1)
    api, cases = where.split()
    family, details = description.split(", ", 1)

    # Of the types that an XML profile can name, only "cl" runs a command with nothing added.
    test = ET.SubElement(profile, "Test", type="cl", name=f"{api}@{family}@{cases} {details}")
    arguments = [*command, "--piglit", "--api", api, "--cases", cases]
    ET.SubElement(test, "option", name="command", value=repr(arguments))
    ET.SubElement(test, "option", name="run_concurrent", value="True")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=pathlib.Path, help="the built weft-conformance")
    parser.add_argument("profile", type=pathlib.Path, help="the file to write, NAME.xml.gz")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--cases", help="a range such as 0-99, for both APIs")
    args = parser.parse_args()
    if not args.profile.name.endswith(".xml.gz"):
        parser.error("piglit wants a profile whose name ends with .xml.gz")

    command = [str(args.program.resolve()), "--seed", args.seed]
    selection = ["--cases", args.cases] if args.cases else []
    try:
        lines = subprocess.check_output([*command, "--list", *selection], text=True).splitlines()
        profile = ET.Element("PiglitTestList", count=str(len(lines)), name="weft-conformance")
        for line in lines:
            add_test(profile, command, line)
        args.profile.write_bytes(gzip.compress(ET.tostring(profile), mtime=0))
    except (OSError, subprocess.CalledProcessError) as error:
        print(f"piglit_profile.py: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
