"""Passes the requests of a page in a notebook to the explorer's server, which the browser may have no way to reach."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from typing import Any, TypeAlias
from urllib.parse import urlsplit

Send: TypeAlias = Callable[[dict[str, object], list[bytes]], None]

_STOPPED = b"The explorer has stopped. Run this cell again to bring it back."

# They wait for the server, so that the kernel need not. There are enough for a quick reply never to queue behind slow
# ones, and they are reused, since the kernel opens a socket for each thread that sends.
_waiters = ThreadPoolExecutor(max_workers=64, thread_name_prefix="caracole-explorer")


class Relay:
    """The kernel's end of `_widget.js`. A visit is one load of the page, and numbers its requests."""

    def __init__(self, address: str, send: Send) -> None:
        self._host = urlsplit(address).netloc
        self._send = send
        # The paths of each visit's engines.
        self._engines: defaultdict[str, set[str]] = defaultdict(set)
        self._unanswered: set[tuple[str, int]] = set()

    def hear(self, message: Mapping[str, Any], buffers: Sequence[bytes | memoryview]) -> None:
        visit = message["visit"]
        match message["kind"]:
            case "request":
                self._pass_on(visit, message["number"], message["method"], message["path"], b"".join(buffers))
            case "check":
                # If the page still waits for one of these when it hears this, a message was lost on the way.
                dropped = [number for number in message["numbers"] if (visit, number) not in self._unanswered]
                self._send({"visit": visit, "dropped": dropped}, [])
            case "end":
                self._end(visit)

    def close(self) -> None:
        """Frees every engine that its pages have."""
        for visit in list(self._engines):
            self._end(visit)

    def _end(self, visit: str) -> None:
        for path in self._engines.pop(visit, ()):
            # A server that has stopped has no engines.
            with suppress(OSError, HTTPException), closing(HTTPConnection(self._host)) as connection:
                connection.request("DELETE", f"/{path}")
                connection.getresponse()

    def _pass_on(self, visit: str, number: int, method: str, path: str, body: bytes) -> None:
        if method == "POST":
            self._engines[visit].add(path)
        elif method == "DELETE":
            self._engines[visit].discard(path)
        self._unanswered.add((visit, number))
        # Unlike urllib, it goes through no proxy.
        connection = HTTPConnection(self._host)
        try:
            # It is sent from this thread, so that requests reach the server in their order.
            connection.request(method, f"/{path}", body)
        except OSError:
            connection.close()
            self._reply(visit, number, HTTPStatus.SERVICE_UNAVAILABLE, _STOPPED)
        else:
            _waiters.submit(self._await_reply, visit, number, connection)

    def _await_reply(self, visit: str, number: int, connection: HTTPConnection) -> None:
        try:
            with closing(connection):
                response = connection.getresponse()
                body = response.read()
        except (OSError, HTTPException):
            self._reply(visit, number, HTTPStatus.SERVICE_UNAVAILABLE, _STOPPED)
        else:
            self._reply(visit, number, response.status, body)

    def _reply(self, visit: str, number: int, status: int, body: bytes) -> None:
        self._send({"visit": visit, "number": number, "status": int(status)}, [body])
        # Only now, or a check could call it dropped before it was sent.
        self._unanswered.discard((visit, number))
