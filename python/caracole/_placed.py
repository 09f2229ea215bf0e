"""What a board and a proof have in common: cells to read."""

from __future__ import annotations

from abc import abstractmethod
from typing import TYPE_CHECKING

from . import _explorer, _native, _plotting
from ._cell import Cell
from ._drawing import Drawable, given
from ._game import Game
from ._origin import Origin
from ._terms import Terms
from ._text import as_text
from ._types import Listed, Number, Pair, PlotOptions

if TYPE_CHECKING:
    import numpy as np
    from matplotlib.axes import Axes
    from numpy.typing import NDArray
    from typing_extensions import Unpack


class Placed(Drawable):
    _origin: Origin
    # The move at which it stops, if its game goes on.
    _last_move: int | None = None

    @property
    def game(self) -> Game:
        return self._origin.game

    @property
    def oeis(self) -> list[str]:
        return self.game._game.oeis()

    def _drawn(self) -> _native.Board:
        return self._origin.board(self._limits)

    @abstractmethod
    def _link(self) -> str: ...

    def cell(self, x: Number | None = None, y: Number | None = None, *, label: Number | None = None) -> Cell:
        """The `Cell` at (x, y), or the one with a label.

        >>> board = caracole.place()
        >>> board.cell(3, -4).army, board.cell(label=10).move
        (0, 10)
        """
        if x is not None and y is not None and label is None:
            label = self.game.label(x, y)
        elif x is not None or y is not None or label is None:
            raise ValueError("give a cell's x and y, or else label=")
        return Cell._of(self._limits.run(self._drawn().cell, label, self._last_move))

    def terms(
        self,
        of: str = "army:1",
        count: Number = 50,
        *,
        skip: Number = 0,
        along: Pair | None = None,
        then: Listed = (),
        max_cells: Number | None = None,
    ) -> Terms:
        """The first `count` terms of one of the game's sequences, after `skip`.

        They go on beyond the board's size. A board that stops at a move has only its own pieces, and its terms end.
        The order of play of blocked riders goes on.

        `of` is a view, as in `caracole terms`. K is an army's number or its name.

        - Labels: "army:K", "empty", "occupied", and in order of play "turns" or "labels".
        - For each cell: "owner", "move", "rank", "signed" or "lead". `along` reads all but the last at n * (dx, dy).
        - For each ring: "ring:K", or "ring:0" for its empty cells.

        `then` applies any of "differences", "sums", "runs", "abs" and "nonzero", in order. If the work is interrupted,
        or looks through `max_cells` in vain, the exception's `terms` has those that were found.

        >>> caracole.place().terms("army:Red", 6)
        [1, 3, 4, 6, 10, 12]
        >>> caracole.place().terms("owner", 6, along=(1, 0))
        [1, 2, 2, 0, 0, 1]
        """
        selection = {"of": as_text(of), "count": count, "skip": skip, "along": along, "then": as_text(then)}
        moves = self._last_move
        return Terms(*self._limits.run(_native.terms, self._drawn(), moves=moves, max_cells=max_cells, **selection))

    def _ring_counts(self, start: Number, stop: Number, end: int | None) -> NDArray[np.int64]:
        import numpy as np

        counts = self._limits.run(self._drawn().ring_counts, start, stop, end)
        kind = np.int64 if max(counts, default=0) <= np.iinfo(np.int64).max else object
        table: NDArray[np.int64] = np.array(counts, dtype=kind)
        return table.reshape(-1, len(self.game.armies))

    def plot(self, ax: Axes | None = None, **options: Unpack[PlotOptions]) -> Axes:
        """Draws it on Matplotlib's axes, or on the current ones, with each cell at its own coordinates.

        It is aimed as `array` is, and takes the `view` and `palette` of `picture`.

        >>> caracole.place(radius=100).plot().axis() == (-100.5, 100.5, -100.5, 100.5)
        True
        """
        ax = _plotting.axes(ax)
        shaded = self._limits.run(_native.shade, self._drawn(), self._size(), **self._aimed(given(options)))
        return _plotting.plot_board(ax, shaded)

    def explore(
        self, *, browser: bool | None = None, port: int | None = None, height: int = _explorer.HEIGHT
    ) -> _explorer.Explorer:
        """Opens the `Explorer` on it, in a notebook's cell or else in a browser.

        It has the cells of the saved board or the proof, if there is one.

        >>> with caracole.place(radius=100).explore(browser=False) as explorer:
        ...     explorer.url.startswith("http://127.0.0.1:")
        True
        """
        return _explorer.explore(self._link(), browser, port, height, board=self._origin.path, proof=self._origin.proof)
