"""Each job here would take hours, so a test that ends has shown that it stopped."""

import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import caracole

NOISE = "cycle-knight-zebra-antelope"
ENDLESS = {
    "place": lambda **limits: caracole.place(NOISE, cells=10**15, **limits),
    "cell": lambda **limits: caracole.place(NOISE, radius=1, **limits).cell(label=10**15),
    "array": lambda **limits: caracole.place(NOISE, radius=1, **limits).array(center=(10**7, 0), radius=1),
    "terms": lambda **limits: caracole.place(NOISE, radius=1, **limits).terms(skip=10**13),
    "picture": lambda **limits: caracole.place(NOISE, radius=1, **limits).save("old.png", radius=10**7),
    "film": lambda **limits: caracole.place(NOISE, radius=1, **limits).film(radius=10**6).save("old.png"),
    "plot": lambda **limits: caracole.place(NOISE, radius=1, **limits).plot(radius=10**7),
    "analyse": lambda **limits: caracole.analyse(NOISE, cells=10**15, **limits),
    "prove": lambda **limits: caracole.prove(NOISE, max_cells=10**15, **limits),
    "walk": lambda **limits: caracole.walk("king", max_steps=10**13, **limits),
}


def press_ctrl_c(_progress):
    signal.raise_signal(signal.SIGINT)


@pytest.mark.parametrize("work", ENDLESS)
def test_ctrl_c_stops_work_and_leaves_files_as_they_were(work):
    Path("old.png").write_text("old")
    is_working = threading.Event()
    # That this thread gets to run at all shows that the GIL is released.
    user = threading.Thread(target=lambda: is_working.wait() and press_ctrl_c(None), daemon=True)
    user.start()
    with pytest.raises(KeyboardInterrupt):
        ENDLESS[work](progress=lambda _: is_working.set())
    assert (os.listdir(), Path("old.png").read_text()) == (["old.png"], "old")


def test_ctrl_c_reaches_work_that_reports_nothing():
    threading.Timer(0.5, press_ctrl_c, [None]).start()
    with pytest.raises(KeyboardInterrupt) as raised:
        caracole.oeis("A306421", 30)
    assert raised.value.terms == caracole.oeis("A306421", len(raised.value.terms))


def test_an_interrupted_board_is_saved_and_resumes():
    with pytest.raises(KeyboardInterrupt):
        caracole.place(NOISE, cells=10**14, output="a.caracole", progress=press_ctrl_c)
    saved = caracole.open("a.caracole")
    saved.verify()
    assert saved.cells > 0
    resumed = caracole.place("a.caracole", cells=saved.cells + 10**6, output="a.caracole")
    assert resumed.counts == caracole.place(NOISE, cells=resumed.cells).counts


def test_a_board_still_answers_after_an_interruption():
    is_armed = False
    board = caracole.place(NOISE, radius=5, progress=lambda progress: is_armed and press_ctrl_c(progress))
    before, is_armed = board.cell(label=50), True
    with pytest.raises(KeyboardInterrupt):
        board.cell(label=10**15)
    is_armed = False
    assert board.cell(label=50) == before


def test_threads_read_one_board_at_once():
    board, labels = caracole.place("knight zebra"), range(0, 10**7, 10**5)
    with ThreadPoolExecutor(4) as pool:
        cells = list(pool.map(lambda label: board.cell(label=label), labels))
    assert cells == [board.cell(label=label) for label in labels]


def test_the_bar_shows_progress_and_is_taken_away(monkeypatch):
    class Terminal:
        text = ""

        def isatty(self):
            return True

        def write(self, text):
            self.text += text
            if self.text.count("cells") == 2 and "cells" in text:
                press_ctrl_c(None)

        def flush(self):
            pass

    terminal = Terminal()
    monkeypatch.setattr("sys.stderr", terminal)
    with pytest.raises(KeyboardInterrupt):
        caracole.place(NOISE, cells=10**15)
    *_, last_bar, blank, end = terminal.text.split("\r")
    assert "0%|" in last_bar
    assert (blank.strip(), end) == ("", "")


def test_work_keeps_to_its_budget():
    board = caracole.place(radius=10_000, memory="40M")
    for too_much in [board.array, lambda: board.terms("owner", 10**7), lambda: board.ring_counts(0, 10**6)]:
        with pytest.raises(ValueError, match=r"needs [\d,]+ MB of memory, and \d+ MB of 40 MB are spare; memory="):
            too_much()
    with pytest.raises(ValueError, match="of memory"):
        _ = caracole.walk("king", max_steps=10**7, memory=40 << 20).labels
    with pytest.raises(MemoryError, match="needs more than 32 MB"):
        caracole.place("king knight", attacks="10,00", cells=10**15, memory="32M")


def test_jobs_change_no_result():
    boards = [caracole.place("cycle-wazir-knight-ferz", board="rows:100000", cells=10**7, jobs=n) for n in (1, None, 8)]
    assert boards[0].counts == boards[1].counts == boards[2].counts
    assert caracole.oeis("A323469", 5, jobs=1) == caracole.oeis("A323469", 5)
