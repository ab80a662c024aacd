"""Opening and joining with an id, as a program on bad Wi-Fi would."""

import secrets
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context

import pytest
from asgiref.sync import async_to_sync, sync_to_async

from games import models
from games.engine.errors import NameTaken
from games.engine.settings import Settings
from games.identity.credentials import NewKeys, token_digest
from games.tables import admission
from tests.security.scene import command
from tests.support.client import call


def arriving(name):
    return {"name": name, "id": secrets.token_urlsafe(16)}


def send(server, place, kind, **fields):
    return call(server, f"/tables/{place['code']}/commands", command(kind, **fields), token=place["token"])


@pytest.fixture
def host(server):
    return call(server, "/tables", {"name": "Ann"}).json


@pytest.mark.parametrize("joining", [False, True])
def test_copies_sent_together_give_one_place_and_every_token_works(server, host, joining):
    path, body = f"/tables/{host['code']}/players" if joining else "/tables", arriving("Bob")
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: call(server, path, body), range(4)))
    assert [answer.status for answer in answers] == [201] * 4
    places = [answer.json for answer in answers]
    [(code, player)] = {(place["code"], place["player"]) for place in places}
    for place in places:
        frame = call(server, f"/tables/{code}", token=place["token"]).json
        assert (frame["you"], len(frame["state"]["players"])) == ([player], 1 + joining)


def test_a_repeat_gets_in_after_the_door_is_locked_but_another_id_does_not(server, host):
    path, body = f"/tables/{host['code']}/players", arriving("Bob")
    assert call(server, path, body).status == 201
    send(server, host, "lock", on=True)
    assert call(server, path, body).json["player"] == "p2"
    assert call(server, path, arriving("Bob")).code == "name_taken"


@pytest.mark.parametrize("since", ["moved", "removed"])
def test_a_repeat_does_not_take_back_a_seat_that_has_gone(server, host, since):
    path, body = f"/tables/{host['code']}", arriving("Bob")
    bob = call(server, f"{path}/players", body).json
    if since == "moved":
        call(server, f"{path}/claims", {"pass": send(server, bob, "seat_pass").json["pass"]})
    else:
        send(server, host, "remove", player="p2")
    assert call(server, f"{path}/players", body).code == "unauthorized"


@pytest.mark.parametrize("bad", ["x" * 21, "x" * 65, 12345])
def test_an_id_too_short_to_be_secret_or_too_long_is_refused(server, bad):
    assert call(server, "/tables", {"name": "Ann", "id": bad}).code == "invalid"


def test_after_ten_minutes_an_id_is_no_way_in(desk, monkeypatch):
    def keys():
        return NewKeys.for_phone(None, "an id of twenty-two or more")

    def open_table():
        return desk.run(desk.registry.open_table("Ann", Settings(), keys(), seated=True)).live

    first = open_table()
    desk.run(admission.join(first, "Bob", NewKeys.for_phone(None, "b" * 22), seated=True))
    assert open_table().id == first.id
    monkeypatch.setattr(admission, "REPEAT_SECONDS", 0)
    assert open_table().id != first.id
    with pytest.raises(NameTaken):
        desk.run(admission.join(first, "Bob", NewKeys.for_phone(None, "b" * 22), seated=True))
    assert "twenty-two" not in str(list(models.Commit.objects.values()))


def test_a_repeat_is_seen_through_when_its_request_has_gone(desk):
    @sync_to_async
    @async_to_sync  # As the middleware calls a view.
    async def within_a_request():
        return copy_context()

    live = desk.open_table("Ann").room.live
    first, again = (NewKeys.for_phone(None, "b" * 22) for _ in range(2))
    desk.run(admission.join(live, "Bob", first, seated=True))
    desk.run(admission.join(live, "Bob", again, seated=True), desk.run(within_a_request()))
    assert models.Key.objects.get(digest=token_digest(again.token)).player.ref == "p2"
