from contextlib import closing

import pytest

from games.realtime import registry
from games.storage import changes
from games.workers import solving
from tests.support.desk import Desk
from tests.tables.clock import Clock


@pytest.fixture
def desk(transactional_db, settings, monkeypatch):
    monkeypatch.setattr(registry, "SWEEP_SECONDS", 3600)  # Tests sweep when they mean to.
    settings.RATE_LIMITS = False
    with closing(Desk()) as opened:
        yield opened
    solving.close()


@pytest.fixture
def other_desk(desk):
    """A second process, as far as the database can tell."""
    with closing(Desk()) as opened:
        yield opened


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(changes, "time", set_by_hand := Clock())
    return set_by_hand
