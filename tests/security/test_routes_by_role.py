"""Every route, from every role."""

import json

import pytest

from tests.security.routes import POSTED, readable, routes
from tests.security.scene import MEMBERS, OUTSIDERS, ROLES, SEAT, Scene, command, read
from tests.support.client import call, fetch

YOU = {"host": ["p1"], "seat": ["p2"], "other seat": ["p3"]} | {role: [] for role in OUTSIDERS}
UPDATES = "/api/v1/tables/{code}/updates"
# A QR code needs an address that phones can reach, so these tests come by a name.
PUB = {"Host": "pub.test"}


@pytest.fixture(scope="module")
def played(server):
    scene = Scene(server, stakes={"round": 5})
    scene.do("host", "start")
    scene.do("seat", "roll", step=scene.turn["step"], dice=2)
    scene.do("host", "end_game")
    return scene


def credentials(scene, role):
    person = scene.people[role]
    return {
        "token": {"token": person.token, "headers": PUB},
        "cookie": {"headers": person.browser(None) | PUB},
    }


@pytest.mark.parametrize("route", sorted(set(routes()) - POSTED))
def test_whoever_has_the_code_may_read_and_nobody_reads_a_secret(server, played, route):
    secrets = [secret for person in played.people.values() for secret in (person.token, person.cookie)]
    for role in ROLES:
        for way, options in credentials(played, role).items():
            answer = fetch(server, readable(played.code)[route], **options)
            # Polling with a dead token is refused, as a socket's hello is, so that its client finds out.
            dead = route == UPDATES and way == "token" and role in OUTSIDERS and role != "watcher"
            assert answer.status == (401 if dead else 404 if route == "/metrics" else 200), (role, way)
            assert not any(secret and secret in answer.text for secret in secrets)


@pytest.mark.parametrize("route", [route for route in routes() if "{code}" in route])
def test_no_role_finds_a_table_without_its_code(server, played, route):
    body = {"name": "Zoë", "pass": "none", "reaction": "wow"}
    body = (command("leave") if route.endswith("commands") else body) if route in POSTED else None
    for role in ROLES:
        path = route.format(code="ZZZZZZ", number=1, player=SEAT)
        assert fetch(server, path, body, **credentials(played, role)["token"]).status == 404, role


def test_each_role_is_told_only_of_its_own_place(server, played):
    for way in ("token", "cookie"):
        told = {
            role: call(server, played.path, **credentials(played, role)[way]).json["you"] for role in ROLES
        }
        assert told == YOU


def test_only_players_react(server, played):
    for role in ROLES:
        person, cheer = played.people[role], {"type": "react", "reaction": "cheer"}
        for options in ({"token": person.token}, {"headers": person.browser(server.url)}):
            status = call(server, f"{played.path}/reactions", cheer, **options).status
            assert status == (204 if role in MEMBERS else 401), role
        with played.socket(additional_headers=person.browser(server.url)) as socket:
            socket.send(json.dumps({"type": "hello"}))
            assert read(socket)["you"] == YOU[role]
            socket.send(json.dumps(cheer))
            while (frame := read(socket))["type"] == "presence":
                pass
            assert frame.get("code", "reaction") == ("reaction" if role in MEMBERS else "unauthorized")


def test_any_role_may_open_a_table_or_join_one_but_not_by_a_taken_name_or_a_locked_door(server):
    scene = Scene(server)

    def statuses(path, name):
        tokens = enumerate(person.token for person in scene.people.values())
        return {call(server, path, {"name": name.format(n)}, token=token).status for n, token in tokens}

    assert statuses("/tables", "Zoë") == statuses(f"{scene.path}/players", "Guest {}") == {201}
    assert statuses(f"{scene.path}/players", " SEAT ") == {409}
    scene.do("host", "lock", on=True)
    assert statuses(f"{scene.path}/players", "Latecomer {}") == {403}


def test_no_role_claims_a_seat_without_its_pass_and_a_pass_works_once(server):
    scene, elsewhere = Scene(server), Scene(server)
    real, foreign = (table.do("seat", "seat_pass")["pass"] for table in (scene, elsewhere))
    altered = f"{scene.do('host', 'seat_pass')['pass'].split(':')[0]}:{real.split(':')[1]}"

    def claim(text, token=None):
        return call(server, f"{scene.path}/claims", {"pass": text}, token=token)

    for person in scene.people.values():
        assert [claim(text, person.token).status for text in ("", foreign, altered)] == [401] * 3
    assert claim(real).json["player"] == SEAT
    assert claim(real).status == 401
    for send in (scene.by_token, scene.by_cookie):
        assert send("seat", command("sit_out"))["code"] == "unauthorized"


def test_a_pass_dies_when_its_player_is_removed(server):
    scene = Scene(server)
    kept = scene.do("seat", "seat_pass")["pass"]
    scene.do("host", "remove", player=SEAT)
    assert call(server, f"{scene.path}/claims", {"pass": kept}).status == 401


@pytest.mark.parametrize("path", ["/admin/", "/admin/games/commit/", "/admin/auth/user/add/"])
def test_no_role_at_a_table_gets_into_the_admin(server, played, path):
    for role in ROLES:
        for options in credentials(played, role).values():
            answer = fetch(server, path, **options)
            assert (answer.status, answer.headers["Location"].split("?")[0]) == (302, "/admin/login/")
