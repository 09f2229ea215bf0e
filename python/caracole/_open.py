"""Opens whatever Caracole saved."""

from typing import Any

from . import _native
from ._board import Board
from ._game import Game
from ._origin import Origin
from ._proof import Proof
from ._text import as_word
from ._types import Path
from ._walk import Walk
from ._work import Limits, Listener, Memory


def open(path: Path, *, memory: Memory = None, progress: Listener = None) -> Any:
    """Opens a file or a share link, by what it holds.

    A saved board gives a `Board`, and a proof is checked and gives a `Proof`. A game file, a `.uls` save, a PNG that
    Caracole wrote or a link gives a `Game`, or a `Walk` if it is of one.

    >>> caracole.place("knight zebra", radius=50).save("zebra.caracole")
    >>> caracole.open("zebra.caracole").radius
    50
    """
    limits = Limits(memory, progress)
    opened = limits.run(_native.open, as_word(path), 0)
    if isinstance(opened, _native.Game):
        return Game._of(opened)
    if isinstance(opened, _native.Walk):
        return Walk(opened, limits)
    origin = Origin(opened)
    if origin.proof is not None:
        return Proof(origin, limits)
    cells, _ = limits.run(opened.measure)
    return Board(origin, limits.run(opened.count, cells), limits)
