"""The explorer as a notebook's widget. Only this module needs anywidget."""

from __future__ import annotations

import pathlib

import anywidget
import traitlets

from ._relay import Relay


class ExplorerWidget(anywidget.AnyWidget):
    _esm = pathlib.Path(__file__).with_suffix(".js").read_text("utf-8")
    link = traitlets.Unicode().tag(sync=True)
    height = traitlets.Int().tag(sync=True)

    def __init__(self, address: str, link: str, height: int) -> None:
        self._relay = Relay(address, self.send)
        super().__init__(link=link, height=height)
        self.on_msg(lambda _, message, buffers: self._relay.hear(message, buffers))

    def close(self) -> None:
        self._relay.close()
        super().close()
