"""A board of a placement game."""

from __future__ import annotations

import pathlib
from typing import TYPE_CHECKING

from . import _explorer, _native
from ._analysis import Analysis, analyse
from ._drawing import AIMS, given
from ._game import Game, GameLike
from ._origin import Origin, origin_of, own_size
from ._placed import Placed
from ._text import as_path, digits, is_named
from ._types import Number, Path, PictureOptions, PlaceRules
from ._work import Limits, Listener, Memory

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from typing_extensions import Unpack


class Board(Placed):
    """What `place` returns: a `game`, played to some number of `cells`, the last of which is on ring `radius`.

    It has `counts`, with each army's pieces, and the number of `empty` cells. `moves` is None unless it stops after
    some moves, `path` is its file if it is saved, and `oeis` lists the game's sequences.

    It holds no cells. Whatever is asked of it is read from its file or its proof, or else played again. So a board
    is small, and quick to pickle. Unless it is read from a file, it answers for cells beyond its size too.

    >>> board = caracole.place("knight zebra", radius=2)
    >>> board.cells, board.counts, board.empty
    (25, [12, 5], 8)
    """

    def __init__(self, origin: Origin, tally: _native.Tally, limits: Limits) -> None:
        self._origin, self._limits = origin, limits
        self.cells: int = tally["cells"]
        self.radius: int = tally["radius"]
        self.counts: list[int] = tally["counts"]
        self.empty: int = self.cells - sum(self.counts)
        self.moves: int | None = tally["moves"]
        self._last_move = None if self._has_blocking() else self.moves

    @property
    def path(self) -> pathlib.Path | None:
        return None if self._origin.path is None else pathlib.Path(self._origin.path)

    def _has_blocking(self) -> bool:
        return self.game._game.has_blocking()

    def _check_is_finished(self, what: str) -> None:
        if self._last_move is not None:
            raise ValueError(f"{what} needs finished cells, so give place a radius or cells in place of moves")

    def _framed(self, options: dict[str, object], *, is_data: bool) -> dict[str, object]:
        if "move" in options:
            return options
        stop: dict[str, object] = {} if self._last_move is None else {"move": self._last_move}
        fits_itself = stop and not is_data
        return options | stop | ({} if fits_itself or AIMS & options.keys() else {"cells": self.cells})

    def _framed_film(self, options: dict[str, object]) -> dict[str, object]:
        if self._last_move is not None:
            return {"move": (1, self._last_move), **options}
        is_sized = self._has_blocking() or (AIMS | {"move", "zoom"}) & options.keys()
        return options if is_sized else options | {"cells": self.cells}

    def _link_fields(self) -> _explorer.Fields:
        stop: _explorer.Fields = [] if self._last_move is None else [("move", self._last_move)]
        if self._origin.proof is not None and not stop:
            return [("proved", 1), ("radius", self.radius)]
        return [] if self._has_blocking() else [("cells", self.cells), ("exact", 1), *stop]

    def ring_counts(self, start: Number = 0, stop: Number | None = None) -> NDArray[np.int64]:
        """Each army's pieces in each ring, from `start` to just before `stop`, or to the end of the board.

        >>> caracole.place(radius=2).ring_counts()
        array([[1, 0],
               [2, 4],
               [5, 3]])
        """
        self._check_is_finished("counting rings")
        if stop is None:
            return self._ring_counts(start, self.radius + 1, end=self.cells)
        return self._ring_counts(start, stop, end=None)

    def analyse(self) -> Analysis:
        """The `Analysis` of its whole rings.

        >>> caracole.place(radius=5000).analyse().chaotic
        False
        """
        self._check_is_finished("an analysis")
        return analyse(self, memory=self._limits.memory, progress=self._limits.progress)

    def save(self, path: Path, *, force: bool = False, **options: Unpack[PictureOptions]) -> None:
        """Writes the board (`.caracole`), its game (`.toml`), or whatever `picture(**options).save` does.

        A board's file is extended if it holds fewer cells of the same game, and needs `force` if it holds another. It
        is checkpointed as it grows, so after Ctrl-C the same call resumes it.

        >>> board = caracole.place("knight zebra", radius=100)
        >>> board.save("board.png", palette="dark")
        >>> board.save("board.caracole")
        >>> caracole.open("board.caracole").counts == board.counts
        True
        """
        if is_named(path, ".caracole", ".toml") and options:
            raise ValueError(f"{', '.join(options)}: only a picture or its cells can have that")
        if is_named(path, ".caracole"):
            self._check_is_finished("a saved board")
            self._limits.run(_native.save_board, self._drawn(), as_path(path), self.cells, bool(force))
        elif is_named(path, ".toml"):
            self.game.save(path)
        else:
            _native.check_name(as_path(path), ["png", "svg", "csv", "npy", "caracole", "toml"])
            self._draw(as_path(path), given(options))

    def verify(self) -> None:
        """Checks every part of its file, and raises `ValueError` if that is damaged.

        >>> caracole.place(radius=100, output="checked.caracole").verify()
        """
        self._limits.run(_native.verify, self._drawn())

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
    progress: Listener = None,
    **rules: Unpack[PlaceRules],
) -> Board:
    """Plays a placement game, and returns its `Board`.

    `game` and `rules` are as in `Game`. If `game` is a saved board or a proof, its cells are read and not played.

    The size is rings 0 to `radius`, the first `cells` cells, or the first `moves` moves. With none, it is that of a
    board that is given or bounded, or else radius 500. Blocked riders take only `moves`.

    With `output`, the game is played straight into a `.caracole` file, as by `Board.save`.

    >>> caracole.place("knight zebra", cells=10**9).counts
    [473297767, 473470873]
    >>> caracole.place("knight knight knight", attacks="previous", moves=10).counts
    [4, 3, 3]
    """
    limits = Limits(memory, progress)
    source = origin_of(game, limits)
    origin = source.for_game(Game(source.game, **rules), limits)
    if moves is not None and (radius is not None or cells is not None):
        raise ValueError("give moves or a size, and not both")
    if moves is not None and not origin.game._game.has_blocking():
        if output is not None:
            raise ValueError("a saved board holds finished cells, so it needs a radius or cells in place of moves")
        origin = origin if origin.path is None else Origin.live(origin.game)
        return Board(origin, limits.run(origin.board(limits).count_after, moves), limits)
    if moves is not None:
        origin = Origin.live(Game(origin.game, moves=moves))

    if radius is None and cells is None and origin.game._game.has_rules_of(source.game._game):
        cells = own_size(game, source, limits)
    size, file_is_short = limits.run(origin.board(limits).measure, radius=radius, cells=cells)
    if output is not None:
        origin = Origin(limits.run(_native.save_board, origin.board(limits), as_path(output), size, bool(force)))
    elif file_is_short:
        origin = Origin.live(origin.game)
    return Board(origin, limits.run(origin.board(limits).count, size), limits)
