"""Sequences as the OEIS takes them."""

import operator
import warnings
from collections.abc import Iterable
from typing import SupportsIndex

from . import _native
from ._terms import Terms
from ._text import as_path
from ._types import Path


def write_b_file(path: Path, terms: Iterable[SupportsIndex], offset: SupportsIndex | None = None) -> None:
    """Writes a `.txt` with an index and a term on each line.

    `offset` is the index of the first. Unless it is given, it is that of `Terms`, and 1 for any other list.

    >>> caracole.write_b_file("b316667.txt", caracole.walk("knight").labels)
    >>> import pathlib
    >>> pathlib.Path("b316667.txt").read_text().splitlines()[:3]
    ['1 1', '2 10', '3 3']
    """
    usual_offset = terms.offset if isinstance(terms, Terms) else 1
    try:
        first = operator.index(usual_offset if offset is None else offset)
        integers = [operator.index(term) for term in terms]
    except TypeError as error:
        raise ValueError(f"a b-file's terms and its offset are integers: {error}") from None
    warning = _native.write_b_file(as_path(path), integers, first)
    if warning is not None:
        warnings.warn(warning, stacklevel=2)
