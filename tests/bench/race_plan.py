"""What a plan for the standard race to 100 costs, and what other tables notice while it is made."""

import asyncio
import subprocess
import sys
from statistics import median

from tests.bench import load
from tests.bench.report import Target, at_most, number
from tests.bench.scaling import send
from tests.bench.servers import Shutbox
from tests.bench.standard import leave, warm_tables
from tests.support.processes import clean_environment

MOST_CPU_S, MOST_MB = 10, 300
RACE = {"format": {"kind": "race", "limit": 100}, "hints": True}

# The whole process is counted, as a worker's would be. Linux gives its peak in kB.
SOLVE = """
import time
from games.engine.rules import Rules
from games.solver.plans.problems import Race
from games.workers.solving.tasks import solve
solve(Race(Rules(), 100))
print(time.process_time(), int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) / 1000)
"""


def cold_solve():
    """CPU seconds and peak MB."""
    printed = subprocess.check_output(
        [sys.executable, "-c", SOLVE], env=clean_environment(OPENBLAS_NUM_THREADS="1")
    )
    return tuple(map(float, printed.split()))


async def beside_the_plan(server, seated):
    """Play at other tables from when the race is chosen until its first hint is given."""
    code, tokens = await server.seat(2)
    host, _ = await server.connect(code, token=tokens["p1"])

    async def first_hint():
        await send(host, "configure", settings=RACE)
        await send(host, "start")
        await send(host, "hint", step=1)

    result = await load.measure(server, load.Paced(seated, first_hint()), also_stored=lambda: 3)
    await leave([host])
    return result


async def race(options):
    costs, busy, quiet = [], [], []
    for _ in range(min(options.rounds, 3)):
        costs.append(await asyncio.to_thread(cold_solve))
        with Shutbox(options.folder()) as server:
            seated = await warm_tables(server)
            during = await beside_the_plan(server, seated)
            after = await load.measure(server, load.Paced(seated, asyncio.sleep(during.seconds)))
            busy.append(during.percentile_ms(0.99))
            quiet.append(after.percentile_ms(0.99))
            await leave(seated)
    cpu_s, peak_mb = map(median, zip(*costs, strict=True))
    return [
        Target(
            "CPU for a plan of the race to 100",
            f"{number(cpu_s)} s",
            f"under {MOST_CPU_S} s",
            cpu_s < MOST_CPU_S,
        ),
        Target(
            "Peak memory for that plan", f"{number(peak_mb)} MB", f"under {MOST_MB} MB", peak_mb < MOST_MB
        ),
        at_most("p99 at other tables while it is made", 2, busy, quiet, "ms"),
    ]
