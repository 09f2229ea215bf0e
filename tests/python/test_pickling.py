import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import pytest

import caracole

SAMPLES = [Path(__file__).parent / f"data/results-{version}.pickle" for version in (1, 2)]


def results():
    game = caracole.Game("knight zebra", turns=[1, 2, 2], opening=[3], first=1, names=["É"], colours=["teal"])
    board, proof = caracole.place(game, radius=20, memory="1G", progress=lambda _: None), caracole.prove("wazir ferz")
    return {
        "game": game,
        "board": board,
        "stopped": caracole.place(moves=30),
        "blocked": caracole.place("rook knight", blocking=True, moves=40),
        "proved": caracole.place(proof, radius=9),
        "proof": proof,
        "walk": caracole.walk("zebra", start=3, first=0, max_steps=500),
        "analysis": caracole.analyse("wazir knight", radius=100),
        "cell": board.cell(label=8),
    }


def check_alike(copies, originals):
    assert copies == originals
    for name, original in originals.items():
        assert (hash(copies[name]), repr(copies[name])) == (hash(original), repr(original))
        if hasattr(original, "array"):
            assert np.array_equal(copies[name].array(), original.array())
        if hasattr(original, "_repr_png_"):
            assert copies[name]._repr_png_() == original._repr_png_()


def test_a_copy_does_all_that_the_original_does():
    originals = results()
    for protocol in [2, pickle.HIGHEST_PROTOCOL]:
        check_alike(pickle.loads(pickle.dumps(originals, protocol)), originals)


@pytest.mark.parametrize("sample", SAMPLES)
def test_each_version_of_a_pickle_still_loads(sample):
    stored, fresh = pickle.loads(sample.read_bytes()), results()
    # An analysis keeps what was measured then, and a later release may measure better.
    then, now = stored.pop("analysis"), fresh.pop("analysis")
    assert (then.game, then.counts, str(then) != "") == (now.game, now.counts, True)
    assert then.facts.keys() <= now.facts.keys()
    assert then._repr_png_() == now._repr_png_()
    assert (stored["proof"].shape, stored["proof"].slopes) == (fresh["proof"].shape, fresh["proof"].slopes)
    check_alike(stored, fresh)


def test_a_pickle_names_no_private_class():
    drawings = [caracole.place().picture(size=20), caracole.walk().film(slow_moves=1)]
    pickled = pickle.dumps([results(), drawings])
    assert not any(name in pickled for name in [b"_native", b"Origin", b"Limits"])


def test_pickles_are_small():
    walk = caracole.walk("king", max_steps=10**6)
    assert len(walk.labels) == 10**6 + 1
    assert len(pickle.dumps([walk, caracole.place(cells=10**9)])) < 2000


def test_a_saved_board_pickles_as_its_file_s_name(monkeypatch, tmp_path_factory):
    board = caracole.place("knight zebra", radius=30, output="a.caracole")
    pickled, cells = pickle.dumps(board), board.array()
    monkeypatch.chdir(tmp_path_factory.mktemp("elsewhere"))
    assert np.array_equal(pickle.loads(pickled).array(), cells)
    caracole.place("zebra zebra", radius=30, output=board.path, force=True)
    assert pickle.loads(pickled).counts == board.counts
    with pytest.raises(caracole.Error, match="now holds a different game"):
        pickle.loads(pickled).array()


@pytest.mark.parametrize("start", multiprocessing.get_all_start_methods())
def test_a_sweep_runs_in_other_processes(start):
    games, play = [caracole.Game(["knight", (1, n)]) for n in range(1, 5)], partial(caracole.place, radius=200)
    with ProcessPoolExecutor(2, mp_context=multiprocessing.get_context(start)) as pool:
        assert list(pool.map(play, games)) == [play(game) for game in games]
        assert isinstance(pool.submit(caracole.prove, "three-knights", max_cells=1000).exception(), caracole.NoProof)
