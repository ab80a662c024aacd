"""Several registries on one database and one Redis, as processes would be."""

import asyncio
import logging
from contextlib import closing

import pytest
from redis import Redis

from games import database
from games.engine.settings import Format, Settings
from games.realtime import registry, relay
from games.storage import store
from tests.support.desk import Desk, DeskTable
from tests.support.processes import PATIENCE

ENDLESS = Settings(format=Format(rounds=None), hints=False, chances=False)


class Site(Desk):
    def __init__(self):
        super().__init__()
        self.other = self.run(self._another())

    async def _another(self):
        return registry.Registry()

    def until(self, holds):
        async def wait():
            async with asyncio.timeout(PATIENCE):
                while not holds():  # noqa: ASYNC110
                    await asyncio.sleep(0.01)

        self.run(wait())

    def shared_table(self):
        here = self.open_table("Ann", "Bob", settings=ENDLESS)
        there = DeskTable(self, self.run(self.other.enter(here.table.code, None, ""))[0])
        self.until(lambda: here.room.presence.held_elsewhere and there.room.presence.held_elsewhere)
        return here, there

    def close(self):
        self.run(self.other.close())
        super().close()


@pytest.fixture
def site(desk, redis, settings):
    settings.REDIS_URL = redis.url
    with closing(Site()) as opened:
        yield opened


def test_moves_cross_both_ways_with_no_read_of_the_database(site, monkeypatch):
    here, there = site.shared_table()
    here.do("p1", "start")
    monkeypatch.setattr(database, "run", lambda *_, **__: pytest.fail("The database was read."))
    for mover in (here, there) * 10:
        site.until(lambda: here.version == there.version)
        mover.move()
    site.until(lambda: here.room.live.stored == there.room.live.stored)
    assert store.load(here.id) == there.room.live.stored


def test_a_lost_commit_is_read_when_the_next_shows_the_gap(site, monkeypatch):
    here, there = site.shared_table()
    with monkeypatch.context() as lossy:
        lossy.setattr(relay.Relay, "publish", lambda *_: None)
        here.do("p1", "start")
    here.move()
    site.until(lambda: here.room.live.stored == there.room.live.stored)


def test_only_those_who_hold_a_table_hear_it_and_none_hears_a_seed(site, redis):
    here, there = site.shared_table()
    alone = site.open_table("Cat")
    with Redis.from_url(redis.url) as client, client.pubsub() as spy:

        def listeners(table):
            return sum(
                count for _, count in client.pubsub_numsub("-", *client.pubsub_channels(f"*{table.id}"))
            )

        site.until(lambda: (listeners(here), listeners(alone)) == (2, 1))
        spy.psubscribe("*")
        assert spy.get_message(timeout=PATIENCE)
        here.do("p1", "start")
        here.do("p1", "end_game")
        here.do("p1", "rename", name="Anna")
        site.until(lambda: here.room.live.stored == there.room.live.stored)
        heard = b""
        while b"Anna" not in heard:
            site.run(asyncio.sleep(0.01))
            heard += (spy.get_message() or {}).get("data", b"")
        assert here.room.live.stored.seed.encode() not in heard
        there.room.gone = True
        site.run(site.other.rooms.sweep())
        site.until(lambda: listeners(here) == 1)


def test_news_from_a_site_with_another_secret_is_not_believed(site, redis):
    here, there = site.shared_table()
    stranger = b'{"version":%d,"commit":[0,"[{\\"type\\":\\"locked\\",\\"on\\":true}]"]}' % (here.version + 1)
    with Redis.from_url(redis.url) as client:
        [channel] = client.pubsub_channels(f"*{here.id}")
        assert client.publish(channel, bytes(relay.NAME_BYTES + relay.SIGNATURE_BYTES) + stranger) == 2
    here.do("p1", "rename", name="Anna")
    site.until(lambda: here.version == there.version)
    assert there.table == here.table
    assert not there.table.locked


def test_redis_being_away_is_one_line_for_each_process(site, redis, caplog, monkeypatch):
    monkeypatch.setattr(relay, "RETRY_SECONDS", 0.02)
    here, there = site.shared_table()
    redis.kill()
    site.until(lambda: not (here.room.peers.in_touch or there.room.peers.in_touch))
    here.do("p1", "start")
    site.run(asyncio.sleep(0.5))
    redis.start()
    site.until(lambda: here.version == there.version)
    lines = [record for record in caplog.records if record.levelno >= logging.WARNING]
    assert [(line.getMessage()[:13], line.exc_info) for line in lines] == [("Redis is away", None)] * 2
