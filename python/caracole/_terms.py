"""The terms of a sequence."""

from __future__ import annotations

from collections.abc import Iterable
from typing import SupportsIndex, overload

from ._text import digits


class Terms(list[int]):
    """A list of terms that knows its `offset`, which is the index of the first in a b-file.

    >>> caracole.oeis("A273059", 3).offset, caracole.place().terms("owner", 3).offset
    (0, 0)
    >>> caracole.place().terms("army:1")[10:].offset
    11
    """

    def __init__(self, terms: Iterable[int] = (), offset: int = 1) -> None:
        super().__init__(terms)
        self.offset: int = offset

    @overload
    def __getitem__(self, index: SupportsIndex, /) -> int: ...
    @overload
    def __getitem__(self, index: slice, /) -> list[int]: ...
    def __getitem__(self, index: SupportsIndex | slice, /) -> int | list[int]:
        if not isinstance(index, slice):
            return super().__getitem__(index)
        start, _, step = index.indices(len(self))
        terms = super().__getitem__(index)
        return Terms(terms, self.offset + start) if step == 1 else terms

    def copy(self) -> Terms:
        """The same terms, with the same offset.

        >>> caracole.place().terms("owner", 3).copy().offset
        0
        """
        return Terms(self, self.offset)

    def __repr__(self) -> str:
        return f"[{', '.join(digits(term) if isinstance(term, int) else repr(term) for term in self)}]"
