"""Every command, from every role, at a moment when only the sender could be the reason to refuse it.

A command that is missing from RULES fails here.
"""

import json
from functools import partial

import pytest

from games.engine.table.night import HOUR_MS
from tests.security.scene import (
    COHOST,
    COMMANDS,
    FORMER,
    HOST,
    OTHER,
    OUTSIDERS,
    REMOVED,
    RESULTS,
    SEAT,
    HandedOn,
    Scene,
    command,
    exchange,
)
from tests.support.client import call
from tests.support.processes import wait_until


def lobby(new):
    return new(), {}


def real_lobby(new):
    scene = new(real_dice=True)
    scene.do("seat", "sit_out")
    return scene, {}


def screen_asked(new):
    scene = new()
    browser = scene.people["watcher"].browser(scene.server.url)
    return scene, {
        "screen": call(scene.server, f"{scene.path}/screens/asks", {}, headers=browser).json["screen"]
    }


def asked(new):
    scene = new()
    return scene, {"ask": call(scene.server, f"{scene.path}/asks", {"name": "seat"}).json["number"]}


def all_owing(new):
    scene = new()
    for player in (HOST, SEAT, FORMER, COHOST, OTHER):
        scene.do("host", "correct", debit=player, credit=REMOVED, amount=10, note="A round of drinks")
    return scene, {}


def imported(new):
    scene = new()
    options = {"token": scene.people["host"].token, "headers": {"Content-Type": "text/csv"}}
    assert call(scene.server, f"{scene.path}/results", RESULTS, **options).status == 200
    return scene, {}


def playing(new, **settings):
    scene = new(**settings)
    scene.do("host", "start")
    return scene, {"step": scene.turn["step"]}


def rolled(new):
    scene, step = playing(new)
    scene.do("seat", "roll", dice=2, **step)
    turn = scene.turn
    return scene, {"step": turn["step"], "tiles": turn["ways"][0]}


def paid(new):
    scene, move = rolled(new)
    scene.do("seat", "shut", **move)
    return scene, {"step": scene.turn["step"]}


def scoring(new):
    return playing(new, real_dice=True)


def all_scored(new):
    scene, _ = scoring(new)
    while turn := scene.turn:
        scene.do("host", "score", step=turn["step"], open=[9])
    return scene, {"step": scene.frame["state"]["round"]["confirm_step"]}


def confirmed(new):
    scene, step = all_scored(new)
    scene.do("host", "confirm_round", **step)
    return scene, {}


def square_after_playing(new):
    scene, _ = confirmed(new)
    scene.do("host", "pay", payer=OTHER, payee=SEAT, amount=5)
    return scene, {}


def tonight(new):
    scene = new()
    return scene, {"starts_at": scene.frame["now"] + HOUR_MS, "ends_at": scene.frame["now"] + 3 * HOUR_MS}


def planned(new):
    scene, times = tonight(new)
    scene.do("host", "plan_night", break_s=60, **times)
    return scene, {}


def kitty_filled(new):
    scene, step = all_scored(partial(new, stakes={"game": 10, "kitty": 50}))
    scene.do("host", "confirm_round", **step)
    return scene, {}


def settled(new):
    scene = new()
    scene.do("host", "settle_through", player=SEAT)
    scene.do("seat", "pay", payer=OTHER, payee=SEAT, amount=5)
    return scene, {"entry": 4}


# Who may send it, the least trusted first. "host" is the owner.
OWNER = ("host",)
HOSTS = ("co-host", *OWNER)
SEAT_OR_OWNER = ("seat", *OWNER)
SEAT_OR_HOSTS = ("seat", *HOSTS)
AT_THE_BOX = ("seat",)
MEMBERS = ("former owner", "other seat", *SEAT_OR_HOSTS)
MOVES = ("roll", "shut", "undo", "hint", "score")

RULES = {
    "roll": (AT_THE_BOX, playing, {"dice": 2}),
    "shut": (AT_THE_BOX, rolled, {}),
    "undo": (AT_THE_BOX, paid, {}),
    "hint": (AT_THE_BOX, rolled, {}),
    "score": (SEAT_OR_HOSTS, scoring, {"open": [9]}),
    "salt": (MEMBERS, lobby, {"value": "5a" * 8}),
    "leave": (MEMBERS, lobby, {}),
    "sit_out": (SEAT_OR_HOSTS, lobby, {"player": SEAT}),
    "sit_in": (SEAT_OR_OWNER, real_lobby, {"player": SEAT}),
    "rename": (SEAT_OR_OWNER, lobby, {"player": SEAT, "name": "Zoë"}),
    "forget": (SEAT_OR_OWNER, lobby, {"player": SEAT}),
    "seat_pass": (SEAT_OR_OWNER, lobby, {"player": SEAT}),
    "pay": (SEAT_OR_OWNER, lobby, {"payer": OTHER, "payee": SEAT, "amount": 5}),
    "set_cohost": (OWNER, lobby, {"player": SEAT, "on": True}),
    "plan_night": (HOSTS, tonight, {"break_s": 60}),
    "close_night": (HOSTS, planned, {}),
    "set_note": (HOSTS, lobby, {"text": "On the call", "link": "https://meet.example/abc"}),
    "name_kitty": (OWNER, lobby, {"name": "Season pot"}),
    "award": (OWNER, kitty_filled, {"player": SEAT, "amount": 1}),
    "undo_payment": (SEAT_OR_OWNER, settled, {}),
    "offer_teams": (OWNER, lobby, {"names": ["Crown", "Swan"], "open": True}),
    "pass_host": (OWNER, lobby, {"player": SEAT}),
    "start": (HOSTS, lobby, {}),
    "end_game": (HOSTS, playing, {}),
    "pause": (HOSTS, playing, {"on": True}),
    "stand_in": (HOSTS, playing, {}),
    "add_computer": (HOSTS, lobby, {"level": "easy"}),
    "add_player": (HOSTS, real_lobby, {"name": "Zoë"}),
    "add_players": (HOSTS, real_lobby, {"names": ["Zoë", "Al"]}),
    "reorder": (HOSTS, lobby, {"order": [HOST, SEAT]}),
    "lock": (HOSTS, lobby, {"on": True}),
    "skip": (HOSTS, scoring, {}),
    "mend_score": (HOSTS, all_scored, {"player": SEAT, "open": [8]}),
    "undo_score": (HOSTS, all_scored, {}),
    "confirm_round": (HOSTS, all_scored, {}),
    "configure": (OWNER, lobby, {"settings": {"stakes": {"round": 9}}}),
    "remove": (OWNER, lobby, {"player": SEAT}),
    "restore": (OWNER, lobby, {"player": REMOVED}),
    "merge": (OWNER, lobby, {"player": OTHER, "into": SEAT}),
    "correct": (OWNER, lobby, {"debit": OTHER, "credit": SEAT, "amount": 1, "note": "Nuts"}),
    "reopen_round": (OWNER, confirmed, {}),
    "seen_scores": (OWNER, lobby, {}),
    "change_code": (OWNER, lobby, {}),
    "name_table": (OWNER, lobby, {"name": "The Crown"}),
    "start_season": (OWNER, lobby, {"name": "Spring"}),
    "set_team": (OWNER, lobby, {"player": SEAT, "team": "Snug"}),
    "change_season": (OWNER, lobby, {"season": 1, "name": "Winter"}),
    "take_back_import": (OWNER, imported, {"number": 1}),
    "say_paid": (MEMBERS, all_owing, {"payee": REMOVED, "amount": 1}),
    "unsay_paid": (("other seat", *SEAT_OR_OWNER), lobby, {"payer": OTHER, "payee": SEAT}),
    "show_link": (MEMBERS, lobby, {"link": "https://pay.example/zoe"}),
    "settle_through": (OWNER, lobby, {"player": SEAT}),
    "recovery_key": (OWNER, lobby, {}),
    "answer_ask": (OWNER, asked, {"ask": 1, "approve": True}),
    "answer_screen": (HOSTS, screen_asked, {"approve": True}),
    "delete_table": (OWNER, lobby, {}),
}
# Where the role depends on what the command says.
VARIANTS = {
    "configure the box": (HOSTS, lobby, {"settings": {"rules": {"tiles": 12}, "clock_s": 30, "pace_ms": 5}}),
    "configure real dice": (OWNER, lobby, {"settings": {"real_dice": True}}),
    "configure the unit": (OWNER, square_after_playing, {"settings": {"stakes": {"unit": "£"}}}),
    "remove a newcomer": (HOSTS, lobby, {"player": FORMER}),
    "remove one who has played": (OWNER, square_after_playing, {"player": SEAT}),
    "remove one with imported results": (OWNER, imported, {"player": "p7"}),
    "remove the co-host": (OWNER, lobby, {"player": COHOST}),
    "set_cohost to step down": (HOSTS, lobby, {"player": COHOST, "on": False}),
    "remove the owner": (OWNER, lobby, {"player": HOST}),
    "seat_pass for the owner": (OWNER, lobby, {"player": HOST}),
}
WAYS = (Scene.by_socket, Scene.by_token, Scene.by_cookie)


@pytest.mark.parametrize(("turn", "case"), list(enumerate([*COMMANDS, *VARIANTS])))
def test_a_command_is_taken_only_from_the_roles_that_may_send_it(servers, turn, case):
    kind, (allowed, set_scene, fields) = case.split()[0], (RULES | VARIANTS)[case]
    alone = servers[0] is servers[1]

    def send(way, role, **more):
        return WAYS[(turn + way) % len(WAYS)](scene, role, command(kind, **fields | moment | more))

    scene, moment = set_scene(partial(HandedOn, *servers, acting=True))
    before, refusal = scene.frame["version"], "not_your_turn" if kind in MOVES else "not_host"
    assert {send(way, role).get("code") for way, role in enumerate(OUTSIDERS)} == {"unauthorized"}
    for role in set(MEMBERS) - set(allowed):
        replies = [send(way, role) for way in range(len(WAYS) if alone else 1)]
        if alone and kind not in MOVES:
            replies.append(send(1, role, preview=True))
        assert {reply.get("code") for reply in replies} == {refusal}, role
        assert allowed != OWNER or replies[0]["message"].startswith("Only host, who owns this table")
    assert scene.frame["version"] == before

    # A preview passes the same checks and leaves the moment as it was, for the next role.
    for way, role in enumerate(allowed[1:]):
        assert (reply := send(way, role, preview=True))["type"] == "ack", (role, reply)
    assert (reply := send(0, allowed[0]))["type"] == "ack", reply


def test_a_socket_that_stays_open_loses_a_role_the_moment_that_it_passes(servers):
    near, far = servers
    scene = HandedOn(near, far, acting=True)
    with scene.socket() as acting, scene.socket() as owner:
        for socket, role in (acting, "co-host"), (owner, "host"):
            socket.send(json.dumps({"type": "hello", "token": scene.people[role].token}))
        assert exchange(acting, command("lock", on=True))["type"] == "ack"
        scene.server = near
        scene.do("host", "set_cohost", player=COHOST, on=False)
        assert exchange(acting, command("lock", on=False))["code"] == "not_host"
        scene.do("host", "pass_host", player=SEAT)
        for body in (command("seat_pass", player=SEAT), command("recovery_key"), command("start")):
            assert exchange(owner, body)["code"] == "not_host"


def unattended(server, **settings):
    """The hosts have left. The seat played the last game, and the former owner never has."""
    scene = HandedOn(server, server, acting=True, **settings)
    if not settings.get("real_dice"):
        scene.do("host", "start")
        while turn := scene.turn:
            scene.do("host", "stand_in", step=turn["step"])
            wait_until(
                lambda step=turn["step"]: (
                    not (now := scene.turn) or (now["step"] > step and not now["stand_in"])
                )
            )
    scene.do("former owner", "sit_in")
    scene.do("co-host", "leave")
    return scene


@pytest.mark.parametrize("case", [*COMMANDS, *VARIANTS])
def test_with_no_host_there_a_regular_and_a_stranger_gain_nothing_but_starting_a_game(server, case):
    kind, (allowed, set_scene, fields) = case.split()[0], (RULES | VARIANTS)[case]
    scene, moment = set_scene(partial(HandedOn, server, server, acting=True))
    scene.do("co-host", "leave")
    scene.do("host", "leave")
    before = scene.frame["version"]
    # The other seat has a place in every game of these scenes, and the former owner has never played.
    for role in {"other seat", "former owner"} - set(allowed):
        reply = scene.by_token(role, command(kind, preview=kind not in MOVES, **fields | moment))
        may = (kind, role) == ("start", "other seat")
        assert reply.get("code") == (None if may else "not_your_turn" if kind in MOVES else "not_host"), role
    assert scene.frame["version"] == before


@pytest.mark.parametrize(
    ("settings", "regular", "stranger"),
    [
        ({}, None, None),
        ({"stakes": {"game": 500}}, None, "not_host"),
        ({"stakes": {"game": 500}, "clock_s": 86_400}, "not_host", "not_host"),
        ({"real_dice": True}, "not_host", "not_host"),
    ],
)
def test_who_may_start_a_game_once_the_hosts_have_left(server, settings, regular, stranger):
    scene = unattended(server, **settings)
    got = [
        scene.by_token(role, command("start", preview=True)).get("code") for role in ("seat", "former owner")
    ]
    assert got == [regular, stranger]


@pytest.mark.parametrize("send", WAYS)
def test_naming_the_owner_as_the_sender_gains_nothing(server, send):
    scene = HandedOn(server, server, acting=True)
    got = {
        role: send(scene, role, command("set_note", text="Hello", by=HOST)).get("code")
        for role in scene.roles
    }
    assert got == dict.fromkeys(scene.roles, "unauthorized") | {"host": None}


@pytest.mark.parametrize("asking", [command("seat_pass", player=HOST), command("recovery_key")])
def test_using_another_players_command_id_does_not_fetch_their_answer(server, asking):
    scene = Scene(server)
    assert scene.by_token("host", asking).keys() & {"pass", "key"}
    assert scene.by_token("seat", asking)["code"] == "not_host"
