"""Red and black knights and the trapped knight, on a chessboard numbered along a spiral.

>>> import caracole
>>> board = caracole.place("knight knight", radius=1000)
>>> board.counts
[1952318, 1950238]
>>> board.terms("army:1", 6)
[0, 2, 5, 9, 11, 15]
>>> caracole.walk("knight").last
2084

Start from `place`, `walk`, `prove`, `analyse`, `oeis` or `open`. In a notebook, what they return displays as a picture.
`survey` plays a whole family of games, and `terms` colours a board by a piece's moves.

As in the OEIS, placement games label cells from 0 and walks from 1. Armies and moves count from 1, and army 0 is an
empty cell. A number may be any integer, or anything that reads as one: `10**12`, `1e12` or `"1T"`.

Bad input raises `ValueError`, and work that fails raises `Error` or `MemoryError`. Whatever can take long has the
keywords `memory`, `jobs` and `progress`, which `Progress` describes, and stops on Ctrl-C.
"""

from ._analysis import Analysis, Border, Limit, Sector, analyse
from ._b_file import write_b_file
from ._board import Board, place
from ._cell import Cell, PlacedPiece
from ._drawing import Film, Picture
from ._explorer import Explorer
from ._formulas import Formulas, Recurrence
from ._game import Army, Game, pieces, presets
from ._native import VERSION, Error, NoProof
from ._oeis import OeisEntry, oeis, oeis_entries
from ._open import open
from ._proof import Proof, prove
from ._survey import contact_sheet, survey
from ._terms import Terms, terms
from ._walk import Walk, sweep, walk
from ._work import Progress

analyze = analyse
__version__: str = VERSION
del VERSION

__all__ = [
    "Analysis",
    "Army",
    "Board",
    "Border",
    "Cell",
    "Error",
    "Explorer",
    "Film",
    "Formulas",
    "Game",
    "Limit",
    "NoProof",
    "OeisEntry",
    "Picture",
    "PlacedPiece",
    "Progress",
    "Proof",
    "Recurrence",
    "Sector",
    "Terms",
    "Walk",
    "analyse",
    "analyze",
    "contact_sheet",
    "oeis",
    "oeis_entries",
    "open",
    "pieces",
    "place",
    "presets",
    "prove",
    "survey",
    "sweep",
    "terms",
    "walk",
    "write_b_file",
]
