"""Opens whatever Caracole saved."""

from typing import Any

from . import _native
from ._board import Board
from ._game import Game
from ._proof import Proof
from ._text import as_options, as_word
from ._types import Path
from ._walk import Walk
from ._work import Limits, Listener, Memory


def open(
    path: Path, *, first: int | None = None, memory: Memory = None, jobs: int | None = None, progress: Listener = None
) -> Any:
    """Opens a file or a share link, by what it holds.

    A saved board gives a `Board`, and a proof is checked and gives a `Proof`. A game file, a `.uls` save, a PNG that
    Caracole wrote or a link gives a `Game`, or a `Walk` if it is of one. `first` changes the label of its first cell.

    >>> caracole.place("knight zebra", radius=50).save("zebra.caracole")
    >>> caracole.open("zebra.caracole").radius
    50
    """
    limits = Limits(memory, progress, jobs)
    opened = limits.run(_native.open, as_word(path))
    if isinstance(opened, _native.Walk):
        return Walk(opened.with_options(as_options({"first": first})), limits)
    game = Game(Game._of(opened.game), first=first)
    if opened.is_live():
        return game
    board = opened.showing(game._game)
    return Proof(board, limits) if board.is_proof() else Board(*limits.run(board.place, {}, None, False), limits)
