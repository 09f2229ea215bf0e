"""The memory, the threads and the progress of long work."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Concatenate, NoReturn, ParamSpec, TypeAlias, TypeVar

from . import _native
from ._pickles import State

if TYPE_CHECKING:
    from tqdm import tqdm

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")

# Work that ends sooner needs no bar.
_PATIENCE_SECONDS = 0.5


@dataclass(frozen=True)
class Progress:
    """How far one stage of some work has got: `done` of `total` of its `unit`, and the `fraction` of its time.

    Whatever can take long has three keywords, and its result keeps them for all that is asked of it later:

    - `memory` is the budget, such as `"4G"`. It is three quarters of the machine's unless it is given.
    - `jobs` is the most threads to keep busy. It is one for each core unless it is given, and no result depends on it.
    - `progress` is whether to show a bar, which by default appears in a terminal or a notebook. It may instead be a
      function, which gets a `Progress` up to 20 times a second. If that raises, the work stops.

    >>> heard = []
    >>> board = caracole.place(cells=10**10, memory="100M", progress=heard.append)
    >>> all(progress.unit == "cells" and 0 <= progress.fraction <= 1 for progress in heard)
    True
    """

    unit: str
    done: int
    total: int
    fraction: float


Memory: TypeAlias = float | str | None
Listener: TypeAlias = bool | Callable[[Progress], object] | None


class _Bar:
    def __init__(self) -> None:
        self._due = time.monotonic() + _PATIENCE_SECONDS
        self._bar: tqdm[NoReturn] | None = None
        self._last: Progress | None = None

    def show(self, progress: Progress) -> None:
        if time.monotonic() < self._due:
            return
        last, self._last = self._last, progress
        if last and (last.unit != progress.unit or last.done > progress.done):
            self.close()
        text = f"{progress.done:,} {progress.unit}"
        if self._bar is None:
            from tqdm import tqdm

            layout = "{percentage:3.0f}%|{bar}| {desc}, {remaining} left"
            self._bar = tqdm(
                total=1.0, initial=progress.fraction, desc=text, bar_format=layout, leave=False, miniters=0
            )
        self._bar.set_description_str(text, refresh=False)
        self._bar.update(progress.fraction - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
        self._bar = None


def _is_watched() -> bool:
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())


@dataclass(frozen=True)
class Limits:
    """The `memory`, `progress` and `jobs` of a call."""

    memory: Memory = None
    progress: Listener = None
    jobs: int | None = None

    def __post_init__(self) -> None:
        if not (self.progress in (None, True, False) or callable(self.progress)):
            raise ValueError("progress: it is True, False or a function")

    def state(self) -> State:
        # Threads and a function belong to the process that gave them, and a function may not pickle.
        return {"memory": self.memory, "progress": None if callable(self.progress) else self.progress}

    @staticmethod
    def of_state(state: State) -> Limits:
        return Limits(state["memory"], state["progress"])

    @contextmanager
    def hearing(self) -> Iterator[Callable[[str, int, int, float], None]]:
        """Gives a function that shows the fields of a `Progress`."""
        bar = _Bar()

        def hear(unit: str, done: int, total: int, fraction: float) -> None:
            if callable(self.progress):
                self.progress(Progress(unit, done, total, fraction))
            elif _is_watched() if self.progress is None else self.progress:
                bar.show(Progress(unit, done, total, fraction))

        try:
            yield hear
        finally:
            bar.close()

    def run(
        self,
        work: Callable[Concatenate[_native.Job, _Arguments], _Result],
        /,
        *arguments: _Arguments.args,
        **keywords: _Arguments.kwargs,
    ) -> _Result:
        memory = None if self.memory is None else str(self.memory)
        jobs = None if self.jobs is None else str(self.jobs)
        with self.hearing() as hear:
            return work(_native.Job(memory, jobs, hear), *arguments, **keywords)
