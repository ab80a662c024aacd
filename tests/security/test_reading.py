"""Who may read a table: locks, removed phones, the table's own screens and payment links."""

import json

import pytest
from websockets.exceptions import ConnectionClosed

from games.web.api.tables import PLAYERS_A_PAGE
from tests.security.routes import after_a_game, readable
from tests.security.scene import OTHER, REMOVED, SEAT, Person, Scene, command, exchange, read
from tests.support.client import call, fetch

LINK = "https://pay.example/seat-of-ours"
STRANGERS = ("watcher", "removed player", "another table's host")


@pytest.fixture
def scene(server):
    return Scene(server)


def browser(scene, role):
    return scene.people[role].browser(scene.server.url)


def post(scene, role, route, **body):
    return call(scene.server, f"{scene.path}/{route}", body, headers=browser(scene, role))


def add_screen(scene, role, *, approve=True):
    scene.people[role] = Person()
    number = post(scene, role, "screens/asks").json["screen"]
    if approve:
        scene.do("host", "answer_screen", screen=number, approve=True)
    return number


def listen(scene, role, **wants):
    socket = scene.socket(additional_headers=browser(scene, role))
    socket.send(json.dumps({"type": "hello", **wants}))
    return socket


def until(socket, wanted):
    while not wanted(frame := read(socket)):
        pass
    return frame


def last_words(socket):
    """The frames that a socket gets before it is closed, and the close code."""
    frames = []
    try:
        while True:
            frames.append(read(socket))
    except ConnectionClosed as closed:
        return frames, closed.rcvd.code


def at_the_table(scene):
    """All but the download of the whole table, which is the owner's alone."""
    return {
        route: path
        for route, path in readable(scene.code).items()
        if "{code}" in route and "/export" not in route
    }


def get(scene, role, path):
    return fetch(scene.server, path, headers=scene.people[role].browser(None) | {"Host": "pub.test"})


def test_a_locked_table_is_read_only_by_its_players_and_its_own_screens(server):
    scene = after_a_game(server)
    add_screen(scene, "own screen")
    add_screen(scene, "asking screen", approve=False)
    paths = at_the_table(scene)
    roles = ("seat", "own screen")
    before = {(role, route): get(scene, role, path).status for role in roles for route, path in paths.items()}
    scene.do("host", "lock", on=True)
    assert {(role, route): get(scene, role, paths[route]).status for role, route in before} == before
    for route, path in paths.items():
        for role in (*STRANGERS, "asking screen"):
            answer = get(scene, role, path)
            assert answer.status == 403, (route, role)
            assert "other seat" not in answer.text
            assert not route.startswith("/api/") or answer.code == "locked", route
    scene.do("host", "lock", on=False)
    assert call(server, scene.path).status == 200


@pytest.mark.parametrize("wants", [{}, {"patches": True}, {"moves": False}], ids=str)
def test_a_lock_closes_the_sockets_of_strangers_and_refuses_new_ones(servers, wants):
    scene = Scene(servers[0])
    add_screen(scene, "own screen")
    near, scene.server = servers
    stranger, screen = (listen(scene, role, **wants) for role in ("watcher", "own screen"))
    assert "error" not in [read(socket)["type"] for socket in (stranger, screen)]
    call(near, f"{scene.path}/commands", command("lock", on=True), token=scene.people["host"].token)
    for socket in (stranger, listen(scene, "watcher", **wants)):
        frames, code = last_words(socket)
        assert (frames[-1]["code"], code) == ("locked", 4403)
        assert {frame["type"] for frame in frames} <= {"presence", "error"}
    screen.send('{"type": "ping"}')
    assert until(screen, lambda frame: frame["type"] in ("pong", "error"))["type"] == "pong"


def test_a_poll_that_was_following_is_refused_once_the_table_is_locked(scene):
    version = call(scene.server, f"{scene.path}/updates").json["frames"][0]["version"]
    scene.do("host", "lock", on=True)
    for after in (version, version + 1):
        assert call(scene.server, f"{scene.path}/updates?after={after}").code == "locked"


def test_a_screen_follows_a_new_code_only_while_a_host_says_that_it_is_theirs(scene):
    number, waiting = add_screen(scene, "ours"), add_screen(scene, "theirs", approve=False)
    assert post(scene, "theirs", "screens/asks").json["screen"] == waiting, "Asking again keeps the number."
    ours, theirs = listen(scene, "ours"), listen(scene, "theirs")
    read(ours), read(theirs)
    scene.do("host", "change_code")
    new = until(ours, lambda frame: frame["type"] == "update")["state"]["code"]
    assert new not in str(last_words(theirs))
    assert get(scene, "ours", f"/t/{scene.code}/tv").headers["Location"] == f"/t/{new}/tv"
    assert post(scene, "theirs", "forwarding").json == {"code": None, "screen": waiting, "removed": None}

    old, scene.path = scene.path, f"/tables/{new}"
    scene.do("host", "answer_screen", screen=waiting, approve=True)
    assert call(scene.server, f"{old}/forwarding", {}, headers=browser(scene, "theirs")).code == new
    scene.do("host", "lock", on=True)
    scene.do("host", "answer_screen", screen=number, approve=False)
    assert last_words(ours)[1] == 4403


def test_the_owners_link_makes_a_screen_the_tables_own_and_a_new_owner_is_asked_again(scene, server):
    ours, theirs = (post(at, "host", "screens").json["pass"] for at in (scene, Scene(server)))
    scene.do("host", "lock", on=True)
    assert [post(scene, "watcher", "screens/asks", **{"pass": bad}).status for bad in (theirs, "x")] == [
        401
    ] * 2
    assert post(scene, "watcher", "screens/asks", **{"pass": ours}).code == scene.code
    assert get(scene, "watcher", f"/t/{scene.code}/tv").status == 200
    scene.do("host", "pass_host", player=SEAT)
    assert get(scene, "watcher", f"/t/{scene.code}/tv").status == 403
    assert post(scene, "watcher", "screens/asks", **{"pass": ours}).status == 401


def test_a_flood_of_screens_does_not_push_out_the_tables_own(scene):
    ours = add_screen(scene, "ours")
    latest = [add_screen(scene, "prankster", approve=False) for _ in range(6)][-3:]
    assert [screen["number"] for screen in scene.frame["state"]["door"]["screens"]] == [ours, *latest]


def test_a_removed_phone_is_told_by_whom_and_stays_out_until_it_is_restored(scene):
    seat_pass = scene.do("seat", "seat_pass")["pass"]
    ways_in = {"players": {"name": "Disguise"}, "asks": {"name": "seat"}, "claims": {"pass": seat_pass}}
    for route, body in (ways_in | {"screens/asks": {}}).items():
        refusal = post(scene, "removed player", route, **body).json
        assert (refusal["code"], refusal["message"].split(" removed")[0]) == ("locked", "host"), route
    assert post(scene, "removed player", "forwarding").json["removed"] == refusal["message"]
    watching = listen(scene, "removed player")
    assert read(watching)["you"] == []
    scene.do("host", "restore", player=REMOVED)
    assert until(watching, lambda frame: frame["type"] == "state")["you"] == [REMOVED]
    assert exchange(watching, command("sit_in"))["type"] == "ack"


def test_someone_who_erased_their_own_name_or_still_shares_a_phone_may_join_again(scene):
    scene.do("other seat", "forget")
    assert post(scene, "other seat", "players", name="Anew").status == 201
    friend = post(scene, "seat", "players", name="Friend").json["player"]
    scene.do("host", "remove", player=friend)
    assert post(scene, "seat", "players", name="Another friend").status == 201


def test_only_players_are_shown_payment_links(server):
    scene = after_a_game(server)
    add_screen(scene, "own screen")
    others = (*STRANGERS, "own screen")
    version = call(server, f"{scene.path}/updates").json["frames"][0]["version"]
    sockets = {
        (role, patches): listen(scene, role, patches=patches)
        for role in ("other seat", *others)
        for patches in (False, True)
    }
    assert {read(socket)["type"] for socket in sockets.values()} == {"state"}
    scene.do("seat", "show_link", link=LINK)

    def shown(role):
        paths = [*at_the_table(scene).values(), f"/api/v1{scene.path}/updates?after={version}"]
        return {path.split(scene.code)[1] for path in paths if LINK in get(scene, role, path).text}

    assert shown("other seat") >= {"/book/settle", f"/updates?after={version}"}
    assert [shown(role) for role in others] == [set()] * len(others)
    for (role, _patches), socket in sockets.items():
        [event] = until(socket, lambda frame: frame["type"] == "update")["events"]
        assert event == {"type": "link_shown", "player": SEAT, "link": LINK if role == "other seat" else None}


def test_everyone_who_has_been_at_a_table_is_listed_a_page_at_a_time(scene):
    scene.do("host", "add_players", names=[f"Guest {number}" for number in range(PLAYERS_A_PAGE)])
    first, second, third = (call(scene.server, f"{scene.path}/players?page={n}").json for n in (1, 2, 3))
    assert (first["next"], second["next"], third) == (2, None, {"players": [], "next": None})
    listed = [player["id"] for player in first["players"] + second["players"]]
    assert listed == [f"p{number}" for number in range(1, PLAYERS_A_PAGE + 5)]
    [removed] = call(scene.server, f"{scene.path}/players?status=removed").json["players"]
    assert removed["name"] == "removed player"
    assert removed not in scene.frame["state"]["players"]
    refused = {call(scene.server, f"{scene.path}/players?{query}").code for query in ("page=0", "status=x")}
    assert refused == {"invalid"}


def test_no_page_may_be_indexed(scene):
    for route, path in readable(scene.code).items():
        answer = get(scene, "watcher", path)
        if answer.headers["Content-Type"].startswith("text/html") and answer.status == 200:
            assert '<meta name="robots" content="noindex">' in answer.text, route


def test_a_request_for_a_seat_can_be_followed_and_withdrawn_at_a_locked_table(scene):
    scene.do("host", "lock", on=True)
    kept, dropped = (post(scene, "watcher", "asks", name=name).json for name in ("other seat", "seat"))

    def answers():
        return [
            post(scene, "watcher", "asks/answers", ticket=ask["ticket"]).json["answer"]
            for ask in (kept, dropped)
        ]

    assert answers() == ["waiting", "waiting"]
    for _again in range(2):
        assert post(scene, "watcher", "asks/withdrawals", ticket=dropped["ticket"]).status == 204
    scene.do("host", "answer_ask", ask=kept["number"], approve=True)
    assert answers() == ["approved", "refused"]
    assert post(scene, "watcher", "asks/claims", ticket=kept["ticket"]).json["player"] == OTHER
    assert get(scene, "watcher", f"/t/{scene.code}/book/ledger").status == 200
