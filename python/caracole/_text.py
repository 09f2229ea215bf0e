"""Turns Python's values into the text that flags take, which is how the library reads every rule."""

import os
from collections.abc import Iterable, Mapping

from ._types import Path


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def _items(value: object) -> list[object]:
    return list(value) if isinstance(value, Iterable) and _is_list(value) else [value]


def _row(value: object) -> str:
    """A row of a matrix is its digits, with nothing between them."""
    if not _is_list(value):
        return str(value)
    return "".join("1" if item == 1 else "0" if item == 0 else f"({item})" for item in _items(value))


def as_text(value: object) -> str:
    """`[1, 2, 2]` becomes `1,2,2`, and `[[0, 1], [1, 0]]` becomes `01,10`."""
    return ",".join(_row(item) for item in _items(value))


def as_list(value: object) -> list[str]:
    return [str(item) for item in _items(value)]


def as_options(rules: Mapping[str, object]) -> list[tuple[str, str]]:
    """The rules that are given, each by its flag's name."""
    return [(name.replace("_", "-"), as_text(value)) for name, value in rules.items() if value is not None]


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


def as_arguments(subject: str, options: Iterable[tuple[str, str]], **others: object) -> str:
    """The inside of a call that gives these options."""
    keywords = {name.replace("-", "_"): True if value == "true" else value for name, value in options} | others
    return ", ".join([repr(subject), *(f"{name}={value!r}" for name, value in keywords.items())])


def is_named(path: Path, *extensions: str) -> bool:
    return as_path(path).lower().endswith(extensions)
