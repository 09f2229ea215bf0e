"""The kernel's side of the explorer in a notebook. `tests/browser/notebook.test.js` has the browser's."""

import itertools
import json
import queue
import sys
from types import SimpleNamespace

import nbclient
import nbformat
import pytest
from conftest import PATIENCE

import caracole
from caracole._relay import Relay

WIDGET = "application/vnd.jupyter.widget-view+json"
ENGINE = "internal/engine/1"
LOCATE = b'{"locate": "1"}'


class Page:
    """Sends what `_widget.js` does."""

    def __init__(self, explorer):
        self.replies = queue.Queue()
        self.relay = Relay(explorer.url, lambda message, buffers: self.replies.put((message, b"".join(buffers))))
        self.numbers = itertools.count(1)

    def send(self, method, path, body=b"", visit="a"):
        number = next(self.numbers)
        message = {"kind": "request", "visit": visit, "number": number, "method": method, "path": path}
        self.relay.hear(message, [memoryview(body)])
        return number

    def request(self, method, path, body=b"", visit="a"):
        number = self.send(method, path, body, visit)
        message, reply = self.replies.get(timeout=PATIENCE)
        assert message["visit"] == visit
        assert message["number"] == number
        return message["status"], reply

    def open_knights(self, path, visit="a"):
        start = json.loads(self.request("GET", "start.json")[1])["start"]
        self.request("POST", path, json.dumps({"open": start["spec"]}).encode(), visit)

    def has_board(self, path):
        return b'"lost":true' not in self.request("POST", path, LOCATE, visit="onlooker")[1]


@pytest.fixture
def explorer():
    with caracole.Game().explore(browser=False, port=0) as explorer:
        yield explorer


@pytest.fixture
def opened_tabs(monkeypatch):
    """Those that are opened while Python seems to be a notebook's kernel."""
    tabs = []
    monkeypatch.setattr("webbrowser.open", tabs.append)
    monkeypatch.setattr("IPython.get_ipython", lambda: SimpleNamespace(kernel=None))
    return tabs


def test_a_kernel_shows_a_widget_and_stores_neither_the_page_nor_a_dead_link():
    cell = nbformat.v4.new_code_cell('import caracole\ncaracole.Game("knight zebra").explore(port=0, height=450)')
    notebook = nbformat.v4.new_notebook(cells=[cell])
    nbclient.NotebookClient(notebook, timeout=PATIENCE).execute()
    (output,) = cell.outputs
    widgets = notebook.metadata.widgets["application/vnd.jupyter.widget-state+json"]["state"]
    state = widgets[output.data[WIDGET]["model_id"]]["state"]
    assert caracole.open(state["link"]) == caracole.Game("knight zebra")
    assert state["height"] == 450
    saved = nbformat.writes(notebook)
    assert "127.0.0.1" not in saved
    assert len(saved) < 20_000


def test_a_notebook_opens_a_tab_only_if_asked(opened_tabs):
    with caracole.Game().explore(port=0):
        assert opened_tabs == []
    with caracole.Game().explore(port=0, browser=True) as explorer:
        assert opened_tabs == [explorer.url]


def test_spyder_is_no_notebook(opened_tabs, monkeypatch):
    monkeypatch.setitem(sys.modules, "spyder_kernels", SimpleNamespace())
    with caracole.Game().explore(port=0) as explorer:
        assert opened_tabs == [explorer.url]
        assert explorer._repr_mimebundle_() is None


@pytest.mark.usefixtures("opened_tabs")
def test_without_anywidget_it_names_the_extra(explorer, monkeypatch):
    monkeypatch.setitem(sys.modules, "anywidget", None)
    forms = explorer._repr_mimebundle_()
    assert "pip install 'caracole[notebook]'" in forms["text/plain"]
    assert "caracole[notebook]" in forms["text/html"]


@pytest.mark.usefixtures("opened_tabs")
def test_a_closed_explorer_says_so(explorer):
    assert WIDGET in explorer._repr_mimebundle_()[0]
    explorer.close()
    assert "closed" in explorer._repr_mimebundle_()["text/html"]


@pytest.mark.parametrize("height", [0, 299, 10**6, 500.5, "500px", None, True])
def test_a_bad_height_is_refused(height):
    with pytest.raises(ValueError, match="height: "):
        caracole.Game().explore(browser=False, height=height)


def test_the_page_names_no_other_file_and_comes_through_no_proxy(explorer, monkeypatch):
    # Nothing can be reached through a proxy with no address.
    monkeypatch.setenv("http_proxy", "none://")
    monkeypatch.setenv("no_proxy", "")
    status, page = Page(explorer).request("GET", "internal/notebook.html")
    assert status == 200
    assert b"default-src 'none'" in page
    assert b'.css"' not in page
    assert b'.svg"' not in page


def test_the_end_of_a_visit_frees_its_engines_alone(explorer):
    page = Page(explorer)
    other = "internal/engine/2"
    page.open_knights(ENGINE, visit="a")
    page.open_knights(other, visit="b")
    page.relay.hear({"kind": "end", "visit": "a"}, [])
    assert not page.has_board(ENGINE)
    assert page.has_board(other)
    page.relay.close()
    assert not page.has_board(other)


def test_a_check_names_the_requests_that_never_came(explorer):
    page = Page(explorer)
    page.relay.hear({"kind": "check", "visit": "a", "numbers": [7]}, [])
    assert page.replies.get(timeout=PATIENCE)[0] == {"visit": "a", "dropped": [7]}


def test_a_request_in_hand_is_never_called_dropped(explorer):
    page = Page(explorer)
    for _ in range(50):
        number = page.send("POST", ENGINE, b'{"catalogue": {}}')
        page.relay.hear({"kind": "check", "visit": "a", "numbers": [number]}, [])
        first = page.replies.get(timeout=PATIENCE)[0]
        page.replies.get(timeout=PATIENCE)
        assert not first.get("dropped")


def test_a_server_that_has_gone_gets_a_reply_in_words(explorer):
    page = Page(explorer)
    page.open_knights(ENGINE)
    explorer.close()
    status, reply = page.request("POST", ENGINE, LOCATE)
    assert status == 503
    assert b"Run this cell again" in reply
    page.relay.close()
