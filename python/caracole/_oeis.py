"""Sequences of the OEIS."""

from dataclasses import dataclass

from . import _native
from ._terms import Terms
from ._types import Number
from ._work import Limits, Listener, Memory


@dataclass(frozen=True)
class OeisEntry:
    """A sequence that `oeis` computes: its `id`, the index of its first term, and the command that prints the same.

    `description` says what it is, in Caracole's words.

    >>> caracole.oeis_entries()["A316667"].offset
    1
    """

    id: str
    offset: int
    command: str
    description: str = ""


def oeis(
    id: str | int,
    count: Number | None = None,
    *,
    skip: Number = 0,
    max_steps: Number | None = None,
    memory: Memory = None,
    jobs: int | None = None,
    progress: Listener = None,
) -> Terms:
    """Computes `count` terms of a sequence of the OEIS, after `skip`, or all if it has fewer. Nothing is fetched.

    `count` is 50 unless it is given, or fewer where terms are slow. A walk may take `max_steps` moves, without limit
    by default. If the work stops early, the exception's `terms` has those that were found.

    >>> caracole.oeis("A392177", 8)
    [0, 2, 5, 9, 11, 15, 20, 21]
    >>> caracole.oeis("A392177", 2, skip=10**12).offset
    1000000000001
    """
    return Terms(*Limits(memory, progress, jobs).run(_native.oeis, str(id), max_steps, count=count, skip=skip))


def oeis_entries() -> dict[str, OeisEntry]:
    """Every sequence that `oeis` computes, by its number.

    >>> "A392177" in caracole.oeis_entries()
    True
    """
    return {entry[0]: OeisEntry(*entry) for entry in _native.oeis_entries()}
