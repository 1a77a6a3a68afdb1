"""Runs Kissat or OR-Tools CP-SAT for `benchmark large`, on one thread.

    pip install python-sat ortools
    peers.py kissat FILE.cnf SEED          the first solution
    peers.py kissat-proof FILE.cnf SEED    only the search for a second
    peers.py cp-sat FILE.json SEED         the first solution

It prints `ready` once the model is built, and then `answer: SECONDS`.
"""

import json
import random
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any


def timed(solve: Callable[[], object]) -> None:
    print("ready", flush=True)
    start = time.perf_counter()
    solve()
    print(f"answer: {time.perf_counter() - start}", flush=True)


def kissat(file: Path, seed: int, proof: bool) -> None:
    from pysat.solvers import Kissat404

    with file.open() as lines:
        clauses = [[int(word) for word in line.split()[:-1]] for line in lines if line[0] not in "cp"]
    # The binding has no seed, but the order of the clauses has the same effect.
    if seed:
        random.Random(seed).shuffle(clauses)
    solver = Kissat404(bootstrap_with=clauses)
    if proof and solver.solve():
        clauses.append([-literal for literal in solver.get_model() if literal > 0])
        solver = Kissat404(bootstrap_with=clauses)
    timed(solver.solve)


def units(puzzle: dict[str, Any]) -> list[list[tuple[int, int]]]:
    size = puzzle["size"]
    lines = [[(a, b) for b in range(size)] for a in range(size)]
    found = lines + [[(b, a) for a, b in line] for line in lines]
    if "box" in puzzle:
        rows, columns = puzzle["box"]
        corners = [(top, left) for top in range(0, size, rows) for left in range(0, size, columns)]
        found += [[(top + r, left + c) for r in range(rows) for c in range(columns)] for top, left in corners]
    return found


def cp_sat(file: Path, seed: int) -> None:
    from ortools.sat.python import cp_model

    puzzle = json.loads(file.read_text())
    if set(puzzle.get("rules", [])) - {"latin"} or "candidates" in puzzle:
        sys.exit("only classic grids and Latin squares are modelled")
    model = cp_model.CpModel()
    cells = [[model.new_int_var(given or 1, given or puzzle["size"], "") for given in row] for row in puzzle["grid"]]
    for unit in units(puzzle):
        model.add_all_different(cells[row][column] for row, column in unit)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.random_seed = seed
    timed(lambda: solver.solve(model))


if __name__ == "__main__":
    name, path, number = sys.argv[1:]
    if name == "cp-sat":
        cp_sat(Path(path), int(number))
    else:
        kissat(Path(path), int(number), proof=name == "kissat-proof")
