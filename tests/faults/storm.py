"""Staked games on two servers, while every part beneath them fails."""

import random
import time
from collections import Counter, defaultdict
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field

from games.database import PATIENCE_SECONDS
from tests.faults import backups, outages, verdict
from tests.faults.phone import Phone
from tests.support.client import call
from tests.support.processes import wait_until

SERVER_SETTINGS = {"SHUTBOX_CLOCK_GRACE": "1", "SHUTBOX_HOST_AWAY": "3600"}
STAKES = {"round": 5, "game": 7}
# People, computers and settings.
TABLES = [
    (3, ["easy"], {"format": {"kind": "rounds", "rounds": 3}, "stakes": STAKES | {"tie": "carry"}}),
    (2, ["expert", "hard"], {"format": {"kind": "rounds", "rounds": 2}, "stakes": STAKES}),
    (2, ["hard"], {"format": {"kind": "totals", "rounds": 2}, "stakes": STAKES, "clock_s": 5}),
    (3, ["easy", "hard"], {"format": {"kind": "rounds", "rounds": 3, "play": "together"}, "stakes": STAKES}),
]
# What befalls each part in every hundred blows. One blow often hits several parts.
SERVER_FAULTS = Counter({"a server killed": 20, "both servers killed": 3, "an upgrade killed": 3, None: 74})
REDIS_FAULTS = Counter({"Redis killed": 50, "Redis hung": 25, None: 25})
POSTGRES_FAULTS = Counter(
    {"PostgreSQL killed": 34, "PostgreSQL hung": 25, "PostgreSQL hung for long": 1, "disk full": 25, None: 15}
)
BACKUP_FAULTS = Counter(
    {"a backup killed": 3, "a server killed backing up": 3, "a backup's disk full": 4, None: 90}
)
UPGRADE_STEPS = ["ADD COLUMN moved", "add_a_column", "RENAME COLUMN events", "move_the_events"]
STALL_SECONDS = 60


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
        self._wait_for_play(since=time.monotonic())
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

    def blows(self):
        """Lists of faults that come together, the servers' first: they cannot start before their stores."""
        parts = (SERVER_FAULTS, REDIS_FAULTS, POSTGRES_FAULTS, BACKUP_FAULTS)
        while True:
            shuffled = [self.random.sample(list(part.elements()), part.total()) for part in parts]
            for *blow, to_a_backup in zip(*shuffled, strict=True):
                # A backup's fault comes alone, since there is no backup to catch while the stores are down.
                yield from filter(None, ([to_a_backup] if to_a_backup else [], list(filter(None, blow))))

    def strike(self, faults):
        """Cause them in the thick of play, end them, and wait for play to go on by itself."""
        with ExitStack() as failing:
            for fault in faults:
                time.sleep(self.random.uniform(0, 0.1))
                failing.enter_context(self._outage(fault))
            long = "PostgreSQL hung for long" in faults
            time.sleep(PATIENCE_SECONDS + 1 if long else self.random.uniform(0.05, 0.4))
        mended = time.monotonic()
        self._wait_for_play(since=mended)
        for fault in faults:
            self.report.recoveries[fault].append(time.monotonic() - mended)
        self.report.counts["blows"] += 1

    def _outage(self, fault):
        one = self.random.choice(self.servers)
        return {
            "a server killed": lambda: self._servers_down([one]),
            "both servers killed": lambda: self._servers_down(self.servers),
            "an upgrade killed": lambda: self._servers_down([one], self.random.choice(UPGRADE_STEPS)),
            "Redis killed": lambda: outages.killed(self.redis),
            "Redis hung": lambda: outages.hung(self.redis),
            "PostgreSQL killed": lambda: outages.killed(self.postgres),
            "PostgreSQL hung": lambda: outages.hung(self.postgres),
            "PostgreSQL hung for long": lambda: outages.hung(self.postgres),
            "disk full": lambda: outages.failing_inserts(one, outages.DISK_FULL),
            "a backup killed": lambda: backups.killed(self.servers),
            "a server killed backing up": lambda: self._servers_down(
                backups.caught_writing(self.servers)[:1]
            ),
            "a backup's disk full": lambda: backups.disk_filled(self.servers),
        }[fault]()

    @contextmanager
    def _servers_down(self, servers, upgrade_step=None):
        for server in servers:
            server.kill()
        yield
        # Play slows meanwhile, or on a small machine it would leave a starting server no processor.
        for phone in self.phones:
            phone.brisk.clear()
        if upgrade_step:
            outages.kill_an_upgrade(servers[0], upgrade_step)
        for server in [server.start(wait=False) for server in servers]:
            server.wait_until_ready()
        for phone in self.phones:
            phone.brisk.set()

    def _wait_for_play(self, since):
        """Until two tables have had a new command acknowledged, and none has been left behind for long."""

        def going_on():
            served = sorted(max(phone.served_from for phone in table) for table in self.tables)
            return served[-2] > since and served[0] > since - STALL_SECONDS

        wait_until(going_on, "play to go on")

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
        problems += [problem for server in self.servers for problem in verdict.tracebacks(server.log)]
        return self.report

    def judge_backups(self, most=None):
        """Call it last: it stops the servers, and restores over their database."""
        server, problems = self.servers[0], self.report.problems
        backups.wait_for_the_last(server)
        problems += backups.lost_by_restoring(self.servers, [phones[0].code for phones in self.tables])
        restored = backups.left_by(server)[:most]
        problems += backups.unrestorable(server, restored)
        self.report.counts["backups taken"] = sum(each.log.count("Backed up") for each in self.servers)
        self.report.counts["backups restored"] = len(restored)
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
