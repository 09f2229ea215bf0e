"""Where a board's cells come from: its game, a saved board or a proof."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from . import _native
from ._game import Game, game_in
from ._text import as_word
from ._work import Limits


class Origin:
    """It pickles as a game with a file's name or a proof's text, and opens that again when cells are next read."""

    def __init__(self, board: _native.Board) -> None:
        self.game = Game._of(board.game)
        self.path = board.path()
        self.proof = board.proof()
        self._board: _native.Board | None = board

    @staticmethod
    def live(game: Game) -> Origin:
        return Origin(_native.Board(game._game))

    def board(self, limits: Limits) -> _native.Board:
        if self._board is None:
            self._board = self._reopen(limits)
        return self._board

    def _reopen(self, limits: Limits) -> _native.Board:
        if self.proof is not None:
            return limits.run(_native.read_proof, self.proof, self.game.first)
        if self.path is None:
            return _native.Board(self.game._game)
        opened = limits.run(_native.open, self.path, self.game.first)
        if not isinstance(opened, _native.Board) or str(Game._of(opened.game)) != str(self.game):
            raise _native.Error(f"{self.path} now holds a different game")
        return opened

    def __getstate__(self) -> dict[str, object]:
        path = None if self.path is None else str(self.path)
        return self.__dict__ | {"path": path, "_board": None}


def origin_of(game: Any, rules: Mapping[str, Any], limits: Limits) -> Origin:
    """The origin of a game, a board, a proof, or whatever GAME takes. With other rules, the game is played afresh."""
    origin = getattr(game, "_origin", None)
    if not isinstance(origin, Origin):
        opened = game._game if isinstance(game, Game) else limits.run(_native.open, as_word(game), 0)
        origin = Origin(opened if isinstance(opened, _native.Board) else _native.Board(game_in(opened)))
    changed = Game(origin.game, **rules)
    return origin if changed == origin.game else Origin.live(changed)
