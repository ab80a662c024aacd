"""The big screen says who is winning the game, and what it is worth."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.client import catch_up, open_table
from tests.support.pages import assert_accessible
from tests.support.screen import (
    LONE_SIX,
    LONG_NAMES,
    assert_tidy,
    names,
    play_round,
    score,
    standing,
    tv,
    wooden_table,
)

__all__ = ["tv"]

CLAMPED = "(names) => names.map((name) => name.scrollHeight > name.clientHeight + 4)"
POUNDS = {"unit": "£", "decimals": 2}


@pytest.mark.parametrize("play", ["together", "turns"])
def test_the_crown_is_the_games_though_another_wins_the_last_round(server, tv, play):
    stakes = POUNDS | {"round": 50, "game": 200, "prizes": [70, 30], "kitty": 10}
    host = wooden_table(
        server, "Ann", "Bea", "Hal", format={"kind": "totals", "rounds": 2, "play": play}, stakes=stakes
    )
    host.do("name_kitty", name="Season pot")
    page = tv(host.code).page
    host.do("start")
    play_round(host, Ann=[2], Bea=[5], Hal=[8, 9])
    score(host, Bea=[6], Hal=[1])
    expect(page.locator(".to-beat")).to_have_text("Total to beat11Bea")
    expect(page.locator(".pools > *")).to_have_text(
        ["", "Holds", "To first", "Round pool", "£1.50", "£1.50", "Game pool", "£6.00", "£3.78"]
    )
    shown = standing(page)
    assert "p3" not in shown["crowned"]
    assert shown["places"]["p3"] == 3
    expect(names(page, ".tv .best")).to_have_text(["Hal"])
    assert_tidy(page)

    play_round(host, Ann=[3])
    expect(page.locator("#screen h1")).to_have_text("Ann wins!")
    result = {
        "places": {"p1": 1, "p2": 2, "p3": 3},
        "crowned": {"p1"},
        "amounts": {"p1": "+£2.28", "p2": "−£1.38", "p3": "−£1.50"},
        "pools": {},
    }
    assert standing(page) == result
    expect(page.locator(".podium-step")).to_have_text(["Ann1st+£2.28", "Bea2nd−£1.38", "Hal3rd−£1.50"])
    assert standing(page) == result, "The kitty has no row."
    expect(page.locator(".tv-board footer")).to_have_text("£0.60 to Season pot")
    expect(page.locator(".tv-foot")).to_contain_text("Prizes: 70% and 30%")
    assert_tidy(page)
    assert_accessible(page)


def test_between_rounds_the_leaders_are_shown_with_who_moved(server, tv):
    people = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo"]
    host = wooden_table(server, *people, format={"kind": "totals", "rounds": 3, "play": "together"})
    host.do("start")
    play_round(host, **{name: [tile] for tile, name in enumerate(people, 1)})
    page = tv(host.code, brisk=False).page
    expect(page.locator(".to-beat")).to_contain_text("Round’s best")
    play_round(host, **{name: [9] for name in people} | {"Flo": [1]})
    score(host, Ann=[4])
    rows = ["1Flo▲57", "2Ann▼110", "3Bob▼111", "4Cy▼112", "5Di▼113"]
    lines = ["14", "Totals after round 2", *rows, "Flo climbs 5 places"]
    expect(page.locator(".to-beat strong, .tv-ranking :is(h2, li, p)")).to_have_text(lines)
    assert_tidy(page)


@pytest.mark.parametrize("play", ["together", "turns"])
def test_a_cup_never_promises_a_place_to_the_highest_total(server, tv, play):
    host = wooden_table(server, "Ann", "Bob", "Cy", format={"kind": "cup", "play": play})
    page = tv(host.code).page
    host.do("start")
    score(host, Ann=[5], Bob=[7, 9])
    expect(page.locator(".to-beat")).to_have_text("To go through15or lower")
    score(host, Cy=[7, 9])
    expect(names(page, ".tv [data-player]:has-text('going out')")).to_have_text(["Bob", "Cy"])
    assert_tidy(page)
    host.do("confirm_round", step=host.state["round"]["confirm_step"])
    expect(page.locator("#screen h1")).to_have_text("Ann wins!")


def test_the_podium_says_when_the_stand_in_won_the_cup(server, tv):
    seats = open_table(server, "Ann", "Bob", rules=LONE_SIX, format={"kind": "cup"})
    page, host = tv(seats[0].code).page, seats[0]
    host.do("start")
    while not host.state["game"]["over"]:
        step = host.turn["step"]
        host.do("stand_in", step=step)
        host.wait_for(lambda state: not (state["turn"] or {}).get("stand_in"))
    expect(page.locator(".podium-step").first).to_contain_text("stand-in")
    expect(page.locator(".tv-aside")).to_contain_text("The stand-in played for")
    assert_tidy(page)


def test_a_computers_name_and_its_note_are_not_cut_short(server, tv):
    stakes = POUNDS | {"round": 50}
    [ann] = open_table(server, "Ann", format={"kind": "knockout"}, stakes=stakes, chances=True)
    ann.do("start")
    ann.move()
    for level in ("hard", "beginner"):
        ann.do("add_computer", level=level)
    page = tv(ann.code).page
    expect(page.locator(".tv-name")).to_contain_text(
        ["Ann", "Hard computerwaiting", "Beginner computerwaiting"]
    )
    page.evaluate("document.fonts.ready.then(() => {})")
    assert not any(names(page, ".tv-name").evaluate_all(CLAMPED))
    assert_tidy(page)


def test_a_games_chances_are_marked_as_estimates(server, tv):
    seats = open_table(server, "Ann", "Bob", "Cy", format={"rounds": 3, "play": "together"})
    page = tv(seats[0].code).page
    seats[0].do("start")
    catch_up(seats)
    expect(page.locator(".seat-note")).to_have_text([re.compile("≈33% to win")] * 3)


def test_the_evenings_table_and_the_teams_score_follow_a_second_game(server, phones):
    host = wooden_table(server, *LONG_NAMES[3:6], format={"play": "together"}, stakes=POUNDS | {"game": 100})
    for player, team in {"p1": "Crown", "p2": "Swan", "p3": "Swan"}.items():
        host.do("set_team", player=player, team=team)
    for tiles in ([1, 2, 3], [2, 1, 3]):
        host.do("start")
        play_round(host, **{name: [tile] for name, tile in zip(LONG_NAMES[3:6], tiles, strict=True)})
    screen = phones(1280, 720)
    screen.page.clock.install()
    page = screen.visit(f"/t/{host.code}/tv").page
    expect(page.locator("[data-column=net]")).to_have_text(["+£2.00", "−£1.00", "−£1.00"])
    expect(page.locator("[data-column=tonight]")).to_have_text(["+£1.00", "+£1.00", "−£2.00"])
    assert_tidy(page)
    page.clock.fast_forward(12_000)
    teams = sorted(host.state["tonight"]["teams"].items(), key=lambda team: -team[1])
    expect(page.locator(".tv-ranking h2")).to_have_text(
        re.compile(".*".join(f"{n}.* {p:g}" for n, p in teams))
    )
    expect(page.locator(".tv-ranking .amount")).to_have_text(["+£1.00", "+£1.00", "−£2.00"])
    assert_tidy(page)
    assert_accessible(page)


@pytest.mark.parametrize("stakes", [{"round": 50}, {"round": 50, "game": 100}], ids=["one pool", "two pools"])
def test_the_longest_clock_fits_beside_the_headline_and_the_pools(server, phones, stakes):
    format_ = {"kind": "totals", "rounds": 2, "play": "together"}
    ann, _bob = open_table(server, "Ann", "Bob", format=format_, stakes=POUNDS | stakes, clock_s=600)
    ann.do("start")
    ann.do("roll", step=ann.state["turns"][ann.player]["step"], dice=2)
    page = phones(1280, 720).visit(f"/t/{ann.code}/tv").page
    page.locator(".clock").evaluate("(clock) => { clock.textContent = 'Grace period'; }")
    assert_tidy(page)
