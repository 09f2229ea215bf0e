"""Draws on Matplotlib's axes. It is imported only when a plot is asked for."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import _native

if TYPE_CHECKING:
    import numpy as np
    from matplotlib.axes import Axes
    from numpy.typing import NDArray

# Matplotlib takes some seconds, and 600 MB of its own, for this many lines.
MOST_MOVES = 1_000_000
# Cells are this many pixels wide on most axes, so smoothing would only blur them.
_FEW_CELLS = 200


def axes(ax: Axes | None) -> Axes:
    """Those that are given, or else the current ones."""
    try:
        from matplotlib.axes import Axes
    except ImportError as error:
        raise ImportError("plot needs Matplotlib: pip install matplotlib. picture() does not") from error
    if isinstance(ax, Axes):
        return ax
    if ax is not None:
        raise ValueError(f"ax: it is Matplotlib's Axes, not {type(ax).__name__}")
    import matplotlib.pyplot

    return matplotlib.pyplot.gca()


def _outline(cells: tuple[int, int, int, int]) -> tuple[float, float, float, float]:
    """A cell's coordinates are those of its middle."""
    left, right, bottom, top = cells
    return left - 0.5, right + 0.5, bottom - 0.5, top + 0.5


def plot_board(ax: Axes, shaded: _native.Shaded) -> Axes:
    pixels = shaded["pixels"]
    interpolation = "nearest" if max(pixels.shape) <= _FEW_CELLS else "antialiased"
    ax.imshow(pixels, extent=_outline(shaded["covered"]), origin="upper", aspect="equal", interpolation=interpolation)
    ax.axis(_outline(shaded["asked"]))
    return ax


def plot_walk(ax: Axes, points: NDArray[np.int64], is_trapped: bool, palette: str) -> Axes:
    import numpy as np
    from matplotlib.collections import LineCollection
    from matplotlib.colors import ListedColormap

    path, start, trap = _native.walk_colours(palette)
    lines = LineCollection(list(np.stack([points[:-1], points[1:]], axis=1)), cmap=ListedColormap(path), linewidths=1)
    lines.set_array(np.arange(1, len(points)))
    ax.add_collection(lines)
    ax.plot(*points[0], "o", color=start, label="Start")
    if is_trapped:
        ax.plot(*points[-1], "X", color=trap, markersize=9, label="Trapped")
    ax.set_aspect("equal")
    ax.autoscale_view()
    return ax
