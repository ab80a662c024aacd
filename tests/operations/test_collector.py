"""The server's own timing of Python's collector still frees what only a collection can."""

import gc
import sys
import weakref

import pytest

from shutbox.server.collector import Collector


class Knot:
    def __init__(self):
        self.itself = self


@pytest.fixture
def collector():
    threshold = gc.get_threshold()
    gc.collect()
    yield Collector()
    gc.set_threshold(*threshold)


def old_garbage(share):
    """A knot that no young collection reaches, with this share of the process's memory tied to it."""
    knot = Knot()
    knot.load = [object() for _ in range(int(sys.getallocatedblocks() * share))]
    gc.collect(1)
    return weakref.ref(knot)


def test_a_little_garbage_is_not_worth_a_walk(collector):
    knot = old_garbage(0.02)
    collector.look()
    collector.look()
    assert knot()


def test_more_is_collected_once_memory_has_stopped_rising(collector):
    knot = old_garbage(0.2)
    collector.look()
    assert knot()
    collector.look()
    assert not knot()


def test_memory_that_has_doubled_is_collected_though_it_is_still_rising(collector):
    knot = old_garbage(1.2)
    collector.look()
    assert not knot()


def test_a_rush_of_requests_is_served_first_unless_memory_has_trebled(collector):
    knot = old_garbage(1.2)
    collector.look(requests_waiting=500)
    collector.look(requests_waiting=500)
    assert knot()
    more = old_garbage(0.6)
    collector.look(requests_waiting=500)
    assert (knot(), more()) == (None, None)
