"""Who is winning and what it is worth, as a phone and the big screen show it and a phone says it."""

import pytest
from playwright.sync_api import expect

from tests.support import screen
from tests.support.client import open_table
from tests.support.pages import assert_accessible, assert_fits
from tests.support.processes import wait_until

ANN, BOB, CY, DI = SEATS = "p1", "p2", "p3", "p4"
STAKES = {"round": 50, "game": 200, "unit": "£", "decimals": 2, "prizes": [70, 30], "kitty": 10}
OPENING = [(2, 5, 9, 7), (3, 4, 8, 12)]
# The format, each round's scores, and who wears the crown after it. Ann wins every game and no last round.
GAMES = {
    "rounds": ({"rounds": 3}, [*OPENING, (9, 8, 1, 4)], [{ANN}] * 3),
    "totals": ({"rounds": 3}, [(6, 5, 9, 7), (1, 4, 8, 12), (9, 8, 1, 4)], [{BOB}, {ANN}, {ANN}]),
    "knockout": ({"limit": 15}, [*OPENING, (9, 8)], [{ANN}] * 3),
    "race": ({"limit": 20}, [(5, 5, 9, 7), (3, 4, 8, 12), (9, 9, 1, 4)], [{ANN, BOB}, {ANN}, {ANN}]),
    "cup": ({"rounds": 2}, [*OPENING, (2, 8), (6, 3)], [{ANN}, set(), {ANN}, {ANN}]),
}
ON_A_PHONE = """() => {
    const read = (selector, entry) =>
        Object.fromEntries([...document.querySelectorAll(selector)].map(entry));
    const row = (cell) => cell.closest("[data-player]").dataset.player;
    return {
        places: read(".scoreboard .place:not(:empty)", (cell) => [row(cell), Number(cell.textContent)]),
        crowned: [...document.querySelectorAll(".scoreboard .crown")].map(row).sort(),
        amounts: read(".scoreboard .net", (cell) => [row(cell), cell.textContent]),
        pools: read("[data-pool] b", (cell) => [cell.closest("li").dataset.pool, cell.textContent]),
    };
}"""


def pounds(pence, sign=""):
    sign = "\N{MINUS SIGN}" if pence < 0 else sign if pence else ""
    return f"{sign}£{abs(pence) / 100:.2f}"


def seat_four(server, phones, **settings):
    """Ann keeps score for a real box, so that the test chooses every score. Bob has the phone."""
    (ann,) = open_table(server, "Ann", real_dice=True, stakes=STAKES, **settings)
    bob = phones().join(ann.code, "Bob")
    ann.do("add_players", names=["Cy", "Di"])
    return ann, bob


def take_down(host, scores):
    by_seat = dict(zip(SEATS, scores, strict=False))
    while turn := host.turn or next((t for p, t in host.state["turns"].items() if p in by_seat), None):
        score = by_seat[turn["player"]]
        host.do("score", step=turn["step"], open=[score] if score <= 9 else [score - 9, 9])


def play_round(host, scores):
    take_down(host, scores)
    host.do("confirm_round", step=host.state["round"]["confirm_step"])


def by_the_engine(state):
    game = state["game"]
    return {
        "places": state["last_round"]["places"],
        "amounts": {seat: pounds(game["net"][seat], "+") for seat in game["totals"]},
        "pools": {kind: pounds(amount) for kind, amount in state["pools"].items() if amount},
    }


def assert_shown(read, wanted):
    def shown():
        found = read()
        return found | {"crowned": set(found["crowned"])}

    try:
        wait_until(lambda: shown() == wanted)
    finally:
        assert shown() == wanted


def amounts(phone, of):
    return phone.page.locator(f".paid[data-of={of}] [data-player]")


def spoken(phone):
    return phone.page.locator("#announcements p")


@pytest.mark.parametrize("kind", GAMES)
def test_the_crown_the_places_and_every_amount_follow_the_engine_after_each_round(phones, server, kind):
    format_, rounds, crowns = GAMES[kind]
    ann, bob = seat_four(server, phones, format={"kind": kind} | format_)
    tv = phones(1280, 720).visit(f"/t/{ann.code}/tv")
    expect(tv.page.locator(".tv")).to_have_attribute("data-status", "online")
    ann.do("start")
    for scores, crowned in zip(rounds, crowns, strict=True):
        play_round(ann, scores)
        wanted = by_the_engine(ann.state) | {"crowned": crowned}
        assert_shown(lambda: bob.page.evaluate(ON_A_PHONE), wanted)
        # The big screen names those who have just gone out in the place of its pools.
        exits = {"pools": {}} if ann.state["last_round"]["out"] else {}
        if not crowned:  # Those who go through a cup's stage start level, and it gives them no place.
            exits["places"] = {seat: wanted["places"][seat] for seat in ann.state["game"]["out"]}
        assert_shown(lambda: screen.standing(tv.page), wanted | exits)
        if not ann.state["game"]["over"]:
            last = ann.state["last_round"]["net"]
            expect(amounts(bob, "round").filter(has_text="Bob")).to_have_text(f"Bob {pounds(last[BOB], '+')}")
            first = pounds(ann.state["first_prize"]["game"])
            expect(bob.page.locator("[data-pool=game] small")).to_have_text(f"{first} to 1st")

    game = ann.state["game"]
    assert game["winners"] == [ANN]
    assert ANN not in ann.state["last_round"]["winners"]
    expect(bob.page.locator(".verdict h2")).to_have_text("Ann wins!")
    expect(amounts(bob, "game").first).to_have_text(f"Ann {pounds(game['net'][ANN], '+')}")
    expect(amounts(bob, "game").filter(has_text="Bob")).to_have_text(f"Bob {pounds(game['net'][BOB], '+')}")
    expect(bob.page.locator(".seats bdi")).to_have_text(["Ann", "Bob", "Cy", "Di"])
    assert ann.state["players"][-1]["kitty"]


def test_a_tug_has_no_leader_until_it_is_won_and_a_game_stake_alone_is_told(phones, server):
    (ann,) = open_table(server, "Ann", real_dice=True, format={"kind": "tug"}, stakes=STAKES)
    bob = phones().join(ann.code, "Bob")
    tv = phones(1280, 720).visit(f"/t/{ann.code}/tv")
    ann.do("start")
    ann.do("score", step=ann.turn["step"], open=[1, 2])
    expect(bob.page.locator("[data-pool=game]")).to_have_text("Game pool £4.00 £2.52 to 1st")
    expect(bob.page.locator(".crown")).to_have_count(0)
    ann.do("score", step=ann.turn["step"], open=list(range(1, 10)))
    ann.do("confirm_round", step=ann.state["round"]["confirm_step"])
    wanted = by_the_engine(ann.state) | {"crowned": {BOB}}
    assert_shown(lambda: bob.page.evaluate(ON_A_PHONE), wanted)
    assert_shown(lambda: screen.standing(tv.page), wanted)
    expect(amounts(bob, "game")).to_have_text(["Bob +£0.52"])


def test_within_a_round_the_crown_and_the_words_mean_the_game(phones, server):
    ann, bob = seat_four(server, phones, format={"kind": "totals", "rounds": 2, "play": "together"})
    standing = bob.page.locator(".slate .standing")
    ann.do("start")
    play_round(ann, (2, 10, 17, 7))
    expect(standing).to_have_text("You are 3rd of 4, 8 behind")

    ann.do("score", step=ann.state["turns"][CY]["step"], open=[1])
    expect(bob.page.locator(".slate")).to_contain_text("Total to beat 18")
    expect(bob.page.locator("tr:has(.ringed) bdi")).to_have_text("Cy")
    expect(bob.page.locator("tr:has(.crown) bdi")).to_have_text("Ann")
    ann.do("score", step=ann.state["turns"][BOB]["step"], open=[4])
    # Ann's round in hand counts for the mean score so far, 9.
    expect(standing).to_have_text("You are 2nd of 4, about 3 behind")
    expect(bob.page.locator(".scoreboard bdi")).to_have_text(["Ann", "Bob", "Di", "Cy"])
    expect(bob.page.locator(".scoreboard")).to_contain_text("Places count a round still to play as 9.")
    assert_accessible(bob.page)
    assert_fits(bob.page)
    bob.page.get_by_role("link", name="Score sheet").click()
    expect(bob.page).to_have_url(f"{server.pub_url}/t/{ann.code}/book/games/1")


def test_a_cups_last_two_on_the_same_score_are_both_shown_going_out(phones, server):
    ann, bob = seat_four(server, phones, format={"kind": "cup", "play": "together"})
    ann.do("start")
    take_down(ann, (3, 16, 16, 16))
    expect(bob.page.locator("tr:has-text('going out') bdi")).to_have_text(["Bob", "Cy", "Di"])


def test_a_staked_knockout_can_be_followed_by_ear(phones, server):
    format_, rounds, _ = GAMES["knockout"]
    ann, bob = seat_four(server, phones, format={"kind": "knockout"} | format_)
    ann.do("start")
    for scores in rounds:
        play_round(ann, scores)
    expect(spoken(bob)).to_contain_text(
        [
            "Round 1, out at 15",
            "The round’s best is 2.",
            "Round pool: £2.00, of which first place would win £2.00.",
            "Game pool: £8.00, of which first place would win £5.04.",
            "Ann wins round 1 with 2.",
            "Ann leads the game.",
            "Bob is 2nd of 4, 3 behind.",
            "Total: 5",
            "This round, Bob is down £0.50.",
            "Round 2, out at 15",
            "Cy and Di are out, at 15 or more",
            "Total: 9",
            "Bob wins round 3 with 8.",
            "Ann wins!",
            "The last one standing",
            "You came 2nd of 4",
            "Total: 17",
            "In this game, Ann is up £5.54 and Bob is down £0.34.",
        ]
    )


def test_a_second_game_says_how_the_night_and_the_teams_stand(phones, server):
    (ann,) = open_table(server, "Ann", real_dice=True, stakes={"game": 100, "unit": "£", "decimals": 2})
    ann.do("offer_teams", names=["Crown", "Swan"], open=True)
    ann.do("set_team", team="Crown")
    bob = phones().visit(f"/t/{ann.code}")
    bob.page.get_by_label("Your team").select_option("Crown")
    bob.page.get_by_label("Your name").fill("Bob")
    assert_accessible(bob.page)
    assert_fits(bob.page)
    bob.button("Sit in").click()
    expect(bob.page.locator(".seats li").last).to_contain_text("Bob you, Crown")
    bob.page.get_by_label("Your team").select_option("Swan")
    ann.wait_for(lambda state: state["players"][-1].get("team") == "Swan")

    for _ in range(2):
        ann.do("start")
        play_round(ann, (3, 8))
    tonight = ann.state["tonight"]
    expect(bob.page.locator(".verdict")).to_contain_text("Over the evening, Bob is 2nd of 2, and down £2.00.")
    expect(amounts(bob, "game")).to_have_text(["Ann +£1.00", "Bob \N{MINUS SIGN}£1.00"])
    expect(bob.page.locator(".tonight td.net")).to_have_text(["+£2.00", "\N{MINUS SIGN}£2.00"])
    expect(bob.page.locator(".team-scores li")).to_have_text(
        [f"{team} {tonight['teams'][team]:g}" for team in ("Crown", "Swan")]
    )
    expect(bob.page.get_by_label("Your team")).to_have_count(0)
    assert_accessible(bob.page)
    assert_fits(bob.page)
