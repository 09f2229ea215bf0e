"""Surveys every ordered pair of some pieces on a Dask cluster, into the same folder as `caracole survey` makes.

python survey_on_dask.py wazir ferz knight --radius 5000 -o pairs
python survey_on_dask.py leapers:4 --scheduler tcp://HOST:8786 -o pairs
"""

import argparse
from pathlib import Path

from distributed import Client, LocalCluster

import caracole

# Dask cannot see this memory until it is taken, so it has to fit well within a worker's.
MEMORY = "1G"


def survey(client: Client, args: argparse.Namespace) -> None:
    print(f"{len(client.nthreads())} workers")
    executor = client.get_executor()
    for record in caracole.survey(args.pieces, args.output, radius=args.radius, memory=MEMORY, executor=executor):
        print(f"{record['game']}: {record['shape'] or record['class']}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("pieces", nargs="+")
    parser.add_argument("--radius", type=int)
    parser.add_argument("--scheduler", help="its address; by default, two workers are started on this machine")
    parser.add_argument("-o", "--output", type=Path, required=True, help="the folder to fill")
    args = parser.parse_args()

    if args.scheduler:
        with Client(args.scheduler) as client:
            survey(client, args)
    else:
        with LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None) as local, Client(local) as client:
            survey(client, args)


if __name__ == "__main__":
    main()
