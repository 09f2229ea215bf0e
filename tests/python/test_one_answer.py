"""Python and the command give one answer to one request. `one_answer.rs` compares the explorer with the command."""

import json
import subprocess
from pathlib import Path

import pytest
from conftest import COMMAND, command, command_json, same_bytes

import caracole

GAMES = [
    ("knight zebra", {}),
    ("knight knight/camel", {"turns": "1,2,2", "board": "hex", "first": 1}),
    ("knight queen", {"opening": "5"}),
    ("knight king", {"board": "inward:30"}),
]
SIZES = [{"radius": 12}, {"cells": 333}, {"moves": 150}]


def flags(keywords):
    return " ".join(f"--{name.replace('_', '-')} {value}".removesuffix(" True") for name, value in keywords.items())


def check_files(result, line, endings, **options):
    """The command writes them all at once."""
    command(f"{line} {flags(options)} {' '.join(f'-o command.{ending}' for ending in endings)}")
    for ending in endings:
        result.save(f"python.{ending}", **(options if ending in ("png", "svg") else {}))
        assert same_bytes(f"python.{ending}", f"command.{ending}"), f"{line}: {ending}"


@pytest.mark.parametrize(("pieces", "rules"), GAMES)
@pytest.mark.parametrize("size", SIZES)
def test_a_board(pieces, rules, size):
    board, game = caracole.place(pieces, **rules, **size), f"{pieces} {flags(rules)}"
    told = command_json(f"place {game} {flags(size)}")
    assert (board.cells, board.radius, board.moves) == (told["cells"], told["radius"], told["moves"])
    assert board.counts == [army["count"] for army in told["armies"]]
    check_files(board, f"place {game} {flags(size)}", ["png", "svg", "csv", "npy", "toml"], size=200, legend=True)
    stop = flags(size) if "moves" in size else ""
    assert board.terms("army:2", 90, skip=3) == command_json(f"terms {game} {stop} --of army:2 -n 90 --from 4")


def test_blocked_riders_play_on_to_a_move_that_is_asked_for():
    board, game = caracole.place("rook knight", blocking=True, moves=40), "rook knight --blocking --moves 40"
    check_files(board, f"place {game}", ["png", "npy", "toml"])
    assert board.terms("empty", 99) == command_json(f"terms {game} --of empty -n 99")
    board.save("python.png", move=90)
    command(f"render {game} --move 90 -o command.png")
    assert same_bytes("python.png", "command.png")


def test_a_saved_board_plays_on_past_its_end():
    board, live = caracole.place("knight zebra", radius=10, output="a.caracole"), caracole.place("knight zebra")
    window = {"center": (30, 0), "radius": 25}
    assert (board.array(**window) == live.array(**window)).all()
    assert board.picture(**window).png() == live.picture(**window).png()
    assert board.cell(label=90_000) == live.cell(label=90_000)
    assert board.cell(label=90_000).move == command_json("cell a.caracole --label 90000")["move"]
    assert board.terms("owner", 9, skip=10**6) == live.terms("owner", 9, skip=10**6)


@pytest.mark.parametrize("options", [{}, {"radius": 9}, {"center": "3,4", "radius": 5}, {"zoom": "40..5"}])
def test_a_film(options):
    look = {"size": 48, "seconds": 1, "fps": 3, "slow_moves": 2}
    pairs = {name: options[name].replace("..", ",").split(",") for name in options.keys() - {"radius"}}
    size = {} if options else {"radius": 20}
    caracole.place(radius=20).film(**look, **options | pairs).save("python.gif")
    command(f"animate {flags(look | options | size)} -o command.gif")
    assert same_bytes("python.gif", "command.gif")


def test_a_walk():
    rules = {"start": 7, "first": 0, "prefer": "crowd:1e0", "max_steps": 300}
    walk, line = caracole.walk("zebra", **rules), f"zebra {flags(rules)}"
    told = command_json(f"walk {line}")
    assert all(getattr(walk, key) == told[key] for key in ["trapped", "moves", "last", "highest", "x", "y"])
    check_files(walk, f"walk {line}", ["png", "csv", "npy", "txt"], size=100)
    command(f"render --walk {line} -o rendered.npy")
    assert same_bytes("python.npy", "rendered.npy")


def test_an_analysis_and_a_proof():
    analysis, proof = caracole.analyse("ferz knight", radius=90), caracole.prove("ferz knight")
    assert f"{analysis}\n" == command("analyse ferz knight --radius 90")
    assert proof.theorem == command_json("prove ferz knight -o proof.json")
    assert json.loads(Path("proof.json").read_text())["version"] == 2
    assert caracole.analyse(proof, radius=90).facts == command_json("analyse proof.json --radius 90")
    far = command_json("place proof.json --moves 1e30")
    assert caracole.place(proof, moves=1e30).counts == [army["count"] for army in far["armies"]]


@pytest.mark.parametrize(
    ("line", "call", "names"),
    [
        ("walk queen --prefer prime", lambda: caracole.walk("queen", prefer="prime"), ["within"]),
        ("walk --start 0", lambda: caracole.walk(start=0), ["first"]),
        ("prove --max-cells 1e19", lambda: caracole.prove(max_cells=1e19), ["max-cells"]),
        ("place --radius 3 --cells 9", lambda: caracole.place(radius=3, cells=9), ["radius", "cells"]),
        ("terms --walk knight --of retreats", lambda: caracole.walk().terms("retreats"), ["step-back"]),
    ],
)
def test_a_refusal_is_the_same_but_for_its_reader_s_own_names(line, call, names):
    with pytest.raises(ValueError, match=names[0].replace("-", "_")) as refusal:
        call()
    told = subprocess.run([COMMAND, *line.split()], capture_output=True, text=True).stderr
    for name in names:
        told = told.replace(f"--{name}", name.replace("-", "_") + "=")
    assert "--" not in told
    assert told == f"caracole: {refusal.value}\n"


def test_blocked_riders_have_the_same_terms_however_their_moves_are_given():
    board = caracole.place("rook rook", blocking=True, moves=50, output="a.caracole")
    board.save("a.toml")
    for game in ["a.caracole", "a.toml", "#v=3&piece=rook&piece=rook&blocking=1&moves=50"]:
        for view, count in [("labels", 60), ("army:1", 25)]:
            terms = command_json(f"terms {game} --of {view} -n 60")
            assert len(terms) == count
            assert caracole.place(game).terms(view, 60) == terms
    usual = caracole.place("rook rook", blocking=True)
    assert usual.terms("turns", 1200) == command_json("terms rook rook --blocking --of turns -n 1200")
    assert len(usual.terms("army:1", 1200)) == 500


def test_a_board_that_stops_keeps_its_move():
    board = caracole.place(moves=20)
    assert caracole.place(board) == board
    assert str(board.cell(label=40)).startswith("It is empty after move 20. Once the game is played out: Cell 40")
    with pytest.raises(ValueError, match="needs finished cells"):
        caracole.analyse(board)


@pytest.mark.parametrize(
    ("typed", "keywords"),
    [
        ("--move 5,7,9 --blank", {"move": [5, 7, 9], "blank": True}),
        ("--move 5,7,9 --no-rule", {"move": range(5, 10, 2), "rule": False}),
        ("--move 5,100, --size letter", {"move": {100, 5}, "size": "letter"}),
        ("--move 5..9", {"move": (5, 9)}),
        ("--size 9x6cm --dpi 150 --colours navy,gold", {"size": "9x6cm", "dpi": 150, "colours": ["navy", "gold"]}),
        (
            "--radius 4 --cell-size 30 --flat --background black",
            {"radius": 4, "cell_size": 30, "flat": True, "background": "black"},
        ),
    ],
)
def test_a_pdf(typed, keywords):
    command(f"render {typed} -o command.pdf")
    caracole.place().save("python.pdf", **keywords)
    assert same_bytes("python.pdf", "command.pdf")


def test_a_contact_sheet():
    command("survey --pieces wazir ferz --radius 50 -o atlas")
    command("render atlas --only proved --best 3 --title Pairs -o command.pdf")
    caracole.contact_sheet("atlas", "python.pdf", only="proved", best=3, title="Pairs")
    assert same_bytes("python.pdf", "command.pdf")
