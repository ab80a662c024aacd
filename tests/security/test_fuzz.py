"""Whatever is sent, the answer is a documented one, and the server neither fails nor logs a traceback."""

import json
import random
from collections import Counter
from contextlib import closing

import hypothesis
import jsonschema
import pytest
import requests
import schemathesis
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from tests.faults import verdict
from tests.security.routes import POSTED, UNLISTED, after_a_game, readable, routes
from tests.security.scene import COMMANDS, MEMBERS, RESULTS, Scene, command, read
from tests.security.test_commands_by_role import RULES
from tests.security.test_routes_by_role import POSTS
from tests.support.client import Client, call, fetch, open_socket, open_table, play
from tests.support.server import Server

AWKWARD = [
    *(None, True, 0, -1, 1, 13, 1.5, 1e308, 2**31, 2**63, -(2**63) - 1, 10**400),
    *("", " ", "\0", "a\0b", "\ud800", "\u202e", "%s %(name)s {0}", "' OR ''='", "🎲" * 33, "x" * 3000),
    *("p1", "p2", "p4", "p5", "p99", "house", "constructor"),
    *([], [[]], [0], [1, 1], [10**30], ["p1", "p1"], ["p4"], ["house"], {}, {"type": []}),
    *({"typed": text} for text in ("", "1e999", "9" * 40, "-1", "٣", "²", "1,000", "NaN")),
]
BROKEN = ["", "{", "[]", "null", "7", '"hello"', '{"type": NaN}', "[" * 5000, "\ufeff{}", b"\xff\xfe", b"{}"]
SETTINGS = {
    "rules": {"tiles": 9, "start": [4, 5, 6], "pay": "any", "one_die": "high_shut", "scoring": "sum"},
    "format": {"kind": "knockout", "rounds": 2, "limit": 20, "equal_turns": True},
    "stakes": {"round": 1, "game": 2, "tie": "carry", "unit": "£", "decimals": 2},
    "clock_s": 600,
}
# After these the fuzz would be left talking to nobody, so each is tried only in forms that are refused.
FINAL = {"delete_table", "change_code", "forget", "remove", "merge"}
DOCUMENTED = [
    route
    for route in routes()
    if route.startswith("/api/v1/") and route not in {*UNLISTED, "/api/v1/openapi.json"}
]
SCREEN_ASKS = "/api/v1/tables/{code}/screens/asks"
IMPORT = "/api/v1/tables/{code}/results"


@pytest.fixture(scope="module")
def target(tmp_path_factory, store_env):
    with Server(tmp_path_factory.mktemp("target"), store_env()) as server:
        yield server


@pytest.fixture(autouse=True)
def nothing_is_logged_as_an_error(target):
    start = len(target.log)
    yield
    log = target.log[start:]
    assert "Traceback" not in log, log[-3000:]
    assert " ERROR " not in log, log[-3000:]


@pytest.fixture(scope="module")
def frame_schema(target):
    document = call(target, "/frames.json").json
    jsonschema.Draft202012Validator.check_schema(document)
    return lambda root: jsonschema.Draft202012Validator(
        {"$defs": document["$defs"], "$ref": f"#/$defs/{root}"}
    )


@pytest.fixture(scope="module")
def openapi(target):
    return schemathesis.openapi.from_dict(call(target, "/openapi.json").json)


@pytest.mark.parametrize("route", DOCUMENTED)
def test_schemathesis_gets_only_documented_answers(target, openapi, route):
    operation = openapi[route]["POST" if route in POSTED else "GET"]
    scenes, statuses = [after_a_game(target)], Counter()
    cases = hypothesis.strategies.one_of(
        operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode
    )

    @hypothesis.given(case=cases, made_up=hypothesis.strategies.integers(0, 7))
    @hypothesis.settings(
        max_examples=120 if route in POSTED - {IMPORT} else 30,
        suppress_health_check=list(hypothesis.HealthCheck),
        phases=[hypothesis.Phase.generate],
    )
    def send(case, made_up):
        scene = scenes[-1]
        real = {"code": scene.code, "number": 1, "player": "p2"}
        for place, name in enumerate(real):
            if name in (case.path_parameters or {}) and made_up != 7 - place:
                case.path_parameters[name] = real[name]
        if isinstance(case.body, dict) and "name" in case.body and made_up < 4:
            case.body["name"] = f"Guest {statuses.total()}"  # Most made-up names are refused at the door.
        if route == IMPORT and made_up < 2:  # Nor is a made-up file ever a sheet of results.
            case.body, case.media_type = RESULTS, "text/csv"
        if (case.query or {}).get("after") in (version := scene.frame["version"], str(version)):
            return  # It would wait twenty seconds for news.
        headers = {"Authorization": f"Bearer {scene.people['host'].token}"}
        response = case.call(base_url=target.url, headers=headers, session=session)
        checks = [not_a_server_error, status_code_conformance, response_schema_conformance]
        case.validate_response(response, checks=checks)
        statuses[response.status_code] += 1
        if call(target, scene.path, token=scene.people["host"].token).json.get("you") != ["p1"]:
            scenes.append(after_a_game(target))

    with closing(requests.Session()) as session:
        session.trust_env = False
        send()
    # No pass can be made up, so for a claim the deepest answer is a refusal.
    assert statuses.keys() & ({401} if route.endswith("claims") else {200, 201, 204}), statuses


@pytest.mark.parametrize("route", sorted(UNLISTED))
def test_a_route_for_our_own_pages_refuses_every_awkward_body_in_words(target, frame_schema, route):
    scene, validator = Scene(target), frame_schema("ErrorFrame")
    usual = POSTS[route.removeprefix("/api/v1")][0]
    fields = [
        *usual,
        *{"/api/v1/solo": ["id", "level", "goal"], SCREEN_ASKS: ["pass"]}.get(route, []),
    ]
    bodies = [usual | {name: value} for name in fields for value in AWKWARD]
    bodies += [text.encode() if isinstance(text, str) else text for text in BROKEN]
    for body in bodies:
        answer = fetch(
            target, route.format(code=scene.code), body, headers=scene.people["host"].browser(target.url)
        )
        assert answer.status < 500, body
        if answer.status >= 400:
            validator.validate(answer.json)


def spoil(value, chance):
    """The same, with one part somewhere in it dropped or made awkward."""
    if not isinstance(value, dict) or not value or chance.random() < 0.05:
        return chance.choice(AWKWARD)
    name = chance.choice(sorted(value))
    if chance.random() < 0.1:
        return {key: part for key, part in value.items() if key != name}
    return value | {name: spoil(value[name], chance)}


def plausible(state, chance):
    """A frame that would make sense at the table now, from the right player."""
    turn = state["turn"] or {}
    kind = chance.choice([*COMMANDS, *["shut" if turn.get("roll") else "roll"] * 10, "start", "configure"])
    fields = RULES[kind][2] | {"step": turn.get("step", 0)} | {"tiles": (turn.get("ways") or [[1]])[0]}
    if kind == "configure":
        fields = {"settings": SETTINGS}
    if kind == "lock":  # A lock would turn the watcher away.
        fields = {"on": False}
    if kind in FINAL:
        fields |= {"by": "p4"}
    return command(kind, **fields)


@pytest.mark.parametrize("real_dice", [False, True])
def test_every_fuzzed_frame_gets_a_documented_answer(target, frame_schema, real_dice):
    chance, answers = random.Random(real_dice), Counter()
    scene = Scene(target, stakes={"round": 5}, hints=True, real_dice=real_dice)
    clients = [Client(target, scene.code, token=scene.people[role].token) for role in (*MEMBERS, "watcher")]
    for _ in range(1000):
        client = chance.choice(clients)
        frame = plausible(client.state, chance)
        if frame["type"] not in FINAL and chance.random() < 0.6:
            frame = spoil(frame, chance)
        client.socket.send(chance.choice(BROKEN) if chance.random() < 0.03 else json.dumps(frame))
        reply = client.until(lambda frame: frame["type"] in ("ack", "error"))
        assert reply.get("code") != "unavailable", (frame, reply)
        answers[reply.get("code", "ack")] += 1
    assert answers.keys() >= {"ack", "invalid", "unauthorized", "not_host", "not_your_turn", "illegal"}
    validator = frame_schema("ServerFrame")
    for frame in clients[0].frames:
        validator.validate(frame)
    assert list(verdict.unaudited(target)) == []


def test_no_awkward_value_in_any_field_of_any_frame_is_a_failure(target):
    """The fuzz leaves to chance which value meets which field. This does not."""
    frames = [{"type": "hello", "token": None}, {"type": "react", "reaction": "wow", "by": "p1"}]
    frames += [command(kind, **RULES[kind][2]) for kind in COMMANDS if RULES[kind][2]]
    frames += [command("correct", **RULES["correct"][2], corrects=1), command("start", sit_out=[])]
    for frame in frames:
        scene = Scene(target)
        hello = json.dumps({"type": "hello", "token": scene.people["host"].token})
        with scene.socket() as socket:
            socket.send(hello)
            for name in sorted(frame.keys() - {"type", "id"}):
                for number, value in enumerate(AWKWARD):
                    if frame["type"] not in FINAL or value != "p1":  # The host has to stay.
                        socket.send(json.dumps(frame | {"id": f"{name} {number}", name: value}))
            socket.send('{"type": "ping"}')
            while (reply := read(socket))["type"] != "pong":
                assert reply.get("code") != "unavailable", (frame, reply)


def test_no_awkward_address_or_header_is_a_failure(target):
    scene = after_a_game(target)
    parts = ["%00", "%ff", "%ed%a0%80", "9" * 30, "9" * 5000, "-1", "0", "%0d%0a", "%F0%9F%8E%B2"]
    names = ("after", "before", "page", "code", "player", "tiles", "start", "period", "season", "day", "next")
    for route, path in readable(scene.code).items():
        for part in parts:
            real = {"code": scene.code, "number": 1, "player": "p2"}
            paths = {route.format(**real | {name: part}) for name in real if f"{{{name}}}" in route}
            for awkward in [*paths, f"{path}?" + "&".join(f"{name}={part}" for name in names)[:6000]]:
                assert fetch(target, awkward).status < 500, awkward[:200]
    for name in ("Authorization", "Cookie", "Origin", "Accept-Language", "Accept-Encoding", "Content-Type"):
        for value in ("Bearer \xff", "shutbox_phone=\xff", '";=', "http://[", "a/b; charset=nonsense"):
            assert fetch(target, f"/t/{scene.code}", headers={name: value}).status < 500, (name, value)
            assert call(target, f"{scene.path}/commands", {}, headers={name: value}).status < 500, (
                name,
                value,
            )


def test_real_frames_of_every_type_fit_the_published_schema(target, frame_schema):
    settings = {"stakes": {"round": 5, "game": 7}, "hints": True, "chances": True, "clock_s": 600}
    ann, ben = open_table(target, "Ann", "Ben", computers=["hard"], **settings)
    screen = Client(target, ann.code, chances=True)
    reader = open_socket(f"{target.ws_url}/ws/v1/tables/{ann.code}")
    reader.send('{"type": "hello", "moves": false}')
    sent = [
        {"type": "ping"},
        {"type": "react", "reaction": "beer"},
        command("seat_pass"),
        command("end_game"),
    ]
    for frame in sent:
        frame_schema("ClientFrame").validate(frame)
        ann.socket.send(json.dumps(frame))
    ann.do("start")
    ann.do("hint", step=ann.turn["step"])
    screen.until(lambda frame: frame["type"] == "chances")
    play([ann, ben, screen])
    frames, validator = [*ann.frames, *screen.frames, read(reader)], frame_schema("ServerFrame")
    for frame in frames:
        validator.validate(frame)
    published = validator.schema["$defs"]["ServerFrame"]["discriminator"]["mapping"]
    assert {frame["type"] for frame in frames} == published.keys()
    assert not validator.is_valid({"type": "ack", "id": "no version"})
