"""One cell's history."""

from __future__ import annotations

from dataclasses import dataclass, field, fields

from . import _native
from ._text import digits


def _repr(self: PlacedPiece | Cell) -> str:
    """As a dataclass's own, for numbers of any length."""
    values = {each.name: getattr(self, each.name) for each in fields(self) if each.repr}
    shown = (f"{name}={digits(value) if isinstance(value, int) else repr(value)}" for name, value in values.items())
    return f"{type(self).__name__}({', '.join(shown)})"


@dataclass(frozen=True)
class PlacedPiece:
    """A piece on the board.

    >>> caracole.place().cell(label=7).kept_out[1]
    PlacedPiece(label=4, x=-1, y=1, army=2, move=6)
    """

    label: int
    x: int
    y: int
    army: int
    move: int

    __repr__ = _repr


@dataclass(frozen=True)
class Cell:
    """Who owns a cell and since which move. If it is empty, `army` is 0 and `move` is None.

    `kept_out` has, for each army that is kept out of an empty cell, the first piece that did so. Its text tells the
    same in words.

    >>> cell = caracole.place().cell(1, 1)
    >>> cell.label, cell.army, cell.move
    (2, 1, 3)
    """

    label: int
    x: int
    y: int
    army: int
    move: int | None
    kept_out: dict[int, PlacedPiece] = field(hash=False)
    _story: str = field(repr=False, compare=False)

    @staticmethod
    def _of(history: _native.History) -> Cell:
        kept_out = {army: PlacedPiece(*piece) for army, piece in history["kept_out"]}
        return Cell(*history["cell"], kept_out, "\n".join(history["sentences"]))

    def __str__(self) -> str:
        return self._story

    __repr__ = _repr
