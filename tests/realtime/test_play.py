import json
import re

import pytest
from websockets.exceptions import ConnectionClosed

from games.protocol.verification import read_record, verify
from tests.support.client import Client, call, catch_up, join, open_table, play


def closed_with(client):
    with pytest.raises(ConnectionClosed) as closed:
        client.until(lambda frame: False)
    return closed.value.rcvd.code


def test_people_and_every_level_play_a_staked_game_whose_record_verifies(server):
    levels = ["beginner", "easy", "medium", "hard", "expert"]
    clients = open_table(server, "Ann", "Bob", computers=levels, format={"rounds": 3}, stakes={"round": 50})
    clients[1].do("salt", value="ab" * 16)
    clients[0].do("start")
    state = play(clients)
    record = read_record(call(server, f"/tables/{state['code']}/games/1").text.encode())
    verify(record)
    assert record.salts == ("ab" * 16,)
    assert call(server, f"/tables/{state['code']}").json["state"] == state == clients[1].state


def test_a_table_of_forty_finishes_a_round(server):
    clients = open_table(
        server, *(f"Guest {n}" for n in range(40)), format={"equal_turns": True}, stakes={"round": 5}
    )
    clients[0].do("start")
    state = play(clients)
    assert len(state["last_round"]["scores"]) == 40
    assert all(client.state == state for client in clients)


def test_a_move_within_a_turn_is_the_same_size_for_any_number_of_seats(server):
    def shape(computers):
        [ann] = open_table(server, "Ann", computers=["easy"] * computers, stakes={"round": 5})
        ann.do("start")
        ann.move()
        ann.move()
        update = [frame for frame in ann.frames if frame["type"] == "update"][-1]
        return re.sub(r"[\d, ]", "", json.dumps(update))

    assert shape(1) == shape(100)


def test_roll_tapped_in_two_tabs_is_one_roll(server):
    [ann] = open_table(server, "Ann")
    ann.do("start")
    tabs = [ann, Client(server, ann.code, ann.player, ann.token)]
    for number, tab in enumerate(tabs):
        tab.socket.send(json.dumps({"type": "roll", "id": str(number), "step": ann.turn["step"], "dice": 2}))
    replies = [tab.until(lambda frame: frame["type"] in ("ack", "error")) for tab in tabs]
    assert sorted(reply.get("code", "ack") for reply in replies) == ["ack", "stale"]
    catch_up(tabs)
    assert [event["n"] for event in ann.events if event["type"] == "rolled"] == [1]


@pytest.mark.parametrize("text", ["", "{", "[]", '{"type": "dance"}', '{"type": "start"}', b"\xff"])
def test_a_malformed_frame_is_refused_and_the_socket_stays_open(server, text):
    [ann] = open_table(server, "Ann")
    ann.socket.send(text)
    assert ann.until(lambda frame: frame["type"] == "error")["code"] == "invalid"
    assert ann.do("start")["version"] == 2


def test_a_hint_ranks_every_way_is_recorded_and_leaves_the_step_alone(server):
    [ann] = open_table(server, "Ann")
    ann.do("start")
    assert ann.do("hint", step=ann.turn["step"])["hint"]["value"] == pytest.approx(0.0976137162)
    ann.move()
    turn = ann.turn
    ack = ann.do("hint", id="again", step=turn["step"])
    assert sorted(option["tiles"] for option in ack["hint"]["options"]) == sorted(turn["ways"])
    assert ann.turn == turn
    ann.move()
    assert ann.do("hint", id="again", step=turn["step"]) == ack
    events = call(server, f"/tables/{ann.code}/games/1").json["events"]
    assert [event["type"] for event in events].count("hinted") == 2


def test_hints_are_off_for_stakes(server):
    [ann] = open_table(server, "Ann", stakes={"round": 1})
    ann.do("start")
    assert ann.send("hint", step=ann.turn["step"])["code"] == "illegal"


def test_chances_go_only_to_screens_that_ask(server):
    ann, _bob = open_table(server, "Ann", "Bob")
    screen = Client(server, ann.code, chances=True)
    ann.do("start")
    chances = screen.until(lambda frame: frame["type"] == "chances")
    assert chances["chances"] == pytest.approx({"p1": 0.50149, "p2": 0.49851}, abs=1e-6)
    ann.move()
    assert "chances" not in [frame["type"] for frame in ann.frames]


def test_a_knockouts_chances_are_for_the_round_and_for_the_game(server):
    ann, _bob = open_table(server, "Ann", "Bob", format={"kind": "knockout"})
    screen = Client(server, ann.code, chances=True)
    ann.do("start")
    frame = screen.until(lambda frame: frame["type"] == "chances")
    assert frame["chances"] == {"p1": 0.50149, "p2": 0.49851}
    assert frame["game"] == {"chances": {"p1": 0.500019, "p2": 0.499981}, "exact": True}


def test_presence_and_reactions_leave_the_version_alone(server):
    ann, bob = open_table(server, "Ann", "Bob")
    version = ann.version
    bob.socket.send(json.dumps({"type": "react", "reaction": "cheer"}))
    assert ann.until(lambda frame: frame["type"] == "reaction")["player"] == bob.player
    watcher = Client(server, ann.code)
    bob.close()
    watcher.until(lambda frame: frame == {"type": "presence", "present": ["p1"], "watchers": 1})
    assert call(server, f"/tables/{ann.code}").json["version"] == version


def test_a_removed_players_socket_and_token_stop_at_once(server):
    ann, bob = open_table(server, "Ann", "Bob")
    ann.do("remove", player=bob.player)
    assert closed_with(bob) == 4401
    assert (
        call(server, f"/tables/{ann.code}/commands", {"type": "sit_in", "id": "x"}, token=bob.token).status
        == 401
    )


def test_a_new_code_is_told_to_players_and_not_to_watchers(server):
    ann, bob = open_table(server, "Ann", "Bob")
    watcher = Client(server, ann.code)
    ann.do("change_code")
    new = catch_up([ann, bob])["code"]
    assert closed_with(watcher) == 4404
    assert bob.state["code"] == new
    assert new not in json.dumps(watcher.frames)


def test_deleting_a_table_is_acknowledged_and_turns_everyone_away(server):
    ann, bob = open_table(server, "Ann", "Bob")
    ann.do("delete_table")
    assert closed_with(bob) == 4404
    assert call(server, f"/tables/{ann.code}").code == "unknown_table"


@pytest.mark.parametrize("command", ["change_code", "delete_table"])
def test_a_watcher_is_turned_away_in_their_own_language(server, command):
    [ann] = open_table(server, "Ann")
    german = {"Accept-Language": "de"}
    watcher = Client(server, ann.code, additional_headers=german)
    ann.do(command)
    told = watcher.until(lambda frame: frame["type"] == "error")["message"]
    assert told == call(server, f"/tables/{ann.code}", headers=german).json["message"]
    assert told != call(server, f"/tables/{ann.code}").json["message"]


def test_a_host_need_not_play(server):
    host = Client(server, **call(server, "/tables", {"name": "Landlord", "seated": False}).json)
    assert host.send("start")["code"] == "illegal"
    guest = join(server, host.code, "Ann")
    host.do("start")
    assert list(play([host, guest])["game"]["totals"]) == [guest.player]
