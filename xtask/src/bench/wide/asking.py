"""asking.py COMMAND WORD...: asks what the command line does, and times it. An array must equal the file at --array."""

import json
import sys
import time
from typing import Any

import numpy as np

import caracole


def main(command: str, *words: str) -> None:
    subject, *flags = " ".join(words).split(" --")
    keywords: dict[str, Any] = {}
    for flag in flags:
        name, _, value = flag.partition(" ")
        keywords[name.replace("-", "_")] = value or True
    del keywords["json"]
    expected = keywords.pop("array", None)

    array = None
    start = time.perf_counter()
    if command == "walk":
        walk = caracole.walk(subject, **keywords)
        answer = [walk.moves, walk.last]
    elif command == "terms":
        view = keywords.pop("of")
        count = keywords.pop("count")
        answer = caracole.place(subject, cells=1, **keywords).terms(view, count)
    else:
        board = caracole.place(subject, **keywords)
        array = board.array() if expected else None
        answer = list(board.counts)
    seconds = time.perf_counter() - start

    assert array is None or np.array_equal(array, np.load(expected)), "the arrays differ"
    print(json.dumps({"seconds": seconds, "answer": answer}))


main(*sys.argv[1:])
