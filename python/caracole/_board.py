"""A board of a placement game."""

from __future__ import annotations

import pathlib
from typing import TYPE_CHECKING

from . import _native
from ._analysis import Analysis
from ._drawing import given
from ._game import Game, GameLike
from ._origin import Origin, board_of, own_size
from ._pickles import State
from ._placed import Placed
from ._text import as_path, digits
from ._types import Number, Path, PictureOptions, PlaceRules
from ._work import Limits, Listener, Memory

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from typing_extensions import Unpack


class Board(Placed):
    """What `place` returns: a `game`, played to some number of `cells`, the last of which is on ring `radius`.

    It has `counts`, with each army's pieces, and the number of `empty` cells. `moves` is None unless it stops after
    some moves, `path` is the saved board that it reads, if any, and `oeis` lists the game's sequences.

    It holds no cells. Whatever is asked of it is read from its saved board or its proof, or else played again. So a
    board is small, and quick to pickle. It answers for cells beyond its size too.

    >>> board = caracole.place("knight zebra", radius=2)
    >>> board.cells, board.counts, board.empty
    (25, [12, 5], 8)
    """

    def __init__(self, board: _native.Board, tally: _native.Tally, limits: Limits) -> None:
        self._origin, self._limits = Origin.of(board, limits), limits
        self._take(tally)

    def _take(self, tally: _native.Tally | State) -> None:
        self.cells: int = tally["cells"]
        self.radius: int = tally["radius"]
        self.counts: list[int] = tally["counts"]
        self.empty: int = self.cells - sum(self.counts)
        self.moves: int | None = tally["moves"]
        self._last_move = None if self._has_blocking() else self.moves

    def _state(self) -> State:
        tally = {"cells": self.cells, "radius": self.radius, "counts": self.counts, "moves": self.moves}
        return tally | self._origin.state() | self._limits.state()

    def _restore(self, state: State) -> None:
        self._origin, self._limits = Origin.of_state(state), Limits.of_state(state)
        self._take(state)

    @property
    def path(self) -> pathlib.Path | None:
        return None if self._origin.path is None else pathlib.Path(self._origin.path)

    def _has_blocking(self) -> bool:
        return self.game._game.has_blocking()

    def _size(self) -> dict[str, object]:
        if self._has_blocking():
            return {}
        return {"cells": self.cells} if self.moves is None else {"moves": self.moves}

    def _link(self) -> str:
        if self._origin.proof is not None and self.moves is None:
            return _native.link(self._drawn(), radius=self.radius)
        return _native.link(self._drawn(), cells=None if self._has_blocking() else self.cells, on_move=self._last_move)

    def ring_counts(self, start: Number = 0, stop: Number | None = None) -> NDArray[np.int64]:
        """Each army's pieces in each ring, from `start` to just before `stop`, or to the end of the board.

        >>> caracole.place(radius=2).ring_counts()
        array([[1, 0],
               [2, 4],
               [5, 3]])
        """
        if self._last_move is not None:
            raise ValueError("counting rings needs finished cells, so give place a radius or cells in place of moves")
        if stop is None:
            return self._ring_counts(start, self.radius + 1, end=self.cells)
        return self._ring_counts(start, stop, end=None)

    def analyse(self) -> Analysis:
        """The `Analysis` of its whole rings.

        >>> caracole.place(radius=5000).analyse().chaotic
        False
        """
        return Analysis(self._drawn(), self._size(), self._limits)

    def save(self, path: Path, *, force: bool = False, **options: Unpack[PictureOptions]) -> None:
        """Writes a saved board (`.caracole`), a game file (`.toml`), or whatever `picture(**options).save` does.

        A saved board is extended if it holds fewer cells of the same game, and needs `force` if it holds another. It
        is checkpointed as it grows, so after Ctrl-C the same call resumes it.

        >>> board = caracole.place("knight zebra", radius=100)
        >>> board.save("board.png", palette="dark")
        >>> board.save("board.caracole")
        >>> caracole.open("board.caracole").counts == board.counts
        True
        """
        self._save(path, given(options), force=bool(force))

    def verify(self) -> None:
        """Checks every part of its saved board, and raises `ValueError` if that is damaged.

        >>> caracole.place(radius=100, output="checked.caracole").verify()
        """
        self._limits.run(self._drawn().verify)

    def _key(self) -> tuple[Game, int, int | None]:
        return self.game, self.cells, self.moves

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        armies = zip(self.game.armies, self.counts, strict=True)
        counts = ", ".join(f"{army.name} {digits(count, ',')}" for army, count in armies)
        moves = "" if self.moves is None else f" after {digits(self.moves, ',')} moves"
        return f"<Board of {self.game}: {digits(self.cells, ',')} cells{moves}; {counts}>"


def place(
    game: GameLike = "knight knight",
    *,
    radius: Number | None = None,
    cells: Number | None = None,
    moves: Number | None = None,
    output: Path | None = None,
    force: bool = False,
    memory: Memory = None,
    jobs: int | None = None,
    progress: Listener = None,
    **rules: Unpack[PlaceRules],
) -> Board:
    """Plays a placement game, and returns its `Board`.

    `game` and `rules` are as in `Game`. If `game` is a saved board or a proof, its cells are read and not played,
    unless `rules` change it. Past its end, a saved board plays on.

    The size is rings 0 to `radius`, the first `cells` cells, or the first `moves` moves. With none, it is that of a
    board that is given or bounded, or else radius 500. Blocked riders take only `moves`.

    With `output`, the game is played straight into a saved board, as by `Board.save`.

    >>> caracole.place("knight zebra", cells=10**9).counts
    [473297767, 473470873]
    >>> caracole.place("knight knight knight", attacks="previous", moves=10).counts
    [4, 3, 3]
    """
    limits = Limits(memory, progress, jobs)
    board = board_of(game, limits)
    board = board.showing(Game(Game._of(board.game), **rules)._game)
    size = given({"radius": radius, "cells": cells, "moves": moves}) or own_size(game, board.game)
    path = None if output is None else as_path(output)
    return Board(*limits.run(board.place, size, path, bool(force)), limits)
