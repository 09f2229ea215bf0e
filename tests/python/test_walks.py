import numpy as np
import pytest
from conftest import command_json

import caracole


@pytest.mark.parametrize(
    ("piece", "rules", "flags"),
    [
        ("knight", {}, "knight"),
        ((2, 5), {"first": 0, "start": 7}, "2,5 --first 0 --start 7"),
        ("knight", {"board": "hex", "max_steps": 500}, "knight --board hex --max-steps 500"),
        ("knight", {"step_back": True, "max_steps": 3000}, "knight --step-back --max-steps 3000"),
        ("knight", {"visits": 2, "within": 9}, "knight --visits 2 --within 9"),
        ("king", {"prefer": ["divisors", "max:label"], "within": 9}, "king --prefer divisors,max:label --within 9"),
        ("knight", {"forbid": "crossing"}, "knight --forbid crossing"),
        ("knight", {"max_steps": 0}, "knight --max-steps 0"),
    ],
)
def test_a_walk_is_the_command_s(piece, rules, flags):
    walk = caracole.walk(piece, **rules)
    told = command_json(f"walk {flags} -o path.csv -o cells.npy")
    for name in ["trapped", "squares", "moves", "last", "highest", "x", "y", "oeis"]:
        assert getattr(walk, name) == told[name], name
    assert caracole.walk(walk.piece, max_steps=walk.moves, **walk.rules) == walk
    table = np.loadtxt("path.csv", delimiter=",", skiprows=1, dtype=int, ndmin=2)
    assert np.array_equal(walk.labels, table[:, 1])
    assert np.array_equal(walk.points, table[:, 2:])
    assert np.array_equal(walk.array(), np.load("cells.npy"))
    assert walk.terms("path", len(told["first_terms"])) == told["first_terms"]


def test_a_walk_opens_from_its_picture_or_its_link():
    walk = caracole.walk("zebra", start=5)
    walk.save("walk.png", size=64)
    assert caracole.open("walk.png") == caracole.walk("walk.png") == caracole.walk("#v=1&walk=zebra&start=5") == walk
    assert caracole.walk("walk.png", start=1) == caracole.walk("zebra") != walk
    with pytest.raises(ValueError, match="that is a walk"):
        caracole.place("walk.png")
