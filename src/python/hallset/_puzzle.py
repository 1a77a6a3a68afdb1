"""A puzzle, and the things that can stand for one."""

from __future__ import annotations

import json
import math
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _native
from ._options import Reading, reading, require_known, settings, to_json

if TYPE_CHECKING:
    from typing_extensions import Unpack

Text: TypeAlias = "str | bytes | os.PathLike[str]"
Single: TypeAlias = "Puzzle | Text | Mapping[str, Any] | Sequence[Sequence[int]]"
Cells: TypeAlias = "str | Iterable[str | Sequence[int]]"


class Puzzle:
    """A puzzle, from text in any format, a `Path`, puzzle JSON as a dict, nested lists or an array.

    In lists and arrays, digits count from 1 and 0 is a blank.
    Keywords: `rules`, `box`, `alphabet`, `format`, `ignore_prose`.
    """

    __slots__ = ("_native",)
    _native: _native.Puzzle

    def __init__(self, source: Single | NDArray[Any], **options: Unpack[Reading]) -> None:
        require_known(options, Reading)
        self._native = natives([source], options, numbered=False)[0]

    @staticmethod
    def empty(size: int = 9, **options: Unpack[Reading]) -> Puzzle:
        """A grid with no givens."""
        return Puzzle(np.zeros((size, size), int), **options)

    def with_clue(self, kind: str, cells: Cells, **fields: Any) -> Puzzle:
        """The same puzzle with one more clue, or with a `"cage"`. The keywords are the clue's other fields.

        Cells are names such as `"r1c1 r1c2"`, or pairs of a row and a column from 1.
        """
        clue = {name: positions(own) if name in ("circle", "copy") else own for name, own in fields.items()}
        clue["cells"] = positions(cells)
        puzzle = self.to_json()
        if kind == "cage":
            puzzle.setdefault("cages", []).append(clue)
        else:
            puzzle.setdefault("constraints", []).append({"kind": kind, **clue})
        return Puzzle(puzzle)

    @property
    def size(self) -> int:
        """The number of digits."""
        return self._native.shape()[2]

    @property
    def grid(self) -> Any:
        """The rows of givens, with None where a board has no cell. A model has no grid."""
        return self.to_json().get("grid")

    @property
    def name(self) -> str | None:
        name: str | None = self.to_json().get("name")
        return name

    def to_json(self) -> dict[str, Any]:
        """The puzzle JSON."""
        fields: dict[str, Any] = json.loads(self.convert("json"))
        return fields

    def convert(self, to: str) -> str:
        """The text in any format of `hallset convert`."""
        return self._native.write(to)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if self._native.is_model():
            raise ValueError("a model has no grid")
        return np.array([[given or 0 for given in row] for row in self.grid], dtype or np.int16)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and self.convert("json") == other.convert("json")

    def __hash__(self) -> int:
        return hash(self.convert("json"))

    def __reduce__(self) -> tuple[type[Puzzle], tuple[str]]:
        return Puzzle, (self.convert("json"),)

    def __repr__(self) -> str:
        return f"Puzzle({self.to_json()!r})"

    def _repr_svg_(self) -> str | None:
        return None if self._native.is_model() else self.convert("svg")


def positions(cells: Cells) -> list[Sequence[int]]:
    def position(name: str) -> list[int]:
        parts = re.fullmatch(r"r(\d+)c(\d+)", name, re.IGNORECASE)
        if not parts:
            raise ValueError(f"{name!r} is not a cell such as r1c1")
        return [int(part) for part in parts.groups()]

    items = cells.replace(",", " ").split() if isinstance(cells, str) else cells
    return [position(item) if isinstance(item, str) else item for item in items]


def wrap(native: _native.Puzzle) -> Puzzle:
    puzzle = Puzzle.__new__(Puzzle)
    puzzle._native = native
    return puzzle


def read(source: Text, **options: Unpack[Reading]) -> list[Puzzle]:
    """Every puzzle in a text, in the bytes of a file, or in the file at a `Path`.

    Keywords: `rules`, `box`, `alphabet`, `format`, `ignore_prose`.
    """
    puzzles, error = _native.read(text_of(source), settings(options, Reading))
    if error:
        raise ValueError(message(source, error))
    return [wrap(puzzle) for puzzle in puzzles]


def natives(sources: Sequence[Any], options: Mapping[str, Any], numbered: bool) -> list[_native.Puzzle]:
    """One puzzle for each source. With `numbered`, an error says which it is in."""
    # Rules in words take a search to judge.
    limit, options = options.get("time_limit"), reading(options)
    if not options and all(isinstance(source, Puzzle) for source in sources):
        return [source._native for source in sources]
    asked = settings(options if limit is None else {**options, "time_limit": limit})
    texts = [source.encode() if isinstance(source, str) else text_of(source) for source in sources]
    puzzles = _native.read_each(texts, asked)
    if (index := len(puzzles)) < len(texts):
        some, error = _native.read(texts[index], asked)
        cause = f"there are {len(some)} puzzles; hallset.read gives them all"
        cause = message(sources[index], error) if error else cause
        raise ValueError(f"puzzle {index + 1}: {cause}" if numbered else cause)
    return puzzles


def message(source: object, error: list[str]) -> str:
    placed, cause = error
    if isinstance(source, os.PathLike):
        return f"{os.fspath(source)}{':' if placed == cause else ','} {placed}"
    if isinstance(source, str) and len(source) < 200 and os.path.isfile(source):
        return f"a string is read as a puzzle; for the file, pass pathlib.Path({source!r})"
    return placed if isinstance(source, str | bytes) else cause


def text_of(source: Any) -> bytes:
    """Lists and arrays become puzzle JSON, so that they are judged as a file is."""
    if isinstance(source, bytes):
        return source
    if isinstance(source, str):
        return source.encode()
    if isinstance(source, os.PathLike):
        return Path(source).read_bytes()
    if isinstance(source, Puzzle):
        return source.convert("json").encode()
    if isinstance(source, Mapping):
        return to_json(source).encode()
    if not isinstance(source, Iterable):
        raise ValueError(f"a {type(source).__name__} is not a puzzle")  # noqa: TRY004 (all bad input is alike)
    rows = whole_numbers(source).tolist() if hasattr(source, "__array__") else list(source)
    if isinstance(rows, list) and rows and not isinstance(rows[0], Iterable):
        side = math.isqrt(len(rows))
        if side**2 != len(rows):
            raise ValueError(f"{len(rows)} cells do not make a square")
        rows = [rows[start : start + side] for start in range(0, len(rows), side)]
    return to_json({"grid": rows}).encode()


def whole_numbers(source: Any) -> NDArray[Any]:
    """A masked cell is a blank."""
    array: NDArray[Any] = np.ma.filled(np.asanyarray(source), 0)
    if array.dtype.kind not in "iuO":
        raise ValueError(f"an array of givens must have an integer type, not {array.dtype}")
    return array
