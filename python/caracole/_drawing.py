"""Pictures, films and arrays, which boards, proofs and walks all have."""

from __future__ import annotations

import base64
import warnings
from abc import abstractmethod
from collections.abc import Iterable, Mapping, Set
from itertools import islice
from typing import TYPE_CHECKING

from . import _native
from ._pickles import Pickled, State
from ._text import as_path, is_named
from ._types import Aim, FilmOptions, Path, PictureOptions
from ._work import Limits

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from typing_extensions import Unpack

NOTEBOOK_PIXELS = 640
MOST_MOVES = 100


def given(options: Mapping[str, object]) -> dict[str, object]:
    """Those that are not None, under the names that the library has for them."""
    named = {name.replace("centre", "center"): value for name, value in options.items() if value is not None}
    if "move" in named:
        named["move"] = _moves(named["move"])
    colours = named.get("colours")
    if isinstance(colours, Iterable) and not isinstance(colours, str):
        named["colours"] = ",".join(map(str, colours))
    return named


def _moves(moves: object) -> object:
    """A pair is the first and the last. Any other collection lists its moves, and becomes text."""
    if isinstance(moves, range) and moves.step == 1 and moves:
        return moves[0], moves[-1]
    if isinstance(moves, str) or not isinstance(moves, Iterable) or getattr(moves, "ndim", 1) == 0:
        return moves
    # One more than a picture takes is enough for it to be refused.
    listed = list(islice(moves, MOST_MOVES + 1))
    if not listed:
        raise ValueError("move: it needs at least one move")
    if len(listed) == 2 and not isinstance(moves, range | Set):
        return tuple(listed)
    return "".join(f"{_native.digits(move)}," for move in listed)


def _warn(note: str | None, stacklevel: int) -> None:
    if note is not None:
        warnings.warn(note, stacklevel=stacklevel + 1)


class Drawable(Pickled):
    _limits: Limits

    @abstractmethod
    def _drawn(self) -> _native.Board | _native.Walk: ...

    def _size(self) -> dict[str, object]:
        """The `cells` or the `moves` of a board."""
        return {}

    def _aimed(self, options: dict[str, object]) -> dict[str, object]:
        """Adds where a picture or a plot looks, if that is not for its size to say."""
        return options

    def array(self, **aim: Unpack[Aim]) -> NDArray[np.uint8]:
        """The cells of a window, top row first: k for the k-th army, or 1 where a walk has been, and 0 if empty.

        It is 255 where the board has no cell, or that cell is not among those played.

        The window is the whole board, or else `radius` cells (500 by default) around a `center`, the first `cells`, or
        exactly a `window` of (x0, y0, x1, y1). With `move`, it is the board just after that move.

        >>> board = caracole.place(radius=1)
        >>> board.array()
        array([[2, 2, 1],
               [1, 1, 2],
               [2, 0, 0]], dtype=uint8)
        >>> board.array(center=(4000, 0), radius=300).shape
        (601, 601)
        """
        return self._limits.run(_native.array, self._drawn(), self._size(), **given(aim))

    def picture(self, **options: Unpack[PictureOptions]) -> Picture:
        """A `Picture` of it, to display or to save.

        It is aimed as `array` is, and a `move` gives a panel for each of (1, 6), which is 1 to 6, or of [5, 7, 9] or
        {5, 9}. The other keywords are the flags of `caracole render`:

        - `size`: the width in pixels, (width, height), or paper such as "A4" or "60x40cm", with its `dpi`.
        - `cell_size`: exactly this many pixels to a cell.
        - `colours` and `background`: CSS colours, as in ["navy", "gold"] and "ivory".
        - `view`: "shares", "grain" or "auto".
        - `palette`: "classic", "colourblind", "dark" or "grey".
        - `title`: a heading.
        - `flat`, `circles`, `grid`, `labels`, `spiral`, `attacked`, `blank`, `rule`, `true_shades`, `axes`, `scale_bar`
          and `legend`.

        >>> caracole.place().picture(move=[5, 9, 14], blank=True).save("worksheet.pdf")
        """
        return Picture(self, given(options))

    def film(self, **options: Unpack[FilmOptions]) -> Film:
        """A `Film` of it being played, or of a flight over the finished board.

        It takes the keywords of `picture`, and the flags of `caracole animate`: the `seconds` of the whole film, `fps`,
        how many `slow_moves` to show one by one, a `zoom` from one radius to another, a `start_center` to glide from,
        `loop=True` to end where it starts, and `captions=False`.

        >>> caracole.place(radius=300).film(zoom=(300, 5), seconds=1, size=100).save("dive.gif")
        """
        return Film(self, given(options))

    def _png(self, options: dict[str, object]) -> bytes:
        png, note = self._limits.run(_native.png, self._drawn(), self._size(), **self._aimed(options))
        _warn(note, stacklevel=3)
        return png

    def _save(self, path: Path, options: dict[str, object], *, force: bool = False) -> None:
        """A public method calls it directly, so that a warning points at that one's caller."""
        if is_named(path, ".png", ".svg", ".pdf"):
            options = self._aimed(options)
        elif options and not is_named(path, ".csv", ".npy"):
            raise ValueError(f"{', '.join(options)}: only a .png, .svg, .pdf, .csv or .npy can have that")
        _warn(
            self._limits.run(_native.save, self._drawn(), self._size(), as_path(path), force, **options), stacklevel=3
        )

    def _repr_png_(self) -> bytes:
        return self.picture()._repr_png_()


class _Drawing(Pickled):
    """It is drawn only when it is displayed or saved."""

    _subject: Drawable
    _options: dict[str, object]

    def _state(self) -> State:
        return {"subject": self._subject, "options": self._options}

    def _restore(self, state: State) -> None:
        self._subject, self._options = state["subject"], state["options"]


class Picture(_Drawing):
    """What `picture` returns. It is drawn when it is displayed or saved.

    >>> picture = caracole.walk("knight").picture(size=200)
    >>> picture.png()[1:4]
    b'PNG'
    """

    def __init__(self, subject: Drawable, options: dict[str, object]) -> None:
        _native.check_picture(**options)
        self._subject, self._options = subject, options

    def png(self) -> bytes:
        """It, as the bytes of a PNG.

        >>> len(caracole.place().picture(size=100).png()) > 0
        True
        """
        return self._subject._png(self._options)

    def save(self, path: Path) -> None:
        """Writes a `.png`, `.svg` or `.pdf`, or its cells as `.npy` or `.csv`. It appears whole or not at all.

        >>> caracole.place().picture(center=(400, 0), radius=20).save("band.png")
        """
        self._subject._save(path, self._options)

    def _repr_png_(self) -> bytes:
        has_own_size = isinstance(self._options.get("move"), tuple | list | str) or "cell_size" in self._options
        return self._subject._png(({} if has_own_size else {"size": NOTEBOOK_PIXELS}) | self._options)

    def __repr__(self) -> str:
        return f"<Picture of {self._subject!r}>"


class Film(_Drawing):
    """What `film` returns. It is made when it is displayed or saved.

    >>> film = caracole.walk("knight").film(seconds=1, slow_moves=0, size=100)
    >>> film.gif()[:3]
    b'GIF'
    """

    def __init__(self, subject: Drawable, options: dict[str, object]) -> None:
        _native.check_film(**options)
        self._subject, self._options = subject, options

    def _make(self, path: str | None) -> bytes:
        subject = self._subject
        return subject._limits.run(_native.film, subject._drawn(), subject._size(), path, **self._options)

    def gif(self) -> bytes:
        """It, as the bytes of a GIF.

        >>> len(caracole.place(radius=20).film(seconds=1, size=100).gif()) > 0
        True
        """
        return self._make(None)

    def save(self, path: Path) -> None:
        """Writes a `.gif`, an `.apng` or, with ffmpeg, an `.mp4`. The file appears whole or not at all.

        >>> caracole.place(radius=20).film(seconds=1, size=100).save("knights.apng")
        """
        self._make(as_path(path))

    def _repr_html_(self) -> str:
        # More notebooks show a GIF inside HTML than one by itself.
        return f'<img alt="A film of the game" src="data:image/gif;base64,{base64.b64encode(self.gif()).decode()}">'

    def __repr__(self) -> str:
        return f"<Film of {self._subject!r}>"
