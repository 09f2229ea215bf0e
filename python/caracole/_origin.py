"""Where a board's cells come from: its game, a saved board or a proof."""

from __future__ import annotations

from . import _native
from ._game import Game, GameLike, HasGame, open_board
from ._pickles import State
from ._work import Limits


class Origin:
    """A game, perhaps with a file's name or a proof's text. That is opened when cells are first read."""

    def __init__(self, game: Game, path: str | None = None, proof: str | None = None) -> None:
        self.game, self.path, self.proof = game, path, proof
        self._board: _native.Board | None = None

    @staticmethod
    def of(board: _native.Board, limits: Limits) -> Origin:
        path = board.path()
        proof = limits.run(board.proof) if board.is_proof() else None
        origin = Origin(Game._of(board.game), None if path is None else str(path), proof)
        origin._board = board
        return origin

    def state(self) -> State:
        return {"game": self.game, "path": self.path, "proof": self.proof}

    @staticmethod
    def of_state(state: State) -> Origin:
        return Origin(state["game"], state["path"], state["proof"])

    def board(self, limits: Limits) -> _native.Board:
        if self._board is None:
            self._board = self._open(limits)
        return self._board

    def _open(self, limits: Limits) -> _native.Board:
        if self.proof is not None:
            return limits.run(_native.read_proof, self.proof).showing(self.game._game)
        if self.path is None:
            return _native.Board(self.game._game)
        opened = limits.run(_native.open, self.path)
        if not isinstance(opened, _native.Board) or not opened.game.has_rules_of(self.game._game):
            raise _native.Error(f"{self.path} now holds a different game")
        return opened.showing(self.game._game)


def board_of(game: GameLike, limits: Limits) -> _native.Board:
    """That of a game, a board, a proof, or whatever GAME takes."""
    origin = getattr(game, "_origin", None)
    if isinstance(origin, Origin):
        return origin.board(limits)
    return _native.Board(Game(game)._game) if isinstance(game, Game | HasGame) else open_board(game, limits)


def own_size(game: GameLike, played: _native.Game) -> dict[str, object]:
    """The cells or moves of a board that is played again by the same rules. Blocked riders take no size."""
    has_size = isinstance(game, HasGame) and game.game._game.has_rules_of(played) and not played.has_blocking()
    if not has_size:
        return {}
    moves = getattr(game, "moves", None)
    return {"cells": getattr(game, "cells", None)} if moves is None else {"moves": moves}
