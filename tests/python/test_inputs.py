"""What may stand for a puzzle, batches, bad input and interruption."""

import os
import signal
import threading

import numpy as np
import pandas
import pytest

import hallset

SMALL = "1.....2..3.....4"
ROWS = [[1, 0, 0, 0], [0, 0, 2, 0], [0, 3, 0, 0], [0, 0, 0, 4]]
SOLVED = [[1, 2, 4, 3], [3, 4, 2, 1], [4, 3, 1, 2], [2, 1, 3, 4]]


def test_every_kind_of_source_is_the_same_puzzle(tmp_path):
    file, array = tmp_path / "puzzle.txt", np.array(ROWS)
    file.write_text(SMALL, "utf-16")
    sources = [SMALL, SMALL.encode(), file, ROWS, tuple(map(tuple, ROWS)), list(array), {"grid": array}, array.ravel()]
    sources += [
        array.ravel().tolist(),
        pandas.DataFrame(ROWS),
        np.ma.array(SOLVED, mask=array == 0),
        hallset.Puzzle(ROWS),
    ]
    for source in sources:
        assert hallset.solve(source) == hallset.Answer("solved", SOLVED, True)
        assert hallset.Puzzle(source).grid == ROWS


@pytest.mark.parametrize("dtype", ["i1", "u1", "<i2", ">u2", ">i4", "u4", "i8", ">u8", "O"])
def test_arrays_have_any_integer_type_and_layout(dtype):
    batch, expected = np.array([ROWS, np.transpose(ROWS)], dtype), np.array([SOLVED, np.transpose(SOLVED)])
    spread = np.repeat(batch, 2, axis=2)[:, :, ::2]
    for givens, solved in [(np.asfortranarray(batch), expected), (spread, expected), (batch[::-1], expected[::-1])]:
        assert np.array_equal(hallset.solve(givens).solution, solved)
        assert hallset.solve(givens[0]).solution == solved[0].tolist()


@pytest.mark.parametrize("threads", [1, 3])
def test_a_batch_answers_as_its_puzzles_do(threads):
    puzzles = hallset.generate(count=20, seed=1, holes=50) + hallset.generate(count=5, seed=1)
    givens = np.array(puzzles)
    givens[3, 0, :2] = 5
    for batch in (givens, givens.tolist(), [hallset.Puzzle(grid) for grid in givens]):
        answers, counts = hallset.solve(batch, threads=threads), hallset.count(batch, limit=3, threads=threads)
        fixpoints, ratings = hallset.propagate(batch, threads=threads), hallset.rate(batch, threads=threads)
        assert set(ratings.status) == {"rated", "multiple", "unsatisfiable"}
        for index, grid in enumerate(givens):
            answer, fixpoint, rating = hallset.solve(grid), hallset.propagate(grid), hallset.rate(grid)
            assert answers.status[index] == answer.status
            assert (answers.unique[index], answers.multiple[index]) == (answer.unique is True, answer.unique is False)
            assert answers.solution[index].tolist() == (answer.solution or [[0] * 9] * 9)
            assert hallset.count(grid, limit=3) == hallset.Count("counted", counts.count[index], counts.exact[index])
            assert (fixpoints.candidates[index] == (False if index == 3 else fixpoint.candidates)).all()
            assert fixpoints.candidates_left[index] == fixpoint.candidates_left
            assert (ratings.hardest[index], ratings.tier[index]) == (rating.hardest or "", rating.tier or "")
            np.testing.assert_equal(ratings.rating[index], rating.rating or np.nan)


def test_batches_may_be_empty_or_have_gaps():
    assert hallset.solve(np.zeros((0, 9, 9), int)).solution.shape == (0, 9, 9)
    assert hallset.count(pandas.Series([SMALL, "." * 16])).count.tolist() == [1, 288]
    twins = hallset.generate(like={"size": 4, "subgrids": [[1, 1], [3, 3]]}, seed=1)
    rows = hallset.solve(twins).solution
    assert rows[0][5] is None
    assert hallset.solve([twins]).solution[0].tolist() == [[digit or 0 for digit in row] for row in rows]


def test_a_bad_text_gets_the_commands_message(command):
    with pytest.raises(ValueError) as raised:
        hallset.solve("1.....2..3..?..4")
    assert command("solve", "1.....2..3..?..4")[0]["reason"] == f"argument 1, {raised.value}"


@pytest.mark.parametrize("value", [5, -1, 257, 2**16 + 1, 2**32 + 1, 1.5, np.nan])
def test_no_value_is_truncated(value):
    rows = [[value, 0, 0, 0], *ROWS[1:]]
    for source in (rows, [ROWS, rows], np.array(rows), np.array([ROWS, rows]), {"grid": rows}):
        with pytest.raises(ValueError):
            hallset.solve(source)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: hallset.solve(np.zeros((5, 81), int)), "a batch has the shape"),
        (lambda: hallset.solve(np.zeros((2, 9, 4), int)), "row 1"),
        (lambda: hallset.solve(np.zeros((4, 4), bool)), "integer type"),
        (lambda: hallset.solve([[1, 0], [0]] * 2), "row 1"),
        (lambda: hallset.solve([SMALL, "?"]), "puzzle 2: "),
        (lambda: hallset.solve([SMALL, "." * 81]), "one size"),
        (lambda: hallset.solve(f"{SMALL}\n{SMALL}"), "2 puzzles"),
        (lambda: hallset.solve(None), "not a puzzle"),
        (lambda: hallset.solve(SMALL, engine="kernel"), "only classic 9×9"),
        (lambda: hallset.solve(SMALL, seed=-1), "seed"),
        (lambda: hallset.solve(SMALL, time_limit=-1), "time_limit"),
        (lambda: hallset.solve(SMALL, threads=0), "threads"),
        (lambda: hallset.solve(SMALL, rules="thermo"), "unknown rule"),
        (lambda: hallset.solve(SMALL, node_limit=1), "needs a scheme"),
        (lambda: hallset.count(SMALL, limit=2**64), "limit"),
        (lambda: hallset.propagate(SMALL, scheme="singels"), "did you mean"),
        (lambda: hallset.propagate([SMALL, "." * 16], scheme="uniqueness"), "puzzle 2: uniqueness"),
        (lambda: hallset.check("{}"), "not a trace"),
        (lambda: hallset.prune([[1.5]]), "whole number"),
        (lambda: hallset.prune([range(300)]), "limited to 256"),
        (lambda: hallset.generate(size=7), "no boxes"),
        (lambda: hallset.generate(size=10**9), "from 1 to 256"),
        (lambda: hallset.generate(tier="easy", needs="x-wing"), "no rung"),
    ],
)
def test_bad_input_raises_value_error(call, words):
    with pytest.raises(ValueError, match=words):
        call()


def test_an_unknown_keyword_is_refused():
    with pytest.raises(TypeError, match="timelimit"):
        hallset.solve(SMALL, timelimit=1)


@pytest.mark.parametrize("shape", [(9, 9), (2000, 9, 9)])
def test_ctrl_c_ends_a_count_that_never_would(shape):
    # A shell starts a background job with this signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer's thread runs only if the GIL is free.
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        hallset.count(np.zeros(shape, int))
    assert hallset.solve(SMALL).unique


def test_rules_in_words_are_ignored_only_on_request():
    text = {"size": 4, "grid": [[{}] * 4] * 4, "ruleset": "Corners are odd"}
    with pytest.raises(ValueError, match="Corners are odd"):
        hallset.count(text)
    assert hallset.count(text, ignore_prose=True).count == 288
