"""timing.py GAME CELLS [ARRAY.npy]: times the counting, or else an array, which must equal the one in that file."""

import json
import sys
import time

import caracole


def main(game: str, cells: str, expected: str | None = None) -> None:
    start = time.perf_counter()
    board = caracole.place(game, cells=cells)
    # The first array also pays for importing NumPy.
    array = board.array() if expected else None
    end = time.perf_counter()
    if expected and array is not None:
        import numpy as np

        assert np.array_equal(array, np.load(expected)), "the arrays differ"
    print(json.dumps({"seconds": end - start, "checking": time.perf_counter() - end, "counts": board.counts}))


main(*sys.argv[1:])
