"""`make soak`: a long storm of faults on two servers, and the verdict on it."""

import argparse
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from tests.faults import backups
from tests.faults.storm import SERVER_SETTINGS, Storm
from tests.support.server import Server, shared_env
from tests.support.stores import Postgres, Redis


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.faults.soak", description=__doc__)
    parser.add_argument("--faults", type=int, default=200, help="how many to cause (200)")
    parser.add_argument("--minutes", type=float, default=30, help="fail if they take longer (30)")
    parser.add_argument("--seed", type=int, default=1, help="for the order of faults and the moves (1)")
    options = parser.parse_args()
    folder, began = Path(tempfile.mkdtemp(prefix="shutbox-soak-")), time.monotonic()
    print(f"The servers' logs are in {folder}.", flush=True)
    report = soak(folder, options.faults, began + options.minutes * 60, options.seed)
    if report.faults < options.faults:
        report.problems.append(f"Time ran out after {report.faults} of {options.faults} faults.")
    show(report, time.monotonic() - began)
    return 1 if report.problems else 0


def soak(folder, faults, deadline, seed):
    with ExitStack() as stack:
        postgres, redis = stack.enter_context(Postgres()), stack.enter_context(Redis(folder))
        env = shared_env(postgres.create_database(), redis) | SERVER_SETTINGS | backups.settings(folder)
        servers = [stack.enter_context(Server(folder / name, env)) for name in ("one", "two")]
        with Storm(servers, postgres, redis, seed) as storm:
            for blow in storm.blows():
                if storm.report.faults >= faults or time.monotonic() > deadline:
                    break
                storm.strike(blow)
                print(f"{storm.report.faults:4}  {', '.join(blow)}", flush=True)
            storm.finish()
        storm.judge()
        return storm.judge_backups()


def show(report, seconds):
    print(f"\n{report.faults} faults in {seconds / 60:.1f} minutes. Seconds from the end of each to play:")
    for fault, times in sorted(report.recoveries.items()):
        print(
            f"  {fault:28}{len(times):5}   median {statistics.median(times):.1f}   longest {max(times):.1f}"
        )
    for name, count in sorted(report.counts.items()):
        print(f"{name:24}{count:8,}")
    print(
        *report.problems
        or ["Nothing was lost or repeated. Records verify, ledgers balance, backups restore."],
        sep="\n",
    )


if __name__ == "__main__":
    sys.exit(main())
