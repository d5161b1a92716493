# SPDX-License-Identifier: MIT
"""What piglit's results mean: expected failures, and the share that ran on Weft's sampler."""

import collections
import re

HEADING = re.compile(r"\[([a-z ]+)\] +\S")


def read_expectations(text):
    """Return {test: statuses}. A line "[STATUS...] reason" covers the names below it."""
    expected = {}
    statuses = None
    for line in map(str.strip, text.splitlines()):
        if line.startswith("["):
            heading = HEADING.match(line)
            statuses = heading and heading[1].split()
        elif line and not line.startswith("#"):
            if not statuses:
                raise ValueError(f"no status and reason for the expected failure {line}")
            expected[line] = statuses
    return expected


def judge(record, expected, listed=True):
    """Return what is wrong with a result, or None.

    A test may fail or skip only if it does not pass on stock llvmpipe either. Where the list
    applies, a failure must be on it.
    """
    status = record["status"]
    must_pass = "pass" not in expected if expected else status == "skip"
    if must_pass and record.get("llvmpipe", {}).get("status") == "pass":
        return f"{status}, but it passes on llvmpipe"
    if not listed and record.get("llvmpipe", {"status": "pass"})["status"] not in ("pass", "skip"):
        return None
    if status in (expected or ["pass", "skip"]):
        return None
    problem = f"{status}, expected {' or '.join(expected or ['pass'])}"
    if "llvmpipe" in record:
        problem += f" (on llvmpipe: {record['llvmpipe']['status']})"
    return problem


def judge_skips(records, limit):
    """Return what is wrong, or None. It catches what llvmpipe has lost along with Weft."""
    skips = sum(record["status"] == "skip" for record in records)
    return f"{skips} tests skip, where {limit} did" if skips > limit else None


def lost_features(ours, stock):
    """Return the versions and extensions that only the second output of wflinfo has."""
    def features(text):
        return set(re.findall(r"\bGL_\w+|version string: \D*[\d.]+", text))

    return sorted(features(stock) - features(ours))


def sampler_share(records):
    """Count the tests that used only our sampler, those that used any, and each other reason."""
    used = [set(record["samplers"]) for record in records if record["samplers"]]
    reasons = collections.Counter(reason for kinds in used for reason in kinds - {"ours"})
    return used.count({"ours"}), len(used), reasons
