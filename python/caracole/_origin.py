"""Where a board's cells come from: its game, a saved board or a proof."""

from __future__ import annotations

from . import _native
from ._game import Game, GameLike, HasGame, game_in
from ._text import as_word
from ._work import Limits


class Origin:
    """It pickles as a game with a file's name or a proof's text, and opens that again when cells are next read."""

    def __init__(self, board: _native.Board) -> None:
        self.game = Game._of(board.game)
        path = board.path()
        # As text, it pickles alike in every Python.
        self.path = None if path is None else str(path)
        self.proof = board.proof()
        self._board: _native.Board | None = board

    @staticmethod
    def live(game: Game) -> Origin:
        return Origin(_native.Board(game._game))

    def board(self, limits: Limits) -> _native.Board:
        if self._board is None:
            self._board = self._reopen(limits)
        return self._board

    def for_game(self, game: Game, limits: Limits) -> Origin:
        """It keeps its cells if the game differs only in how it is shown."""
        if game == self.game:
            return self
        has_same_rules = game._game.has_rules_of(self.game._game)
        return Origin(self.board(limits).showing(game._game)) if has_same_rules else Origin.live(game)

    def _reopen(self, limits: Limits) -> _native.Board:
        if self.proof is not None:
            return limits.run(_native.read_proof, self.proof).showing(self.game._game)
        if self.path is None:
            return _native.Board(self.game._game)
        opened = limits.run(_native.open, self.path)
        if not isinstance(opened, _native.Board) or not opened.game.has_rules_of(self.game._game):
            raise _native.Error(f"{self.path} now holds a different game")
        return opened.showing(self.game._game)

    def __getstate__(self) -> dict[str, object]:
        return self.__dict__ | {"_board": None}


def origin_of(game: GameLike, limits: Limits) -> Origin:
    """That of a game, a board, a proof, or whatever GAME takes."""
    origin = getattr(game, "_origin", None)
    if isinstance(origin, Origin):
        return origin
    if isinstance(game, Game | HasGame):
        return Origin.live(Game(game))
    opened = limits.run(_native.open, as_word(game))
    return Origin(opened if isinstance(opened, _native.Board) else _native.Board(game_in(opened)))


def own_size(game: GameLike, origin: Origin, limits: Limits) -> int | None:
    """The cells of a board, or of a saved board's file. Blocked riders take no size."""
    if origin.game._game.has_blocking():
        return None
    cells: int | None = getattr(game, "cells", None)
    return limits.run(origin.board(limits).measure)[0] if cells is None and origin.path is not None else cells
