"""The default grace, which lets a phone that dropped out come back to its turn."""

import time

from tests.support.client import open_table
from tests.support.processes import wait_until


def test_nobody_moves_for_a_phone_that_drops_and_returns_after_its_deadline(server):
    ann, _bob = open_table(server, "Ann", "Bob", clock_s=5)
    ann.do("start")
    turn = ann.turn
    ann.close()
    wait_until(lambda: time.time() * 1000 > turn["deadline"] + 500)
    ann.connect(server)
    assert ann.turn == turn
    ann.do("roll", step=turn["step"], dice=2)
