from fractions import Fraction

import numpy as np
from conftest import command_json, same_bytes

import caracole


def test_an_analysis_is_the_command_s():
    analysis = caracole.analyse("three-knights", radius=50_000)
    kinds = ["png", "svg", "csv", "json"]
    outputs = " ".join(f"-o theirs.{kind}" for kind in kinds)
    assert analysis.facts == command_json(f"analyse three-knights --radius 50000 --palette dark {outputs}")
    for kind in kinds:
        analysis.save(f"ours.{kind}", palette="dark")
        assert same_bytes(f"ours.{kind}", f"theirs.{kind}")

    assert Fraction(49, 156) in [limit.conjecture for limit in analysis.limits]
    assert [sector.start for sector in analysis.sectors] == [sector["from"] for sector in analysis.facts["sectors"]]
    for border in analysis.borders:
        last = border.points[-1]
        assert abs((np.degrees(np.arctan2(last["y"], last["x"])) - border.angle + 180) % 360 - 180) < 2
    assert "11/39" in str(analysis)


def test_any_board_is_analysed_at_its_own_size():
    for rules in [{"radius": 300}, {"board": "inward:99"}, {"blocking": True, "moves": 3000}]:
        board = caracole.place("knight zebra", **rules)
        assert (board.analyse().cells, board.analyse().counts) == (board.cells, board.counts)
