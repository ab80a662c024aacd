"""`Client` as a host, coming back by its token, and keeping to its author's limit."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from shutbox import Client, Invalid, Refusal
from tests.support.client import call, open_table
from tests.support.processes import PATIENCE


def first_choice(turn):
    return turn.ways[0] if turn.roll else turn.dice[0]


def test_a_program_hosts_a_game_and_comes_back_by_its_token(server):
    host = Client.host(server.url, "Bot", {"pace_ms": 0, "stakes": {"round": 5}})
    assert host.send("add_computer", level="easy")["player"] == "p2"
    old_code = host.code
    host.send("change_code")
    assert (host.code != old_code, len(host.state["players"])) == (True, 2)
    host.send("start")

    back = Client.resume(server.url, host.code, f"{host.token}\n")
    state = back.play(first_choice)
    assert (back.player, state["game"]["over"], state["game"]["early"]) == ("p1", True, False)
    assert state == call(server, f"/tables/{host.code}").json["state"]  # The patches have added up.

    back.send("configure", settings={"stakes": {"round": 9}})  # Its own raise is its author's yes.
    back.send("start")
    assert "p1" in back.play(first_choice)["game"]["totals"]


def test_what_cannot_be_done_is_refused_with_its_cause(server):
    host = Client.host(server.url, "Bot")
    for attempt, code, cause in [
        (lambda: host.send("dance"), "invalid", "known command"),
        (lambda: host.send("shut", tiles={1, 2}), "invalid", "plain values"),
        (lambda: Client.host(server.url, "Bot", {"pace_ms": -1}), "invalid", "pace"),
        (lambda: Client.host(server.url, "Bot", "fast"), "invalid", "must be a dict"),
        (lambda: Client.resume(server.url, host.code, "a-guess"), "unauthorized", "no place"),
        (lambda: Client.resume(server.url, host.code, None), "invalid", "token"),
    ]:
        with pytest.raises(Refusal, match=cause) as refusal:
            attempt()
        assert refusal.value.code == code


def test_a_bot_does_not_sit_down_at_a_stake_above_its_limit(server):
    (ann,) = open_table(server, "Ann", stakes={"game": 250, "unit": "GBP", "decimals": 2})
    for limit in ({}, {"max_stake": 249}):
        with pytest.raises(Refusal, match=r"2\.50 GBP.*max_stake=250"):
            Client.join(server.url, ann.code, "Bot", **limit)
    with pytest.raises(Invalid, match="max_stake"):
        Client.join(server.url, ann.code, "Bot", max_stake=2.5)
    bot = Client.join(server.url, ann.code, "Bot", max_stake=250)
    assert [player["status"] for player in bot.state["players"]] == ["seated", "seated"]


@contextmanager
def playing(bot, host):
    """The bot waits for a game in a thread. The table's end frees that thread, whatever has happened."""
    with ThreadPoolExecutor() as pool:
        try:
            yield pool.submit(bot.play, first_choice)
        finally:
            host.do("delete_table")


def test_a_bot_sits_in_again_after_a_raise_within_its_limit(server):
    (ann,) = open_table(server, "Ann")
    bot = Client.join(server.url, ann.code, "Bot", max_stake=10)
    with playing(bot, ann):
        ann.do("configure", settings={"stakes": {"round": 10}})
        assert ann.state["players"][1]["status"] == "sitting_out"
        ann.wait_for(lambda state: state["players"][1]["status"] == "seated")


@pytest.mark.parametrize("stakes", [{"round": 11}, {"game": 11}, {"round": 10, "unit": "GBP"}])
def test_a_bot_stays_out_of_a_game_above_its_limit(server, stakes):
    (ann,) = open_table(server, "Ann", computers=["easy"])
    bot = Client.join(server.url, ann.code, "Bot", max_stake=10)
    ann.do("configure", settings={"stakes": stakes})
    ann.do("start")
    ann.do("end_game")
    with playing(bot, ann) as game:
        game.result(PATIENCE)
        me = call(server, f"/tables/{ann.code}").json["state"]["players"][2]
    assert (me["status"], me["balance"]) == ("sitting_out", 0)
