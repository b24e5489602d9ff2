"""Tags a folder of shards on a Dask cluster: SHARDS/a.txt.gz becomes OUTPUT/a.txt.gz.vrt.

Without --scheduler it starts worker processes on this machine. With one, every worker needs hmmtag
installed and both folders at the same paths.
"""

import argparse
import os
from pathlib import Path

import hmmtag
from dask.distributed import Client


def tag_shard(shard: Path, tagger: hmmtag.Tagger, output: Path) -> None:
    # Dask gives each task one core. The file appears whole or not at all, so a retry is safe.
    tagger.tag_file(shard, output / f"{shard.name}.vrt", threads=1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("shards", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--workers", type=int, default=os.cpu_count(), help="local processes")
    parser.add_argument("--scheduler", help="the address of a running cluster")
    args = parser.parse_args()

    folder, output = args.shards.resolve(), args.output.resolve()
    shards = sorted(path for path in folder.glob("[!.]*") if path.is_file())
    if not shards:
        parser.error(f"there are no files in {args.shards}")
    if output == folder:
        parser.error("the output needs a folder of its own")
    tagger = hmmtag.Tagger.load(args.model)
    output.mkdir(parents=True, exist_ok=True)

    local = {"n_workers": args.workers, "threads_per_worker": 1, "dashboard_address": None}
    with Client(args.scheduler) if args.scheduler else Client(**local) as client:
        # The model is pickled once for each worker, not once for each shard.
        shared = client.scatter(tagger, broadcast=True)
        client.gather(client.map(tag_shard, shards, tagger=shared, output=output, pure=False))
        print(f"Tagged {len(shards)} shards on {len(client.nthreads())} workers.")


if __name__ == "__main__":
    main()
