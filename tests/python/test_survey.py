import json
import math
import multiprocessing
import os
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path

import pytest
from conftest import command

import caracole

PIECES = "wazir ferz alfil"


def files(folder):
    return {path.relative_to(folder): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def elsewhere():
    """Workers to whom the caller's relative paths mean nothing."""
    Path("elsewhere").mkdir()
    return ProcessPoolExecutor(2, multiprocessing.get_context("spawn"), os.chdir, ("elsewhere",))


def test_every_way_to_run_a_survey_makes_the_same_folder():
    command(f"survey --pieces {PIECES} --radius 100 -o command")
    records = caracole.survey(PIECES.split(), "here", radius=100)
    assert records == [json.loads(line) for line in Path("command/games.jsonl").read_text("utf-8").splitlines()]
    with elsewhere() as processes, ThreadPoolExecutor(2) as threads:
        for name, executor in [("processes", processes), ("threads", threads)]:
            caracole.survey(PIECES, name, radius=40, prove_cells=0, executor=executor)
            caracole.survey(PIECES, name, executor=executor)
            assert caracole.survey(PIECES, name, radius=100, executor=executor) == records
    assert files("command") == files("here") == files("processes") == files("threads")
    assert files("elsewhere") == {}


def test_the_keywords_are_the_commands_flags():
    flags = "--armies 3 --every-matrix --sample 5 --seed 4 --shard 2/2 --view grain --board hex --turns 1,2,3,3"
    command(f"survey --pieces leapers:2 2,5 {flags} --radius 30 --explorer-url https://example.org/ -o command")
    caracole.survey(
        ["leapers:2", (2, 5)],
        Path("here"),
        armies=3,
        every_matrix=True,
        sample=5,
        seed=4,
        shard=(2, 2),
        view="grain",
        board="hex",
        turns=[1, 2, 3, 3],
        radius=30,
        explorer_url="https://example.org/",
    )
    assert files("command") == files("here")


def test_an_executor_that_breaks_leaves_an_atlas_to_resume():
    class Breaking(ThreadPoolExecutor):
        left = 2

        def submit(self, work, *arguments):
            self.left -= 1
            future = Future()
            if self.left < 0:
                future.set_exception(OSError("the cluster is gone"))
            else:
                future.set_result(work(*arguments))
            return future

    with pytest.raises(OSError, match="the cluster is gone"):
        caracole.survey("wazir ferz", "atlas", radius=20, executor=Breaking())
    assert len(Path("atlas/games.jsonl").read_text("utf-8").splitlines()) == 2
    heard = []
    with ThreadPoolExecutor(1) as threads:
        assert len(caracole.survey("wazir ferz", "atlas", executor=threads, progress=heard.append)) == 4
    assert [(progress.done, progress.total) for progress in heard] == [(3, 4), (4, 4)]


def test_a_game_that_fails_is_a_warning():
    Path("atlas/games/2-wazir-ferz.png").mkdir(parents=True)
    with ThreadPoolExecutor(1) as threads, pytest.warns(UserWarning, match="Game 2 failed"):
        records = caracole.survey("wazir ferz", "atlas", radius=20, executor=threads)
    assert [record["class"] for record in records] == ["proved", "failed", "proved", "proved"]


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"executor": 4}, "concurrent.futures.Executor"),
        ({"seed": 2}, "needs sample="),
        ({"every_matrix": True, "attacks": "all"}, "every_matrix=True"),
        ({"shard": (3, 2)}, "I from 1 to N"),
        ({"memory": "much"}, "memory"),
        ({"explorer_url": "nowhere"}, "whole address"),
        ({"armies": 20}, "yes=True"),
        ({"raduis": 20}, "raduis"),
    ],
)
def test_bad_input_makes_no_folder(keywords, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        caracole.survey("wazir ferz", "atlas", **keywords)
    assert not Path("atlas").exists()


def test_a_proof_has_its_shape_and_slopes():
    halves = caracole.prove("ferz wazir")
    assert (halves.shape, halves.slopes) == ("half-planes", [Fraction(-3, 7)])
    assert "two half-planes" in str(halves)
    quarters = caracole.prove("wazir ferz")
    assert (quarters.shape, quarters.slopes) == ("solid-sectors", [0, math.inf])
