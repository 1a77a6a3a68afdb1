"""Each function against the command of the same name."""

import dataclasses
import doctest
import pickle
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas
import pytest

import hallset

ROOT = Path(__file__).parents[2]
PUZZLE = ".....1..71.....98.372..854.8.....1.22....4..........9.7..........1.5..7..4.2...3."
SMALL = "1.....2..3.....4"
CASES = [PUZZLE, SMALL, "." * 16, "11" + "." * 14, (ROOT / "examples/killer.json").read_text()]
MODEL = {"variables": {"a": [1, 7], "b": [7]}, "alldifferent": [["a", "b"]]}


@pytest.mark.parametrize("text", CASES)
@pytest.mark.parametrize("name", ["solve", "count", "rate"])
def test_a_result_has_the_commands_fields(command, name, text):
    [printed] = command(name, "--threads", "1", text)
    result = dataclasses.asdict(getattr(hallset, name)(text, threads=1))
    expected = {key: value for key, value in printed.items() if key not in ("index", "name") and value is not None}
    assert {key: value for key, value in result.items() if value is not None} == expected


def test_keywords_are_the_flags(command):
    assert hallset.solve(SMALL, first=True).unique is None
    assert hallset.count("." * 16, limit=5) == hallset.Count("counted", 5, False)
    assert hallset.count("." * 16, rules="diagonal").count == 48
    assert hallset.count(hallset.Puzzle("." * 16), rules=["diagonal"]).count == 48
    assert hallset.count(np.zeros((6, 6), int), box=(3, 2), time_limit=0).status == "unknown"
    [printed] = command("solve", "--scheme", "value", "--branch", "degree", PUZZLE)
    assert hallset.solve(PUZZLE, scheme="value", branch="degree").nodes == printed["nodes"]
    assert hallset.solve(MODEL).solution == {"a": 1, "b": 7}
    assert hallset.propagate(MODEL).candidates == {"a": [1], "b": [7]}


def test_candidates_are_a_boolean_array(command):
    [printed] = command("propagate", "--scheme", "singles", PUZZLE)
    candidates = hallset.propagate(PUZZLE, scheme="singles").candidates
    assert (candidates.dtype, candidates.shape) == (bool, (9, 9, 9))
    assert [[list(np.flatnonzero(cell) + 1) for cell in row] for row in candidates] == printed["candidates"]


def test_a_trace_is_the_commands_and_can_be_checked(command):
    trace = hallset.explain(PUZZLE)
    assert {"index": 1} | trace.to_json() == command("explain", PUZZLE)[0]
    assert hallset.check(trace) and hallset.check(trace.to_json()).valid
    assert len(hallset.explain(PUZZLE, next=True).steps) == 1
    trace.steps[3].placements[0]["digit"] = trace.steps[3].placements[0]["digit"] % 9 + 1
    verdict = hallset.check(trace)
    assert (bool(verdict), verdict.status, verdict.step) == (False, "rejected", 4)


def test_prune_is_the_unit_command(command):
    unit = hallset.prune([{1, 2}, (1, 2), range(1, 4)])
    assert unit == hallset.prune("{1,2},{1,2},{1,2,3}") == hallset.prune(np.array([[1, 2, 2], [1, 2, 1], [1, 2, 3]]))
    assert unit.candidates == [[1, 2], [1, 2], [3]]
    assert unit.hall_sets == command("unit", "{1,2},{1,2},{1,2,3}")[0]["hall_sets"]
    assert hallset.prune([["a, b"], ["a, b"]]).status == "unsatisfiable"


@pytest.mark.parametrize(
    ("order", "flags"),
    [
        ({}, []),
        ({"size": 7, "jigsaw": True, "killer": True}, ["--size", "7", "--jigsaw", "--killer"]),
        ({"box": (3, 2), "holes": 0.5, "symmetry": "flip"}, ["--box", "3x2", "--holes", "50%", "--symmetry", "flip"]),
        ({"rating": (2.6, None)}, ["--rating", "2.6-"]),
    ],
)
def test_generate_makes_the_commands_puzzles(command, order, flags):
    made = hallset.generate(count=3, seed=4, **order)
    assert [puzzle.to_json() for puzzle in made] == command("generate", "--count", "3", "--seed", "4", *flags)
    assert hallset.generate(seed=4, **order) == made[0]


def test_a_request_that_is_not_met_raises():
    with pytest.raises(RuntimeError, match="the nearest was rated"):
        hallset.generate(size=4, tier="extreme", time_limit=0.3)


def test_comparison_rows_are_the_csv(command, tmp_path):
    file, schemes = ROOT / "examples/puzzles.txt", ["singles", "matching"]
    flags = ["--scheme", "singles", "--scheme", "matching", "--search", "--csv", tmp_path / "rows.csv"]
    [printed] = command("compare", *flags, file)
    report = hallset.compare(file, schemes, search=True)
    assert (report.puzzles, report.pairs) == (printed["puzzles"], printed["pairs"])
    saved = pandas.read_csv(tmp_path / "rows.csv").drop(columns=["file", "line"])
    rows = pandas.DataFrame(report.rows)
    assert list(rows.columns) == list(saved.columns)
    counts = ["index", "scheme", "status", "candidates_left", "calls", "removals", "nodes"]
    assert rows[counts].equals(saved[counts])
    with pytest.raises(ValueError, match="same schemes"):
        hallset.Comparison.merge([report, hallset.compare(file, schemes)])


def test_everything_pickles():
    trace = hallset.explain(SMALL)
    alike = [*map(hallset.Puzzle, [*CASES, MODEL]), trace, trace.steps[0], hallset.check(trace), hallset.prune([[1]])]
    alike += [hallset.solve(SMALL), hallset.count(SMALL), hallset.rate(SMALL), hallset.compare(SMALL)]
    for thing in alike:
        assert pickle.loads(pickle.dumps(thing)) == thing
    functions = hallset.solve, hallset.count, hallset.propagate, hallset.rate
    for thing in [hallset.propagate(SMALL), *(function([SMALL]) for function in functions)]:
        np.testing.assert_equal(vars(pickle.loads(pickle.dumps(thing))), vars(thing))


def test_things_draw_themselves_and_names_stay_text():
    name = "<script>&"
    trace = hallset.explain(hallset.Puzzle(SMALL).to_json() | {"name": name})
    words = [(trace.puzzle, name), (trace.steps[2], trace.steps[2].text[:20]), (hallset.prune([[name]]), name)]
    for thing, text in words:
        assert text in "".join(ElementTree.fromstring(thing._repr_svg_()).itertext())
    assert "<script" not in trace._repr_html_()


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_documents_are_true(page):
    text = (ROOT / page).read_text().replace("```", "")
    failed, attempted = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, page, page, 0))
    assert failed == 0 and attempted > 0


def test_clues_are_built_by_calls(command):
    puzzle = hallset.Puzzle.empty(4).with_clue("thermometer", "r1c1 r1c2 r1c3 r1c4")
    puzzle = puzzle.with_clue("arrow", [(3, 2), (4, 3)], circle="r2c1")
    assert hallset.count(puzzle).count == 1
    assert hallset.count(puzzle.with_clue("cage", "r1c1 r1c2", sum=4)).count == 0
    with pytest.raises(ValueError, match="the whisper, has r5c1, which is off the grid"):
        puzzle.with_clue("whispers", "r4c1 r5c1")
    made = hallset.generate(size=6, with_="arrow,renban", seed=2)
    assert [made.to_json()] == command("generate", "--size", "6", "--with", "arrow,renban", "--seed", "2")
