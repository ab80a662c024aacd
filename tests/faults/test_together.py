"""Each promise of docs/reliability.md, at a table where everyone plays at once through two servers."""

import time
import uuid

import pytest

from tests.faults import outages, verdict
from tests.faults.test_outages import PROMISED_SECONDS, until_acknowledged
from tests.faults.test_two_servers import at_once
from tests.support.client import Client, call, catch_up, join
from tests.support.processes import wait_until


def started(site, computers=(), rounds=1, **settings):
    """Ann and Cy play on one server, and Ben on the other."""
    together = {"kind": "rounds", "rounds": rounds, "play": "together"}
    ann, ben, _ = site.table(format=together, stakes={"round": 5, "game": 7}, **settings)
    seats = [ann, ben, join(site.one, ann.code, "Cy")]
    for level in computers:
        ann.do("add_computer", level=level)
    ann.do("start")
    catch_up(seats)
    return seats


def next_move(seat):
    turn = seat.state["turns"][seat.player]
    move = {"type": "shut", "tiles": turn["ways"][0]} if turn["roll"] else {"type": "roll", "dice": 2}
    return move | {"step": turn["step"], "id": uuid.uuid4().hex}


def send_until_acknowledged(seat, move):
    return until_acknowledged(seat, move["type"], **{key: move[key] for key in move.keys() - {"type"}})


def all_move(seats):
    """Another seat's move, even through another server, never costs a seat its own."""
    moves = [(seat, next_move(seat)) for seat in seats if seat.player in seat.state["turns"]]
    replies = at_once(*moves)
    assert [reply["type"] for reply in replies] == ["ack"] * len(moves), replies
    seats[0].reach(max((reply["version"] for reply in replies), default=seats[0].version + 1))
    catch_up(seats)
    return moves, replies


def finish_and_check(site, seats, rounds=1):
    while not catch_up(seats)["game"]["over"]:
        all_move(seats)
    state, code = seats[0].state, seats[0].code
    log = verdict.stored_log(site.two, code)
    assert sorted(event["pool"] for event in verdict.events_in(log, "paid_out")) == [
        "game",
        *["round"] * rounds,
    ]
    assert len(verdict.events_in(log, "turn_ended")) == rounds * len(state["players"])
    assert [*verdict.unverified(site.two, code, log), *verdict.unbalanced(state, log)] == []
    assert all(seat.state == state for seat in seats)
    return log


def test_all_move_at_once_computers_move_once_and_each_pool_is_paid_once(site):
    finish_and_check(site, started(site, ["expert", "easy"], rounds=3), rounds=3)
    assert list(verdict.unaudited(site.one)) == []


def test_one_seats_move_through_both_servers_is_made_once_while_the_others_move(site):
    ann, ben, cy = seats = started(site, rounds=2)
    twin = Client(site.two, ann.code, ann.player, ann.token)
    for resent in (True, False):  # Nobody's turn can end with their first roll, or its first choice.
        move = next_move(ann)
        copy = move if resent else move | {"id": "another tab"}
        here, there, *others = at_once((ann, move), (twin, copy), (ben, next_move(ben)), (cy, next_move(cy)))
        assert here == there if resent else {here.get("code"), there.get("code")} == {None, "stale"}
        assert [reply["type"] for reply in others] == ["ack", "ack"]
        catch_up([*seats, twin])
    finish_and_check(site, seats, rounds=2)


def test_after_both_servers_are_killed_every_lid_has_its_roll_and_computers_go_on(site):
    seats = started(site, ["hard"], pace_ms=200)
    moves, acks = all_move(seats)
    lids = [seat.state["turns"][seat.player] for seat in seats]
    site.one.kill()
    site.two.kill()
    site.mend()
    for seat, server in zip(seats, (site.two, site.one, site.two), strict=True):
        seat.connect(server)
    assert [seat.state["turns"][seat.player] for seat in seats] == lids
    assert all(lid["roll"] for lid in lids)
    assert at_once(*moves) == acks
    finish_and_check(site, seats)


def test_time_is_called_once_on_each_late_box_though_both_servers_hold_the_clock(site):
    ann, ben, cy = seats = started(site, clock_s=5)
    ann.wait_for(lambda state: state["game"]["over"])
    log = finish_and_check(site, seats)
    late = sorted(event["player"] for event in verdict.events_in(log, "stood_in"))
    assert late == [ann.player, ben.player, cy.player]


def test_without_redis_both_servers_take_moves_and_everyone_hears_of_them_unasked(site):
    seats = started(site)
    with outages.killed(site.redis):
        newest = max(ack["version"] for ack in at_once(*((seat, next_move(seat)) for seat in seats)))
        deadline = time.monotonic() + PROMISED_SECONDS
        for seat in seats:
            while seat.version < newest:
                seat.read(timeout=max(0, deadline - time.monotonic()))
            assert all(turn["roll"] for turn in seat.state["turns"].values())
    finish_and_check(site, seats)


@pytest.mark.parametrize("fault", ["disk full", "killed"])
def test_while_the_database_cannot_store_no_seat_is_acknowledged_and_then_all_go_on(site, fault):
    seats = started(site)
    before, moves = seats[0].version, [(seat, next_move(seat)) for seat in seats]
    full = fault == "disk full"
    with outages.failing_inserts(site.one, outages.DISK_FULL) if full else outages.killed(site.postgres):
        assert [reply.get("code") for reply in at_once(*moves)] == ["unavailable"] * 3
    assert sorted(send_until_acknowledged(*move) for move in moves) == [before + 1, before + 2, before + 3]
    for server in site.one, site.two:  # Reads come back up to a second after writes.
        wait_until(lambda server=server: call(server, "/tables/ZZZZZZ").status == 404, "reads to return")
    finish_and_check(site, seats)


def test_one_seats_failed_write_fails_no_other_seat(site):
    ann, ben, cy = seats = started(site)
    with outages.failing_inserts(site.one, "22000", "NEW.command LIKE '%doomed'"):
        doomed = next_move(ann) | {"id": "doomed"}
        replies = at_once((ann, doomed), (cy, next_move(cy)), (ben, next_move(ben)))
    assert [reply.get("code", "ack") for reply in replies] == ["unavailable", "ack", "ack"]
    finish_and_check(site, seats)
