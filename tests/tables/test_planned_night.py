from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from games import models
from games.engine.errors import Illegal, Invalid, NotHost
from games.engine.events import KITTY
from games.engine.prizes import payout
from games.engine.settings import Format, Stakes
from games.storage import store
from games.storage.audit import audit
from games.tables import automatic
from tests.tables.clock import DAY, HOUR, MINUTE, SECOND, let_night_run, shown, table_with

TOGETHER = Format(play="together")


def night_of(desk, clock, *, starts_in=0, **settings):
    at = table_with(desk, "Ann", "Bob", "Cy", format=TOGETHER, clock_s=60, **settings)
    at.do("p1", "plan_night", starts_at=clock.now + starts_in, ends_at=clock.now + 2 * HOUR, break_s=60)
    return at


def after(at, clock, ms):
    clock.now += ms
    let_night_run(at)
    return shown(at)["night"]


def balances(at):
    return {player.id: player.balance for player in at.table.players.values()}


def test_games_follow_one_another_until_last_orders_and_the_pool_goes_by_the_nights_places(desk, clock):
    at = night_of(desk, clock, starts_in=HOUR, stakes=Stakes(night=200, kitty=10, prizes=(50, 30, 20)))
    assert not after(at, clock, HOUR - 1)["begun"]
    assert after(at, clock, 1)["begun"]
    at.play_out()
    assert shown(at)["pools"] == {"round": 0, "game": 0, "night": 600}
    assert shown(at)["first_prize"]["night"] == 270
    at.do("p1", "configure", settings={"stakes": {"prizes": [100]}})

    assert after(at, clock, MINUTE - 1)["next_game_at"] == clock.now + 1
    assert (after(at, clock, 1)["next_game_at"], at.table.playing.number) == (None, 2)
    assert not after(at, clock, HOUR)["over"]
    at.play_out()
    night, points = after(at, clock, 0), shown(at)["tonight"]["points"]
    assert (night["over"], night["games"], sum(points.values()), at.table.pool) == (True, 2, 12, 0)
    assert night["places"] == {
        p: 1 + sum(other > own for other in points.values()) for p, own in points.items()
    }
    won = {entry.player: entry.amount for entry in payout(600, 10, (50, 30, 20), night["places"])}
    assert balances(at) == {KITTY: 60} | {seat: won[seat] - 200 for seat in points}
    assert shown(at)["tonight"]["net"] == {seat: won[seat] - 200 for seat in points}
    assert [player["id"] for player in shown(at)["players"] if player.get("kitty")] == [KITTY]
    assert audit(at.id) == []


def test_it_begins_for_a_host_or_for_two_regulars_but_not_for_strangers(desk, clock):
    at = table_with(desk, "Ann", "Bob", "Cy")
    at.play_game()
    strangers = {at.join("Di"), at.join("Ed")}
    at.do("p1", "plan_night", ends_at=clock.now + HOUR, break_s=30)
    at.crowd.away = {"p1", "p2"}
    assert not after(at, clock, MINUTE)["begun"]
    at.crowd.away = {"p1", *strangers}
    assert after(at, clock, 0)["next_game_at"] == clock.now + 30 * SECOND
    after(at, clock, 30 * SECOND)
    assert set(at.table.playing.start.seats) == {"p2", "p3"}
    assert at.table.players["p1"].benched.why == "away"


def test_a_game_waits_for_two_people_and_leaves_out_whoever_has_missed(desk, clock):
    at = night_of(desk, clock)
    at.do("p1", "configure", settings={"format": {"kind": "totals"}})
    at.do("p1", "add_computer", level="easy")
    after(at, clock, 0)
    after(at, clock, MINUTE)
    at.call_time("p3")
    at.play_out()
    at.crowd.away = {"p2"}
    assert after(at, clock, 5 * MINUTE)["next_game_at"] < clock.now
    at.crowd.away = set()
    after(at, clock, 0)
    assert (set(at.table.playing.start.seats), at.table.players["p3"].benched.why) == (
        {"p1", "p2", "p4"},
        "missed",
    )


def test_a_pause_holds_the_countdown(desk, clock):
    at = night_of(desk, clock)
    after(at, clock, 0)
    after(at, clock, 20 * SECOND)
    at.do("p1", "pause", on=True)
    assert (after(at, clock, 10 * MINUTE)["next_game_at"], at.table.game) == (None, None)
    at.do("p1", "pause", on=False)
    assert shown(at)["night"]["next_game_at"] == clock.now + 40 * SECOND


def test_closing_waits_for_the_game_and_a_night_with_no_finished_game_hands_its_pool_back(desk, clock):
    at = night_of(desk, clock, stakes=Stakes(night=200, kitty=10))
    at.do("p1", "start")
    at.move("p2")
    assert balances(at) == {"p1": 0, "p2": -200, "p3": 0}
    at.do("p1", "close_night")
    assert (after(at, clock, MINUTE)["closing"], at.table.pool) == (True, 200)
    at.do("p1", "end_game")
    assert (after(at, clock, 0)["over"], set(balances(at).values())) == (True, {0})
    assert audit(at.id) == []


def test_a_night_that_everyone_leaves_closes_at_last_orders_by_its_alarm(desk, clock):
    at = night_of(desk, clock, stakes=Stakes(night=200))
    at.play_game()
    at.crowd.away = {"p1", "p2", "p3"}
    assert (store.alarms_due(clock.now + 2 * HOUR - 1), store.alarms_due(clock.now + 2 * HOUR)) == (
        [],
        [at.id],
    )
    assert (after(at, clock, 2 * HOUR)["over"], at.table.pool, store.alarms_due(clock.now + DAY)) == (
        True,
        0,
        [],
    )


def test_after_it_is_closed_a_guest_starts_no_staked_game_and_during_it_none_at_all(desk, clock):
    at = night_of(desk, clock, stakes=Stakes(game=5))
    at.play_game()
    at.crowd.away = {"p1"}
    with pytest.raises(NotHost, match="start by themselves"):
        at.do("p2", "start")
    assert (
        at.do("p1", "close_night", preview=True)["preview"]["night_places"] == shown(at)["tonight"]["places"]
    )
    at.do("p1", "close_night")
    with pytest.raises(NotHost, match="has been closed"):
        at.do("p2", "start")


def test_a_weekly_night_keeps_its_local_time_when_the_clocks_change_and_skips_empty_weeks(desk, clock):
    at = table_with(desk, "Ann", "Bob")
    times = {"starts_at": clock.now + HOUR, "ends_at": clock.now + 4 * HOUR}
    at.do("p1", "plan_night", break_s=60, weekly=True, zone=" europe/london", **times)

    def local(night):
        moments = (night["starts_at"], night["ends_at"])
        return [
            f"{datetime.fromtimestamp(ms / 1000, ZoneInfo('Europe/London')):%d %b %H:%M}" for ms in moments
        ]

    after(at, clock, HOUR)
    at.play_out()
    night = after(at, clock, 3 * HOUR)
    assert (night["over"], night["next_starts_at"]) == (True, times["starts_at"] + 7 * DAY)
    at.crowd.away = {"p1", "p2"}
    assert local(after(at, clock, 6 * HOUR)) == ["18 Mar 20:00", "18 Mar 23:00"]
    night = after(at, clock, 16 * DAY)
    assert (local(night), night["starts_at"]) == (
        ["01 Apr 20:00", "01 Apr 23:00"],
        times["starts_at"] + 21 * DAY - HOUR,
    )
    at.do("p1", "close_night")
    assert shown(at)["night"] is None


@pytest.mark.parametrize(
    ("chosen", "plan", "says"),
    [
        ({"real_dice": True}, {}, "real box"),
        ({"clock_s": 3600}, {}, "less than an hour"),
        ({"format": Format(rounds=None)}, {}, "games that end"),
        ({}, {"ends_at": 0}, "in the future"),
        ({}, {"starts_at": 2 * HOUR}, "after the start"),
        ({}, {"ends_at": 7 * DAY}, "six days"),
        ({}, {"starts_at": 2000 * DAY, "ends_at": 2001 * DAY}, "five years"),
        ({}, {"break_s": 4}, "at least 5"),
        ({}, {"weekly": True}, "needs a time zone"),
        ({}, {"zone": "../../etc/passwd"}, "not a time zone"),
    ],
)
def test_a_plan_that_cannot_work_is_refused_with_the_reason(desk, clock, chosen, plan, says):
    at = table_with(desk, "Ann", **chosen)
    plan = {"ends_at": HOUR, "break_s": 60} | plan
    version = at.version
    with pytest.raises((Illegal, Invalid), match=says):
        at.do(
            "p1",
            "plan_night",
            **{key: clock.now + v if key.endswith("_at") else v for key, v in plan.items()},
        )
    assert at.version == version


def test_settings_cannot_be_changed_to_spoil_a_plan_and_an_entry_needs_one(desk, clock):
    at = night_of(desk, clock, starts_in=HOUR, stakes=Stakes(night=200))
    with pytest.raises(Illegal, match="real box"):
        at.do("p1", "configure", settings={"real_dice": True})
    at.play_game()
    assert not models.LedgerEntry.objects.exists(), "A game before the night takes no entry."
    at.do("p1", "close_night")
    with pytest.raises(Illegal, match="no night is planned"):
        at.do("p1", "start")


def test_a_host_cannot_shut_an_entrant_out_of_a_game(desk, clock):
    at = night_of(desk, clock, stakes=Stakes(night=500))
    at.play_game()
    for kind, fields in (("sit_out", {"player": "p3"}), ("start", {"sit_out": ["p3"]})):
        with pytest.raises(Illegal, match="Cy has paid tonight's entry"):
            at.do("p1", kind, **fields)
    at.do("p1", "start")
    at.do("p1", "sit_out", player="p3")
    assert (list(at.table.absence.covered), len(at.table.game.round.seats)) == (["p3"], 3)
    with pytest.raises(Illegal, match="Merge them"):
        at.do("p1", "merge", player="p3", into="p2")


def test_someone_who_is_removed_gets_their_entry_back_or_is_never_charged_it(desk, clock):
    at = night_of(desk, clock, stakes=Stakes(night=500))
    at.join("Di")
    at.do("p1", "start")
    at.move("p2")
    for player in ("p2", "p3"):
        at.do("p1", "remove", player=player)
        desk.run(automatic.cover(at.room.live, player))
    at.play_out()
    assert set(shown(at)["night"]["entrants"]) == {"p1", "p2", "p4"}
    at.do("p1", "close_night")
    assert (balances(at)["p2"], balances(at)["p3"], at.table.pool, audit(at.id)) == (0, 0, 0, [])


def test_points_from_one_night_are_not_added_by_a_merge(desk, clock):
    at = night_of(desk, clock)
    at.play_game()
    with pytest.raises(Illegal, match="Both have played tonight"):
        at.do("p1", "merge", player="p3", into="p2")


def test_the_state_gives_the_terms_that_an_entry_is_really_paid_on(desk, clock):
    at = night_of(desk, clock, stakes=Stakes(night=500, kitty=90))
    at.play_game()
    at.do("p1", "configure", settings={"stakes": {"kitty": 0}})
    assert shown(at)["night"]["kitty"] == 90


def test_closing_twice_keeps_the_champion_unless_the_plan_is_cancelled(desk, clock):
    at = night_of(desk, clock)
    at.play_game()
    for _ in range(2):
        at.do("p1", "close_night")
    assert shown(at)["night"]["places"]
    at.do("p1", "close_night", cancel=True)
    assert shown(at)["night"] is None


def test_a_game_that_everyone_walked_away_from_does_not_hold_the_night_open(desk, clock):
    at = night_of(desk, clock, stakes=Stakes(game=5, night=500))
    at.do("p1", "start")
    at.move("p2")
    assert not after(at, clock, 8 * HOUR - 1)["over"]
    assert (after(at, clock, 1)["over"], set(balances(at).values())) == (True, {0})


def test_a_short_night_with_a_long_break_still_has_a_game(desk, clock):
    at = table_with(desk, "Ann", "Bob")
    at.do("p1", "plan_night", ends_at=clock.now + 10 * MINUTE, break_s=900)
    assert after(at, clock, 0)["next_game_at"] == clock.now + 5 * MINUTE
