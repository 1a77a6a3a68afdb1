"""Tells many puzzles from one, and packs them for the engine."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._puzzle import Puzzle, natives, whole_numbers

WHOLE = (str, bytes, os.PathLike, Puzzle, Mapping)


@dataclass
class Batch:
    puzzles: tuple[_native.Puzzle, bytes] | list[_native.Puzzle]

    def shape(self) -> tuple[int, int, int]:
        """The rows, columns and digits that all the puzzles have."""
        puzzles = [self.puzzles[0]] if isinstance(self.puzzles, tuple) else self.puzzles
        shape, *others = _native.shapes(puzzles) or [(0, 0, 0)]
        if shape is None or others:
            raise ValueError("to come back as one array, the puzzles must be grids of one size")
        return shape


def one_or_many(source: Any, options: Mapping[str, Any]) -> _native.Puzzle | Batch:
    """An array of three dimensions is a batch, and so is a sequence of puzzles."""
    if isinstance(source, WHOLE):
        return natives([source], options, numbered=False)[0]
    if hasattr(source, "__array__"):
        source = np.asanyarray(source)
        if source.ndim == 3:
            return of_array(whole_numbers(source), options)
        if source.ndim == 2 and source.shape[0] != source.shape[1]:
            raise ValueError(f"an array of shape {source.shape} is no grid; a batch has the shape (n, side, side)")
        if source.ndim != 1 or source.dtype.kind not in "OSUT":
            return natives([source], options, numbered=False)[0]
    if isinstance(source, Iterable):
        source = list(source)
        if not source or is_puzzle(source[0]):
            return Batch(natives(source, options, numbered=True))
    return natives([source], options, numbered=False)[0]


def is_puzzle(item: Any) -> bool:
    """Whether it is more than a row or a digit."""
    if isinstance(item, np.ndarray):
        return item.ndim > 1
    return isinstance(item, WHOLE) or isinstance(item, list | tuple) and any(isinstance(x, Iterable) for x in item)


def of_array(givens: NDArray[Any], options: Mapping[str, Any]) -> Batch:
    if givens.dtype.kind == "O":
        return Batch(natives(list(givens), options, numbered=True))
    [empty] = natives([np.zeros(givens.shape[1:], int)], options, numbered=False)
    side = givens.shape[1]
    if givens.size and not 0 <= int(givens.min()) <= int(givens.max()) <= side:
        index, row, column = np.argwhere((givens < 0) | (givens > side))[0]
        cell = f"r{row + 1}c{column + 1} holds {givens[index, row, column]}"
        raise ValueError(f"puzzle {index + 1}: {cell}, but the digits run from 1 to {side}")
    return Batch((empty, givens.astype(np.uint16, copy=False).tobytes()))
