"""Surveys, played here or on an executor."""

from __future__ import annotations

import json
import warnings
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from . import _native
from ._text import as_options, as_path, as_word
from ._types import GameRules, Number, Pair, Path, PieceLike
from ._work import Limits, Listener, Memory

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

    from typing_extensions import Unpack

# Enough to keep a large cluster busy, without holding a task for every game of a vast survey.
_MOST_SUBMITTED = 4096


def _run_task(task: bytes, limits: Limits) -> bytes:
    """Runs on a worker."""
    return limits.run(_native.run_survey_task, task)


def _play_on(executor: Executor, run: _native.Survey, limits: Limits) -> None:
    # It is slow to import, and a caller who has an executor has done so already.
    from concurrent.futures import FIRST_COMPLETED, wait

    on_worker = Limits(limits.memory, progress=False, jobs=limits.jobs or 1)
    submitted: set[Future[bytes]] = set()
    turn = 0
    with limits.hearing() as hear:
        try:
            while turn < run.turns() or submitted:
                if turn < run.turns() and len(submitted) < _MOST_SUBMITTED:
                    if task := run.task(turn):
                        submitted.add(executor.submit(_run_task, task, on_worker))
                    turn += 1
                    continue
                for future in wait(submitted, return_when=FIRST_COMPLETED).done:
                    run.keep(future.result())
                    submitted.remove(future)
                    done = turn - len(submitted)
                    hear("games", done, run.turns(), done / run.turns())
        finally:
            for future in submitted:
                if not future.cancel() and future.done() and not future.exception():
                    run.keep(future.result())


def survey(
    pieces: str | Iterable[PieceLike],
    folder: Path,
    *,
    armies: Number | None = None,
    radius: Number | None = None,
    prove_cells: Number | None = None,
    every_matrix: bool = False,
    sample: Number | None = None,
    seed: Number | None = None,
    shard: Pair | None = None,
    yes: bool = False,
    view: str | None = None,
    explorer_url: str | None = None,
    executor: Executor | None = None,
    memory: Memory = None,
    jobs: int | None = None,
    progress: Listener = None,
    **rules: Unpack[GameRules],
) -> list[dict[str, Any]]:
    """Plays every line-up of some pieces into a folder, as `caracole survey` does, and returns the folder's records.

    `pieces` may have "leapers:4", for every (a,b)-leaper with a ≤ b ≤ 4. The keywords are the command's flags, with a
    `shard` as `(i, n)` and the rules as in `Game`. Calling it again resumes the survey, and a larger `radius` or
    `prove_cells` deepens it. A game that fails gives a `UserWarning`, and is tried again next time.

    `executor` is any `concurrent.futures.Executor`, such as a Dask client's `get_executor()`. Its workers need this
    release of the package and no access to the folder, which comes out the same. `memory` and `jobs` are then those
    of each game, and `jobs` is 1 unless it is given.

    >>> records = caracole.survey("wazir ferz", "atlas", radius=50)
    >>> [(record["game"], record["slopes"]) for record in records if record["shape"] == "half-planes"]
    [('ferz wazir', ['-3/7'])]
    """
    limits = Limits(memory, progress, jobs)
    # A mistake in these is found before the folder is made.
    limits.run(lambda job: None)
    if executor is not None:
        from concurrent.futures import Executor

        if not isinstance(executor, Executor):
            raise ValueError("executor: it is a concurrent.futures.Executor, such as a Dask client's get_executor()")
    run = _native.Survey(
        as_path(folder),
        as_word(pieces),
        as_options(rules),
        armies=armies,
        radius=radius,
        prove_cells=prove_cells,
        every_matrix=every_matrix,
        sample=sample,
        seed=seed,
        shard=shard,
        yes=yes,
        view=view,
        explorer_url=explorer_url,
    )
    try:
        if executor is None:
            limits.run(run.play)
        else:
            _play_on(executor, run, limits)
    finally:
        records, failures = limits.run(run.publish)
    for failure in failures:
        warnings.warn(failure, stacklevel=2)
    return [json.loads(record) for record in records]


def contact_sheet(
    folder: Path,
    path: Path,
    *,
    only: str | None = None,
    best: Number | None = None,
    size: Number | Pair | None = None,
    dpi: Number | None = None,
    title: str | None = None,
    background: str | None = None,
    memory: Memory = None,
) -> None:
    """Draws the games of a survey's folder, with their captions, as a `.png`, `.svg` or `.pdf`.

    It shows `only` the games of a class or a shape, or the `best` few by their shades.

    >>> records = caracole.survey("wazir ferz", "pairs", radius=50)
    >>> caracole.contact_sheet("pairs", "pairs.pdf", only="proved", title="Wazir and ferz")
    """
    options = {"only": only, "best": best, "size": size, "dpi": dpi, "title": title, "background": background}
    Limits(memory, progress=False, jobs=None).run(_native.contact_sheet, as_path(folder), as_path(path), **options)
