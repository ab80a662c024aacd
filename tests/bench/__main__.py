"""Measure Shutbox beside its peers, and print the figures as Markdown. docs/performance.md has the method."""

import argparse
import gc
import os
import platform
import signal
import tempfile
import time
import traceback
from functools import partial
from pathlib import Path

import uvloop

from shutbox.server import raise_open_file_limit
from tests.bench import (
    abusers,
    backups,
    book,
    gone,
    hosts,
    imports,
    neighbours,
    pub,
    race_plan,
    room,
    scaling,
    standard,
)
from tests.bench.report import Target, print_table, progress

MEASURES = {
    measure.__name__: measure
    for measure in (
        standard.standard,
        pub.together,
        pub.crowd,
        pub.patches,
        room.rush,
        room.open_books,
        room.hints,
        neighbours.neighbours,
        hosts.polls,
        hosts.storm,
        hosts.processes,
        scaling.watchers,
        scaling.idle,
        scaling.tables,
        scaling.history,
        scaling.solver,
        scaling.solving,
        race_plan.race,
        scaling.memory,
        book.book,
        book.readers,
        book.passers_by,
        imports.imports,
        gone.gone,
        backups.backups,
    )
}


def positive(kind):
    def number(text):
        if (value := kind(text)) <= 0:
            raise argparse.ArgumentTypeError("must be more than zero")
        return value

    return number


def read_options():
    parser = argparse.ArgumentParser(prog="python -m tests.bench", description=__doc__)
    add = parser.add_argument
    add("--only", nargs="+", choices=MEASURES, default=list(MEASURES), help="the measures to take")
    add("--peers", nargs="+", choices=standard.PEERS, default=standard.USUAL_PEERS, help="for `standard`")
    abuses = [abuse.__name__ for abuse in abusers.ABUSES.values()]
    add("--abuses", nargs="+", choices=abuses, help="for `neighbours`")
    add("--scale", type=positive(float), default=1, help="of the long games in `neighbours`, for a quick try")
    add("--rounds", type=positive(int), default=3)
    add("--seconds", type=positive(float), default=2, help="of a flat-out run; a paced one is a third longer")
    add("--profile", type=Path, metavar="FILE", help="only sample the first peer with py-spy (.svg or text)")
    return parser.parse_args()


async def take_measures(options):
    machine = f"{os.cpu_count()} cores, {platform.system()}, Python {platform.python_version()}"
    print(f"{machine}. Rounds: {options.rounds}. Load average at the start: {os.getloadavg()[0]:.1f}.\n")
    targets, failed = [], False
    for name in options.only:
        progress(f"{name} ...")
        began = time.monotonic()
        try:
            found = await MEASURES[name](options)
        except Exception as error:  # The rest are still worth having.
            traceback.print_exc()
            found = [Target(name, f"Failed: {error!r:.100}", "", met=False)]
            failed = True
        for target in found:
            progress("  " + " | ".join(target.cells))
        progress(f"  took {time.monotonic() - began:.0f} s")
        targets += found
        gc.collect()
    if targets:
        print_table(["Measure", "Measured", "Target", "Result"], [target.cells for target in targets])
    if failed:
        raise SystemExit(1)


def main():
    options = read_options()
    raise_open_file_limit()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the servers stop.
    gc.disable()  # A pause here would be blamed on the server.
    # Not in /tmp, which is often in memory, where a sync to disk would cost nothing.
    with tempfile.TemporaryDirectory(prefix="shutbox-bench-", dir="/var/tmp") as folder:
        tempfile.tempdir = folder
        Path(folder).chmod(0o711)  # PostgreSQL may run as another user.
        options.folder = partial(tempfile.mkdtemp, dir=folder)
        uvloop.run(standard.profile(options) if options.profile else take_measures(options))


if __name__ == "__main__":
    main()
