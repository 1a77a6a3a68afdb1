"""Comparisons of schemes, and their exact merging."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import reduce
from typing import TYPE_CHECKING, Any

from . import _native
from ._batch import Batch, one_or_many
from ._options import Branching, reading, require_known, settings
from ._puzzle import read

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Comparing(Branching, total=False):
    search: bool


@dataclass(frozen=True)
class Comparison:
    """What `hallset compare --json` prints, and in `rows` what `--csv` saves.

    Each of `schemes`, `pairs` and `rows` goes straight into `pandas.DataFrame`.
    """

    puzzles: int
    schemes: list[dict[str, Any]]
    pairs: list[dict[str, Any]]
    rows: list[dict[str, Any]] = field(repr=False)
    _search: tuple[Any, ...] = field(repr=False)

    @staticmethod
    def merge(parts: Iterable[Comparison]) -> Comparison:
        """The comparison of all the parts' puzzles in order. But for its times, it equals a single run."""
        parts = list(parts)
        if len({(part._search, *(scheme["name"] for scheme in part.schemes)) for part in parts}) != 1:
            raise ValueError("merging needs some comparisons, all with the same schemes and search")
        puzzles, rows = 0, list[dict[str, Any]]()
        for part in parts:
            rows += [row | {"index": row["index"] + puzzles} for row in part.rows]
            puzzles += part.puzzles
        schemes = reduce(added, (part.schemes for part in parts))
        return Comparison(puzzles, schemes, reduce(added, (part.pairs for part in parts)), rows, parts[0]._search)


def added(a: Any, b: Any) -> Any:
    """Adds the numbers at like places. The names there are equal."""
    if isinstance(a, dict):
        return {key: added(a[key], b[key]) if key in a and key in b else (a | b)[key] for key in sorted(a | b)}
    if isinstance(a, list):
        return [added(x, y) for x, y in zip(a, b, strict=True)]
    return a if isinstance(a, str) else a + b


def compare(puzzles: Any, schemes: Sequence[str] = (), **options: Unpack[Comparing]) -> Comparison:
    """Runs each scheme on each puzzle; with none, seven from singles to shaving.

    It takes a puzzle, a batch, or a text or `Path` that holds many.
    Keywords: `search` with `first`, `branch` and `node_limit`; `time_limit`, `threads`, and those of `Puzzle`.
    """
    require_known(options, Comparing)
    if isinstance(puzzles, str | bytes | os.PathLike):
        batch = Batch([puzzle._native for puzzle in read(puzzles, **reading(options))])
    else:
        source = one_or_many(puzzles, options)
        batch = source if isinstance(source, Batch) else Batch([source])
    asked = settings({**options, "schemes": [schemes] if isinstance(schemes, str) else schemes})
    summary, measured = json.loads(_native.compare(batch.puzzles, asked))
    rows = [{"index": index, "name": name} | row for index, (name, some) in enumerate(measured, 1) for row in some]
    flags = bool(options.get("search")), bool(options.get("first"))
    search = *flags, options.get("branch") or "first-fail", options.get("node_limit")
    return Comparison(summary["puzzles"], summary["schemes"], summary["pairs"], rows, search)
