"""The terms of a sequence."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import SupportsIndex, overload

from . import _native
from ._text import as_options, as_text, digits
from ._types import Listed, Number, Pair, PieceLike
from ._work import Limits, Listener, Memory


class Terms(list[int]):
    """A list of terms that knows its `offset`, which is the index of the first in a b-file.

    `oeis` has the entries of the OEIS that they are terms of, among those that `caracole.oeis` computes.

    >>> caracole.walk("knight+camel", max_steps=10).terms("path", 3).oeis
    ['A323763']
    >>> caracole.oeis("A273059", 3).offset, caracole.place().terms("owner", 3).offset
    (0, 0)
    >>> caracole.place().terms("army:1")[10:].offset
    11
    """

    # For a pickle that was made without it.
    oeis: Sequence[str] = ()

    def __init__(self, terms: Iterable[int] = (), offset: int = 1, oeis: Iterable[str] = ()) -> None:
        super().__init__(terms)
        self.offset: int = offset
        self.oeis = list(oeis)

    @overload
    def __getitem__(self, index: SupportsIndex, /) -> int: ...
    @overload
    def __getitem__(self, index: slice, /) -> list[int]: ...
    def __getitem__(self, index: SupportsIndex | slice, /) -> int | list[int]:
        if not isinstance(index, slice):
            return super().__getitem__(index)
        start, _, step = index.indices(len(self))
        terms = super().__getitem__(index)
        return Terms(terms, self.offset + start, self.oeis) if step == 1 else terms

    def copy(self) -> Terms:
        """The same terms, with the same offset.

        >>> caracole.place().terms("owner", 3).copy().offset
        0
        """
        return Terms(self, self.offset, self.oeis)

    def __repr__(self) -> str:
        return f"[{', '.join(digits(term) if isinstance(term, int) else repr(term) for term in self)}]"


def terms(
    of: str = "value",
    count: Number = 50,
    *,
    mex: PieceLike,
    board: str | None = None,
    within: Number | None = None,
    first: int | None = None,
    skip: Number = 0,
    along: Pair | None = None,
    then: Listed = (),
    max_cells: Number | None = None,
    memory: Memory = None,
    jobs: int | None = None,
    progress: Listener = None,
) -> Terms:
    """A sequence of the least-excluded colouring by the piece `mex`. A game or a walk has its own `terms`.

    Each cell in turn gets the least value that no earlier cell which attacks it has. `of` is "value" for the value of
    each cell, or "value:V" for the labels that have the value V. Labels and values both start at `first`, which is 0
    unless it is given. The other keywords are as in `Game` and `Board.terms`.

    >>> caracole.terms("value", 9, mex="knight")
    [0, 0, 0, 0, 1, 1, 1, 2, 2]
    >>> caracole.terms("value", 5, mex="queen", first=1, along=(1, 0))
    [1, 2, 4, 8, 11]
    """
    rules = as_options({"board": board, "within": within, "first": first})
    selection = {"of": as_text(of), "count": count, "skip": skip, "along": along, "then": as_text(then)}
    limits = Limits(memory, progress, jobs)
    return Terms(*limits.run(_native.mex, as_text(mex), rules, max_cells=max_cells, **selection))
