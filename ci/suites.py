# SPDX-License-Identifier: MIT
"""Fail unless each suite has a test that will run: suites.py BUILD "LEFT_OUT..." [SUITE...]"""

import json
import pathlib
import sys


def main() -> None:
    build, left_out, *wanted = sys.argv[1:]
    tests = json.loads(pathlib.Path(build, "meson-info/intro-tests.json").read_text())
    suites = [{suite.removeprefix("weft:") for suite in test["suite"] if suite.startswith("weft:")}
              for test in tests]
    known = {name for names in suites for name in names}
    running = {name for names in suites if names.isdisjoint(left_out.split()) for name in names}

    for name in wanted:
        if name not in known:
            sys.exit(f"ci/test: there is no suite '{name}'; the suites are "
                     + ", ".join(sorted(known)))
        if name not in running:
            is_long = any(name in names and "full" in names for names in suites)
            sys.exit(f"ci/test: the suite '{name}' "
                     + ("needs --full" if is_long else "does not run in an instrumented build"))


if __name__ == "__main__":
    main()
