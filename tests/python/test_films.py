import pytest
from conftest import command, same_bytes

import caracole


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({"loop": True}, "--radius 40 --loop"),
        ({"captions": False}, "--radius 40 --no-captions"),
        ({"loop": False, "captions": True}, "--radius 40"),
        ({"loop": True, "zoom": (90, 4)}, "--zoom 90..4 --loop"),
    ],
)
def test_each_keyword_is_its_flag(options, flags):
    caracole.place(radius=40).film(seconds=2.5, fps=4, size=(96, 54), **options).save("ours.gif")
    command(f"animate {flags} --seconds 2.5 --fps 4 --size 96x54 -o theirs.gif")
    assert same_bytes("ours.gif", "theirs.gif")


def test_slow_moves_that_do_not_fit_are_refused():
    with pytest.raises(ValueError, match=r"at least 12 seconds; raise .*seconds.*, or lower .*slow_moves"):
        caracole.walk("knight").film(seconds=8, slow_moves=30).gif()
