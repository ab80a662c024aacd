"""A staked cup for forty: a big screen, four phones, and programs in the other seats."""

import csv
import re
import uuid
from collections import Counter

from playwright.sync_api import expect

from tests.support.client import call
from tests.support.pages import BALANCES
from tests.support.processes import wait_until
from tests.support.screen import amount, every_row

SEATS = 40
ANTE, GAME_STAKE = 10, 25
SETTINGS = {
    # Few tiles keep the turns short, and digital scores part the field.
    "rules": {"start": [5, 7, 8, 9], "scoring": "digital"},
    "format": {"kind": "cup", "play": "together"},
    "stakes": {"round": ANTE, "game": GAME_STAKE},
}

# Each seat that the big screen has stamped as out, for as long as the page lives.
WATCH_EXITS = """() => {
    window.exits = new Set();
    new MutationObserver(() => {
        for (const seat of document.querySelectorAll(".seat.out")) exits.add(seat.dataset.player);
    }).observe(document.body, {subtree: true, childList: true, attributeFilter: ["class"]});
}"""


class Crowd:
    def __init__(self, server, code):
        self.server, self.path = server, f"/tables/{code}"
        self.phones, self.tokens = {}, {}

    @property
    def state(self):
        return call(self.server, self.path).json["state"]

    def seat_phone(self, phone, name):
        phone.player = next(player["id"] for player in self.state["players"] if player["name"] == name)
        self.phones[phone.player] = phone
        return phone

    def seat_program(self, name):
        joined = call(self.server, f"{self.path}/players", {"name": name}).json
        self.tokens[joined["player"]] = joined["token"]

    def move(self, turn):
        if phone := self.phones.get(turn["player"]):
            expect(phone.table).to_have_attribute("data-step", str(turn["step"]))
            for tile in turn["ways"][0] if turn["roll"] else []:
                phone.page.locator(f"button.tile[data-tile='{tile}']").click()
            if not turn["roll"]:
                phone.page.locator("[data-action=roll]").first.click()
            wait_until(lambda: self.state["turns"].get(turn["player"]) != turn)
            return
        move = {"type": "shut", "tiles": turn["ways"][0]} if turn["roll"] else {"type": "roll", "dice": 2}
        command = {"id": uuid.uuid4().hex, "step": turn["step"], **move}
        answer = call(self.server, f"{self.path}/commands", command, token=self.tokens[turn["player"]])
        assert answer.status == 200, answer.text

    def play_round(self, without=None):
        """A move for each seat in turn, until the round ends or waits only for `without`."""
        number = self.state["round"]["number"]
        while (state := self.state)["round"] and state["round"]["number"] == number:
            if not (turns := [turn for seat, turn in state["turns"].items() if seat != without]):
                break
            for turn in turns:
                self.move(turn)
        return state

    def ledger(self):
        text = call(self.server, f"{self.path}/ledger.csv").text
        return list(csv.DictReader(text.removeprefix("\ufeff").splitlines()))


def test_every_screen_ends_a_staked_cup_agreeing_with_the_ledger(server, phones):
    host = phones()
    code = host.host("Maggie", **SETTINGS)
    crowd = Crowd(server, code)
    crowd.seat_phone(host, "Maggie")
    dropping, _steady = (crowd.seat_phone(phones().join(code, name), name) for name in ("Zoë", "<b>Al</b>"))
    for number in range(SEATS - len(crowd.phones)):
        crowd.seat_program(f"Guest {number}")
    tv = phones(1280, 720).page
    tv.clock.install()
    tv.goto(f"{server.pub_url}/t/{code}/tv")
    expect(tv.locator(".name-tag")).to_have_count(SEATS)
    tv.evaluate(WATCH_EXITS)
    host.start()
    expect(tv.locator(".seat")).to_have_count(SEATS)

    crowd.move(crowd.state["turns"][host.player])
    late = crowd.seat_phone(phones().join(code, "Late Kate"), "Late Kate")
    dropping.context.set_offline(True)
    scores = crowd.play_round(without=dropping.player)["round"]["scores"]
    expect(tv.locator(".tv-aside")).to_contain_text("Still playing: Zoë")
    for seat, score in scores.items():
        expect(tv.locator(f".seat[data-player={seat}] .seat-score")).to_have_text(str(score))
    dropping.context.set_offline(False)

    fields = [SEATS]
    while (state := crowd.play_round())["round"]:
        fields.append(len(state["round"]["seats"]))
        expect(tv.locator(".seat:not(.done)")).to_have_count(fields[-1])
    game, entries = state["game"], crowd.ledger()
    balances = Counter({late.player: 0})
    for entry in entries:
        balances[entry["player"]] += int(entry["amount"])
    assert dict(balances) == {player["id"]: player["balance"] for player in state["players"]}
    assert (balances.total(), state["pool"], len(game["places"])) == (0, 0, SEATS)
    antes = Counter(entry["round"] for entry in entries if entry["kind"] == "ante")
    assert antes.pop("") == SEATS, "Each seat pays the game's stake, which belongs to no round."
    assert antes == {str(number): field for number, field in enumerate(fields, 1)}

    names = {player["id"]: player["name"] for player in state["players"]}
    [winner] = game["winners"]
    expect(tv.locator("[data-place='1'] .name-tag")).to_have_text(names[winner])
    assert set(tv.evaluate("[...exits]")) == set(game["out"])
    board = every_row(tv, "podium", SEATS + 1)
    assert {seat: amount(row["net"] or "0") for seat, row in board.items()} == dict(balances)
    for phone in crowd.phones.values():
        expect(phone.table).to_have_attribute("data-phase", "over")
        expect(phone.page.locator(".verdict")).to_contain_text(
            re.compile(f"{re.escape(names[winner])}|You win")
        )
        assert phone.page.locator(".seats li").evaluate_all(BALANCES) == dict(balances)
    dropping.errors[:] = [error for error in dropping.errors if not re.search("net::|WebSocket", error)]
