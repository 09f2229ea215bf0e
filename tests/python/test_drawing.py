import base64
import re

import pytest
from conftest import command, same_bytes

import caracole

SWITCHES = ["circles", "grid", "labels", "spiral", "attacked", "true_shades", "axes", "scale_bar", "legend", "blank"]


@pytest.mark.parametrize(
    ("name", "options", "line"),
    [
        *[(f"a.{kind}", {}, "place --radius 40") for kind in ["png", "svg", "csv", "npy", "toml"]],
        ("a.png", {"view": "grain", "size": (90, 60)}, "place --radius 40 --view grain --size 90x60"),
        ("a.svg", {"palette": "Dark", "title": "<&>"}, "place --radius 40 --palette dark --title <&>"),
        ("a.png", {"center": (900, 0), "radius": 5, "grid": False}, "render --center 900,0 --radius 5 --no-grid"),
        (
            "a.svg",
            {"move": (4, 6)} | dict.fromkeys(SWITCHES, True),
            "render --move 4..6 " + " ".join(f"--{name.replace('_', '-')}" for name in SWITCHES),
        ),
    ],
)
def test_files_are_the_command_s(name, options, line):
    caracole.place(radius=40).save(name, **options)
    command(f"{line} -o theirs-{name}")
    assert same_bytes(name, f"theirs-{name}")


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({"slow_moves": 2}, "--radius 40 --slow-moves 2"),
        ({"move": (5, 60), "radius": 6}, "--move 5..60 --radius 6"),
        ({"zoom": (90, 4), "center": (50, 0), "start_center": (0, 0)}, "--zoom 90..4 --center 50,0 --start-center 0,0"),
    ],
)
def test_films_are_the_command_s(options, flags):
    caracole.place(radius=40).film(seconds=1, fps=5, size=64, **options).save("ours.gif")
    command(f"animate {flags} --seconds 1 --fps 5 --size 64 -o theirs.gif")
    assert same_bytes("ours.gif", "theirs.gif")


def test_a_walk_is_drawn_and_filmed_as_by_the_command():
    walk = caracole.walk("knight", first=0)
    walk.save("ours.png", center=(10, 23), radius=4)
    walk.film(seconds=1, fps=5, size=64).save("ours.apng")
    command("render --walk knight --first 0 --center 10,23 --radius 4 -o theirs.png")
    command("animate --walk knight --first 0 --seconds 1 --fps 5 --size 64 -o theirs.apng")
    assert same_bytes("ours.png", "theirs.png")
    assert same_bytes("ours.apng", "theirs.apng")


def test_results_display_as_pictures(knights_proof):
    board = caracole.place(radius=30)
    panels = board.picture(move=range(1, 5))
    assert panels.png() == board.picture(move=(1, 4)).png()
    for shown in [board, caracole.place(moves=9), caracole.walk(), knights_proof, board.analyse(), panels]:
        assert shown._repr_png_().startswith(b"\x89PNG"), shown
    address = re.search('base64,([^"]*)', board.film(seconds=1, size=64)._repr_html_())
    assert base64.b64decode(address[1]).startswith(b"GIF")


def test_a_blank_picture_comes_with_a_warning():
    with pytest.warns(UserWarning, match="off the quadrant board") as heard:
        caracole.place(board="quadrant", radius=9).save("off.png", center=(-50, -50), radius=3)
    assert heard[0].filename == __file__
