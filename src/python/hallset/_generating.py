"""Puzzles made to order."""

from __future__ import annotations

import math
import secrets
from collections.abc import Sequence
from numbers import Real
from typing import TYPE_CHECKING, Any, TypedDict, overload

from . import _native
from ._options import require_known, settings
from ._puzzle import Puzzle, Single, natives, wrap

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Order(TypedDict, total=False):
    size: int | None
    box: str | tuple[int, int] | None
    rules: str | Sequence[str] | None
    like: Single | None
    jigsaw: bool
    killer: bool
    with_: str | Sequence[str] | None
    symmetry: str | None
    tier: str | None
    rating: float | tuple[float, float | None] | None
    needs: str | None
    solved_by: str | None
    not_by: str | None
    holes: int | float | None
    seed: int | None
    threads: int | None
    time_limit: float | None


@overload
def generate(*, count: None = None, **order: Unpack[Order]) -> Puzzle: ...
@overload
def generate(*, count: int, **order: Unpack[Order]) -> list[Puzzle]: ...
def generate(*, count: int | None = None, **order: Unpack[Order]) -> Puzzle | list[Puzzle]:
    """Makes a puzzle with one solution, or with `count` a list of them. `numpy.array` stacks those.

    Keywords: `size` (9), `box`, `rules`, `like`, `jigsaw`, `killer`, `with_` (kinds of clue), `symmetry`;
    `tier`, `rating` (a number or a pair), `needs`, `solved_by`, `not_by`, `holes` (a number of cells, or a
    share as a float); `seed` (a new one), `threads`, `time_limit`.
    A search that gives up raises RuntimeError.
    """
    fields: dict[str, Any] = {**order, "count": count, "like": None}
    if isinstance(order.get("rating"), Real):
        fields["rating"] = [order["rating"]] * 2
    elif isinstance(fields.get("rating"), tuple | list):
        fields["rating"] = [None if end == math.inf else end for end in fields["rating"]]
    if isinstance(fields.get("with_"), str):
        fields["with_"] = fields["with_"].split(",")
    if order.get("seed") is None:
        fields["seed"] = secrets.randbits(32)
    require_known(order, Order)
    like = order.get("like")
    if like is not None and (order.get("size") is not None or order.get("box") is not None):
        raise ValueError("like gives the size and the boxes")
    board = None if like is None else natives([like], order, numbered=False)[0]
    puzzles = [wrap(puzzle) for puzzle in _native.generate(board, settings(fields))]
    return puzzles[0] if count is None else puzzles
