"""The main path in Firefox and WebKit. Every other browser test is in Chromium."""

import pytest

from tests.support import engines
from tests.support.client import open_table


def take_turn(guest, host, seat):
    """By tapping, until the table says that the turn is over."""
    while turn := turn_of(host, seat):
        guest.find(f".table[data-step='{turn['step']}']:is([data-phase=roll], [data-phase=pay])")
        for tap in (
            [f".tile[data-tile='{tile}']" for tile in turn["ways"][0]]
            if turn["roll"]
            else ["[data-action=roll]"]
        ):
            guest.tap(f"{tap}:not([disabled], [aria-disabled=true])")
        host.wait_for(lambda _, turn=turn: turn_of(host, seat) != turn)


def turn_of(host, seat):
    return next(
        (turn for turn in (host.turn, *host.state["turns"].values()) if turn and turn["player"] == seat), None
    )


def host_plays(host):
    while turn := turn_of(host, host.player):
        host.do(
            "shut" if turn["roll"] else "roll", step=turn["step"], tiles=(turn["ways"] or [[]])[0], dice=2
        )
        host.wait_for(lambda _, turn=turn: turn_of(host, host.player) != turn)


@pytest.mark.parametrize("engine", [engines.firefox, engines.webkit])
def test_a_guest_joins_plays_both_ways_through_a_restart_and_checks_the_book_and_the_dice(
    engine, start_server
):
    server = start_server()
    small = {"rules": {"start": [5, 6, 7, 8]}, "format": {"equal_turns": True}, "stakes": {"round": 5}}
    [host] = open_table(server, "Ann", **small)
    with engine() as guest:
        guest.visit(server, f"/t/{host.code}")
        guest.find("input[type=text], input:not([type])").send_keys("Bob")
        guest.tap_on("Sit in")
        host.wait_for(lambda state: len(state["players"]) == 2)
        host.do("start")
        host_plays(host)
        take_turn(guest, host, "p2")
        guest.find(".table[data-phase=over]")

        host.connect(server.restart())
        host.do("configure", settings={"format": {"play": "together"}})
        host.do("start")
        host.wait_for(lambda state: len(state["turns"]) == 2)
        take_turn(guest, host, "p2")
        host_plays(host)
        guest.find(".table[data-phase=over]")
        host.do("correct", debit="p2", credit="p1", amount=100, note="A round of drinks")
        state = host.wait_for(lambda state: state["players"][1]["balance"] < -50)

        guest.visit(server, f"/t/{host.code}/book")
        guest.reads(f"You owe Ann {-state['players'][1]['balance']} points")
        guest.visit(server, f"/t/{host.code}/games/2")
        guest.tap_on("Check the dice")
        guest.reads("Yes. Every roll was fixed before the game began")
