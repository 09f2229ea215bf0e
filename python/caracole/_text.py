"""Turns Python's values into the text that flags take, which is how the library reads every rule."""

import os
from collections.abc import Iterable, Mapping
from decimal import Decimal
from numbers import Real
from typing import Any

from . import _native
from ._types import Path

_LISTS = ("without", "turns", "opening", "spirals", "prefer", "forbid")
# Python can be set to refuse numbers from 640 digits on.
_PLAIN_BITS = 2000


def digits(number: int, separator: str = "") -> str:
    """`str` refuses a number of more than 4,300 digits."""
    return format(number if number.bit_length() < _PLAIN_BITS else Decimal(number), separator)


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def _items(value: object) -> list[object]:
    return list(value) if isinstance(value, Iterable) and _is_list(value) else [value]


def _row(value: object) -> str:
    """A row of a matrix is its digits, with nothing between them."""
    if not _is_list(value):
        return _native.digits(value) if isinstance(value, Real) and not isinstance(value, bool) else str(value)
    return "".join("1" if item == 1 else "0" if item == 0 else f"({item})" for item in _items(value))


def as_text(value: object) -> str:
    """`[2, 720]` becomes `2, 720`, which is not one number, and `[[0, 1], [1, 0]]` becomes `01, 10`."""
    return ", ".join(_row(item) for item in _items(value))


def as_list(name: str, value: object) -> list[str]:
    """A name or a colour may hold a comma, so one text cannot stand for several."""
    if value is not None and not _is_list(value):
        raise ValueError(f"{name}: it is a list, with one for each army")
    return [] if value is None else [str(item) for item in _items(value)]


def as_options(rules: Mapping[str, object]) -> list[tuple[str, str]]:
    """The rules that are given, each by its flag's name."""
    options = []
    for name, value in rules.items():
        if value is None:
            continue
        try:
            options.append((name.replace("_", "-"), as_text(value)))
        except ValueError as error:
            raise ValueError(f"{name}: {error}") from None
    return options


def as_path(path: Path) -> str:
    """A shell would have expanded `~`."""
    if not isinstance(path, str | os.PathLike):
        raise ValueError(f"{path!r} is not a file's name")
    return os.path.expanduser(path)


def as_word(game: object) -> str:
    """What the command line takes as GAME. A path is always a file, even if it is called like a piece."""
    if isinstance(game, os.PathLike):
        return os.path.abspath(as_path(game))
    return as_path(" ".join(as_text(piece) for piece in _items(game)))


def as_keywords(options: Iterable[tuple[str, str]]) -> dict[str, Any]:
    """The reverse of `as_options`."""

    def value(name: str, text: str) -> object:
        if name in _LISTS:
            return [int(item) if item.isdigit() else item for item in text.split(",") if item]
        return True if text == "true" else int(text) if text.isdigit() and name != "attacks" else text

    return {name.replace("-", "_"): value(name, text) for name, text in options}


def is_named(path: Path, *extensions: str) -> bool:
    return as_path(path).lower().endswith(extensions)
