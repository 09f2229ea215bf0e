import json
import socket
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import parse_qs, urlsplit
from urllib.request import ProxyHandler, build_opener

import pytest
from conftest import PATIENCE

import caracole


def fetch(url, path):
    return build_opener(ProxyHandler({})).open(url.split("#")[0] + path).read().decode()


def is_served(url):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", urlsplit(url).port)) == 0


def test_the_browser_gets_a_link_to_the_same_game(monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    game = caracole.Game("knight+wazir zebra", turns=[1, 2, 2], board="hex", names=["<a>&#"], colours=["teal"])
    walk = caracole.walk("zebra", step_back=True, start=4, forbid="straight", max_steps=99)
    with caracole.place(game, cells=1234).explore(port=0) as explorer:
        assert opened == [explorer.url]
        assert "<title>" in fetch(explorer.url, "")
        assert caracole.open(explorer.url) == game
        assert parse_qs(urlsplit(explorer.url).fragment)["cells"] == ["1234"]
        assert "<a>" not in explorer._repr_html_()
        with walk.explore(port=0, browser=False) as other:
            assert urlsplit(other.url).port == urlsplit(explorer.url).port
            assert caracole.walk(other.url, max_steps=99) == walk
            assert other.url.endswith("&move=99")
        assert is_served(explorer.url)
    assert not is_served(explorer.url)


def test_a_saved_board_and_a_proof_go_to_the_server():
    Path("fractions.py").write_text("raise SystemExit('the current folder was imported from')")
    with caracole.place("knight zebra", cells=777, output="a.caracole").explore(browser=False, port=0) as explorer:
        assert json.loads(fetch(explorer.url, "start.json"))["start"]["cells"] == "777"
    with caracole.prove("wazir ferz").explore(browser=False, port=0) as explorer:
        assert "wazir" in fetch(explorer.url, "start.json")
        assert "proved=1" in explorer.url


def test_a_server_that_cannot_start_says_why():
    board = caracole.place(radius=3, output="a.caracole")
    Path("a.caracole").unlink()
    with pytest.raises(ValueError, match=r"a\.caracole"):
        board.explore(browser=False)
    with pytest.raises(ValueError, match="port"):
        caracole.Game().explore(browser=False, port=-1)


def test_the_server_ends_with_python_even_if_that_is_killed():
    program = "import caracole; print(caracole.Game().explore(browser=False, port=0).url, flush=True); input()"
    with subprocess.Popen([sys.executable, "-c", program], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as python:
        url = python.stdout.readline().decode()
        assert is_served(url)
        python.kill()
    deadline = time.monotonic() + PATIENCE
    while is_served(url):
        assert time.monotonic() < deadline
        time.sleep(0.02)
