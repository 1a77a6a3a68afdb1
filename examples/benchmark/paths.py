"""The Python side of `benchmark paths`. It does one job on the lines of a file, and prints the seconds."""

import sys
import time
from collections.abc import Callable
from pathlib import Path

import hallset

JOBS: dict[str, Callable[[str], object]] = {
    "solve": hallset.solve,
    "count": hallset.count,
    "propagate": hallset.propagate,
    "explain": hallset.explain,
    "check": hallset.check,
    "compare": lambda text: hallset.compare(text, ["singles", "matching"], threads=1),
    "rate": hallset.rate,
    "generate": lambda text: hallset.generate(size=hallset.Puzzle(text).size, threads=1),
    "convert": lambda text: hallset.Puzzle(text).convert("json"),
    "unit": hallset.prune,
}


def main(job: str, file: str) -> None:
    lines = Path(file).read_text().splitlines()
    start = time.perf_counter()
    if job == "list":
        hallset.solve(lines, threads=1)
    else:
        for line in lines:
            JOBS[job](line)
    print("answer:", time.perf_counter() - start)


if __name__ == "__main__":
    main(*sys.argv[1:])
