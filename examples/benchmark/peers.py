"""Runs Kissat or OR-Tools CP-SAT for the benchmarks, on one thread.

    pip install python-sat ortools
    peers.py kissat FILE.cnf SEED          the first solution
    peers.py kissat-proof FILE.cnf SEED    only the search for a second
    peers.py cp-sat FILE.json SEED         the first solution
    peers.py cp-sat-proof FILE.json SEED   the first, and the search for a second
    peers.py cp-sat-batch FILE.jsonl       the same for each line

It prints `ready` once a model is built, and last `answer: SECONDS`, which leaves out the building.
"""

import json
import random
import sys
import time
from collections.abc import Callable, Iterator
from itertools import product
from pathlib import Path
from typing import Any

Place = tuple[int, int]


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


def units(puzzle: dict[str, Any]) -> Iterator[list[Place]]:
    size = puzzle["size"]
    for top, left in puzzle.get("subgrids", [(1, 1)]):
        lines = [[(a, b) for b in range(size)] for a in range(size)]
        own = lines + [[(b, a) for a, b in line] for line in lines]
        if "box" in puzzle:
            rows, columns = puzzle["box"]
            corners = product(range(0, size, rows), range(0, size, columns))
            own += [list(product(range(r, r + rows), range(c, c + columns))) for r, c in corners]
        if "diagonal" in puzzle.get("rules", []):
            own += [[(a, a) for a in range(size)], [(a, size - 1 - a) for a in range(size)]]
        yield from ([(top + r, left + c) for r, c in unit] for unit in own)
    regions = places(puzzle.get("regions", []))
    yield from ([place for place in regions if regions[place] == number] for number in set(regions.values()))
    yield from (cage["cells"] for cage in puzzle.get("cages", []))
    yield from puzzle.get("units", [])


def places(rows: list[list[int | None]]) -> dict[Place, int]:
    return {(r, c): item for r, row in enumerate(rows, 1) for c, item in enumerate(row, 1) if item is not None}


def cp_sat(puzzle: dict[str, Any], seed: int, solutions: int) -> Callable[[], object]:
    """Builds the model, and returns the search for that many solutions."""
    from ortools.sat.python import cp_model

    if set(puzzle.get("rules", [])) - {"latin", "diagonal"} or "candidates" in puzzle:
        sys.exit("the puzzle has a rule that is not modelled")
    model = cp_model.CpModel()
    givens = places(puzzle["grid"])
    cells = {place: model.new_int_var(given or 1, given or puzzle["size"], "") for place, given in givens.items()}
    for unit in units(puzzle):
        model.add_all_different(cells[row, column] for row, column in unit)
    for cage in puzzle.get("cages", []):
        if "sum" in cage:
            model.add(sum(cells[row, column] for row, column in cage["cells"]) == cage["sum"])
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.random_seed = seed
    solver.parameters.enumerate_all_solutions = solutions > 1

    class Counter(cp_model.CpSolverSolutionCallback):  # type: ignore[misc]
        found = 0

        def on_solution_callback(self) -> None:
            self.found += 1
            if self.found == solutions:
                self.stop_search()

    return lambda: solver.solve(model, Counter())


def cp_sat_batch(file: Path) -> None:
    total = 0.0
    for line in file.read_text().splitlines():
        solve = cp_sat(json.loads(line), 0, 2)
        start = time.perf_counter()
        print(solve())
        total += time.perf_counter() - start
    print(f"answer: {total}")


if __name__ == "__main__":
    name, path, number = sys.argv[1], Path(sys.argv[2]), int(sys.argv[3]) if sys.argv[3:] else 0
    if name == "cp-sat-batch":
        cp_sat_batch(path)
    elif name.startswith("cp-sat"):
        timed(cp_sat(json.loads(path.read_text()), number, 2 if name == "cp-sat-proof" else 1))
    else:
        kissat(path, number, proof=name == "kissat-proof")
