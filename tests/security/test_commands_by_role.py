"""Every command, from every role, at a moment when only the sender could be the reason to refuse it."""

import pytest

from tests.security.scene import COMMANDS, HOST, MEMBERS, OTHER, OUTSIDERS, ROLES, SEAT, Scene, command


def lobby(server):
    return Scene(server), {}


def real_lobby(server):
    scene = Scene(server, real_dice=True)
    scene.do("seat", "sit_out")
    return scene, {}


def playing(server, **settings):
    scene = Scene(server, **settings)
    scene.do("host", "start")
    return scene, {"step": scene.turn["step"]}


def rolled(server):
    scene, step = playing(server)
    scene.do("seat", "roll", dice=2, **step)
    turn = scene.turn
    return scene, {"step": turn["step"], "tiles": turn["ways"][0]}


def paid(server):
    scene, move = rolled(server)
    scene.do("seat", "shut", **move)
    return scene, {"step": scene.turn["step"]}


def scoring(server):
    return playing(server, real_dice=True)


def all_scored(server):
    scene, _ = scoring(server)
    while turn := scene.turn:
        scene.do("host", "score", step=turn["step"], open=[9])
    return scene, {"step": scene.frame["state"]["round"]["confirm_step"]}


# What the host, the seat and the other seat get.
AT_THE_BOX = ("not_your_turn", "ack", "not_your_turn")
HOST_ONLY = ("ack", "not_host", "not_host")
OWN_OR_HOST = ("ack", "ack", "not_host")
ANY_PLAYER = ("ack", "ack", "ack")

RULES = {
    "roll": (AT_THE_BOX, playing, {"dice": 2}),
    "shut": (AT_THE_BOX, rolled, {}),
    "undo": (AT_THE_BOX, paid, {}),
    "hint": (AT_THE_BOX, rolled, {}),
    "score": (("ack", "ack", "not_your_turn"), scoring, {"open": [9]}),
    "salt": (ANY_PLAYER, lobby, {"value": "5a" * 8}),
    "leave": (ANY_PLAYER, lobby, {}),
    "sit_in": (OWN_OR_HOST, real_lobby, {"player": SEAT}),
    "sit_out": (OWN_OR_HOST, lobby, {"player": SEAT}),
    "rename": (OWN_OR_HOST, lobby, {"player": SEAT, "name": "Zoë"}),
    "forget": (OWN_OR_HOST, lobby, {"player": SEAT}),
    "seat_pass": (OWN_OR_HOST, lobby, {"player": SEAT}),
    "pay": (OWN_OR_HOST, lobby, {"payer": OTHER, "payee": SEAT, "amount": 5}),
    "take_host": (HOST_ONLY, lobby, {}),
    "start": (HOST_ONLY, lobby, {}),
    "end_game": (HOST_ONLY, playing, {}),
    "configure": (HOST_ONLY, lobby, {"settings": {"stakes": {"round": 9}}}),
    "add_computer": (HOST_ONLY, lobby, {"level": "easy"}),
    "add_player": (HOST_ONLY, real_lobby, {"name": "Zoë"}),
    "remove": (HOST_ONLY, lobby, {"player": SEAT}),
    "reorder": (HOST_ONLY, lobby, {"order": [HOST, SEAT]}),
    "pass_host": (HOST_ONLY, lobby, {"player": SEAT}),
    "merge": (HOST_ONLY, lobby, {"player": OTHER, "into": SEAT}),
    "pause": (HOST_ONLY, playing, {"on": True}),
    "lock": (HOST_ONLY, lobby, {"on": True}),
    "change_code": (HOST_ONLY, lobby, {}),
    "stand_in": (HOST_ONLY, playing, {}),
    "correct": (HOST_ONLY, lobby, {"debit": OTHER, "credit": SEAT, "amount": 1, "note": "Nuts"}),
    "undo_score": (HOST_ONLY, all_scored, {}),
    "confirm_round": (HOST_ONLY, all_scored, {}),
    "delete_table": (HOST_ONLY, lobby, {}),
}
WAYS = (Scene.by_socket, Scene.by_token, Scene.by_cookie)


@pytest.mark.parametrize("kind", COMMANDS)
def test_a_command_is_taken_only_from_the_roles_that_may_send_it(server, kind):
    answers, set_scene, fields = RULES[kind]
    expected = dict(zip(MEMBERS, answers, strict=True)) | dict.fromkeys(OUTSIDERS, "unauthorized")
    refused = {role: answer for role, answer in expected.items() if answer != "ack"}
    scene, moment = set_scene(server)
    before = scene.frame["version"]
    for send in WAYS:
        got = {role: send(scene, role, command(kind, **fields, **moment)).get("code") for role in refused}
        assert got == refused, send.__name__
    assert scene.frame["version"] == before

    for number, role in enumerate(role for role in ROLES if role not in refused):
        if number:
            scene, moment = set_scene(server)
        send = WAYS[(COMMANDS.index(kind) + number) % len(WAYS)]
        reply = send(scene, role, command(kind, **fields, **moment))
        assert reply["type"] == "ack", (role, reply)


@pytest.mark.parametrize("send", WAYS)
def test_naming_the_host_as_the_sender_gains_nothing(server, send):
    scene = Scene(server)
    got = {role: send(scene, role, command("lock", on=True, by=HOST)).get("code") for role in ROLES}
    assert got == dict.fromkeys(ROLES, "unauthorized") | {"host": None}


def test_using_another_players_command_id_does_not_fetch_their_answer(server):
    scene, asking = Scene(server), command("seat_pass", player=HOST)
    assert "pass" in scene.by_token("host", asking)
    assert scene.by_token("seat", asking)["code"] == "not_host"


def test_a_former_host_has_no_powers_left(server):
    scene = Scene(server)
    scene.do("host", "pass_host", player=SEAT)
    for body in (command("take_host"), command("lock", on=True), command("seat_pass", player=SEAT)):
        assert scene.by_token("host", body)["code"] == "not_host"
