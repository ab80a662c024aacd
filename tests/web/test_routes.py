import pytest

from games.identity.codes import normalise
from tests.support.client import Client, call, fetch, join, open_table, play


@pytest.fixture
def ann(server):
    return open_table(server, "Ann", "Bob")[0]


@pytest.mark.parametrize(
    "typed",
    [
        "ABC234",
        "abc 234",
        "ABC-234",
        " abc234\n",
        "http://192.0.2.7:8000/t/ABC234",
        "pub.test/t/abc234/tv?x=1#y",
    ],
)
def test_a_code_is_found_however_it_is_typed(typed):
    assert normalise(typed) == "ABC234"


def test_the_api_takes_a_code_in_any_case(server, ann):
    assert call(server, f"/tables/{ann.code[:3].lower()}-{ann.code[3:]}").json["state"]["code"] == ann.code


@pytest.mark.parametrize(
    ("body", "says"),
    [
        (b"{", "not valid JSON"),
        (b"[" * 5000, "nested too deeply"),
        (b"", "JSON object"),
        ([], "JSON object"),
        ({}, "“name” is missing"),
        ({"name": "  "}, "Enter a name"),
        ({"name": 7}, "“name” must be text"),
        ({"name": "Ann", "settings": {"rules": {"tiles": 13}}}, "9, 10, 11 or 12"),
        ({"name": "Ann", "settings": {"rules": {"tiles": "9"}}}, "settings.rules.tiles"),
        ({"name": "Ann", "settings": {"stake": {}}}, "“settings.stake” is not a setting"),
        (
            {"name": "Ann", "settings": {"stakes": {"round": 0.5}}},
            "“settings.stakes.round” must be a whole number",
        ),
        ({"name": "Ann", "settings": {"stakes": {"round": {"typed": "1,000"}}}}, "ambiguous"),
    ],
)
def test_a_bad_request_is_told_the_cause(server, body, says):
    answer = call(server, "/tables", body)
    assert (answer.status, answer.json["type"], answer.code) == (400, "error", "invalid")
    assert says in answer.json["message"]


@pytest.mark.parametrize("place", range(3))
def test_of_several_bad_settings_the_first_declared_is_named(server, place):
    """A set's order would differ from one process to the next."""
    faults = [
        ("rules", {"start": [12]}, "tile"),
        ("format", {"rounds": 0}, "rounds"),
        ("stakes", {"round": {"typed": "1,000"}}, "ambiguous"),
    ][place:]
    settings = {name: value for name, value, _says in reversed(faults)}
    assert faults[0][2] in call(server, "/tables", {"name": "Ann", "settings": settings}).json["message"]


def test_refusals_come_in_the_contracts_order(server, ann):
    bob = call(server, f"/tables/{ann.code}/players", {"name": "Robert"}).json["token"]
    ann.do("start")
    version, step = ann.version, ann.turn["step"]
    impossible = {"type": "configure", "settings": {"rules": {"start": [12]}}}
    for code, token, command, refusal in [
        ("ZZZZZZ", None, {"type": "dance"}, "invalid"),
        ("ZZZZZZ", None, {"type": "start"}, "unknown_table"),
        (ann.code, None, impossible, "invalid"),
        (ann.code, bob, impossible, "invalid"),
        (ann.code, "forged", {"type": "start"}, "unauthorized"),
        (ann.code, bob, {"type": "start"}, "not_host"),
        (ann.code, bob, {"type": "roll", "step": 0, "dice": 1}, "not_your_turn"),
        (ann.code, ann.token, {"type": "roll", "step": 0, "dice": 1}, "stale"),
        (ann.code, ann.token, {"type": "roll", "step": step, "dice": 1}, "illegal"),
    ]:
        answer = call(server, f"/tables/{code}/commands", {"id": "x", **command}, token=token)
        assert (answer.code, answer.json["id"], answer.status // 100) == (refusal, "x", 4)
    assert call(server, f"/tables/{ann.code}").json["version"] == version


def test_a_taken_name_is_refused_and_gives_no_seat(server, ann):
    for name in (" ann ", "ANN"):
        answer = call(server, f"/tables/{ann.code}/players", {"name": name})
        assert (answer.status, answer.code, "token" in answer.json) == (409, "name_taken", False)


@pytest.mark.parametrize("path", ["/nowhere", "/tables/{code}/games/1", "/tables/{code}/games/" + "9" * 40])
def test_what_is_not_there_is_refused_in_the_same_shape(server, ann, path):
    answer = call(server, path.format(code=ann.code))
    assert (answer.status, answer.code) == (404, "not_found")


def test_the_wrong_method_is_refused_in_the_same_shape(server):
    answer = call(server, "/tables")
    assert (answer.status, answer.code, answer.headers["Allow"]) == (405, "invalid", "POST")


def test_configure_changes_only_what_it_names(ann):
    ann.do("configure", settings={"stakes": {"unit": "£", "decimals": 2, "round": {"typed": "£0.50"}}})
    ann.do("configure", settings={"stakes": {"tie": "carry"}})
    assert ann.state["settings"]["pace_ms"] == 0
    assert ann.state["settings"]["stakes"] == {
        "round": 50,
        "game": 0,
        "tie": "carry",
        "unit": "£",
        "decimals": 2,
        "prizes": [100],
        "kitty": 0,
        "night": 0,
    }


def test_a_whole_game_can_be_played_over_http(server):
    place = call(server, "/tables", {"name": "Ann", "settings": {"pace_ms": 0}}).json
    table, token = f"/tables/{place['code']}", place["token"]
    commands = [{"type": "add_computer", "level": "hard"}, {"type": "start"}]
    version, state = None, None
    while not (state and state["game"] and state["game"]["over"]):
        if state and (turn := state["turn"]) and turn["player"] == place["player"]:
            move = {"type": "shut", "tiles": turn["ways"][0]} if turn["roll"] else {"type": "roll", "dice": 2}
            commands = [move | {"step": turn["step"]}]
        while commands:
            command = commands.pop(0)
            assert (
                call(server, f"{table}/commands", {"id": str(command), **command}, token=token).status == 200
            )
        query = "" if version is None else f"?after={version}"
        for frame in call(server, f"{table}/updates{query}", token=token).json["frames"]:
            if frame["type"] in ("state", "update"):
                assert version is None or frame["version"] == version + 1
                version, state = frame["version"], (state or {}) | frame["state"]
    assert state == call(server, table).json["state"]


def test_a_pass_moves_a_seat_and_its_balance_once(server):
    ann, bob = open_table(server, "Ann", "Bob", stakes={"round": 10})
    ann.do("start")
    before = play([ann, bob])["players"]
    for asker, fields in [(bob, {}), (ann, {"player": bob.player})]:
        seat_pass = asker.do("seat_pass", **fields)["pass"]
        claimed = call(server, f"/tables/{ann.code}/claims", {"pass": seat_pass})
        assert call(server, f"/tables/{ann.code}/claims", {"pass": seat_pass}).code == "unauthorized"
        assert bob.until(lambda frame: frame["type"] == "error")["code"] == "unauthorized"
        bob = Client(server, **claimed.json)
        assert (bob.you, bob.state["players"]) == (["p2"], before)


def test_a_pass_is_good_only_at_its_own_table(server, ann):
    other = open_table(server, "Dan")[0]
    assert (
        call(server, f"/tables/{ann.code}/claims", {"pass": other.do("seat_pass")["pass"]}).code
        == "unauthorized"
    )


def as_phone(server, cookie=""):
    return {"Origin": server.url, "Cookie": cookie}


def test_a_cookie_that_the_server_sets_outlasts_three_weeks_and_holds_several_players(server, ann):
    joined = call(server, f"/tables/{ann.code}/players", {"name": "Cat"}, headers=as_phone(server))
    cookie, *attributes = joined.headers["Set-Cookie"].split("; ")
    assert {"HttpOnly", "SameSite=Lax", f"Max-Age={400 * 86400}"} <= set(attributes)
    phone = as_phone(server, cookie)
    call(server, f"/tables/{ann.code}/players", {"name": "Dan"}, headers=phone)
    assert call(server, f"/tables/{ann.code}", headers=phone).json["you"] == ["p3", "p4"]
    for by, outcome in [("p4", None), ("p1", "unauthorized")]:
        command = {"type": "sit_out", "id": "x", "by": by}
        assert call(server, f"/tables/{ann.code}/commands", command, headers=phone).code == outcome
    assert fetch(server, f"/t/{ann.code}", headers=phone).headers["Set-Cookie"].startswith(cookie)


def test_an_old_code_stops_working_but_a_members_link_follows_the_table(server, ann):
    old = ann.code
    joined = call(server, f"/tables/{old}/players", {"name": "Cat"}, headers=as_phone(server))
    phone = as_phone(server, joined.headers["Set-Cookie"].split(";")[0])
    ann.do("change_code")
    new = ann.state["code"]
    assert call(server, f"/tables/{old}/players", {"name": "Dan"}).code == "unknown_table"
    assert fetch(server, f"/t/{old}").status == 404
    assert fetch(server, f"/t/{old}/book", headers=phone).headers["Location"] == f"/t/{new}/book"
    assert join(server, new, "Dan").you == ["p4"]


def test_the_odds_of_a_box_come_with_its_usual_limits(server):
    odds = call(server, "/odds?tiles=12").json
    assert odds["shut_chance"] == pytest.approx(0.0047499093)
    assert (odds["knockout_limit"], odds["race_limit"]) == (140, 320)
    host = open_table(server, "Ann", "Bob", rules={"tiles": 12}, format={"kind": "knockout"})[0]
    host.do("start")
    assert host.state["game"]["limit"] == 140


def test_the_odds_follow_a_first_tile_and_an_unlucky_number(server):
    assert call(server, "/odds?first=2").json["shut_chance"] == pytest.approx(0.0473986132)
    odds = call(server, "/odds?unlucky=7").json
    assert (odds["mean_score"], odds["race_limit"]) == (pytest.approx(25.0256643453), 220)
    for query, cause in [
        ("first=2&start=3,4", "starts open"),
        ("unlucky=1", "2 to 12"),
        ("first=x", "first"),
    ]:
        refusal = call(server, f"/odds?{query}").json
        assert (refusal["code"], cause in refusal["message"]) == ("invalid", True)
