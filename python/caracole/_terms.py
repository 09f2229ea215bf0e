"""The terms of a sequence."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import SupportsIndex, overload

from ._text import digits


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
