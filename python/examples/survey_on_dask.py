"""Surveys every ordered pair of some pieces on a Dask cluster, and writes a table and the proofs to a folder.

python survey_on_dask.py wazir ferz knight --radius 5000 -o pairs
python survey_on_dask.py wazir ferz knight --scheduler tcp://HOST:8786 -o pairs
"""

import argparse
import csv
import itertools
from pathlib import Path

from distributed import Client, LocalCluster, as_completed

import caracole

# Dask cannot see this memory until it is taken, so it has to fit well within a worker's.
MEMORY = "1G"


def study(game: caracole.Game, radius: int) -> tuple[caracole.Analysis, caracole.Proof | None]:
    """Runs on a worker."""
    analysis = caracole.analyse(game, radius=radius, memory=MEMORY, jobs=1, progress=False)
    try:
        return analysis, caracole.prove(game, max_cells=analysis.cells, memory=MEMORY, jobs=1, progress=False)
    except caracole.NoProof:
        return analysis, None


def survey(client: Client, games: list[caracole.Game], radius: int, folder: Path) -> None:
    """Each row is written as its game ends, so an interruption loses none."""
    folder.mkdir(parents=True, exist_ok=True)
    with open(folder / "games.csv", "w", newline="", encoding="utf-8", buffering=1) as file:
        table = csv.writer(file)
        table.writerow(["number", "game", "class", "disorder", "counts"])
        for future in as_completed(client.map(study, games, radius=radius)):
            analysis, proof = future.result()
            number = games.index(analysis.game) + 1
            if proof:
                proof.save(folder / f"{number}-proof.json")
            verdict = "proved" if proof else analysis.facts["class"]
            # In brackets, a piece that starts with @ stays text in a spreadsheet.
            table.writerow([number, f"({analysis.game})", verdict, analysis.disorder, analysis.counts])
            print(f"{analysis.game}: {verdict}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("pieces", nargs="+")
    parser.add_argument("--radius", type=int, default=2000)
    parser.add_argument("--scheduler", help="its address; by default, two workers are started on this machine")
    parser.add_argument("-o", "--output", type=Path, required=True, help="the folder to fill")
    args = parser.parse_args()

    games = [caracole.Game(pair) for pair in itertools.product(args.pieces, repeat=2)]
    if args.scheduler:
        with Client(args.scheduler) as client:
            survey(client, games, args.radius, args.output)
    else:
        with LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None) as local, Client(local) as client:
            print(f"{len(client.nthreads())} workers")
            survey(client, games, args.radius, args.output)


if __name__ == "__main__":
    main()
