"""The trapped knight, and any other walk."""

from __future__ import annotations

import os
from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

from . import _explorer, _native, _plotting
from ._drawing import Drawable, given
from ._pickles import State
from ._terms import Terms
from ._text import as_keywords, as_options, as_text, as_word
from ._types import Listed, Number, Path, PictureOptions, PieceLike, WalkRules
from ._work import Limits, Listener, Memory

if TYPE_CHECKING:
    import numpy as np
    from matplotlib.axes import Axes
    from numpy.typing import NDArray
    from typing_extensions import Unpack


class Walk(Drawable):
    """What `walk` returns: whether the piece is `trapped`, and after how many `moves`.

    It ends on the label `last`, at (`x`, `y`), and has been to no label above `highest`. `squares` counts the cells of
    its path, and `oeis` lists its sequences. `piece` and `rules` are the arguments that give it.

    >>> walk = caracole.walk("knight")
    >>> walk.trapped, walk.squares, walk.last, (walk.x, walk.y)
    (True, 2016, 2084, (10, 23))
    """

    def __init__(self, native: _native.Walk, limits: Limits) -> None:
        self._walk, self._limits = native, limits
        self._take(limits.run(native.run))

    def _take(self, ending: _native.WalkEnd | State) -> None:
        self.trapped: bool = ending["trapped"]
        self.moves: int = ending["moves"]
        self.squares: int = self.moves + 1
        self.last: int = ending["last"]
        self.highest: int = ending["highest"]
        self.x: int = ending["x"]
        self.y: int = ending["y"]

    def _drawn(self) -> _native.Walk:
        return self._walk

    @property
    def piece(self) -> str:
        return self._walk.piece()

    @property
    def rules(self) -> dict[str, Any]:
        return as_keywords(self._walk.options())

    @property
    def oeis(self) -> list[str]:
        return self._walk.oeis()

    @cached_property
    def labels(self) -> NDArray[np.int64]:
        """The label of each cell in turn.

        >>> caracole.walk("knight").labels[:6]
        array([ 1, 10,  3,  6,  9,  4])
        """
        return self._limits.run(self._walk.labels, self.moves)

    @cached_property
    def points(self) -> NDArray[np.int64]:
        """The x and y of each cell in turn.

        >>> caracole.walk("knight").points[:3].tolist()
        [[0, 0], [2, -1], [1, 1]]
        """
        return self._limits.run(self._walk.points, self.moves).reshape(-1, 2)

    def terms(self, of: str = "path", count: Number = 50, *, skip: Number = 0, then: Listed = ()) -> Terms:
        """The first `count` terms of one of its sequences: "path", "x", "y", "retreats", "key" or "unvisited".

        There are fewer if the piece is trapped first, and it is an `Error` if it reaches `max_steps` first. `skip` and
        `then` are as in `Board.terms`.

        >>> caracole.walk("knight").terms("unvisited", 3)
        [961, 962, 1086]
        """
        selection = {"of": as_text(of), "count": count, "skip": skip, "then": as_text(then)}
        return Terms(*self._limits.run(_native.terms, self._walk, **selection))

    def save(self, path: Path, **options: Unpack[PictureOptions]) -> None:
        """Writes its b-file (`.txt`), or whatever `picture(**options).save` does. Its PNG opens again as the walk.

        >>> caracole.walk("zebra").save("zebra.png", size=300)
        >>> caracole.open("zebra.png").last
        4698
        """
        self._save(path, given(options))

    def plot(self, ax: Axes | None = None, *, palette: str = "classic") -> Axes:
        """Draws its path on Matplotlib's axes, or on the current ones, in board coordinates and coloured by time.

        >>> ax = caracole.walk("knight").plot()
        """
        if self.moves > _plotting.MOST_MOVES:
            raise ValueError(f"a plot has at most {_plotting.MOST_MOVES:,} moves; lower max_steps, or use picture()")
        return _plotting.plot_walk(_plotting.axes(ax), self.points, self.trapped, palette)

    def explore(
        self, *, browser: bool | None = None, port: int | None = None, height: int = _explorer.HEIGHT
    ) -> _explorer.Explorer:
        """Opens the `Explorer` on it, in a notebook's cell or else in a browser.

        >>> caracole.walk("knight").explore(browser=False).close()
        """
        link = _native.link(self._walk, on_move=None if self.trapped else self.moves)
        return _explorer.explore(link, browser, port, height)

    def _state(self) -> State:
        # The arrays may be huge, and are quicker to walk again than to send.
        ending = {name: getattr(self, name) for name in ("trapped", "moves", "last", "highest", "x", "y")}
        return ending | {"walk": self._walk.to_json(), "max_steps": self._walk.max_steps()} | self._limits.state()

    def _restore(self, state: State) -> None:
        self._walk, self._limits = _native.Walk(state["walk"], state["max_steps"]), Limits.of_state(state)
        self._take(state)

    def _key(self) -> tuple[str, int]:
        return self._walk.arguments(), self.moves

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Walk) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        ending = f"trapped on {self.last:,}" if self.trapped else "not trapped"
        return f"<Walk of {self._walk.arguments()}: {ending} after {self.moves:,} moves>"


def _options(rules: Mapping[str, object], first: int | None, max_steps: Number | None) -> list[tuple[str, str]]:
    for name in rules.keys() - WalkRules.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument '{name}'")
    return as_options({**rules, "first": first, "max_steps": max_steps})


def walk(
    piece: PieceLike | Path = "knight",
    *,
    max_steps: Number | None = None,
    first: int | None = None,
    memory: Memory = None,
    jobs: int | None = None,
    progress: Listener = None,
    **rules: Unpack[WalkRules],
) -> Walk:
    """Moves one piece to the lowest unvisited cell until it is trapped, and returns the `Walk`.

    `piece` is a name, a leap such as (2, 5), or the PNG or link of a walk. It stops after `max_steps`, which is 10**8
    unless it is given, or 10**5 for a rider. `first` is the label of the first cell. The rules are the flags of
    `caracole walk`:

    - `board`, `within` and `without`, as in `Game`.
    - `start`: the label to start on.
    - `visits`: how often each cell may be visited.
    - `step_back`: when trapped, retrace the path until a cell is open.
    - `prefer`: keys to choose the next cell by, such as "prime" or ["divisors", "max:label"].
    - `forbid`: moves to rule out. "straight", "crossing", "lame", "common-factor" or "gap:N".

    >>> caracole.walk("knight", board="antidiagonal")
    <Walk of knight --board antidiagonal: trapped on 1,378 after 2,401 moves>
    """
    limits = Limits(memory, progress, jobs)
    word = as_word(piece) if isinstance(piece, str | os.PathLike) else as_text(piece)
    return Walk(limits.run(_native.walk, word).with_options(_options(rules, first, max_steps)), limits)


def sweep(
    piece: str,
    of: str = "squares",
    count: Number = 50,
    *,
    skip: Number = 0,
    then: Listed = (),
    never: int | None = None,
    max_steps: Number | None = None,
    first: int | None = None,
    memory: Memory = None,
    jobs: int | None = None,
    progress: Listener = None,
    **rules: Unpack[WalkRules],
) -> Terms:
    """A sequence with a walk for each term: its "squares", "moves", "last" or "highest". They run on all cores.

    In the piece or a rule, {n}, {n+1} and {n-1} stand for the term's number, from 1, and {row} and {column} for its
    place in a triangle. `never` is the term for a walk that is known never to be trapped. The other keywords are as in
    `walk` and `Board.terms`.

    >>> caracole.sweep("{n},{n+1}", "squares", 3)
    [2016, 4634, 1888]
    >>> caracole.sweep("knight", "last", 3, start="{n}")
    [2084, 711, 3915]
    """
    options = {"of": as_text(of), "count": count, "skip": skip, "then": as_text(then), "never": never}
    limits = Limits(memory, progress, jobs)
    return Terms(*limits.run(_native.sweep, as_text(piece), _options(rules, first, max_steps), **options))
