"""What arguments may be, for type checkers. The library decides what they mean."""

from collections.abc import Iterable, Sequence
from os import PathLike
from typing import SupportsIndex, TypeAlias, TypedDict

Number: TypeAlias = SupportsIndex | float | str
Pair: TypeAlias = Iterable[Number]
Path: TypeAlias = str | PathLike[str]
# As its flag takes it, or item by item.
Listed: TypeAlias = str | Iterable[SupportsIndex | str]
Matrix: TypeAlias = str | Iterable[Iterable[SupportsIndex]]
# A name or a spelling, or the two lengths of a leap.
PieceLike: TypeAlias = str | Sequence[int]


class PlaceRules(TypedDict, total=False):
    attacks: Matrix | None
    board: str | None
    within: Number | None
    without: Listed | Number | None
    turns: Listed | None
    opening: Listed | None
    spirals: Listed | None
    blocking: bool | None
    shared_cursor: bool | None
    first: int | None
    names: Iterable[str] | None
    colours: Iterable[str] | None


class GameRules(PlaceRules, total=False):
    moves: Number | None


class WalkRules(TypedDict, total=False):
    board: str | None
    within: Number | None
    without: Listed | Number | None
    start: Number | None
    visits: Number | None
    step_back: bool | None
    prefer: Listed | None
    forbid: Listed | None


class Aim(TypedDict, total=False):
    center: Pair | None
    centre: Pair | None
    radius: Number | None
    cells: Number | None
    window: Iterable[Number] | None
    move: Number | Iterable[Number] | None


class PlotOptions(Aim, total=False):
    view: str | None
    palette: str | None
    colours: str | Iterable[str] | None
    background: str | None


class StyleOptions(PlotOptions, total=False):
    size: Number | Pair | None
    dpi: Number | None
    flat: bool
    circles: bool
    grid: bool | None
    labels: bool | None
    spiral: bool
    attacked: bool
    true_shades: bool
    title: str | None
    axes: bool
    scale_bar: bool
    legend: bool


class PictureOptions(StyleOptions, total=False):
    cell_size: Number | None
    blank: bool
    rule: bool | None


class FilmOptions(StyleOptions, total=False):
    zoom: Pair | None
    start_center: Pair | None
    start_centre: Pair | None
    slow_moves: Number | None
    seconds: Number | None
    fps: float | None
    loop: bool
    captions: bool
