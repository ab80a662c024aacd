"""Staked games on two servers, while every part beneath them is killed in turn."""

import random
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from tests.faults import verdict
from tests.faults.phone import Phone
from tests.support.client import call
from tests.support.processes import wait_until

# Nobody loses the host's role in a storm, so that the same phone starts every game.
SERVER_SETTINGS = {"SHUTBOX_CLOCK_GRACE": "1", "SHUTBOX_HOST_AWAY": "3600"}
STAKES = {"round": 5, "game": 7}
# People, computers and settings. The first table never waits for a solver or a clock, so it times recovery.
TABLES = [
    (3, ["easy"], {"format": {"kind": "rounds", "rounds": 3}, "stakes": STAKES | {"tie": "carry"}}),
    (2, ["expert", "hard"], {"format": {"kind": "rounds", "rounds": 2}, "stakes": STAKES}),
    (2, ["hard"], {"format": {"kind": "totals", "rounds": 2}, "stakes": STAKES, "clock_s": 5}),
]
# How many of every twenty faults are of each kind.
FAULTS = Counter({"a server": 5, "Redis": 7, "PostgreSQL": 5, "Redis and PostgreSQL": 2, "everything": 1})


@dataclass
class Report:
    recoveries: dict = field(default_factory=lambda: defaultdict(list))
    counts: Counter = field(default_factory=Counter)
    problems: list = field(default_factory=list)

    @property
    def faults(self):
        return sum(map(len, self.recoveries.values()))


class Storm:
    def __init__(self, servers, postgres, redis, seed):
        self.servers, self.postgres, self.redis = servers, postgres, redis
        self.random = random.Random(seed)
        self.report = Report()
        self.tables = [self._lay_table(*table) for table in TABLES]
        self.phones = [phone for table in self.tables for phone in table]

    def __enter__(self):
        for phone in self.phones:
            phone.start()
        return self

    def __exit__(self, *_):
        for phone in self.phones:
            phone.home_time.set()
        for phone in self.phones:
            phone.join()

    def _lay_table(self, people, computers, settings):
        server = self.servers[0]
        host = call(server, "/tables", {"name": "Host", "settings": settings | {"pace_ms": 20}}).json
        table = f"/tables/{host['code']}"
        guests = [call(server, f"{table}/players", {"name": f"Guest {n}"}).json for n in range(1, people)]
        for level in computers:
            seat = {"type": "add_computer", "id": level, "level": level}
            assert call(server, f"{table}/commands", seat, token=host["token"]).status == 200
        return [
            Phone(self.servers, place, self.random.random(), dozes="clock_s" in settings and place is host)
            for place in [host, *guests]
        ]

    def faults(self):
        while True:
            yield from self.random.sample(list(FAULTS.elements()), FAULTS.total())

    def strike(self, fault):
        """`kill -9` in the thick of play, start it again, and wait for play to go on by itself."""
        victims = {
            "a server": [self.random.choice(self.servers)],
            "Redis": [self.redis],
            "PostgreSQL": [self.postgres],
            "Redis and PostgreSQL": [self.redis, self.postgres],
            "everything": [*self.servers, self.redis, self.postgres],
        }[fault]
        self._wait_for_play()
        time.sleep(self.random.uniform(0, 0.3))
        for victim in victims:
            victim.kill()
        time.sleep(self.random.uniform(0, 0.3))
        self._restart(victims)
        restarted = time.monotonic()
        self._wait_for_play()
        self.report.recoveries[fault].append(time.monotonic() - restarted)

    def _restart(self, victims):
        """Play slows meanwhile, or on a small machine it would leave a starting program no processor."""
        for phone in self.phones:
            phone.lull.set()
        # A server refuses to start without its stores.
        for group in ((self.postgres, self.redis), self.servers):
            for program in [program.start(wait=False) for program in group if program in victims]:
                program.wait_until_ready()
        for phone in self.phones:
            phone.lull.clear()

    def _wait_for_play(self):
        diaries = [phone.diary for phone in self.tables[0]]
        before = sum(len(diary.acknowledged) for diary in diaries)
        # More than the phones can have had in flight, so that some were sent after this moment.
        wanted = before + 2 * len(diaries) + 1
        wait_until(lambda: sum(len(diary.acknowledged) for diary in diaries) >= wanted, "play to go on")

    def finish(self):
        """Every table must play its game to the end, and every phone must arrive at the newest version."""
        wait_until(lambda: all(phone.state and phone.state["game"] for phone in self.phones), "every start")
        for phone in self.phones:
            phone.last_orders.set()
        for table in self.tables:
            wait_until(lambda table=table: self._at_rest(table), f"the last game at {table[0].code}", 120)

    def _at_rest(self, phones):
        if not all(phone.finished for phone in phones):
            return False
        newest = call(self.servers[0], f"/tables/{phones[0].code}").json.get("version")
        return all(phone.version == newest for phone in phones)

    def judge(self):
        """Call it once the phones have gone home."""
        server, problems = self.servers[0], self.report.problems
        for phones in self.tables:
            log = verdict.stored_log(server, phones[0].code)
            problems += verdict.unverified(server, phones[0].code, log)
            for phone in phones:
                problems += [*verdict.lost(phone.diary, log), *verdict.repeated(phone.diary, log)]
                problems += [*verdict.unbalanced(phone.state, log), *phone.diary.surprises]
            self._count(phones, log)
        problems += verdict.unaudited(server)
        return self.report

    def _count(self, phones, log):
        counts = self.report.counts
        counts["commits"] += len(log)
        for name, kind in {
            "games": "game_ended",
            "payouts": "paid_out",
            "clocks run out": "stood_in",
        }.items():
            counts[name] += len(verdict.events_in(log, kind))
        for phone in phones:
            counts["acknowledged"] += len(phone.diary.acknowledged)
            counts.update(phone.diary.counts)
