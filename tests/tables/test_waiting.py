"""Clocks, missed turns, and what guests may do when no host is there."""

import pytest

from games import models
from games.engine.errors import NameTaken, NotHost
from games.engine.settings import Format, Stakes
from games.engine.table.timing import ClocksHeld
from games.identity.credentials import Caller, Grant
from games.storage.audit import audit
from games.tables import arrival, automatic
from tests.tables.clock import DAY, HOUR, MINUTE, SECOND, shown, table_with


def opens(at, *players):
    at.desk.run(arrival.note_arrival(at.room.live, Caller(tuple(Grant(player, 1) for player in players))))


def seconds_left(at, clock):
    deadlines = {seat: at.room.live.stored.deadline(seat) for seat in at.table.turns}
    assert deadlines == {seat: turn["deadline"] for seat, turn in at.room.updates._state["turns"].items()}
    return {seat: (deadline - clock.now) / 1000 for seat, deadline in deadlines.items() if deadline}


def test_seats_on_one_phone_take_the_clock_one_after_another(desk, clock):
    at = table_with(desk, "Ann", "Bob", "Cy", "Di", format=Format(play="together"), clock_s=60)
    opens(at, "p2", "p3", "p4")
    at.do("p1", "start")
    assert seconds_left(at, clock) == {"p1": 60, "p2": 60, "p3": 120, "p4": 180}
    clock.now += 50 * SECOND
    at.finish_turn("p2")
    assert seconds_left(at, clock) == {"p1": 10, "p3": 60, "p4": 120}
    clock.now += 60 * SECOND
    at.call_time("p3")
    assert seconds_left(at, clock) == {"p1": -50, "p4": 60}
    assert audit(at.id) == []


def test_an_outage_is_taken_off_a_clock_once_and_only_from_when_the_turn_began(desk, clock):
    at = table_with(desk, "Ann", "Bob", format=Format(play="together"), clock_s=8 * 3600)
    at.do("p1", "start")
    began, clock.now = clock.now, clock.now + 10 * HOUR
    # The second is part of the third, as another server saw it.
    outages = [ClocksHeld(began + a * HOUR, began + b * HOUR) for a, b in ((-1, 1), (3, 4), (2, 10))]
    desk.run(automatic.call_time(at.room.live, "p1", lambda _stored: True, outages))
    desk.run(automatic.hold_clocks(at.room.live, outages))
    assert seconds_left(at, clock) == {"p1": 7 * 3600, "p2": 7 * 3600}


def test_a_seat_that_misses_in_a_game_of_rounds_stakes_no_more_until_it_taps(desk, clock):
    at = table_with(
        desk, "Ann", "Bob", "Cy", format=Format(rounds=5, play="together"), stakes=Stakes(round=5)
    )
    at.do("p1", "start")
    at.finish_turn("p1")
    at.finish_turn("p3")
    at.call_time("p2")
    at.finish_turn("p2")
    bob = shown(at)["players"][1]
    assert (bob["missed"], bob["benched"].why, set(at.table.game.round.seats)) == (
        True,
        "missed",
        {"p1", "p3"},
    )
    at.do("p2", "sit_in")
    assert (at.table.absence.missed, len(at.table.game.round.seats)) == ((), 3)


def test_a_salt_that_a_page_sends_by_itself_is_no_tap(desk, clock):
    at = table_with(desk, "Ann", "Bob", format=Format("totals"))
    at.do("p1", "start")
    at.call_time("p1")
    at.play_out()
    at.do("p1", "salt", value="ab" * 8)
    assert at.table.absence.missed == ("p1",)


def test_a_guest_starts_a_staked_game_only_within_six_hours_and_without_those_who_are_away(desk, clock):
    at = table_with(desk, "Ann", "Bob", "Cy", stakes=Stakes(game=500))
    at.crowd.away = {"p1"}
    with pytest.raises(NotHost, match="first game of a night"):
        at.do("p2", "start")
    at.play_game()
    with pytest.raises(NotHost, match="sit other people out"):
        at.do("p2", "start", sit_out=["p3"])
    clock.now += 6 * HOUR
    assert at.do("p2", "start", preview=True)["preview"]["sat_out"] == ("p1",)
    clock.now += 1
    with pytest.raises(NotHost, match="first game of a night"):
        at.do("p2", "start")


def test_a_league_is_guarded_like_stakes(desk, clock):
    at = table_with(desk, "Ann", "Bob")
    at.crowd.away = {"p1"}
    at.do("p2", "start", preview=True)
    at.do("p1", "start_season", name="Spring")
    with pytest.raises(NotHost, match="stakes or a league"):
        at.do("p2", "start")


def test_in_a_slow_game_a_guest_leaves_nobody_out_and_gives_away_no_turn(desk, clock):
    at = table_with(desk, "Ann", "Bob", "Cy", clock_s=24 * 3600)
    at.crowd.away = {"p1", "p3"}
    at.do("p2", "start")
    assert at.table.game.start.seats == ("p1", "p2", "p3")
    with pytest.raises(NotHost, match="The clock decides"):
        at.do("p2", "stand_in", step=at.table.step)


def test_a_guest_calls_the_stand_in_only_for_a_phone_that_is_gone_and_is_named_for_it(desk, clock):
    at = table_with(desk, "Ann", "Bob", "Cy", format=Format(play="together"))
    at.do("p1", "start")
    at.crowd.away = {"p1"}
    with pytest.raises(NotHost, match="not been gone long enough"):
        at.do("p2", "stand_in", step=at.table.turns["p3"].step)
    at.do("p2", "stand_in", step=at.table.turns["p1"].step)
    assert list(models.Intervention.objects.values_list("by", "act", "ref", "round")) == [
        ("p2", "stand_in", "p1", 1)
    ]


def test_a_guest_ends_a_pause_after_half_an_hour(desk, clock):
    at = table_with(desk, "Ann", "Bob")
    at.do("p1", "start")
    at.do("p1", "pause", on=True)
    at.crowd.away = {"p1"}
    clock.now += 30 * MINUTE - 1
    with pytest.raises(NotHost, match="half an hour"):
        at.do("p2", "pause", on=False)
    clock.now += 1
    at.do("p2", "pause", on=False)
    assert not at.table.paused


def test_people_who_passed_through_weeks_ago_are_not_listed_until_they_come_again(desk, clock):
    at = table_with(desk, "Ann", "Bob", "Cy", "Di")
    at.do("p1", "correct", debit="p3", credit="p1", amount=5, note="Crisps")
    at.do("p1", "start", sit_out=["p3", "p4"])
    at.play_out()
    clock.now += 22 * DAY
    at.play_game()
    assert [player["id"] for player in shown(at)["players"]] == ["p1", "p2", "p3"]
    assert shown(at)["tonight"]["games"] == 1
    opens(at, "p4")
    assert [player["id"] for player in shown(at)["players"]] == ["p1", "p2", "p3", "p4"]


def test_the_kitty_and_a_person_cannot_share_a_name(desk):
    at = table_with(desk, "Ann", "Bob")
    with pytest.raises(NameTaken):
        at.do("p1", "name_kitty", name="bob")
    at.do("p1", "name_kitty", name="Season pot")
    with pytest.raises(NameTaken):
        at.join("Season Pot")
