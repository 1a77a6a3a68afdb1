"""The Dask example, on a cluster that the test starts on this computer."""

import os
import signal
import subprocess
import sys
import time

import cluster
import pytest
from distributed import Client, WorkerPlugin

import hallset

SCHEMES = ["singles", "matching", "classic"]


def untimed(value):
    if isinstance(value, dict):
        return {key: untimed(item) for key, item in value.items() if not key.endswith("seconds")}
    return [untimed(item) for item in value] if isinstance(value, list) else value


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    files = [tmp_path_factory.mktemp("corpus") / "puzzles.jsonl" for _ in range(2)]
    for file, killer in zip(files, (False, True), strict=True):
        made = hallset.generate(count=25, seed=1, size=6 if killer else 9, killer=killer)
        file.write_text("".join(puzzle.convert("json") for puzzle in made))
    single = hallset.compare([puzzle for file in files for puzzle in hallset.read(file)], SCHEMES, search=True)
    return files, untimed(vars(single))


@pytest.fixture
def client():
    with Client(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as own:
        yield own


def test_shards_merge_to_a_single_run(client, corpus):
    files, single = corpus
    assert untimed(vars(cluster.compare(client, cluster.shards(files, 4), SCHEMES, search=True))) == single


def test_a_killed_worker_changes_nothing(client, corpus):
    files, single = corpus
    before = set(client.run(os.getpid).values())
    victim = min(before)

    class DieAtTheThirdShard(WorkerPlugin):
        started = 0

        def transition(self, key, start, finish, **_):
            self.started += finish == "executing"
            if self.started == 3 and os.getpid() == victim:
                os.kill(victim, signal.SIGKILL)
            # The other worker must not finish everything first.
            time.sleep(0.02)

    client.register_plugin(DieAtTheThirdShard())
    assert untimed(vars(cluster.compare(client, cluster.shards(files, 2), SCHEMES, search=True))) == single
    assert victim not in client.run(os.getpid).values()


@pytest.mark.parametrize("by_address", [True, False])
def test_the_script_takes_a_scheduler_or_starts_one(request, corpus, by_address):
    flags = ["--scheduler", request.getfixturevalue("client").scheduler.address] if by_address else []
    script = [sys.executable, cluster.__file__, *flags, "--scheme", "matching", "--scheme", "singles", *corpus[0]]
    printed = subprocess.run(script, capture_output=True, text=True, check=True).stdout
    assert printed.startswith("50 puzzles") and "a_stronger" in printed


def test_rows_replace_only_earlier_rows(corpus, tmp_path):
    (first, second), path = corpus[0], tmp_path / "rows.csv"
    rows = hallset.compare(first, SCHEMES).rows
    for _ in range(2):
        cluster.check_output(path, [first])
        cluster.save(rows, path)
    assert list(tmp_path.iterdir()) == [path]
    assert len(path.read_text().splitlines()) == 76 and ".0," not in path.read_text()
    for output, inputs, cause in ((second, [first], "no earlier rows"), (path, [path], "also an input")):
        with pytest.raises(ValueError, match=cause):
            cluster.check_output(output, inputs)
