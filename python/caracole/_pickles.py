"""What a pickle holds: plain data with a version, so that the classes are free to change."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Any, TypeAlias

State: TypeAlias = dict[str, Any]

VERSION = 2


class Pickled(ABC):
    @abstractmethod
    def _state(self) -> State:
        """Numbers, texts, lists and dicts of those, and public classes."""

    @abstractmethod
    def _restore(self, state: State) -> None: ...

    def __getstate__(self) -> State:
        return {"version": VERSION, **self._state()}

    def __setstate__(self, state: State) -> None:
        version = state.get("version", 1)
        if version > VERSION:
            raise ValueError(f"it is a version {version} pickle, and this caracole reads up to version {VERSION}")
        self._restore(_from_version_1(state) if version == 1 else state)


def _from_version_1(attributes: State) -> State:
    """That was an object's attributes, with the private objects among them."""
    state = {name.lstrip("_"): value for name, value in attributes.items()}
    if "_game" in attributes:
        state["toml"] = state["game"].to_toml()
    if "_walk" in attributes:
        state |= {"walk": state["walk"].to_json(), "max_steps": state["walk"].max_steps()}
    if "_origin" in attributes:
        state |= state["origin"].state()
    if "_limits" in attributes:
        state |= attributes["_limits"].state()
    if "_lines" in attributes:
        headings = ["The rim, counterclockwise:", "Borders:", "Conjectures, which are not proved:"]
        lists = zip(headings, [*state["lines"], state["facts"]["conjectures"]], strict=True)
        sections = ["\n  ".join([heading, *lines]) for heading, lines in lists if lines]
        state["text"] = "\n".join([*state["facts"]["statement"], *sections])
        state["points"] = [border.points.tolist() for border in state["borders"]]
    if "opening" in state.get("options", {}):
        state["options"]["slow_moves"] = state["options"].pop("opening")
    return state
