# SPDX-License-Identifier: MIT
"""Count the cases in Meson's test log, and fail unless all of them passed.

Each test program prints one TAP line a case. Meson's own TAP reader refuses
cmocka's dialect, so Meson judges a program by its exit status alone.
"""

import json
import os
import re
import sys
from collections import Counter

CASE = re.compile(r"^(not )?ok\b(.*)$", re.MULTILINE)


def count_cases(name: str, result: str, output: str) -> Counter[str]:
    counts: Counter[str] = Counter()
    for failed, rest in CASE.findall(output):
        outcome = "skipped" if "# SKIP" in rest else "failed" if failed else "passed"
        counts[outcome] += 1
        if outcome != "passed":
            print(f"{outcome}: {name}:{rest}")

    if result not in ("OK", "SKIP") and not counts["failed"]:
        print(f"failed: {name}: {result}")
        counts["failed"] += 1
    elif not counts:
        counts["passed" if result == "OK" else "skipped"] += 1
    return counts


def main() -> int:
    if not os.path.exists(sys.argv[1]):
        print("no test ran", file=sys.stderr)
        return 1

    total: Counter[str] = Counter()
    with open(sys.argv[1], encoding="utf-8") as log:
        for test in map(json.loads, log):
            total += count_cases(test["name"], test["result"], test.get("stdout", ""))
    print(f"{total['passed']} passed, {total['failed']} failed, {total['skipped']} skipped")
    return 1 if total["failed"] or not total["passed"] else 0


if __name__ == "__main__":
    sys.exit(main())
