"""Every route, from every role."""

import json

import pytest

from tests.security.routes import ONLY_POSTED, POSTED, plan_a_night, readable, routes
from tests.security.scene import OUTSIDERS, RESULTS, SEAT, HandedOn, Scene, command, read
from tests.support.client import call, fetch

ROLES = HandedOn.roles
MEMBERS = [role for role in ROLES if role not in OUTSIDERS]
YOU = dict(zip(MEMBERS, (["p1"], ["p2"], ["p3"], ["p5"], ["p6"]), strict=True)) | {
    role: [] for role in OUTSIDERS
}
UPDATES = "/api/v1/tables/{code}/updates"
UNUSUAL = {"/metrics": 404, "/language/en-gb": 302, "/app": 302}
EXPORT = "/api/v1/tables/{code}/export"
# At no push service that the server would send to.
SUBSCRIPTION = {"endpoint": "https://push.invalid/x", "keys": {"p256dh": "A" * 87, "auth": "A" * 22}}
# A QR code needs an address that phones can reach, so these tests come by a name.
PUB = {"Host": "pub.test"}


@pytest.fixture(scope="module")
def played(servers):
    scene = HandedOn(*servers, acting=True, stakes={"round": 5})
    scene.do("host", "start")
    scene.do("seat", "roll", step=scene.turn["step"], dice=2)
    scene.do("co-host", "end_game")
    plan_a_night(scene)
    return scene


@pytest.fixture
def far(servers):
    return servers[1]


def credentials(scene, role):
    person = scene.people[role]
    return {
        "token": {"token": person.token, "headers": PUB},
        "cookie": {"headers": person.browser(None) | PUB},
    }


@pytest.mark.parametrize("route", sorted(set(routes()) - ONLY_POSTED - {EXPORT}))
def test_whoever_has_the_code_may_read_and_nobody_reads_a_secret(far, played, route):
    secrets = [secret for person in played.people.values() for secret in (person.token, person.cookie)]
    for role in ROLES:
        for way, options in credentials(played, role).items():
            answer = fetch(far, readable(played.code)[route], **options)
            # Polling with a dead token is refused, as a socket's hello is, so that its client finds out.
            dead = route == UPDATES and way == "token" and role in OUTSIDERS and role != "watcher"
            assert answer.status == (401 if dead else UNUSUAL.get(route, 200)), (role, way)
            assert not any(secret and secret in answer.text for secret in secrets)


def answers(usual, **others):
    """The status that each role gets. `members` and `outsiders` name several."""
    groups = {"members": MEMBERS, "outsiders": OUTSIDERS, "owner": ["host"], "removed": ["removed player"]}
    return dict.fromkeys(ROLES, usual) | {role: others[group] for group in others for role in groups[group]}


def test_only_the_owner_downloads_the_table(far, played):
    for way in ("token", "cookie"):
        path = EXPORT.format(code=played.code)
        got = {role: fetch(far, path, **credentials(played, role)[way]).status for role in ROLES}
        assert got == answers(403, outsiders=401, owner=200)


# What is sent, with `{}` for a number that differs each time, and what comes back.
POSTS = {
    "/tables": ({"name": "Zoë"}, answers(201)),
    "/solo": ({"name": "Zoë"}, answers(200)),
    "/me/link": ({}, answers(201, outsiders=409) | {"another table's host": 201}),
    "/me/tables": ({"link": "a guess", "keep": True}, answers(401)),
    "/tables/{code}/players": ({"name": "Guest {}"}, answers(201, removed=403)),
    "/tables/{code}/claims": ({"key": "AAAA-AAAA-AAAA-AAAA-AAAA"}, answers(401)),
    "/tables/{code}/asks": ({"name": "seat"}, answers(201, removed=403)),
    "/tables/{code}/asks/claims": ({"ticket": "a guess"}, answers(401, removed=403)),
    "/tables/{code}/asks/answers": ({"ticket": "a guess"}, answers(401)),
    "/tables/{code}/asks/withdrawals": ({"ticket": "a guess"}, answers(401)),
    "/tables/{code}/screens/asks": ({}, answers(201, removed=403)),
    "/tables/{code}/commands": ({"type": "lock", "id": "{}", "on": False}, None),  # By command, next door.
    "/tables/{code}/reactions": ({"reaction": "wow"}, answers(204, outsiders=401)),
    "/tables/{code}/results": (RESULTS, answers(403, outsiders=401, owner=200)),
    "/tables/{code}/screens": ({}, answers(403, outsiders=401, owner=201)),
    "/tables/{code}/undelete": ({}, answers(404, owner=204)),
    "/tables/{code}/forwarding": ({}, answers(200)),
    "/console": ({"link": "a guess"}, answers(401)),
    "/console/tables": ({"code": "AAAAAA"}, answers(401)),
    "/tables/{code}/push": (SUBSCRIPTION, answers(400, outsiders=401)),
    "/tables/{code}/push/seen": ({}, answers(200, outsiders=401)),
    "/tables/{code}/push/off": ({}, answers(204, outsiders=401)),
}


def post(scene, route, role, code):
    body, _answers = POSTS[route.removeprefix("/api/v1")]
    headers = scene.people[role].browser(scene.server.url)
    if isinstance(body, bytes):
        headers["Content-Type"] = "text/csv"
    else:
        body = {
            key: part.format(ROLES.index(role)) if isinstance(part, str) else part
            for key, part in body.items()
        }
    return fetch(scene.server, route.format(code=code), body, headers=headers)


@pytest.mark.parametrize("route", sorted(POSTED - {"/api/v1/tables/{code}/commands"}))
def test_a_route_that_changes_something_answers_each_role_as_it_should(servers, route):
    scene = HandedOn(*servers, acting=True)
    got = {role: post(scene, route, role, scene.code).status for role in ROLES}
    assert got == POSTS[route.removeprefix("/api/v1")][1]


def finding(scene, route, role, code):
    if route in POSTED:
        return post(scene, route, role, code)
    path = route.format(code=code, number=1, player=SEAT)
    return fetch(scene.server, path, **credentials(scene, role)["token"])


AT_A_TABLE = [route for route in routes() if "{code}" in route and not route.endswith("/forwarding")]


def test_no_role_finds_a_table_without_its_code(played):
    for route in AT_A_TABLE:
        assert {finding(played, route, role, "ZZZZZZ").status for role in ROLES} == {404}, route


def test_a_deleted_table_is_unknown_to_every_role_and_only_its_owner_brings_it_back(servers):
    scene, undelete = HandedOn(*servers, acting=True), "/api/v1/tables/{code}/undelete"
    assert (
        call(
            servers[0], f"{scene.path}/commands", command("delete_table"), token=scene.people["host"].token
        ).status
        == 200
    )
    for route in set(AT_A_TABLE) - {undelete}:
        for role in ("host", "co-host", "former owner"):
            assert finding(scene, route, role, scene.code).status == 404, (route, role)
    got = {role: post(scene, undelete, role, scene.code).status for role in reversed(ROLES)}
    assert got == answers(404, owner=204)
    assert [call(each, scene.path).status for each in servers] == [200, 200]


def test_a_new_code_is_told_only_to_players(servers):
    scene = HandedOn(*servers, acting=True)
    scene.do("host", "change_code")
    told = {role: post(scene, "/api/v1/tables/{code}/forwarding", role, scene.code).code for role in ROLES}
    assert [role for role in ROLES if told[role]] == MEMBERS


def test_each_role_is_told_only_of_its_own_place(far, played):
    for way in ("token", "cookie"):
        told = {role: call(far, played.path, **credentials(played, role)[way]).json["you"] for role in ROLES}
        assert told == YOU


def test_only_players_react(far, played):
    for role in ROLES:
        person, cheer = played.people[role], {"type": "react", "reaction": "cheer"}
        for options in ({"token": person.token}, {"headers": person.browser(far.url)}):
            status = call(far, f"{played.path}/reactions", cheer, **options).status
            assert status == (204 if role in MEMBERS else 401), role
        with played.socket(additional_headers=person.browser(far.url)) as socket:
            socket.send(json.dumps({"type": "hello"}))
            assert read(socket)["you"] == YOU[role]
            socket.send(json.dumps(cheer))
            while (frame := read(socket))["type"] == "presence":
                pass
            assert frame.get("code", "reaction") == ("reaction" if role in MEMBERS else "unauthorized")


def test_any_role_may_open_a_table_or_join_one_but_not_by_a_taken_name_or_a_locked_door(server):
    scene = HandedOn(server, server, acting=True)

    def statuses(path, name):
        tokens = enumerate(person.token for role, person in scene.people.items() if role != "removed player")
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

    for role, person in scene.people.items():
        statuses = {claim(text, person.token).status for text in ("", foreign, altered)}
        assert statuses == {403 if role == "removed player" else 401}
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
def test_no_role_at_a_table_gets_into_the_admin(far, played, path):
    for role in ROLES:
        for options in credentials(played, role).values():
            answer = fetch(far, path, **options)
            assert (answer.status, answer.headers["Location"].split("?")[0]) == (302, "/admin/login/")
