from pathlib import Path

import numpy as np
import pytest
from conftest import command, command_json

import caracole
from caracole import Game

# Keywords, and the flags that mean the same.
RULES = [
    ("knight zebra antelope", {"attacks": "previous"}, "--attacks previous"),
    ("knight zebra", {"attacks": [[1, 1], [0, 1]]}, "--attacks 11,01"),
    ("knight zebra", {"attacks": np.array([[False, True], [True, True]])}, "--attacks 01,11"),
    ("knight knight", {"board": "hex"}, "--board hex"),
    ("knight knight", {"board": "snake:9", "within": 30}, "--board snake:9 --within 30"),
    ("knight knight/zebra", {"turns": [1, 2, 2]}, "--turns 1,2,2"),
    ("knight knight", {"opening": np.array([0, 5, 2])}, "--opening 0,5,2"),
    ("knight knight", {"opening": [1, 6], "first": 1}, "--opening 1,6 --first 1"),
    ("knight knight", {"spirals": ["east", "west-cw"]}, "--spirals east,west-cw"),
    ("knight knight", {"shared_cursor": True}, "--shared-cursor"),
    ("knight pawn", {"without": [10, "prime"], "board": "round"}, "--without 10,prime --board round"),
    ("knight knight", {"without": [7, 120], "board": "arms:4"}, "--without 7,120, --board arms:4"),
    ("queen", {}, ""),
]


@pytest.mark.parametrize(("pieces", "rules", "flags"), RULES)
def test_keywords_play_as_flags_do(pieces, rules, flags):
    game = Game(pieces, **rules)
    board = caracole.place(game, radius=12)
    told = command_json(f"place {pieces} {flags} --radius 12 -o cells.npy")
    assert (str(game), game.board) == (told["game"], told["board"])
    assert (board.cells, board.radius, board.empty) == (told["cells"], told["radius"], told["empty"])
    assert (board.counts, board.oeis) == ([army["count"] for army in told["armies"]], told["oeis"])
    assert np.array_equal(board.array(), np.load("cells.npy"))
    assert caracole.place(pieces, radius=12, **rules) == board
    assert eval(repr(game)) == Game(pieces, **game.rules) == Game(board) == game


def test_a_game_is_whatever_the_command_takes(monkeypatch):
    game = Game("knight zebra", names=["Ünï <b>", "Stripes"], colours=["teal", "#123456"], turns=["Stripes", 1])
    game.save("a game.toml")
    caracole.place(game, radius=5).save("picture.png")
    caracole.place(game, radius=5).save("board.caracole")
    Path("windows.toml").write_text(Path("a game.toml").read_text("utf-8"), "utf-16", newline="\r\n")
    monkeypatch.setenv("HOME", str(Path.cwd()))
    monkeypatch.setenv("USERPROFILE", str(Path.cwd()))
    for name in ["a game.toml", Path("picture.png"), "board.caracole", "windows.toml", "~/a game.toml"]:
        assert Game(name) == game
    assert eval(repr(game)) == game
    assert game.armies[0] == caracole.Army("Ünï <b>", "knight", "#008080")
    assert Game("#v=1&piece=knight&piece=zebra") == Game(["knight", (2, 3)]) == Game("KNIGHT Zebra") != game


def test_a_path_is_a_file_even_if_it_is_called_like_a_piece():
    command("place zebra camel --radius 1 -o game.toml")
    Path("game.toml").rename("knight")
    assert (Game(Path("knight")), Game("knight")) == (Game("zebra camel"), Game(["knight"]))


def test_labels_and_coordinates_have_any_size():
    game, far = Game(first=1), 10**6000
    assert (game.label(0, 0), game.point(2)) == (1, (1, 0))
    assert game.point(game.label(far, -7)) == (far, -7)
    assert game.label(np.int64(3), -4.0) == game.label("3", "-4")


def test_the_names_are_the_command_s():
    assert {name: str(game) for name, game in caracole.presets().items()} == {
        preset["name"]: preset["game"] for preset in command_json("presets")
    }
    assert {piece["name"] for piece in command_json("pieces")} <= set(caracole.pieces())
