#!/usr/bin/python3
# SPDX-License-Identifier: MIT
"""Time one program on Weft, built for Linux and for both widths of Windows, and print a table."""

import pathlib
import statistics
import subprocess
import sys
import tempfile

from race_peers import WORKLOADS, Contender, make_parser, race, ratio
from wine_program import APIS, PROGRAM, build_program
from wine_session import BUILD, SOURCE, Unavailable, Wine, wine_session


class Windows(Contender):
    def __init__(self, wine, work):
        program = work / f"{wine.bits}/program"
        program.mkdir(parents=True)
        build_program(program, wine.bits)
        super().__init__("weft", wine, program)
        self.name = f"{wine.bits} bits"


class Linux(Contender):
    def __init__(self, folder):
        self.name, self.folder, self.environment, self.adapter = "Linux", folder, {}, "Weft"
        runtime = BUILD / "src/runtime"
        for api in APIS:
            subprocess.run(["cc", "-O2", f"-I{SOURCE}/include/windows",
                            f"-I{runtime}/windows/include",
                            "-o", folder / api, PROGRAM / "main.c", PROGRAM / f"{api}.c", "-lm",
                            f"-L{runtime}", f"-Wl,-rpath,{runtime}", "-lweft-d3d", "-lweft-guids"],
                           check=True)

    def command(self, api):
        return [self.folder / api]


def main():
    arguments = make_parser(__doc__).parse_args()
    wines = [Wine(arguments.wine, bits) for bits in (64, 32)]

    # The Wine for 32 bits runs both.
    with wine_session(wines[1]) as session, tempfile.TemporaryDirectory() as work:
        windows = [Windows(wine, pathlib.Path(work)) for wine in wines]
        contenders = [Linux(windows[0].folder), *windows]
        print("| API | Workload | Linux | 64 bits | over Linux | 32 bits | over Linux |")
        print("|---|---|--:|--:|---|--:|---|")
        for api in arguments.api or APIS:
            for workload in arguments.workload or WORKLOADS:
                title, unit, scale = WORKLOADS[workload]
                rounds = race(session, contenders, api, workload, arguments)
                cells = [api, f"{title}, {unit}"]
                for name, runs in rounds.items():
                    cells.append(f"{statistics.median(runs) * scale:.2f}")
                    cells += [] if name == "Linux" else [ratio(runs, rounds["Linux"])]
                print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    try:
        main()
    except Unavailable as reason:
        sys.exit(str(reason))
