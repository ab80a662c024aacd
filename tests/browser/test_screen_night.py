"""A planned night from its countdown to its champion, with no host there once the plan is made.

The server's clock is stepped on by one break at a time, so nothing depends on how fast the games go.
"""

import csv
import re
import signal
import time
from collections import Counter

from playwright.sync_api import expect

from tests.faults import rigged
from tests.support.client import Client, call, join
from tests.support.pages import assert_accessible
from tests.support.processes import wait_until
from tests.support.screen import (
    amount,
    assert_tidy,
    every_row,
    play_round,
    run_the_clock_on,
    tv,
    wooden_table,
)

__all__ = ["tv"]

SEATS, BREAK_S = 30, 900
ANTE, GAME_STAKE, ENTRY = 10, 100, 200
SETTINGS = {
    "rules": {"start": [6, 7, 8, 9]},  # Short turns.
    "format": {"kind": "totals", "rounds": 2, "play": "together"},
    "clock_s": 600,
    "pace_ms": 0,
    "stakes": {
        "round": ANTE,
        "game": GAME_STAKE,
        "night": ENTRY,
        "prizes": [50, 30, 20],
        "kitty": 10,
        "unit": "£",
        "decimals": 2,
    },
}
AMOUNTS = """(rows, cell) => Object.fromEntries(
    rows.map((row) => [row.dataset.player, row.querySelector(cell).textContent]))"""

# The call is up for only five seconds, which a busy machine could miss.
KEEP_THE_CALL = """() => new MutationObserver(() => {
    window.called ||= document.querySelector(".last-orders")?.textContent;
}).observe(document.body, {subtree: true, childList: true})"""


class Pub:
    def __init__(self, server, phones):
        self.server, self._phones = server, phones
        opened = call(server, "/tables", {"name": "Maggie", "seated": False, "settings": SETTINGS})
        self.landlady = Client(server, **opened.json)
        self.code = self.landlady.code
        self.watcher = Client(server, self.code)
        self.phones, self.programs = {}, {}

    def id_of(self, name):
        state = self.watcher.wait_for(lambda state: name in [player["name"] for player in state["players"]])
        return next(player["id"] for player in state["players"] if player["name"] == name)

    def seat_on_a_phone(self, name, *friends):
        phone = self._phones(on=self.server).join(self.code, name)
        for friend in friends:
            phone.button("Add a player on this phone").click()
            phone.page.get_by_label("Their name").fill(friend)
            phone.page.keyboard.press("Enter")
            expect(phone.page.get_by_role("dialog")).to_have_count(0)
        self.phones |= {self.id_of(each): phone for each in (name, *friends)}
        return phone

    def seat_a_program(self, name):
        program = join(self.server, self.code, name)
        self.programs[program.player] = program

    def step_the_clock(self):
        self.server.process.send_signal(signal.SIGUSR1)

    def next_game(self, number):
        self.step_the_clock()
        return self.watcher.wait_for(lambda state: state["game"] and state["game"]["number"] == number)

    def play_round(self):
        """Those who are here play their boxes out. The table then has to manage without the rest."""
        number = self.watcher.state["round"]["number"]

        def turn_of(seat):
            state = self.watcher.state
            return state["turns"].get(seat) if state["round"] and state["round"]["number"] == number else None

        # A shared phone offers its seats in the order of their deadlines.
        here = [seat for seat in [*self.phones, *self.programs] if turn_of(seat)]
        for seat in sorted(here, key=lambda seat: turn_of(seat)["deadline"]):
            while turn := turn_of(seat):
                self._move(turn)
                # By its step, since a turn's deadline also changes when the clocks are held.
                while (turn_of(seat) or {}).get("step") == turn["step"]:
                    self.watcher.read()
        return self.watcher.wait_for(lambda state: not state["round"] or state["round"]["number"] > number)

    def _move(self, turn):
        if program := self.programs.get(turn["player"]):
            move = ("shut", {"tiles": turn["ways"][0]}) if turn["roll"] else ("roll", {"dice": 2})
            program.do(move[0], step=turn["step"], **move[1])
            return
        phone = self.phones[turn["player"]]
        expect(phone.table).to_have_attribute("data-step", str(turn["step"]))
        for tile in turn["ways"][0] if turn["roll"] else []:
            phone.page.locator(f"button.tile[data-tile='{tile}']").click()
        if not turn["roll"]:
            phone.page.locator("[data-action=roll]").first.click()

    def ledger(self):
        text = call(self.server, f"/tables/{self.code}/ledger.csv").text
        return list(csv.DictReader(text.removeprefix("\ufeff").splitlines()))

    def balances(self):
        sums = Counter()
        for entry in self.ledger():
            sums[entry["player"]] += amount(entry["amount"])
        return sums


def column(rows, name):
    return {seat: amount(row[name]) for seat, row in rows.items() if row[name]}


def assert_the_result_is_the_ledgers(screen, pub, before, entrants):
    """The game's result, and then the night's table. Gives the balances."""
    state, balances = pub.watcher.state, pub.balances()
    game, seated = state["game"], [p["id"] for p in state["players"] if p["status"] == "seated"]
    rows = every_row(screen, "podium", len({*game["totals"], *seated}))
    won = {seat: balances[seat] - before[seat] + ENTRY * (seat in entrants) for seat in game["totals"]}
    assert column(rows, "net") == won
    assert {seat: row["place"] for seat, row in rows.items() if row["place"]} == game["places"]
    assert {seat for seat, row in rows.items() if row["crown"]} == set(game["winners"])
    assert_tidy(screen)

    rows = every_row(screen, "night", len(state["tonight"]["places"]))
    assert column(rows, "tonight") == {seat: balances[seat] for seat in rows}
    [footer] = wait_until(
        lambda: screen.locator(".tv-ranking > p").all_text_contents() or run_the_clock_on(screen)
    )
    assert f"Night pool £{state['pools']['night'] / 100:.2f}" in footer
    assert re.search(rf"£{balances['kitty'] / 100:.2f} to .?Season pot", footer)
    expect(screen.locator(".tv-countdown")).to_have_text(re.compile(r"Next game in\d+:\d\d"))
    assert_tidy(screen)
    return balances


def test_a_staked_night_runs_itself_to_a_champion_and_every_screen_agrees_with_the_ledger(
    start_server, phones
):
    server = start_server(program=rigged.PROGRAM, CLOCK_STEP=str(BREAK_S), SHUTBOX_CLOCK_GRACE="2")
    pub = Pub(server, phones)
    pub.landlady.do("name_table", name="The Red Lion")
    pub.landlady.do("name_kitty", name="Season pot")
    pub.seat_on_a_phone("Zoë")
    pub.seat_on_a_phone("Tom", "Dick", "Harry")
    homer = pub.seat_on_a_phone("Homer")
    for number in range(SEATS - 1 - len(pub.phones)):
        pub.seat_a_program(f"Guest {number}" if number else "Bartholomew Featherstonehaugh")
    screen = phones(1280, 720, on=server).page
    screen.clock.install()
    screen.goto(f"{server.pub_url}/t/{pub.code}/tv")

    pub.landlady.do("plan_night", ends_at=int(time.time() + 3.9 * BREAK_S) * 1000, break_s=BREAK_S)
    pub.landlady.wait_for(lambda state: state["night"]["begun"])
    pub.landlady.close()
    expect(screen.locator(".tv-countdown")).to_have_text(re.compile(r"First game in1[45]:\d\d"))
    expect(screen.locator(".name-tag")).to_have_count(SEATS - 1)
    assert_tidy(screen)

    # The first game: Homer goes home halfway, and Kate comes too late for it.
    first = set(pub.next_game(1)["round"]["seats"])
    pub.play_round()
    gone = pub.id_of("Homer")
    pub.phones.pop(gone).visit("/livez")
    pub.seat_on_a_phone("Late Kate")
    state = pub.play_round()
    assert (len(first), state["game"]["stood_in"]) == (SEATS - 1, {gone: 1})
    balances = assert_the_result_is_the_ledgers(screen, pub, Counter(), first)
    assert_accessible(screen)
    on_leaving, kate = balances[gone], pub.id_of("Late Kate")

    assert set(pub.next_game(2)["round"]["seats"]) == first - {gone} | {kate}
    pub.play_round()
    expect(screen.locator(".seat-note .place")).to_have_count(SEATS - 1)
    assert_tidy(screen)
    pub.play_round()
    assert assert_the_result_is_the_ledgers(screen, pub, balances, {kate})[gone] == on_leaving

    pub.next_game(3)
    pub.play_round()
    pub.step_the_clock()
    expect(screen.locator(".tv-aside")).to_contain_text("Last orders ·")
    assert_tidy(screen)
    pub.play_round()
    state = pub.watcher.wait_for(lambda state: state["night"]["over"])

    balances, places = pub.balances(), state["night"]["places"]
    assert {p["id"]: p["balance"] for p in state["players"]} == {**balances, pub.landlady.player: 0}
    assert (balances.total(), state["pool"], state["game"]["number"], len(places)) == (0, 0, 3, SEATS)
    assert balances["kitty"] == (3 * (SEATS - 1) * GAME_STAKE + SEATS * ENTRY) // 10
    rows = every_row(screen, "champion", SEATS)
    assert {seat: row["place"] for seat, row in rows.items()} == places
    assert column(rows, "tonight") == {seat: balances[seat] for seat in places}
    expect(screen.locator(".tv-board footer")).to_contain_text(f"£{balances['kitty'] / 100:.2f} to")
    champions = [player["name"] for player in state["players"] if places.get(player["id"]) == 1]
    headline = screen.locator("#screen h1").text_content()
    assert "of the night!" in headline
    assert len(champions) > 4 or all(name in headline for name in champions)
    assert_tidy(screen)
    assert_accessible(screen)

    for phone in {*pub.phones.values(), homer.visit(f"/t/{pub.code}")}:
        expect(phone.page.locator(".tonight .champion")).to_have_text(headline)
        for listing, cell in (".seats li", ".balance"), (".tonight tbody tr", ".net"):
            shown = phone.page.locator(listing).evaluate_all(AMOUNTS, cell)
            assert len(shown) >= 5
            assert {seat: amount(text) for seat, text in shown.items()} == {s: balances[s] for s in shown}
    assert server.run("audit").returncode == 0


def test_a_night_that_is_near_takes_the_place_of_an_old_result_and_last_orders_are_called(server, tv):
    host = wooden_table(server, "Ann", "Bob")
    host.do("start")
    play_round(host, Ann=[1], Bob=[2])
    host.do("configure", settings={"real_dice": False, "stakes": {"game": 5}})
    join(server, host.code, "Cy")
    page, now = tv(host.code).page, int(time.time()) * 1000
    expect(page.locator(".podium")).to_be_visible()
    host.do("plan_night", starts_at=now + 1_800_000, ends_at=now + 7_200_000, break_s=60)
    expect(page.locator(".tv-aside")).to_contain_text("The night starts at")
    expect(page.locator(".tv-countdown")).to_contain_text("First game in")
    expect(page.locator(".tv-welcome")).to_contain_text("5 points a game")

    host.do("plan_night", ends_at=now + 7_200_000, break_s=900)
    expect(page.locator(".tv-aside")).to_contain_text("Last orders at")
    expect(page.locator(".tv-welcome")).to_contain_text("5 points a game")
    host.do("start")
    page.evaluate(KEEP_THE_CALL)
    host.do("close_night")
    assert wait_until(lambda: page.evaluate("window.called")) == "Last orders!The last game"
    assert_tidy(page)
