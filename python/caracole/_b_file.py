"""Sequences as the OEIS takes them."""

import operator
import warnings
from collections.abc import Iterable
from typing import SupportsIndex

from . import _native
from ._terms import Terms
from ._text import as_path, digits
from ._types import Path

_LONGEST_LINE = 1000


def write_b_file(path: Path, terms: Iterable[SupportsIndex], offset: SupportsIndex | None = None) -> None:
    """Writes a `.txt` with an index and a term on each line.

    `offset` is the index of the first. Unless it is given, it is that of `Terms`, and 1 for any other list.

    >>> caracole.write_b_file("b316667.txt", caracole.walk("knight").labels)
    >>> import pathlib
    >>> pathlib.Path("b316667.txt").read_text().splitlines()[:3]
    ['1 1', '2 10', '3 3']
    """
    _native.check_name(as_path(path), ["txt"])
    usual_offset = terms.offset if isinstance(terms, Terms) else 1
    try:
        first = operator.index(usual_offset if offset is None else offset)
        lines = [f"{digits(index)} {digits(operator.index(term))}" for index, term in enumerate(terms, first)]
    except TypeError as error:
        raise ValueError(f"a b-file's terms and its offset are integers: {error}") from None
    _native.write_text(as_path(path), "\n".join([*lines, ""]))
    if any(len(line) > _LONGEST_LINE for line in lines):
        warnings.warn(f"The OEIS takes at most {_LONGEST_LINE:,} characters on a line of a b-file.", stacklevel=2)
