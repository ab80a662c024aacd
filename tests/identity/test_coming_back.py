"""The recovery key, passes and "That's me", as a program sees them."""

import re

import pytest

from games import limits
from games.engine.errors import Unauthorized
from games.engine.table import access, reentry, seating
from games.engine.table.events import Joined
from games.engine.table.state import Table
from games.identity import host_password, recovery
from games.limits import Allowance
from games.protocol.errors import RateLimited
from tests.faults.verdict import query
from tests.security.scene import HOST, OTHER, SEAT, HandedOn, Scene, command
from tests.support.client import call


@pytest.fixture
def scene(server):
    return Scene(server)


def claim(scene, **body):
    return call(scene.server, f"{scene.path}/claims", body)


def holds(scene, token):
    return call(scene.server, scene.path, token=token).json.get("you", [])


def ask(scene, name):
    return call(scene.server, f"{scene.path}/asks", {"name": name})


def collect(scene, asked):
    return call(scene.server, f"{scene.path}/asks/claims", {"ticket": asked["ticket"]})


def test_a_key_makes_the_owner_host_again_at_a_locked_table_more_than_once(server):
    scene = HandedOn(server, server, acting=True)
    key = scene.do("host", "recovery_key")["key"]
    assert re.fullmatch(r"\w{4}(-\w{4}){4}", key)
    scene.do("co-host", "lock", on=True)
    first, second = claim(scene, key=key).json, claim(scene, key=key.lower(), keep=True).json
    tokens = [scene.people["host"].token, first["token"], second["token"]]
    assert [holds(scene, token) for token in tokens] == [[], [HOST], [HOST]]
    state = call(server, scene.path, token=first["token"]).json["state"]
    assert [player["id"] for player in state["players"] if player["host"]] == [HOST]


def test_a_key_works_with_the_code_that_was_written_beside_it_and_follows_a_merge(scene):
    key = scene.do("host", "recovery_key")["key"]
    scene.do("host", "merge", player=HOST, into=OTHER)
    scene.do("host", "change_code")
    place = claim(scene, key=key).json
    assert (place["player"], place["code"] == scene.code) == (OTHER, False)


def test_a_key_is_acknowledged_again_but_is_nowhere_in_the_database_or_the_state(scene):
    making = command("recovery_key")
    key = scene.by_token("host", making)["key"]
    assert scene.by_socket("host", making)["key"] == key
    assert "key" not in scene.do("host", "recovery_key", preview=True)
    stored = [
        query(scene.server, f"SELECT * FROM games_{name}") for name in ("commit", "recoverykey", "table")
    ]
    assert key.replace("-", "") not in f"{stored}{scene.frame}".replace("-", "")
    assert claim(scene, key=key).status == 201


def test_a_wrong_or_ended_key_is_refused_and_changes_nothing(scene, server):
    older, newer = (scene.do("host", "recovery_key")["key"] for _ in range(2))
    foreign, before = Scene(server).do("host", "recovery_key")["key"], scene.frame["version"]
    assert {claim(scene, key=key).code for key in (older, foreign, newer[:-1], "", "\0")} == {"unauthorized"}
    assert {claim(scene, **body).code for body in ({}, {"key": newer, "pass": "x"})} == {"invalid"}
    assert scene.frame["version"] == before


def test_a_new_owner_ends_the_old_ones_key_passes_and_approvals_for_good(scene):
    key, asked = scene.do("host", "recovery_key")["key"], ask(scene, "other seat").json
    for_another, own = (scene.do("host", "seat_pass", player=player)["pass"] for player in (OTHER, HOST))
    scene.do("host", "answer_ask", ask=asked["number"], approve=True)
    for giver, heir in ("host", SEAT), ("seat", HOST):
        scene.do(giver, "pass_host", player=heir)
        refused = [claim(scene, key=key), claim(scene, **{"pass": for_another}), collect(scene, asked)]
        assert [answer.status for answer in refused] == [401] * 3
    assert claim(scene, **{"pass": own}).json["player"] == HOST


def test_only_the_phone_that_was_approved_gets_the_seat_and_only_once(scene):
    impostor, regular = ask(scene, "seat").json, ask(scene, "SEAT").json
    assert collect(scene, regular).status == 401
    scene.do("host", "answer_ask", ask=regular["number"], approve=True)
    assert collect(scene, impostor).status == 401
    assert holds(scene, collect(scene, regular).json["token"]) == [SEAT]
    assert collect(scene, regular).status == 401


def test_nobody_asks_for_the_owners_seat_a_computers_or_a_removed_players(scene):
    scene.do("host", "add_computer", level="easy")
    assert {ask(scene, name).code for name in ("host", "Easy", "removed player", "Nobody")} == {"illegal"}
    asked = ask(scene, "seat").json
    scene.do("host", "answer_ask", ask=asked["number"], approve=True)
    scene.do("host", "merge", player=HOST, into=SEAT)
    assert collect(scene, asked).status == 401


def test_someone_with_no_phone_yet_claims_their_name_even_at_a_locked_table(scene):
    scene.do("host", "add_players", names=["Zoë"])
    scene.do("host", "lock", on=True)
    assert call(scene.server, f"{scene.path}/players", {"name": "zoë"}).code == "name_taken"
    asked = ask(scene, "zoë").json
    scene.do("host", "answer_ask", ask=asked["number"], approve=True)
    assert holds(scene, collect(scene, asked).json["token"]) == ["p5"]
    scene.do("host", "lock", on=False)
    assert scene.frame["state"]["players"][-1]["phone"]


def people(*names):
    return Table().after(Joined(f"p{n}", name, None, True, True) for n, name in enumerate(names, 1))


def test_a_flood_of_requests_keeps_only_the_newest():
    table = people(*map(str, range(60))).after([access.SeatAsked("p2")] * 5)
    assert [ask.number for ask in table.access.asks] == [4, 5]
    table = table.after([access.SeatAsked(player) for player in table.players] * 2)
    assert len(table.access.asks) == access.MOST_ASKS


def test_a_released_table_that_holds_two_look_alike_names_keeps_both_people():
    table = people("O'Neil", "O’Neil")
    assert [reentry.ask(table, name)[0].player for name in ("O'Neil", "O’Neil")] == ["p1", "p2"]
    assert table.after(seating.rename(table, "p2", "o’neil")).players["p2"].name == "o’neil"


def test_guesses_at_a_key_are_limited_without_keeping_out_an_owner_who_is_elsewhere(
    desk, settings, monkeypatch
):
    monkeypatch.setattr(limits, "GUESSES", Allowance(limits.GUESSES.burst, 1e-6))
    table = desk.open_table("Ann")
    key, code = table.do("p1", "recovery_key")["key"], table.table.code
    settings.RATE_LIMITS = True
    for _ in range(10):
        with pytest.raises(Unauthorized):
            recovery.find(code, "a guess", "guesser")
    with pytest.raises(RateLimited):
        recovery.find(code.lower(), key, "guesser")
    assert recovery.find(code, key, "owner").table.pk == table.id


def test_guesses_at_the_host_password_are_limited(settings, monkeypatch):
    monkeypatch.setattr(limits, "GUESSES", Allowance(limits.GUESSES.burst, 1e-6))
    settings.HOST_PASSWORD, settings.RATE_LIMITS = "real ale", True
    for given in [None] * 20 + ["lager"] * 10:
        with pytest.raises(Unauthorized):
            host_password.check_host_password(given, "guesser")
    with pytest.raises(RateLimited):
        host_password.check_host_password("real ale", "guesser")
    host_password.check_host_password("real ale", "landlord")
