"""Two servers are one site: things happen once, and are seen on both."""

import json

import pytest
from websockets.exceptions import ConnectionClosed

from tests.faults import verdict
from tests.support.client import Client, call, catch_up, open_table, play


def at_once(*sendings):
    """Send each client's command before reading any answer."""
    for client, command in sendings:
        client.socket.send(json.dumps(command))
    return [
        client.until(lambda frame, command=command: frame.get("id") == command["id"])
        for client, command in sendings
    ]


def close_code(client):
    with pytest.raises(ConnectionClosed) as closed:
        client.until(lambda frame: False)
    return closed.value.rcvd.code


def test_the_same_move_through_both_servers_is_made_once(site):
    [here] = open_table(site.one, "Ann", format={"rounds": None})
    there = Client(site.two, here.code, here.player, here.token)
    here.do("start")
    for number in range(30):
        turn = catch_up([here, there])["turn"]
        move = {"type": "shut", "tiles": turn["ways"][0]} if turn["roll"] else {"type": "roll", "dice": 2}
        move |= {"step": turn["step"], "id": str(number)}
        resent, before = number % 2, here.version
        replies = at_once((here, move), (there, move if resent else move | {"id": f"twin {number}"}))
        outcomes = {reply.get("version") or reply["code"] for reply in replies}
        assert outcomes == ({before + 1} if resent else {before + 1, "stale"})
        here.reach(before + 1)
    assert max(verdict.stored_log(site.one, here.code)) == here.version


def test_a_correction_sent_to_both_servers_and_sent_again_is_entered_once(site):
    ann, ben, _ = site.table()
    twin = Client(site.two, ann.code, ann.player, ann.token)
    entry = {"type": "correct", "id": "once", "debit": ben.player, "credit": ann.player, "amount": 3}
    entry["note"] = "Crisps"
    replies = [reply for _ in range(2) for reply in at_once((ann, entry), (twin, entry))]
    assert replies == [{"type": "ack", "id": "once", "version": ann.version}] * 4
    players = call(site.two, f"/tables/{ann.code}").json["state"]["players"]
    assert [player["balance"] for player in players] == [3, -3]


def test_computers_move_once_and_pools_are_paid_once_though_both_servers_play_them(site):
    ann, ben, wat = site.table(format={"rounds": 4}, stakes={"round": 5, "game": 7})
    for level in ("expert", "hard", "easy"):
        ann.do("add_computer", level=level)
    ann.do("start")
    state = play([ann, ben, wat])
    log = verdict.stored_log(site.one, ann.code)
    assert sorted(event["pool"] for event in verdict.events_in(log, "paid_out")) == ["game", *["round"] * 4]
    assert ann.state == ben.state == wat.state
    assert [*verdict.unverified(site.two, ann.code, log), *verdict.unbalanced(state, log)] == []
    assert list(verdict.unaudited(site.one)) == []


@pytest.mark.parametrize("server_dies", [False, True])
def test_a_clock_runs_out_once_even_if_the_server_that_started_it_dies(site, server_dies):
    ann, ben, _ = site.table(clock_s=5, format={"rounds": 2})
    ann.do("start")
    assert ann.turn["player"] == ann.player
    if server_dies:
        site.one.kill()
    ben.until(lambda frame: any(event["type"] == "turn_ended" for event in frame.get("events", ())))
    ben.do("sit_out")
    log = verdict.stored_log(site.two, ann.code)
    assert [event["player"] for event in verdict.events_in(log, "stood_in")].count(ann.player) == 1
    assert verdict.events_in(log, "turn_ended")[0]["stand_in"]


def test_who_is_present_is_known_on_both_servers(site):
    ann, ben, wat = site.table()

    def ann_sees(present, watchers):
        while [frame for frame in ann.frames if frame["type"] == "presence"][-1:] != [
            {"type": "presence", "present": present, "watchers": watchers}
        ]:
            ann.read()

    ann_sees([ann.player, ben.player], 1)
    ben.close()
    wat.close()
    ann_sees([ann.player], 0)


def test_a_player_removed_on_one_server_is_cut_off_on_the_other(site):
    ann, ben, _ = site.table()
    ann.do("remove", player=ben.player)
    assert close_code(ben) == 4401


def test_a_removal_holds_at_once_on_a_server_that_has_not_heard_of_it(site):
    ann, ben, _ = site.table()
    site.redis.kill()
    ann.do("remove", player=ben.player)
    rename = {"type": "rename", "id": "late", "name": "Still here"}
    ben.socket.send(json.dumps(rename))
    assert close_code(ben) == 4401
    assert call(site.two, f"/tables/{ann.code}/commands", rename, token=ben.token).code == "unauthorized"
    assert verdict.events_in(verdict.stored_log(site.one, ann.code), "renamed") == []


def test_a_new_code_never_reaches_a_watcher_on_the_other_server(site):
    ann, ben, wat = site.table()
    ann.do("change_code")
    assert catch_up([ann, ben])["code"] == ben.state["code"] != ann.code
    assert close_code(wat) == 4404
    assert ann.state["code"] not in json.dumps(wat.frames)
    assert call(site.two, f"/tables/{ann.code}").code == "unknown_table"


def test_a_table_deleted_on_one_server_closes_on_the_other(site):
    ann, ben, wat = site.table()
    assert ann.send("delete_table")["type"] == "ack"
    assert [close_code(ben), close_code(wat)] == [4404, 4404]
