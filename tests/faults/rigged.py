"""`shutbox`, rigged through the environment to meet a fault at an exact moment.

DIE_AT        `kill -9` as it is about to run SQL that, with its values, matches this pattern
NEXT_RELEASE  it has two more migrations than this release
CLOCK_STEP    SIGUSR1 moves its wall clock by this many seconds
"""

import os
import re
import signal
import sys
import time

from django.db.backends.signals import connection_created

PROGRAM = (sys.executable, __file__)


def die_at_pattern(execute, sql, values, many, context):
    if re.search(os.environ["DIE_AT"], f"{sql} {values}"):
        os.kill(os.getpid(), signal.SIGKILL)
    return execute(sql, values, many, context)


def watch_queries(connection, **_):
    connection.execute_wrappers[:] = [die_at_pattern]


def rig_clock(step):
    true_ns, offset = time.time_ns, [0]
    time.time_ns = lambda: true_ns() + sum(offset) * 10**9
    time.time = lambda: time.time_ns() / 1e9
    signal.signal(signal.SIGUSR1, lambda *_: offset.append(step))


if __name__ == "__main__":
    if "DIE_AT" in os.environ:
        connection_created.connect(watch_queries)
    if "CLOCK_STEP" in os.environ:
        rig_clock(int(os.environ["CLOCK_STEP"]))
    if "NEXT_RELEASE" in os.environ:
        os.environ["SHUTBOX_DATA_DIR"] = sys.argv[sys.argv.index("--data-dir") + 1]
        from shutbox import settings

        settings.MIGRATION_MODULES = {"frontend": "tests.faults.next_release"}
    from shutbox.cli import main

    sys.exit(main())
