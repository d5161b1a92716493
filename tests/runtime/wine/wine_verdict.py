# SPDX-License-Identifier: MIT
"""What one run of a Wine test function comes to, and what it was expected to."""

import collections
import re

CLEAN = ("pass", "skip")

Verdict = collections.namedtuple("Verdict", "outcome evidence")

# A harness's last line, with its counts of failures and skips, and the lines that explain each.
Harness = collections.namedtuple("Harness", "summary failure skip")
WINE = Harness(r"\d+ tests executed \(.*?(\d+) failures?\), (\d+) skipped", "Test failed",
               "Tests skipped")
SDL = Harness(r"Run Summary: Total=1 Passed=\d+ Failed=(\d+) Skipped=(\d+)", "Assert .*Failed",
              "Skipped")

# Wine counts it as a failure to pass what its own Direct3D has yet to do.
BETTER_THAN_WINE = "Test succeeded inside todo block"


def judge(status, output, adapter, harness=WINE):
    """The status is None if time ran out. The adapter is a pattern that its name must hold."""
    output = re.sub(r"\x1b\[[\d;]*m", "", output)
    lines = output.splitlines()
    summary = re.search(harness.summary, output)
    if status is None:
        return Verdict("hang", lines[::-1])
    if not summary:
        return Verdict("crash", lines[::-1])
    if not re.search(f"^adapter: .*{adapter}", output, re.MULTILINE):
        return Verdict("wrong adapter", lines)

    failures, skips = map(int, summary.groups())
    if failures > output.count(BETTER_THAN_WINE):
        return Verdict("fail", [line for line in lines if re.search(harness.failure, line)])
    if status and not failures:
        return Verdict("crash", [f"exit status {status} after the last check"])
    if skips:
        return Verdict("skip", [line for line in lines if re.search(harness.skip, line)])
    return Verdict("pass", [])


def score(outcomes):
    """Count passes, skips and failures apart. To skip any part of a function is to skip."""
    counts = collections.Counter(outcomes)
    failures = {outcome: count for outcome, count in counts.most_common() if outcome not in CLEAN}
    text = f"{counts['pass']} pass, {counts['skip']} skip, {sum(failures.values())} fail"
    others = [f"{count} {outcome}" for outcome, count in failures.items() if outcome != "fail"]
    return text + (f" (of which {', '.join(others)})" if others else "")


def read_expectations(path, functions, traits=()):
    """Map each listed function to its outcome and the cause. NAME@TRAIT needs that trait."""
    expected = {}
    for number, line in enumerate(path.read_text().splitlines(), 1):
        if not line.strip() or line.startswith("#"):
            continue
        entry = re.fullmatch(r"(\w+)(?:@(\S+))?\s+(fail|crash|skip)\s+(\S.*)", line)
        if not entry or entry[1] not in functions or entry[1] in expected:
            raise ValueError(f"{path}:{number}: expected a new function, an outcome and a cause")
        if entry[2] in (None, *traits):
            expected[entry[1]] = entry[3], entry[4]
    return expected
