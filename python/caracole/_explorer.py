"""Runs `caracole explore` as a child process, and shows a game in it, in a browser or a notebook."""

from __future__ import annotations

import atexit
import html
import importlib.util
import numbers
import os
import pathlib
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeAlias

from . import _native

if TYPE_CHECKING:
    import subprocess

    from ._widget import ExplorerWidget

# A server's port as it was asked for, and its saved board or its proof.
_Key: TypeAlias = tuple[int | None, str | None, str | None]

# In pixels.
HEIGHT = 600
_LEAST_HEIGHT = 300
_MOST_HEIGHT = 10_000

_CLOSED = "This explorer is closed. Call explore() again for another."
_NO_WIDGETS = (
    "To see the explorer here, run pip install 'caracole[notebook]', restart the kernel and reload this page. "
    "Until then, this link works only if Python is on the same computer as your browser:"
)
# A saved notebook keeps this, and a console shows it.
_NOT_LIVE = "Run this cell in a notebook to see Caracole's explorer here. In a console, use explore(browser=True)."

_BAD_INPUT_STATUS = 2
# The blank on the path is the current folder, whose files must not stand in for modules.
_PROGRAM = """
import sys
sys.path[:] = [folder for folder in sys.path if folder]
from caracole._command import main_until_input_ends
main_until_input_ends()
"""


class _Server:
    def __init__(self, arguments: Sequence[str]) -> None:
        import subprocess
        import tempfile

        with tempfile.TemporaryFile() as messages:
            # In a session of its own, it is out of reach of a Ctrl-C that is meant for other work.
            self._process: subprocess.Popen[bytes] = subprocess.Popen(
                [sys.executable, "-c", _PROGRAM, "explore", "--no-open", *arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=messages,
                start_new_session=True,
            )
            assert self._process.stdout is not None
            self.address = self._process.stdout.readline().decode().strip()
            if not self.address:
                failure = ValueError if self._process.wait() == _BAD_INPUT_STATUS else _native.Error
                self.stop()
                messages.seek(0)
                raise failure(messages.read().decode(errors="replace").strip().removeprefix("caracole: "))
        self.open_explorers: set[Explorer] = set()
        atexit.register(self._stop_if_child_of, os.getpid())

    def _stop_if_child_of(self, process: int) -> None:
        if os.getpid() == process:
            self.stop()

    def is_running(self) -> bool:
        return self._process.poll() is None

    def stop(self) -> None:
        # It only reads, so there is nothing to wait for.
        with self._process:
            self._process.kill()


_servers: dict[_Key, _Server] = {}


def _start(port: int | None, board: str | None, proof: str | None) -> _Server:
    import tempfile

    arguments = [] if port is None else [f"--port={port}"]
    if proof is None:
        return _Server(arguments if board is None else [*arguments, board])
    # The server has read it by the time that it gives its address.
    with tempfile.TemporaryDirectory() as folder:
        path = pathlib.Path(folder, "proof.json")
        path.write_text(proof, encoding="utf-8")
        return _Server([*arguments, str(path)])


def _is_in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    has_kernel = ipython is not None and hasattr(ipython.get_ipython(), "kernel")
    # Spyder's console has a kernel too, but shows no widgets.
    return has_kernel and "spyder_kernels" not in sys.modules


class Explorer:
    """What `explore` returns: the explorer, which runs until Python ends or it is closed.

    In a notebook it displays in the cell's output, `height` pixels high, and needs `pip install 'caracole[notebook]'`.
    It works through the kernel, wherever that is, so it waits while a cell is running. Anywhere else, `explore` opens
    it in a browser. `browser=True` or `browser=False` overrules that.

    It is also served at `url`, to Python's own machine alone. `port` is 2084 unless it is given or busy. Games and
    walks share one server, and each saved board or proof has its own.

    >>> with caracole.Game("knight zebra").explore(browser=False) as explorer:
    ...     "piece=zebra" in explorer.url
    True
    """

    def __init__(self, server: _Server, link: str, height: int) -> None:
        self._server = server
        self._link = link
        self._height = height
        self._widget: ExplorerWidget | None = None
        server.open_explorers.add(self)
        self.url: str = server.address + link

    def close(self) -> None:
        """Takes it out of the notebook, and stops its server unless another explorer still uses that.

        >>> caracole.Game().explore(browser=False).close()
        """
        if self._widget is not None:
            self._widget.close()
        self._server.open_explorers.discard(self)
        if not self._server.open_explorers:
            self._server.stop()

    def __enter__(self) -> Explorer:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _repr_mimebundle_(self, **_: object) -> object:
        if not _is_in_notebook():
            return None
        if self not in self._server.open_explorers:
            return _words(_CLOSED)
        if importlib.util.find_spec("anywidget") is None:
            return {
                "text/plain": f"{_NO_WIDGETS} {self.url}",
                "text/html": f"{html.escape(_NO_WIDGETS)} {self._repr_html_()}",
            }
        from ._widget import ExplorerWidget

        if self._widget is None:
            self._widget = ExplorerWidget(self._server.address, self._link, self._height)
        bundle = self._widget._repr_mimebundle_()
        assert bundle is not None, "only a widget with no view has none"
        data, metadata = bundle
        return data | _words(_NOT_LIVE), metadata

    def _repr_html_(self) -> str:
        return f'<a href="{html.escape(self.url)}" target="_blank">Open the explorer at {self._server.address}</a>'

    def __repr__(self) -> str:
        return f"<Explorer at {self.url}>"


def _words(text: str) -> dict[str, str]:
    """IPython would fill in a missing form with the link."""
    return {"text/plain": text, "text/html": html.escape(text)}


def explore(
    link: str,
    browser: bool | None,
    port: int | None,
    height: int,
    *,
    board: str | None = None,
    proof: str | None = None,
) -> Explorer:
    if not isinstance(height, numbers.Integral) or not _LEAST_HEIGHT <= height <= _MOST_HEIGHT:
        raise ValueError(f"height: it is a whole number of pixels, from {_LEAST_HEIGHT} to {_MOST_HEIGHT:,}")
    key = (port, board, proof)
    if key not in _servers or not _servers[key].is_running():
        _servers[key] = _start(*key)
    explorer = Explorer(_servers[key], link, int(height))
    if browser is None:
        browser = not _is_in_notebook()
    if browser:
        import webbrowser

        webbrowser.open(explorer.url)
    return explorer
