import json
import pickle
from fractions import Fraction
from pathlib import Path

import pytest
from conftest import command_json

import caracole

SWINGS = Path(__file__).parents[2] / "crates/caracole-cli/tests/data/v1/swings.json"


def test_a_proof_is_a_board_without_end(knights_proof):
    knights_proof.save("proof.json")
    assert knights_proof.theorem == command_json("verify proof.json")
    assert caracole.open("proof.json") == knights_proof

    cell, told = knights_proof.cell(10**100, 7), command_json("cell proof.json --at 1e100,7")
    assert (cell.label, cell.army, cell.move) == (told["label"], told["army"], told["move"])
    assert knights_proof.array(center=(10**100, 7), radius=2)[2, 2] == cell.army
    assert knights_proof.terms("army:2", 3, skip=10**50 - 1) == command_json(
        "terms proof.json --of army:2 -n 3 --from 1e50"
    )

    assert caracole.place("proof.json", first=1, names=["A"], radius=10**30).cell(0, 0).label == 1
    inner, outer = (caracole.place(knights_proof, radius=10**30 + more).counts for more in (-1, 2))
    rings = knights_proof.ring_counts(10**30, 10**30 + 3)
    assert rings.sum(axis=0).tolist() == [through - inside for through, inside in zip(outer, inner, strict=True)]


def test_a_proof_is_written_for_coq_as_the_command_writes_it():
    caracole.prove("ferz knight").save("Saved.V")
    command_json("prove ferz knight -o Proof.v")
    assert "Theorem whole_board" in Path("Proof.v").read_text()
    assert Path("Saved.V").read_text() == Path("Proof.v").read_text()


def test_a_false_proof_is_refused():
    caracole.prove("wazir ferz").save("proof.json")
    text = Path("proof.json").read_text()
    assert json.loads(text)["version"] in (1, 2)
    Path("proof.json").write_text(text.replace('"ferz"', '"knight"'))
    with pytest.raises((caracole.Error, ValueError), match="proof"):
        caracole.open("proof.json")


def test_no_proof_is_told_from_a_game_that_cannot_have_one():
    with pytest.raises(caracole.NoProof, match="no proof found within"):
        caracole.prove("three-knights", max_cells=10**6)
    with pytest.raises(ValueError, match="square"):
        caracole.prove("knight knight", board="hex")


def test_a_game_that_settles_needs_no_proof_to_go_far():
    proof = caracole.prove("ferz knight")
    board = caracole.place("ferz knight", cells=10**100)
    assert board.counts == caracole.place(proof, cells=10**100).counts
    assert board.cell(10**40, 7) == proof.cell(10**40, 7)


def test_a_game_that_does_not_settle_leaps_beyond_the_engine():
    # From a separate counter machine in C++.
    board = caracole.place("three-knights", cells=2 * 10**8 * (2 * 10**8 + 1))
    assert list(board.counts) == [12564101613097823, 12564101582406835, 12564101713097893]


def test_formulas_are_exact_and_survive_a_pickle():
    proof = caracole.prove("wazir dabbaba")
    formulas, far = proof.formulas, 10**40
    assert pickle.loads(pickle.dumps(proof)).formulas == formulas
    assert str(formulas).splitlines() == command_json("prove wazir dabbaba")["formulas"]["statement"]
    for kind, then in [("ring", ()), ("within", "sums")]:
        for army, cases in enumerate(getattr(formulas, kind)):
            terms = proof.terms(f"ring:{army + 1}", 40, skip=far, then=then)
            for ring, term in enumerate(terms, far):
                assert sum(factor * ring**power for power, factor in enumerate(cases[ring % formulas.period])) == term
            signature = formulas.recurrences[kind][army].signature
            assert sum(factor * terms[-1 - back] for back, factor in enumerate(signature, 1)) == terms[-1]


@pytest.mark.rare
def test_a_proof_of_swings_has_shares_and_no_formulas():
    proof = caracole.open(SWINGS)
    assert (proof.period, proof.formulas, proof.shape) == (None, None, "mixed-sectors")
    assert proof.shares == [Fraction(49, 156)] * 3
    assert repr(proof) == "<Proof of knight knight knight: the same sectors from ring 8,000>"
    assert caracole.place(proof, radius=50).counts == caracole.place("three-knights", radius=50).counts
    assert pickle.loads(pickle.dumps(proof)).theorem == proof.theorem


def test_a_proof_of_swings_is_played_as_its_game_without_a_check():
    Path("false.json").write_text(SWINGS.read_text().replace('"gain":-24}', '"gain":-25}', 1))
    assert caracole.place("false.json", radius=10).counts == caracole.place("three-knights", radius=10).counts
    with pytest.raises(caracole.Error, match="the proof is refused"):
        caracole.open("false.json")
