"""The formulas that a proof gives."""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any


@dataclass(frozen=True)
class Recurrence:
    """A shortest linear recurrence. From `from_ring` on, a(r) is signature[0] * a(r-1) + signature[1] * a(r-2) + ...

    >>> caracole.prove("ferz ferz").formulas.recurrences["ring"][0].signature
    [2, -1]
    """

    from_ring: int
    signature: list[int]


@dataclass(frozen=True)
class Formulas:
    """Each army's pieces on ring r, and within rings 0 to r, for every r from `from_ring` on.

    `ring[army][r % period]` has the coefficients of a polynomial in r, from the constant up, and so has `within`.
    `recurrences` has a `Recurrence` for each army, under "ring" and "within". Its text states them as the OEIS would.

    >>> formulas = caracole.prove("knight knight").formulas
    >>> formulas.from_ring, formulas.period, formulas.ring[0][1]
    (4111, 2, [Fraction(-51, 1), Fraction(4, 1)])
    """

    from_ring: int
    period: int
    ring: list[list[list[Fraction]]] = field(repr=False)
    within: list[list[list[Fraction]]] = field(repr=False)
    recurrences: dict[str, list[Recurrence]] = field(repr=False)
    statement: list[str] = field(repr=False)

    @classmethod
    def _of(cls, facts: dict[str, Any]) -> Formulas:
        def polynomials(kind: str) -> list[list[list[Fraction]]]:
            return [[list(map(Fraction, case)) for case in army] for army in facts[kind]]

        recurrences = {
            kind: [Recurrence(army["from_ring"], list(map(int, army["signature"]))) for army in armies]
            for kind, armies in facts["recurrences"].items()
        }
        ring = polynomials("ring")
        within = polynomials("within")
        return cls(facts["from_ring"], facts["period"], ring, within, recurrences, facts["statement"])

    def __str__(self) -> str:
        return "\n".join(self.statement)
