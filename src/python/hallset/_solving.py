"""The functions that take one puzzle or a batch."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._batch import Batch, one_or_many
from ._options import Branching, Running, settings
from ._puzzle import Puzzle, Single
from ._results import Answer, Answers, Count, Counts, Fixpoint, Fixpoints, Rating, Ratings

if TYPE_CHECKING:
    from typing_extensions import Unpack

Many: TypeAlias = list[Puzzle] | list[str]


class Solving(Branching, total=False):
    engine: str | None
    scheme: str | None


class Counting(Running, total=False):
    engine: str | None
    limit: int | None


class Propagating(Running, total=False):
    scheme: str | None
    true_candidates: bool


def columns(command: str, batch: Batch, asked: str) -> tuple[NDArray[np.str_], bytearray, bytearray]:
    statuses, one, other = _native.columns(command, batch.puzzles, asked)
    return np.array(_native.STATUSES).take(np.frombuffer(statuses, np.uint8)), one, other


@overload
def solve(puzzle: Single, **options: Unpack[Solving]) -> Answer: ...
@overload
def solve(puzzle: Many, **options: Unpack[Solving]) -> Answers: ...
@overload
def solve(puzzle: NDArray[Any], **options: Unpack[Solving]) -> Any: ...
def solve(puzzle: Any, **options: Unpack[Solving]) -> Answer | Answers:
    """Finds a solution and looks for a second. A batch gives `Answers`.

    Keywords: `first`, `engine`, `scheme` with `branch` and `node_limit`, `time_limit`, `threads`,
    `seed`, and those of `Puzzle`.
    """
    asked, source = settings(options, Solving), one_or_many(puzzle, options)
    if not isinstance(source, Batch):
        return Answer(**json.loads(_native.answer("solve", source, asked)))
    shape = source.shape()[:2]
    status, digits, others = columns("solve", source, asked)
    proved = np.frombuffer(others, np.uint8)
    return Answers(status, np.frombuffer(digits, np.int16).reshape(len(status), *shape), proved == 1, proved == 2)


@overload
def count(puzzle: Single, **options: Unpack[Counting]) -> Count: ...
@overload
def count(puzzle: Many, **options: Unpack[Counting]) -> Counts: ...
@overload
def count(puzzle: NDArray[Any], **options: Unpack[Counting]) -> Any: ...
def count(puzzle: Any, **options: Unpack[Counting]) -> Count | Counts:
    """Counts the solutions. A batch gives `Counts`.

    Keywords: `limit`, `engine`, `time_limit`, `threads`, `seed`, and those of `Puzzle`.
    """
    asked, source = settings(options, Counting), one_or_many(puzzle, options)
    if not isinstance(source, Batch):
        return Count(**json.loads(_native.answer("count", source, asked)))
    status, counts, exact = columns("count", source, asked)
    return Counts(status, np.frombuffer(counts, np.int64), np.frombuffer(exact, np.bool_))


@overload
def propagate(puzzle: Single, **options: Unpack[Propagating]) -> Fixpoint: ...
@overload
def propagate(puzzle: Many, **options: Unpack[Propagating]) -> Fixpoints: ...
@overload
def propagate(puzzle: NDArray[Any], **options: Unpack[Propagating]) -> Any: ...
def propagate(puzzle: Any, **options: Unpack[Propagating]) -> Fixpoint | Fixpoints:
    """Applies a scheme's rules until they remove nothing. A batch gives `Fixpoints`.

    Keywords: `scheme` (matching) or `true_candidates`, `time_limit`, `threads`, `seed`, and those of `Puzzle`.
    """
    asked, source = settings(options, Propagating), one_or_many(puzzle, options)
    if isinstance(source, Batch):
        shape = source.shape()
        status, flags, left = columns("propagate", source, asked)
        candidates = np.frombuffer(flags, np.bool_).reshape(len(status), *shape)
        return Fixpoints(status, candidates, np.frombuffer(left, np.int64))
    fields = json.loads(_native.answer("propagate", source, asked))
    if isinstance(fields["candidates"], list):
        marks = np.zeros(source.shape(), np.bool_)
        cells = (digits or () for row in fields["candidates"] for digits in row)
        size = marks.shape[2]
        marks.put([cell * size + digit - 1 for cell, digits in enumerate(cells) for digit in digits], True)
        fields["candidates"] = marks
    return Fixpoint(**fields)


@overload
def rate(puzzle: Single, **options: Unpack[Running]) -> Rating: ...
@overload
def rate(puzzle: Many, **options: Unpack[Running]) -> Ratings: ...
@overload
def rate(puzzle: NDArray[Any], **options: Unpack[Running]) -> Any: ...
def rate(puzzle: Any, **options: Unpack[Running]) -> Rating | Ratings:
    """Rates a puzzle on Sukaku Explainer's scale. A batch gives `Ratings`.

    Keywords: `time_limit`, `threads`, and those of `Puzzle`.
    """
    asked, source = settings(options, Running), one_or_many(puzzle, options)
    if not isinstance(source, Batch):
        return Rating(**json.loads(_native.answer("rate", source, asked)))
    status, places, flags = columns("rate", source, asked)
    rungs, above = np.frombuffer(places, np.uint8), np.frombuffer(flags, np.bool_)
    value, tier, technique = (np.array(field)[rungs] for field in zip((np.nan, "", ""), *_native.RUNGS, strict=True))
    return Ratings(status, value, tier, np.where(above, "", technique), above)
