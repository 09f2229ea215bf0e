import shutil
from dataclasses import asdict
from pathlib import Path

import numpy as np
import pytest
from conftest import ROOT, command, command_json, same_bytes

import caracole


@pytest.fixture(params=["live", "saved", "proved"])
def board(request, knights_proof):
    game = knights_proof if request.param == "proved" else "knight knight"
    return caracole.place(game, radius=300, output="a.caracole" if request.param == "saved" else None)


def test_arrays_are_the_command_s(board):
    for aim, flags in [
        ({}, "--radius 300"),
        ({"center": (200, -30), "radius": 40}, "--center 200,-30 --radius 40"),
        ({"centre": (200, -30), "radius": 40}, "--center 200,-30 --radius 40"),
        ({"window": (-9, -2, 20, 3)}, "--window -9,-2,20,3"),
        ({"radius": 9, "move": 77}, "--radius 9 --move 77"),
    ]:
        command(f"render {flags} -o cells.npy")
        array = board.array(**aim)
        assert array.dtype == np.uint8
        assert np.array_equal(array, np.load("cells.npy"))


def test_an_array_is_the_library_s_own_bytes_and_outlives_its_board():
    array = caracole.place(radius=50).array()
    assert (array.flags.owndata, array.flags.writeable, array.flags.c_contiguous) == (False, True, True)
    assert np.bincount(array.ravel())[1:].tolist() == caracole.place(radius=50).counts


def test_cells_are_the_command_s(board):
    for label in [0, 7, 10, 300_000, 8]:
        told, cell = command_json(f"cell --label {label}"), board.cell(label=label)
        kept_out = [{"army": army, "by": asdict(piece)} for army, piece in cell.kept_out.items()]
        assert {name: getattr(cell, name) for name in told} | {"kept_out": kept_out} == told
        assert board.cell(cell.x, cell.y) == cell
    assert str(board.cell(label=7)).split() == command("cell --label 7").split()


def test_ring_counts_add_up(board):
    rings = board.ring_counts()
    assert (rings.shape, rings.dtype, rings.sum(axis=0).tolist()) == ((301, 2), np.int64, board.counts)
    assert rings[:, 1].tolist() == board.terms("ring:2", 301)
    assert np.array_equal(board.ring_counts(100, 103), rings[100:103])
    assert board.ring_counts(5, 5).shape == (0, 2)


@pytest.mark.parametrize("rules", [{"cells": 1000}, {"cells": 1}, {"board": "inward:9"}, {"within": 4, "radius": 9}])
def test_the_last_ring_ends_with_the_board(rules):
    board = caracole.place(**rules)
    assert board.ring_counts().sum(axis=0).tolist() == board.counts
    assert np.isin(board.array(), [1, 2]).sum() == sum(board.counts)
    assert np.count_nonzero(board.array() != 255) == board.cells


def test_a_live_board_is_read_beyond_its_size():
    command("render --center 4000,0 --radius 30 -o cells.npy")
    assert np.array_equal(caracole.place(radius=10).array(center=(4000, 0), radius=30), np.load("cells.npy"))


@pytest.mark.parametrize(
    ("pieces", "rules", "flags"), [("knight zebra", {}, ""), ("bishop knight rook", {"blocking": True}, "--blocking")]
)
def test_a_board_stops_after_some_moves(pieces, rules, flags):
    board = caracole.place(pieces, moves=50, **rules)
    told = command_json(f"place {pieces} {flags} --moves 50 -o cells.npy -o theirs.png")
    assert (board.moves, board.cells, board.counts) == (50, told["cells"], [army["count"] for army in told["armies"]])
    assert np.array_equal(board.array(), np.load("cells.npy"))
    board.save("ours.png")
    assert same_bytes("ours.png", "theirs.png")
    cells = [board.cell(label=label) for label in range(board.cells)]
    assert sorted(cell.move for cell in cells if cell.army) == list(range(1, 51))


def test_a_saved_board_is_extended_and_never_shrinks():
    small = caracole.place("knight zebra", radius=100, output="a.caracole")
    assert small.cell(100, 0) == caracole.place("knight zebra").cell(100, 0)
    larger = caracole.place(small, radius=200, output="a.caracole")
    small.save("a.caracole")
    assert caracole.open("a.caracole") == larger == caracole.place("knight zebra", radius=200)
    assert larger.path == Path("a.caracole").resolve()
    assert command_json("verify a.caracole")["cells"] == larger.cells
    assert caracole.place("a.caracole", radius=300).counts == caracole.place("knight zebra", radius=300).counts


def test_another_game_replaces_a_board_only_by_force():
    caracole.place(radius=20).save("a.caracole")
    other = caracole.place("zebra zebra", radius=9)
    with pytest.raises(ValueError, match=r"holds a different game.*force=True"):
        other.save("a.caracole")
    assert caracole.open("a.caracole").radius == 20
    other.save("a.caracole", force=True)
    assert caracole.open("a.caracole") == other


def test_a_board_s_own_file_is_not_drawn_over():
    board = caracole.place(radius=20, output="a.caracole")
    Path("link.png").symlink_to("a.caracole")
    with pytest.raises(ValueError, match="it is the input"):
        board.save("link.png")
    board.verify()


def test_what_the_first_release_saved_opens():
    samples = ROOT / "crates/caracole-cli/tests/data/v1"
    kinds = {".caracole": [caracole.Board], ".json": [caracole.Proof], ".png": [caracole.Game, caracole.Walk]}
    found = [path for path in samples.iterdir() if path.suffix in kinds]
    assert {path.suffix for path in found} == set(kinds)
    for path in found:
        assert type(caracole.open(shutil.copy(path, "."))) in kinds[path.suffix]


def test_a_board_keeps_its_size_and_its_cells_however_it_is_shown(board):
    renamed = caracole.place(board, first=1, names=["A", "B"])
    assert (renamed.cells, renamed.counts, renamed.game.armies[1].name) == (board.cells, board.counts, "B")
    assert renamed.cell(label=2).x == board.cell(label=1).x == 1
    assert caracole.place(board, first=1).path == board.path
    assert caracole.analyse(board) == board.analyse()
    if board.path:
        assert caracole.open(board.path, first=1) == caracole.place(board, first=1)
        assert caracole.place(board.path, names=["A"]).cells == board.cells
