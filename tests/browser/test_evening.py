"""A whole pub at once: a big screen, twelve phones and two computers."""

import csv
import re
from collections import Counter

from playwright.sync_api import expect

from tests.support.client import call
from tests.support.pages import BALANCES
from tests.support.processes import wait_until

NAMES = ["Maggie", "Tom", "Priya", "Old Bill", "Zoë", "李明", "O'Brien", "🎲", "<b>Al</b>", "=1+1", "Sam"]
STAKE = 10
# Three tiles keep the turns short, and cannot all be shut in one roll.
SETTINGS = {"rules": {"start": [4, 8, 9]}, "format": {"rounds": 3}, "stakes": {"round": STAKE}}


class Pub:
    def __init__(self, server, code):
        self.server, self.code, self.phones = server, code, {}

    @property
    def state(self):
        return call(self.server, f"/tables/{self.code}").json["state"]

    def seat(self, phone, name):
        phone.player = next(player["id"] for player in self.state["players"] if player["name"] == name)
        self.phones[phone.player] = phone
        return phone

    def play(self, until):
        """Each move is tapped on the phone whose turn it is, once that phone has caught up."""
        while not until(state := self.state):
            turn = state["turn"]
            if phone := self.phones.get(turn["player"]):
                expect(phone.table).to_have_attribute("data-step", str(turn["step"]))
                phone.move()
            else:
                wait_until(lambda turn=turn: self.state["turn"] != turn)

    def ledger(self):
        text = call(self.server, f"/tables/{self.code}/ledger.csv").text
        return list(csv.DictReader(text.removeprefix("\ufeff").splitlines()))


def under_way(number):
    return lambda state: state["game"]["round"] == number and state["pool"] > 0


def test_every_screen_ends_the_evening_agreeing_with_the_ledger(server, phones):
    host = phones()
    pub = Pub(server, host.host(NAMES[0], **SETTINGS))
    pub.seat(host, NAMES[0])
    tv = phones(1280, 720).visit(f"/t/{pub.code}/tv")
    guests = [pub.seat(phones().join(pub.code, name), name) for name in NAMES[1:]]
    for level in ("hard", "expert"):
        host.command("add_computer", level=level)
    expect(tv.page.locator(".name-tag")).to_have_count(13)
    host.start()

    pub.play(until=under_way(1))
    late = pub.seat(phones().join(pub.code, "Late Kate"), "Late Kate")
    expect(tv.page.locator(f"[data-player={late.player}]")).to_contain_text("waiting")

    pub.play(until=under_way(2))
    guests[0].page.reload()
    offline = guests[4]
    offline.context.set_offline(True)
    pub.play(until=lambda state: state["turn"]["player"] == offline.player or state["game"]["round"] == 3)
    offline.context.set_offline(False)

    pub.play(until=under_way(3))
    host.command("leave")
    pub.play(until=lambda state: state["game"]["over"])

    entries, state = pub.ledger(), pub.state
    balances = Counter()
    for entry in entries:
        balances[entry["player"]] += int(entry["amount"])
    assert balances == {player["id"]: player["balance"] for player in state["players"]}
    assert (len(balances), balances.total(), state["pool"]) == (14, 0, 0)
    assert Counter(entry["round"] for entry in entries if entry["kind"] == "ante") == {
        "1": 13,
        "2": 14,
        "3": 14,
    }

    assert state["door"]["owner"] == host.player
    expect(guests[0].page.locator("[data-action=start]")).to_be_visible()
    expect(guests[0].button("Host")).to_have_count(0)
    expect(tv.page.locator(".podium-again")).to_have_text("Anyone who played the last game can start another")
    assert tv.page.locator(".tv-board tbody tr").evaluate_all(BALANCES) == balances
    for phone in pub.phones.values():
        expect(phone.table).to_have_attribute("data-phase", "over")
        phone.page.locator(".scoreboard button").click()
        assert phone.page.locator(".scoreboard tbody tr").evaluate_all(BALANCES) == balances
    offline.errors[:] = [error for error in offline.errors if not re.search("net::|WebSocket", error)]
