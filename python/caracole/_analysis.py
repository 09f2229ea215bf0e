"""What a game is measured to do."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from . import _native
from ._drawing import given
from ._game import Game, GameLike
from ._origin import board_of, own_size
from ._pickles import Pickled, State
from ._text import as_path
from ._types import GameRules, Number, Path
from ._work import Limits, Listener, Memory

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from typing_extensions import Unpack

_POINT = [("ring", "i8"), ("x", "i8"), ("y", "i8"), ("offset", "f8")]


@dataclass(frozen=True)
class Sector:
    """A stretch of the rim with one weave, from `start` to `end` in degrees counterclockwise from east.

    It has each army's exact `shares`, and the `words` that its rows or columns repeat, with 0 for an empty cell.

    >>> max(caracole.analyse(radius=5000).sectors, key=lambda sector: sector.shares[1]).words
    ['2']
    """

    start: float
    end: float
    shares: list[Fraction] = field(hash=False)
    words: list[str] = field(hash=False)


@dataclass(frozen=True)
class Border:
    """Where a sector ends. `angle` is that of the line that fits it best, in degrees, give or take `error`.

    That is 180 if the border is too young, or the rim too noisy, to say where it will be four times as far out.

    Its distance from that line `wanders`: "bounded", "sqrt", "linear" or "unknown". If a simple direction fits it far
    better than chance would, that conjecture is its `ray` (x, y), with its `slope` against the nearer axis.

    `points` is an array of its `ring`, `x`, `y` and `offset` from the line, on each ring that it was found on.

    >>> border = caracole.analyse("three-knights", radius=5000).borders[0]
    >>> border.points["x"].shape == border.points["ring"].shape
    True
    """

    angle: float
    error: float
    wanders: str
    ray: tuple[int, int] | None
    slope: Fraction | None
    points: NDArray[np.void] = field(repr=False, compare=False)


@dataclass(frozen=True)
class Limit:
    """The `share` that an army tends to, give or take `error`, and any `conjecture` that fits far better than chance.

    >>> round(caracole.analyse(radius=10_000).limits[0].share, 3)
    0.5
    """

    share: float
    error: float
    conjecture: Fraction | None


def _sector(facts: dict[str, Any]) -> Sector:
    return Sector(facts["from"], facts["to"], [Fraction(share) for share in facts["shares"]["armies"]], facts["words"])


def _border(facts: dict[str, Any], points: list[tuple[int, int, int, float]]) -> Border:
    import numpy as np

    guess = facts["conjecture"]
    ray = (guess["ray"][0], guess["ray"][1]) if guess else None
    slope = Fraction(guess["slope"]) if guess and guess["slope"] is not None else None
    return Border(facts["angle"], facts["error"], facts["wanders"], ray, slope, np.array(points, dtype=_POINT))


def _limit(facts: dict[str, Any]) -> Limit:
    return Limit(facts["share"], facts["error"], facts["conjecture"] and Fraction(facts["conjecture"]["share"]))


class Analysis(Pickled):
    """What `analyse` measured of a `game` within a `radius`. It proves nothing.

    It has `cells`, `counts`, the share of the rim that is noise as `disorder`, whether that is `chaotic`, the rim's
    `sectors` and `borders`, and each army's `limits`, if its share has a trend. `facts` is all of the JSON of
    `caracole analyse`. Its text is the findings in words, and in a notebook it displays as charts.

    >>> analysis = caracole.analyse("knight knight", radius=1000)
    >>> analysis.counts, analysis.facts["proved"]
    ([1952318, 1950238], False)
    """

    def __init__(self, board: _native.Board, size: dict[str, object], limits: Limits) -> None:
        native = limits.run(_native.Analysis, board, size)
        found = {"facts": json.loads(native.to_json()), "text": native.text(), "points": native.border_points()}
        self._restore({"game": Game._of(board.game)} | found | limits.state())
        self._limits = limits
        self._native: _native.Analysis | None = native

    def _state(self) -> State:
        points = [border.points.tolist() for border in self.borders]
        return {"game": self.game, "facts": self.facts, "text": self._text, "points": points} | self._limits.state()

    def _restore(self, state: State) -> None:
        self._native = None
        self._limits = Limits.of_state(state)
        self._text: str = state["text"]
        self.game: Game = state["game"]
        self.facts: dict[str, Any] = state["facts"]
        self.radius: int = self.facts["radius"]
        self.cells: int = self.facts["cells"]
        self.counts: list[int] = self.facts["counts"]
        self.disorder: float | None = self.facts["disorder"]
        self.chaotic: bool = self.facts["class"] == "chaotic"
        self.sectors: list[Sector] = [_sector(sector) for sector in self.facts["sectors"]]
        borders = zip(self.facts["borders"], state["points"], strict=True)
        self.borders: list[Border] = [_border(*border) for border in borders]
        trends = self.facts["limits"]
        self.limits: list[Limit] = [_limit(limit) for limit in trends["armies"]] if trends else []

    def _measurements(self) -> _native.Analysis:
        """They do not pickle, so a copy measures again for its charts."""
        if self._native is None:
            game = self.game._game
            self._native = self._limits.run(_native.Analysis, _native.Board(game), own_size(self, game))
        return self._native

    def save(self, path: Path, *, palette: str = "classic") -> None:
        """Writes its charts (`.png`, `.svg`, `.pdf`), a row for each ring measured (`.csv`) or its facts (`.json`).

        >>> caracole.analyse(radius=1000).save("charts.png")
        """
        self._measurements().save(as_path(path), palette)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Analysis) and (self.game, self.facts) == (other.game, other.facts)

    def __hash__(self) -> int:
        return hash((self.game, self.cells))

    def _repr_png_(self) -> bytes | None:
        try:
            return self._measurements().chart()
        except ValueError:
            # A board without rings has no charts, and displays as text.
            return None

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<Analysis of {self.game} to ring {self.radius:,}: {self.facts['class']}>"


def analyse(
    game: GameLike = "knight knight",
    *,
    radius: Number | None = None,
    cells: Number | None = None,
    memory: Memory = None,
    jobs: int | None = None,
    progress: Listener = None,
    **rules: Unpack[GameRules],
) -> Analysis:
    """Plays a game, and returns the `Analysis` of its sectors, borders and shares. `analyze` works too.

    `game` and `rules` are as in `Game`. The size is rings 0 to `radius`, or the whole rings among the first `cells`.
    With neither, it is that of a board, or else radius 10,000, or less for slow rules.

    >>> analysis = caracole.analyse("three-knights", radius=50_000)
    >>> sorted({str(border.slope) for border in analysis.borders if border.wanders == "sqrt"})
    ['11/39', '20/39']
    """
    limits = Limits(memory, progress, jobs)
    board = board_of(game, limits)
    board = board.showing(Game(Game._of(board.game), **rules)._game)
    return Analysis(board, given({"radius": radius, "cells": cells}) or own_size(game, board.game), limits)
