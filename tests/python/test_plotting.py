import sys

import numpy as np
import pytest
from matplotlib.colors import to_hex
from matplotlib.figure import Figure

import caracole


def colour_at(ax, x, y):
    """That of the image's pixel under a point of the axes."""
    (image,) = ax.images
    pixels, (left, right, bottom, top) = image.get_array(), image.get_extent()
    row, column = (top - y) / (top - bottom) * pixels.shape[0], (x - left) / (right - left) * pixels.shape[1]
    return to_hex(pixels[int(row), int(column)] / 255)


@pytest.mark.parametrize(
    ("rules", "aim"),
    [
        ({}, {}),
        ({"board": "quadrant"}, {}),
        ({"board": "hex"}, {"radius": 5}),
        ({}, {"window": (3, -9, 12, -2)}),
        ({}, {"center": (4000, -3), "radius": 4}),
    ],
)
def test_each_cell_is_at_its_own_coordinates(rules, aim):
    board = caracole.place("knight zebra", radius=8, **rules)
    ax = board.plot(Figure().subplots(), **aim)
    array, (left, right, bottom, top) = board.array(**aim), ax.axis()
    assert array.shape == (top - bottom, right - left)
    for row, column in np.argwhere(np.isin(array, [1, 2])):
        x, y = int(left + 0.5 + column), int(top - 0.5 - row)
        assert colour_at(ax, x, y) == board.game.armies[board.cell(x, y).army - 1].colour


def test_a_huge_board_is_mixed_into_pixels(knights_proof):
    for ax in [
        caracole.place(radius=100_000).plot(Figure().subplots()),
        knights_proof.plot(Figure().subplots(), radius=100_000, view="auto"),
    ]:
        assert ax.axis() == (-100_000.5, 100_000.5, -100_000.5, 100_000.5)
        assert max(ax.images[0].get_array().shape) < 2100
        assert [colour_at(ax, 9000, -70_000), colour_at(ax, 9000, 70_000)] == [
            it.colour for it in caracole.Game().armies
        ]
    with pytest.raises(ValueError, match="Matplotlib's coordinates"):
        knights_proof.plot(center=(10**100, 0), radius=5)


def test_a_plot_stops_at_the_board_s_move():
    stopped, later = caracole.place(moves=9).plot(Figure().subplots()), caracole.place(radius=2).plot(move=9)
    assert np.array_equal(stopped.images[0].get_array(), later.images[0].get_array())
    assert colour_at(later, 2, 2) not in [army.colour for army in caracole.Game().armies]


def test_a_walk_is_a_line_through_its_cells():
    walk = caracole.walk("knight")
    ax = walk.plot(Figure().subplots())
    assert np.array_equal([segment[1] for segment in ax.collections[0].get_segments()], walk.points[1:])
    assert [line.get_xydata().tolist() for line in ax.lines] == [[[0, 0]], [[walk.x, walk.y]]]


def test_without_matplotlib_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib.axes", None)
    with pytest.raises(ImportError, match="pip install matplotlib"):
        caracole.place().plot()


def test_a_plot_plays_on_past_the_end_of_a_saved_board():
    boards = caracole.place(radius=9, output="a.caracole"), caracole.place()
    saved, live = (board.plot(Figure().subplots(), center=(9, 0), radius=2) for board in boards)
    assert np.array_equal(saved.images[0].get_array(), live.images[0].get_array())
