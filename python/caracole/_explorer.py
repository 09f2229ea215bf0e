"""Runs `caracole explore` as a child process, and links to a game in it."""

from __future__ import annotations

import atexit
import html
import os
import pathlib
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeAlias

from . import _native

if TYPE_CHECKING:
    import subprocess

# A server's port as it was asked for, and its saved board or its proof.
_Key: TypeAlias = tuple[int | None, str | None, str | None]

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


class Explorer:
    """What `explore` returns: the explorer, served at `url` on this machine until Python ends or it is closed.

    `explore` opens it in a browser unless `browser` is False, and in a notebook it displays as a link. `port` is 2084
    unless it is given or busy. Games and walks share one server, and each saved board or proof has its own.

    >>> with caracole.Game("knight zebra").explore(browser=False) as explorer:
    ...     "piece=zebra" in explorer.url
    True
    """

    def __init__(self, server: _Server, link: str) -> None:
        self._server = server
        server.open_explorers.add(self)
        self.url: str = server.address + link

    def close(self) -> None:
        """Stops its server, unless another explorer still uses that.

        >>> caracole.Game().explore(browser=False).close()
        """
        self._server.open_explorers.discard(self)
        if not self._server.open_explorers:
            self._server.stop()

    def __enter__(self) -> Explorer:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _repr_html_(self) -> str:
        return f'<a href="{html.escape(self.url)}" target="_blank">Open the explorer at {self._server.address}</a>'

    def __repr__(self) -> str:
        return f"<Explorer at {self.url}>"


def explore(
    link: str, browser: bool, port: int | None, *, board: str | None = None, proof: str | None = None
) -> Explorer:
    key = (port, board, proof)
    if key not in _servers or not _servers[key].is_running():
        _servers[key] = _start(*key)
    explorer = Explorer(_servers[key], link)
    if browser:
        import webbrowser

        webbrowser.open(explorer.url)
    return explorer
