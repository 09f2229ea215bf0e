"""The rules of a placement game."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias, runtime_checkable

from . import _explorer, _native
from ._pickles import Pickled, State
from ._text import as_keywords, as_list, as_options, as_path, as_word
from ._types import Listed, Matrix, Number, Path, PieceLike
from ._work import Limits


@dataclass(frozen=True)
class Army:
    """One player of a placement game.

    >>> caracole.Game("knight zebra").armies[1]
    Army(name='Red', piece='zebra', colour='#d7263d')
    """

    name: str
    piece: str
    colour: str


def open_board(game: object, limits: Limits) -> _native.Board:
    opened = limits.run(_native.open, as_word(game))
    if isinstance(opened, _native.Walk):
        raise ValueError("that is a walk, not a placement game; try caracole.walk")
    return opened


class Game(Pickled):
    """A placement game: armies take turns placing a piece on the lowest cell that no opponent attacks.

    `game` is whatever the command line takes as GAME: a piece for each army, a preset's name, a share link or a file.
    It may also be a list of pieces, another `Game`, or a result that has one. The keywords are the command's flags:

    - `attacks`: who keeps out whom. "others", "previous", "next", "all", "none", arrows ("1>2,2>3") or a matrix.
    - `board`: "square", "hex", "diamond", "round", "triangle", "quadrant", "antidiagonal", "half-plane", "pyramid",
      "hilbert", "hex-corner", "quadrant-oneway", "antidiagonal-snake", "arms:2", "arms:4", "rows:W", "snake:W" or
      "inward:N". `within` bounds it to rings 0 to R.
    - `without`: labels that are no part of the board, such as `[10, 2084]`, or "prime".
    - `turns`: the order in which the armies move, such as `[1, 2, 2]`.
    - `opening`: the labels of the first moves, attacked or not.
    - `spirals`: one for each army. "east", "north", "west" or "south", with "-cw" for clockwise.
    - `shared_cursor`: a piece must lie beyond the last one that anybody placed.
    - `blocking`: a rider attacks only as far as the first piece on each line. Such a game stops after `moves`.
    - `first`: the label of the first cell, 0 or 1.
    - `names` and `colours`: one for each army. One with a colour and no name is called by its colour.

    It has `armies`, `board`, `first`, and `attacks`, in which row i, column j is 1 if army i keeps army j out. `rules`
    has the keywords that set it apart from the plain game of its pieces. Its text is its arguments on the command line.

    >>> game = caracole.Game("knight zebra antelope", attacks="previous")
    >>> game.attacks
    [[0, 0, 1], [1, 0, 0], [0, 1, 0]]
    >>> print(caracole.Game(["knight", (2, 5)], board="hex", turns=[1, 2, 2]))
    knight 2,5 --board hex --turns 1,2,2
    """

    _game: _native.Game

    def __init__(
        self,
        game: GameLike = "knight knight",
        *,
        attacks: Matrix | None = None,
        board: str | None = None,
        within: Number | None = None,
        without: Listed | Number | None = None,
        turns: Listed | None = None,
        opening: Listed | None = None,
        spirals: Listed | None = None,
        shared_cursor: bool | None = None,
        blocking: bool | None = None,
        moves: Number | None = None,
        first: int | None = None,
        names: Iterable[str] | None = None,
        colours: Iterable[str] | None = None,
    ) -> None:
        game = game.game if isinstance(game, HasGame) else game
        native = game._game if isinstance(game, Game) else open_board(game, Limits()).game
        rules = {
            "attacks": attacks,
            "board": board,
            "within": within,
            "without": without,
            "turns": turns,
            "opening": opening,
            "spirals": spirals,
            "shared_cursor": shared_cursor,
            "blocking": blocking,
            "moves": moves,
            "first": first,
        }
        # Names come first, since turns may go by them.
        self._game = native.with_looks(as_list("names", names), as_list("colours", colours)).with_options(
            as_options(rules)
        )

    @classmethod
    def _of(cls, native: _native.Game) -> Game:
        game = cls.__new__(cls)
        game._game = native
        return game

    @property
    def armies(self) -> list[Army]:
        return [Army(*army) for army in self._game.armies()]

    @property
    def attacks(self) -> list[list[int]]:
        return [[int(digit) for digit in row] for row in self._game.attack_matrix().split(",")]

    @property
    def board(self) -> str:
        return self._game.board()

    @property
    def first(self) -> int:
        return self._game.first

    @property
    def rules(self) -> dict[str, Any]:
        return as_keywords(self._game.options())

    def label(self, x: Number, y: Number) -> int:
        """The label of the cell at (x, y).

        >>> caracole.Game().label(3, -4)
        79
        """
        return self._game.label((x, y))

    def point(self, label: Number) -> tuple[int, int]:
        """The coordinates of the cell with a label.

        >>> caracole.Game().point(79)
        (3, -4)
        """
        return self._game.point(label)

    def describe(self) -> str:
        """Its rules, in words.

        >>> print(caracole.Game().describe())
        Black avoids cells attacked by Red.
        Red avoids cells attacked by Black.
        """
        return "\n".join(self._game.sentences())

    def save(self, path: Path) -> None:
        """Writes a game file, whose name ends in `.toml`.

        >>> caracole.Game("knight zebra").save("game.toml")
        >>> caracole.Game("game.toml")
        Game('knight zebra')
        """
        _native.write_text(as_path(path), self._game.to_toml(), is_proof=False)

    def explore(
        self, *, browser: bool | None = None, port: int | None = None, height: int = _explorer.HEIGHT
    ) -> _explorer.Explorer:
        """Opens the `Explorer` on it, in a notebook's cell or else in a browser.

        >>> caracole.Game("knight zebra").explore(browser=False).close()
        """
        return _explorer.explore(_native.link(_native.Board(self._game)), browser, port, height)

    def _state(self) -> State:
        return {"toml": self._game.to_toml()}

    def _restore(self, state: State) -> None:
        self._game = _native.Game(state["toml"])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._game.to_toml() == other._game.to_toml()

    def __hash__(self) -> int:
        return hash(self._game.to_toml())

    def __str__(self) -> str:
        return self._game.arguments()

    def __repr__(self) -> str:
        pieces, keywords = " ".join(army.piece for army in self.armies), self.rules
        usual = Game(["wazir"] * len(self.armies)).armies
        for look in ["name", "colour"]:
            own = [getattr(army, look) for army in self.armies]
            if own != [getattr(army, look) for army in usual]:
                keywords[f"{look}s"] = own
        if "colours" in keywords:
            # An army with a colour and no name would be called by that colour.
            keywords.setdefault("names", [army.name for army in self.armies])
        return f"Game({', '.join([repr(pieces), *(f'{name}={value!r}' for name, value in keywords.items())])})"


@runtime_checkable
class HasGame(Protocol):
    @property
    def game(self) -> Game: ...


GameLike: TypeAlias = Game | HasGame | Path | Sequence[PieceLike]


def pieces() -> list[str]:
    """The names of pieces. Any other leaper is spelled like "2,5", and `caracole pieces` lists the notations.

    >>> "zebra" in caracole.pieces()
    True
    """
    return _native.pieces()


def presets() -> dict[str, Game]:
    """The named games.

    >>> caracole.presets()["three-knights"]
    Game('knight knight knight')
    """
    return {name: Game(name) for name in _native.presets()}
