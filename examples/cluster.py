"""Compares schemes over a corpus on a Dask cluster.

    python examples/cluster.py --scheme singles --scheme matching examples/puzzles.txt
    python examples/cluster.py --scheduler tcp://HOST:8786 --csv rows.csv corpus/*.txt

The workers need hallset installed, and none of the files: each shard is sent to them. If a worker
dies, Dask runs its shards again elsewhere, and each shard is still counted once.
"""

from __future__ import annotations

import argparse
import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import pandas
from distributed import Client, as_completed

import hallset

HEADER = b"index,cells,givens,scheme,"


def shards(files: Iterable[Path], size: int) -> Iterator[list[hallset.Puzzle]]:
    for file in files:
        puzzles = hallset.read(file)
        yield from (puzzles[start : start + size] for start in range(0, len(puzzles), size))


def compare(
    client: Any, corpus: Iterable[list[hallset.Puzzle]], schemes: Sequence[str], search: bool = False
) -> hallset.Comparison:
    # Dask gives each of a worker's threads a shard, so a shard takes one thread.
    parts = [client.submit(hallset.compare, shard, schemes, search=search, threads=1, pure=False) for shard in corpus]
    for done, _ in enumerate(as_completed(parts), 1):
        if sys.stderr.isatty():
            print(f"{done} of {len(parts)} shards", end="\n" if done == len(parts) else "\r", file=sys.stderr)
    return hallset.Comparison.merge(client.gather(parts))


def is_stream(descriptor: int, files: Iterable[Path]) -> bool:
    return any(file.is_file() and os.path.samestat(os.fstat(descriptor), file.stat()) for file in files)


def check_output(path: Path, inputs: Sequence[Path]) -> None:
    """Refuses to replace anything but an earlier run's rows."""
    if not path.is_file():
        return
    if any(file.exists() and path.samefile(file) for file in inputs) or is_stream(1, [path]) or is_stream(2, [path]):
        raise ValueError(f"{path} is also an input, or takes what is printed")
    with path.open("r+b") as old:
        if not old.read(len(HEADER)).startswith(HEADER) and old.tell() > 0:
            raise ValueError(f"{path} holds no earlier rows; remove it or choose another name")


def save(rows: list[dict[str, Any]], path: Path) -> None:
    """Replaces a file all at once, or not at all."""
    # A spreadsheet would run a name that starts like a formula. A column with gaps would hold 2.0 for 2.
    table = pandas.DataFrame(rows).drop(columns="name").convert_dtypes()
    if path.exists() and not path.is_file():
        table.to_csv(path, index=False)
        return
    path = path.resolve()
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        new = Path(folder) / "rows.csv"
        table.to_csv(new, index=False)
        if path.exists():
            shutil.copymode(path, new)
        new.replace(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--scheme", action="append", default=[], help="give it once for each [default: seven]")
    parser.add_argument("--search", action="store_true", help="also solve under each scheme")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="[default: a cluster on this computer]")
    parser.add_argument("--shard-size", type=int, default=500, metavar="N", help="puzzles in a shard [default: 500]")
    parser.add_argument("--csv", type=Path, metavar="FILE", help="save a row for each puzzle and scheme, without names")
    args = parser.parse_args()
    if is_stream(2, args.files):
        # Even the refusal would land in the input.
        parser.exit(2)
    if is_stream(1, args.files):
        parser.error("standard output goes to an input")
    if args.shard_size < 1:
        parser.error("a shard needs at least one puzzle")
    local = {} if args.scheduler else {"host": "127.0.0.1", "dashboard_address": None}
    try:
        if args.csv:
            check_output(args.csv, args.files)
        with Client(args.scheduler, **local) as client:
            report = compare(client, shards(args.files, args.shard_size), args.scheme, args.search)
        if args.csv:
            save(report.rows, args.csv)
    except (OSError, ValueError) as error:
        parser.exit(2, f"error: {error}\n")
    print(f"{report.puzzles} puzzles\n")
    print(pandas.DataFrame(report.schemes)[["name", "solved", "candidates_left", "seconds"]].to_string(index=False))
    if report.pairs:
        columns = ["a", "b", "equal", "a_stronger", "b_stronger", "incomparable"]
        print("\n" + pandas.DataFrame(report.pairs)[columns].to_string(index=False))


if __name__ == "__main__":
    main()
