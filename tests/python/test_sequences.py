import json
from typing import Any

import pytest
from conftest import ROOT, command, command_json, same_bytes

import caracole


@pytest.mark.parametrize(
    ("view", "options", "flags"),
    [
        ("army:1", {}, ""),
        ("empty", {"skip": 10**6}, "--from 1000001"),
        ("signed", {"along": (1, -2), "then": ["nonzero", "abs"]}, "--along 1,-2 --then nonzero,abs"),
        ("army:Red", {"then": "differences,runs"}, "--then differences,runs"),
    ],
)
def test_terms_are_the_command_s(view, options, flags):
    board = caracole.place("knight zebra", radius=1, first=1)
    assert board.terms(view, 40, **options) == command_json(f"terms knight zebra --first 1 --of {view} -n 40 {flags}")


def test_sweeps_are_the_command_s():
    assert caracole.sweep("knight", "last", 9, start="{n-1}", first=0) == command_json(
        "terms --walk knight --of last -n 9 --start {n-1} --first 0"
    )
    assert caracole.sweep("1,{n}", count=3, never=-1) == command_json("terms --walk 1,{n} -n 3 --never -1")


@pytest.mark.parametrize(
    ("view", "options", "flags"),
    [
        ("value", {"mex": (2, 3), "first": 1, "skip": 99}, "--mex zebra --first 1 --from 100"),
        ("value", {"mex": "queen", "along": (0, 1), "then": ["sums"]}, "--mex queen --along 0,1 --then sums"),
        ("value:2", {"mex": "king", "board": "hex", "within": 4}, "--mex king --board hex --within 4"),
    ],
)
def test_colourings_are_the_command_s(view: str, options: dict[str, Any], flags: str) -> None:
    assert caracole.terms(view, 40, **options) == command_json(f"terms --of {view} -n 40 {flags}")


def test_a_colouring_knows_its_entry_and_its_limits() -> None:
    ones = caracole.terms("value:1", 3, mex="knight")
    assert (ones, ones.offset, ones.oeis) == ([4, 5, 6], 1, ["A308886"])
    with pytest.raises(ValueError, match="no cell has a value above 8"):
        caracole.terms("value:9", mex="knight")
    with pytest.raises(caracole.Error, match="max_cells") as raised:
        caracole.terms("value:4", mex="knight", max_cells=200)
    assert raised.value.terms == [148, 151]


def test_the_oeis_has_its_published_terms():
    lines = (ROOT / "crates/caracole-cli/data/published.jsonl").read_text("utf-8").splitlines()
    published = {entry["id"]: entry["terms"] for entry in map(json.loads, lines)}
    assert set(caracole.oeis_entries()) == set(published)
    for name in ["A392177", "a316667", 323471]:
        terms = published[f"A{str(name)[-6:]}"][:12]
        assert caracole.oeis(name, len(terms)) == terms
    assert len(caracole.oeis("A316667", 10_000)) == 2016


def test_the_terms_before_a_limit_are_not_lost():
    with pytest.raises(caracole.Error, match="max_cells") as raised:
        caracole.place().terms("ring:1", 1000, max_cells=10_000)
    assert 0 < len(raised.value.terms) < 1000
    assert raised.value.terms == caracole.place().terms("ring:1", len(raised.value.terms))


def test_a_b_file_is_the_command_s():
    caracole.write_b_file("ours.txt", caracole.oeis("A392177", 99), caracole.oeis_entries()["A392177"].offset)
    command("oeis A392177 -n 99 -o theirs.txt")
    assert same_bytes("ours.txt", "theirs.txt")
    with pytest.warns(UserWarning, match="at most 1,000"):
        caracole.write_b_file("long.txt", [10**1000])


def test_terms_know_which_entry_they_are():
    assert caracole.place("N 2,1").terms("army:Red")[3:].copy().oeis == ["A392178"]
    assert caracole.sweep("N", "squares", 2, start="{n-1}", first=0).oeis == ["A309918"]
    assert caracole.place(first=1).terms().oeis == caracole.place(moves=30).terms().oeis == []
    listed = {entry["id"]: entry["description"] for entry in command_json("oeis --list")}
    assert {entry.id: entry.description for entry in caracole.oeis_entries().values()} == listed


def test_an_entry_starts_anywhere():
    terms = caracole.oeis("A395355", 3, skip=10**12 - 1)
    assert (terms, terms.offset, terms.oeis) == (command_json("oeis A395355 --from 1e12 -n 3"), 10**12 - 1, ["A395355"])
