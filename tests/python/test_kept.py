"""What was asked for is kept, and what could be meant in two ways is refused."""

import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from conftest import PATIENCE, command, same_bytes

import caracole


def test_the_first_label_travels_with_a_game():
    board = caracole.place(radius=9, first=1, opening=[5, 2])
    for name in ["g.toml", "g.png", "g.caracole"]:
        board.save(name)
        assert caracole.Game(name) == board.game
        assert caracole.place(name, radius=9).terms("labels", 3) == [5, 2, 1]
    assert caracole.open("g.caracole", first=0).terms("labels", 3) == [4, 1, 0]
    assert caracole.open("g.caracole", first=0).path == Path("g.caracole").resolve()
    assert pickle.loads(pickle.dumps(caracole.open("g.caracole", first=0))).cell(0, 0).label == 0
    with board.explore(browser=False) as explorer:
        assert caracole.Game(explorer.url) == board.game


def test_the_first_label_travels_with_a_walk():
    walk = caracole.walk("knight", first=0, start=1)
    walk.save("w.png", size=100)
    assert caracole.open("w.png") == walk == caracole.walk("knight", **walk.rules)
    with walk.explore(browser=False) as explorer:
        assert caracole.open(explorer.url).labels[0] == 1
        assert caracole.open(explorer.url) == walk


def test_a_board_that_stops_has_only_its_own_terms():
    board = caracole.place(moves=4)
    assert (board.terms("army:1", 6), board.terms("turns")) == ([0, 2], [0, -1, 2, -3])
    assert board.terms("owner") == [1, 2, 1, 2, 0, 0, 0, 0, 0]
    assert board.terms("owner", along=(-1, 0)) == [1, 0]


@pytest.mark.parametrize("size", [{"radius": 50}, {"cells": 1000}, {"moves": 40}])
def test_only_empty_cells_are_zeros(size):
    board = caracole.place(board="hex", **size)
    assert ((board.array() == 0).sum(), (board.array() != 255).sum()) == (board.empty, board.cells)


def test_a_b_file_has_the_offset_of_its_terms():
    for terms, line in [
        (caracole.oeis("A273059", 9), "oeis A273059 -n 9"),
        (caracole.place().terms("owner", 9), "terms --of owner -n 9"),
        (caracole.place().terms("ring:1", 9)[4:], "terms --of ring:1 --from 5 -n 5"),
        (caracole.walk(first=0).terms(count=7, skip=2), "terms --walk knight --first 0 --from 3 -n 7"),
    ]:
        caracole.write_b_file("ours.txt", pickle.loads(pickle.dumps(terms)))
        command(f"{line} -o theirs.txt")
        assert same_bytes("ours.txt", "theirs.txt"), line


def test_a_float_is_exact_or_refused(knights_proof):
    assert knights_proof.cell(1e100, 2.5e20).x == 10**100
    assert knights_proof.cell(2.0**52, np.float32(2**20)).x == 2**52
    for unsure in [2.0**60, np.float64(2**70), np.float32(2**40)]:
        with pytest.raises(ValueError, match=f"could be .* or {int(unsure)}; give an int"):
            knights_proof.cell(unsure, 0)
    with pytest.raises(ValueError, match=r"start: the float .* could be"):
        caracole.walk(start=2.0**59)


def test_numbers_of_any_length_are_written(knights_proof):
    cell = knights_proof.cell(10**3000, 7)
    assert len(repr(cell)) > 15_000
    assert len(repr(caracole.place(knights_proof, radius=10**3000))) > 15_000
    terms = knights_proof.terms(count=2, skip=10**5000)
    assert len(repr(terms)) > 10_000
    with pytest.warns(UserWarning, match="at most 1,000"):
        caracole.write_b_file("long.txt", terms)
    assert Path("long.txt").read_text().startswith(f"1{'0' * 4999}1 ")


LIMITED = """
import resource, numpy, caracole
taken = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (taken + (400 << 20),) * 2)
small, kept = caracole.place(radius=9), []
for work in [lambda: small.array(radius=15000), lambda: caracole.walk(step_back=True, max_steps=10**9)]:
    try:
        work()
    except (ValueError, MemoryError) as error:
        print(type(error).__name__)
try:
    while True:
        kept.append(small.array(radius=3000))
except ValueError:
    print(len(kept) > 3, small.cell(0, 0).army)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not enforce the limit")
def test_running_out_of_address_space_is_an_exception():
    done = subprocess.run([sys.executable, "-c", LIMITED], capture_output=True, text=True, timeout=PATIENCE)
    assert done.stdout.split() == ["ValueError", "MemoryError", "True", "1"], done.stderr
