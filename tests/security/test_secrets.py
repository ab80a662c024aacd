"""The seed of a game in play, and the players' keys, are nowhere to be read."""

import json
import re
from base64 import b64encode
from contextlib import closing
from types import SimpleNamespace

import pytest
import requests
from django.contrib import admin

from games.dice import commitment
from tests.faults.verdict import query, stored_log
from tests.security.routes import readable
from tests.security.scene import Scene, command
from tests.support.client import Client, call, fetch, play
from tests.support.server import Server

PASSWORD = "nine tiles down"


@pytest.fixture(scope="module")
def night(tmp_path_factory, store_env):
    """The second game at a table is in play, on a server that logs all that it can."""
    env = store_env() | {"SHUTBOX_LOG_LEVEL": "debug", "SHUTBOX_METRICS_TOKEN": "figures"}
    with Server(tmp_path_factory.mktemp("night"), env) as server:
        scene = Scene(server, stakes={"round": 5}, format={"rounds": 2}, hints=True, chances=True)
        places = {"p1": "host", "p2": "seat", "p3": "other seat", None: "watcher"}
        clients = [
            Client(server, scene.code, player, scene.people[role].token, chances=True)
            for player, role in places.items()
        ]
        clients[0].do("start")
        play(clients)
        # Long enough for the table's snapshot, which holds the seed, to be stored.
        while clients[0].version < 128:
            clients[0].do("lock", on=False)
        clients[0].do("start")
        state = play(clients, until=lambda state: state["game"]["round"] == 2 and state["turn"]["roll"])
        mover = next(client for client in clients if client.player == state["turn"]["player"])
        mover.do("hint", step=state["turn"]["step"])
        spent, live = (commit.seed for commit in stored_log(server, scene.code).values() if commit.seed)
        assert commitment(live) == state["commitment"]
        yield SimpleNamespace(server=server, scene=scene, clients=clients, spent=spent, live=live)


def shows(text, seed):
    """Even a part of it, as a list that shortens long values would give."""
    return seed[:12] in text.lower() or b64encode(bytes.fromhex(seed)).decode()[:12] in text


def everything_served(night, role):
    person = night.scene.people[role]
    paths = {path for number in (1, 2, 3) for path in readable(night.scene.code, number).values()}
    paths |= {f"/api/v1{night.scene.path}/updates?after={after}&chances=true" for after in (1, "x")}
    for path in sorted(paths):
        token = "figures" if path == "/metrics" else person.token
        answer = fetch(night.server, path, token=token, headers=person.browser(None))
        assert answer.status < 500, path
        yield path, answer


@pytest.mark.parametrize("role", ["host", "watcher"])
def test_the_live_seed_is_in_no_page_answer_or_export(night, role):
    served = {path: f"{answer.headers}{answer.text}" for path, answer in everything_served(night, role)}
    assert [path for path, text in served.items() if shows(text, night.live)] == []
    assert shows(served[f"/api/v1{night.scene.path}/games/1"], night.spent)


def test_the_live_seed_is_in_no_frame(night):
    for client in night.clients:
        frames = json.dumps(client.frames)
        assert (shows(frames, night.spent), shows(frames, night.live)) == (True, False)


def test_the_live_seed_is_on_no_admin_screen_and_cannot_be_searched_for(night):
    server = night.server
    assert server.run("admin", "landlord", input=f"{PASSWORD}\n").returncode == 0
    with closing(requests.Session()) as landlord:
        landlord.trust_env = False
        login = f"{server.url}/admin/login/?next=/admin/"
        form = {"csrfmiddlewaretoken": landlord.get(login).cookies["csrftoken"], "username": "landlord"}
        landlord.post(login, form | {"password": PASSWORD})

        def screen(path):
            return landlord.get(f"{server.url}/admin/games/{path}", allow_redirects=False)

        for model in (model for model in admin.site._registry if model._meta.app_label == "games"):
            name, only = model._meta.model_name, " WHERE seed <> ''" * (model.__name__ == "Commit")
            column, table = model._meta.pk.column, model._meta.db_table
            rows = query(server, f"SELECT {column} FROM {table}{only} ORDER BY 1 DESC LIMIT 3")
            for path in [f"{name}/", *(f"{name}/{admin.utils.quote(key)}/change/" for (key,) in rows)]:
                page = screen(path)
                closed = path.startswith("key/") and path != "key/"  # A key has no page of its own.
                assert page.status_code == (302 if closed else 200), path
                assert not shows(page.text, night.live), path

        # A filter that told a right guess from a wrong one would give the seed away digit by digit.
        for guess in ("commit/?seed__startswith=", "table/?snapshot__contains=", "commit/?q="):
            right, wrong = (screen(guess + digits) for digits in (night.live[:12], "0" * 12))
            assert len({(page.status_code, page.text.count("<tr")) for page in (right, wrong)}) == 1, guess


def test_no_key_or_live_seed_is_in_an_error_page_or_the_log(night):
    server, scene = night.server, night.scene
    host, seat_pass = scene.people["host"], scene.do("host", "seat_pass")["pass"]
    options = {"token": host.token, "headers": host.browser(server.url)}
    errors = [
        fetch(server, f"/no-such-page?token={host.token}", **options),
        fetch(server, f"/t/{host.token}", **options),
        fetch(server, "/", b"", **options),
        call(server, f"/tables/{host.token}", **options),
        call(server, f"{scene.path}/commands", f'{{"token": "{host.token}'.encode(), **options),
        call(server, f"{scene.path}/commands", command("roll", step=host.token), **options),
        call(server, f"{scene.path}/claims", {"pass": seat_pass[:-1]}, **options),
    ]
    assert all(400 <= error.status < 500 for error in errors)
    assert scene.code in server.log
    keys = [key for person in scene.people.values() for key in (person.token, person.cookie) if key]
    for text in (server.log, *(error.text for error in errors)):
        assert [key for key in (*keys, seat_pass[-30:-1]) if key in text] == []
        assert not shows(text, night.live)


def test_the_database_holds_no_token_cookie_or_pass(night):
    scene = night.scene
    seat_pass = scene.do("host", "seat_pass")["pass"]
    tables = [model._meta.db_table for model in admin.site._registry]
    dump = str([query(night.server, f"SELECT * FROM {table}") for table in tables])
    assert night.live in dump
    keys = [key for person in scene.people.values() for key in (person.token, person.cookie) if key]
    assert [key for key in (*keys, seat_pass) if key in dump] == []
    for digest in set(re.findall(r"\b[0-9a-f]{64}\b", dump)):
        assert call(night.server, scene.path, token=digest).json["you"] == []
