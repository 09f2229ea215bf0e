import inspect
import os
import re
import subprocess
import warnings
from pathlib import Path

import numpy as np
import pytest
from conftest import COMMAND

import caracole
from caracole import _types


@pytest.mark.parametrize(
    ("call", "line"),
    [
        (lambda: caracole.Game("knihgt zebra"), "place knihgt zebra"),
        (lambda: caracole.Game(board="hexx"), "place --board hexx"),
        (lambda: caracole.Game(turns=[1, 1]), "place --turns 1,1"),
        (lambda: caracole.place(board="hex", cells=10**17), "place --board hex --cells 1e17"),
        (lambda: caracole.place(radius=-1), "place --radius -1"),
        (lambda: caracole.place(radius=1.5), "place --radius 1.5"),
        (lambda: caracole.place("rook", blocking=True, radius=5), "place rook --blocking --radius 5"),
        (lambda: caracole.place(memory="lots"), "place --memory lots"),
        (lambda: caracole.place(jobs=0), "place --jobs 0"),
        (lambda: caracole.place().terms("army:3"), "terms --of army:3"),
        (lambda: caracole.place().save("a.jpg"), "place -o a.jpg"),
        (lambda: caracole.place().save("no/a.png"), "place -o no/a.png"),
        (lambda: caracole.place(board="quadrant").cell(-1, 0), "cell --board quadrant --at -1,0"),
        (lambda: caracole.open("missing.caracole"), "place missing.caracole"),
        (lambda: caracole.walk("knight", visits=0), "walk knight --visits 0"),
        (lambda: caracole.oeis("A000001"), "oeis A000001"),
    ],
)
def test_it_is_a_value_error_with_the_command_s_message(call, line):
    done = subprocess.run([COMMAND, *line.split()], capture_output=True, text=True)
    with pytest.raises(ValueError, match=r"\w") as raised:
        call()
    assert done.returncode == 2
    told = done.stderr.strip().removeprefix("caracole: ").replace("oeis --list", "oeis_entries")
    told = re.sub(r"--(\w+)", r"\1=", told).replace("=: ", ": ")
    assert str(raised.value) == re.sub(r"; (see )?caracole ", r"; \1caracole.", told)
    assert os.listdir() == []


def test_a_misspelt_keyword_is_named():
    board = caracole.place(radius=3)
    for call in [caracole.Game, caracole.place, caracole.walk, board.array, board.picture, board.film, board.plot]:
        with pytest.raises(TypeError, match="raduis"):
            call(raduis=5)


ODD_VALUES = [
    *[-1, 0, 1.5, float("nan"), float("inf"), True, -(10**30), 10**30, 10**5000, 2**63, 2**64 - 1, np.float32(2)],
    *["", "x", "\0", "\ud800", "{n}", b"x", object(), {"a": 1}, Path("x")],
    *[[], [[]], [None], (1, 2, 3), (-1, -1), (10**30, 10**30), (0, 0, 10**30, 10**30), ("a", "b"), np.zeros((2, 2))],
]


def calls():
    """Each with the arguments that keep it quick, and any that it takes by `**`."""
    board, walk, proof = caracole.place(radius=3), caracole.walk(max_steps=9), caracole.prove("wazir ferz")
    yield caracole.Game, {}, None
    yield caracole.place, {"radius": 2}, _types.PlaceRules
    yield caracole.place, {}, None
    yield caracole.walk, {"within": 5, "max_steps": 99}, _types.WalkRules
    yield caracole.sweep, {"piece": "2,{n}", "count": 1, "within": 3, "max_steps": 99}, _types.WalkRules
    yield caracole.prove, {"game": "wazir ferz"}, None
    yield caracole.analyse, {"radius": 20}, None
    yield caracole.oeis, {"id": "A316667"}, None
    yield caracole.open, {"path": "knight"}, None
    yield caracole.write_b_file, {"path": "b.txt", "terms": [1]}, None
    yield board.game.label, {"x": 1, "y": 1}, None
    yield board.game.point, {}, None
    yield board.game.save, {}, None
    yield walk.terms, {}, None
    yield caracole.analyse(radius=20).save, {"path": "a.csv"}, None
    for cells in [board, proof]:
        yield cells.cell, {}, None
        yield cells.cell, {"x": 1, "y": 1}, None
        yield cells.terms, {"of": "owner", "count": 2}, None
        yield cells.ring_counts, {"start": 0, "stop": 2}, None
    for drawn in [board, walk, proof]:
        yield drawn.array, {}, _types.Aim
        yield drawn.save, {"path": "a.png", "size": 16}, _types.PictureOptions
    yield lambda **options: board.plot(**options).clear(), {}, _types.PlotOptions
    quick_film = {"size": 16, "seconds": 1, "fps": 1, "slow_moves": 0}
    for drawn in [board, walk]:
        yield lambda drawn=drawn, **options: drawn.film(**options).gif(), quick_film, _types.FilmOptions


def test_no_value_of_any_argument_does_worse_than_that():
    faults = []
    warnings.simplefilter("ignore")
    for call, usual, more in calls():
        named = [name for name, it in inspect.signature(call).parameters.items() if it.kind != it.VAR_KEYWORD]
        for name in [*named, *(more.__annotations__ if more else [])]:
            for index, value in enumerate(ODD_VALUES if name != "drawn" else []):
                try:
                    call(**usual | {name: value})
                except ValueError:
                    pass
                except BaseException as error:
                    if not isinstance(error, caracole.Error) or "bug" in str(error):
                        faults.append(f"{call.__qualname__}({name}=ODD_VALUES[{index}]): {error!r}")
    assert faults == []
