"""A proof of what a game does for ever."""

from __future__ import annotations

import json
import math
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any

from . import _native
from ._drawing import given
from ._formulas import Formulas
from ._game import Game, GameLike
from ._origin import Origin
from ._pickles import State
from ._placed import Placed
from ._text import as_path, is_named
from ._types import GameRules, Number, Path, PictureOptions
from ._work import Limits, Listener, Memory

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from typing_extensions import Unpack

# A picture of it reaches this many times as far as the middle, where its sectors do not hold yet.
_VIEW_OVER_MIDDLE = 8
_LEAST_VIEW = 20


class Proof(Placed):
    """A board without end, which the checker has accepted.

    From the checker's ring `start_ring` on, its `game` repeats every `period` rings, so a far cell costs about as much
    as a near one. `shares` has each army's limiting share. Its text is the theorem in words. For the counts within any
    radius, give it to `place`.

    A game whose borders swing, such as three knights, has a `period` of None. Its proof gives its sectors and shares
    but no formulas, and its cells are found by playing.

    >>> proof = caracole.prove("knight knight")
    >>> proof.shares
    [Fraction(1, 2), Fraction(1, 2)]
    >>> proof.shape, proof.slopes
    ('half-planes', [Fraction(0, 1)])
    >>> proof.cell(10**100, 10**100).army
    2
    >>> sum(caracole.place(proof, radius=10**50).counts) > 10**100
    True
    """

    def __init__(self, board: _native.Board, limits: Limits) -> None:
        self._origin, self._limits = Origin.of(board, limits), limits
        self._take(json.loads(limits.run(_native.theorem, board)))

    def _take(self, theorem: dict[str, Any]) -> None:
        # Without the formulas, which are worked out when they are asked for.
        self._theorem = theorem
        self.start_ring: int = theorem["start_ring"]
        self.period: int | None = theorem["period"]
        self.shares: list[Fraction] = [Fraction(share) for share in theorem["shares"]["armies"]]

    @cached_property
    def theorem(self) -> dict[str, Any]:
        """All of the JSON of `caracole prove`.

        >>> caracole.prove("wazir ferz").theorem["proved"]
        True
        """
        if self.period is None:
            return self._theorem
        return self._theorem | {"formulas": json.loads(self._limits.run(_native.formulas, self._drawn()))}

    @cached_property
    def formulas(self) -> Formulas | None:
        """The `Formulas` and the recurrences for each army's pieces on a ring, and within it, if it has a `period`.

        >>> caracole.prove("ferz ferz").formulas.ring[0][0][1]
        Fraction(4, 1)
        """
        return None if self.period is None else Formulas._of(self.theorem["formulas"])

    def _of_shape(self, key: str) -> Any:
        # An earlier release's pickle has a theorem without it.
        if key not in self._theorem:
            self._theorem = json.loads(self._limits.run(_native.theorem, self._drawn()))
        return self._theorem[key]

    @property
    def shape(self) -> str:
        """How it divides the plane: half-planes, mixed-half-planes, solid-sectors, mixed-sectors or uniform."""
        return str(self._of_shape("shape"))

    @property
    def slopes(self) -> list[Fraction | float]:
        """Those of the lines that the borders of its `shape` lie along. A vertical one is `math.inf`."""
        return [math.inf if slope == "vertical" else Fraction(slope) for slope in self._of_shape("slopes")]

    def _state(self) -> State:
        return {"theorem": self._theorem} | self._origin.state() | self._limits.state()

    def _restore(self, state: State) -> None:
        self._origin, self._limits = Origin.of_state(state), Limits.of_state(state)
        self._take(state["theorem"])

    def _view_radius(self) -> int:
        return max(_LEAST_VIEW, _VIEW_OVER_MIDDLE * int(self._theorem["central_radius"]))

    def _aimed(self, options: dict[str, object]) -> dict[str, object]:
        is_aimed = {"center", "radius", "cells", "window", "move"} & options.keys()
        return options if is_aimed else options | {"radius": self._view_radius()}

    def _link(self) -> str:
        return _native.link(self._drawn(), radius=self._view_radius())

    def ring_counts(self, start: Number, stop: Number) -> NDArray[np.int64]:
        """Each army's pieces in each ring, from `start` to just before `stop`. Beyond 64 bits they are Python's ints.

        >>> caracole.prove("wazir ferz").ring_counts(10**30, 10**30 + 5).shape
        (5, 2)
        """
        return self._ring_counts(start, stop, end=None)

    def save(self, path: Path, **options: Unpack[PictureOptions]) -> None:
        """Writes the proof (`.json`, or `.v` for the proof assistant Coq), or whatever `picture(**options).save` does.

        >>> caracole.prove("wazir ferz").save("proof.json")
        >>> caracole.open("proof.json").game
        Game('wazir ferz')
        """
        if options or not is_named(path, ".json", ".v"):
            self._save(path, given(options))
        elif is_named(path, ".v"):
            self._limits.run(_native.write_coq, self._drawn(), as_path(path))
        else:
            assert self._origin.proof is not None
            _native.write_text(as_path(path), self._origin.proof, is_proof=True)

    def __eq__(self, other: object) -> bool:
        # Every proof of a game describes the same board, however its file is written.
        return isinstance(other, Proof) and self.game == other.game

    def __hash__(self) -> int:
        return hash(self.game)

    def __str__(self) -> str:
        return "\n".join(self._theorem["statement"])

    def __repr__(self) -> str:
        if self.period is None:
            return f"<Proof of {self.game}: the same sectors from ring {self.start_ring:,}>"
        whole_ring = _native.first_whole_ring(self.start_ring)
        return f"<Proof of {self.game}: period {self.period:,} from ring {whole_ring:,}>"


def prove(
    game: GameLike = "knight knight",
    *,
    max_cells: Number | None = None,
    memory: Memory = None,
    jobs: int | None = None,
    progress: Listener = None,
    **rules: Unpack[GameRules],
) -> Proof:
    """Looks for a `Proof` of what a game does on the whole infinite board. `game` and `rules` are as in `Game`.

    It looks through `max_cells`, up to 10**15, or else for about 15 seconds, and then raises `NoProof`. Proofs cover
    leapers on the square spiral, and any other game is a `ValueError`.

    >>> caracole.prove("wazir wazir").shares
    [Fraction(1, 4), Fraction(1, 4)]
    """
    limits = Limits(memory, progress, jobs)
    return Proof(limits.run(_native.prove, Game(game, **rules)._game, max_cells), limits)
