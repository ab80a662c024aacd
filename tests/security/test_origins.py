"""A browser sends the cookie for any site's page, so it counts only from ours."""

import json

import pytest
from websockets.exceptions import InvalidStatus

from tests.security.routes import POSTED, readable
from tests.security.scene import Scene, command, exchange, read
from tests.support.client import call, fetch

# Only ever the value of a header.
FOREIGN = [
    "https://other.example",
    "null",
    "http://127.0.0.1",
    "http://127.0.0.1:{port}.other.example",
    "http://127.0.0.1:{port}@other.example",
    "http://other.example/127.0.0.1:{port}",
    "ftp://127.0.0.1:{port}",
    "http://[",
]


@pytest.fixture(scope="module")
def scene(server):
    return Scene(server)


@pytest.fixture(params=[*FOREIGN, None])
def elsewhere(request, scene):
    """The host's browser, on a page that is not ours or that does not say."""
    return scene.people["host"].browser(request.param and request.param.format(port=scene.server.port))


@pytest.mark.parametrize("content_type", ["application/json", "text/plain"])
def test_another_sites_post_cannot_act_as_the_player(server, scene, elsewhere, content_type):
    headers, before = elsewhere | {"Content-Type": content_type}, scene.frame["version"]
    for route, body in {"commands": command("lock", on=True), "reactions": {"reaction": "wow"}}.items():
        assert call(server, f"{scene.path}/{route}", body, headers=headers).code == "unauthorized"
    assert scene.frame["version"] == before


def test_another_sites_post_neither_adds_a_place_to_the_phone_nor_replaces_its_cookie(
    server, scene, elsewhere
):
    other = Scene(server)
    other.people["host"] = scene.people["host"]
    bodies = {
        "/tables": {"name": "Zoë"},
        f"{other.path}/players": {"name": "Zoë"},
        f"{other.path}/claims": {"pass": other.do("seat", "seat_pass")["pass"]},
    }
    for path, body in bodies.items():
        answer = call(server, path, body, headers=elsewhere)
        assert (answer.status, answer.headers["Set-Cookie"]) == (201, None)
        ours = scene.people["host"].browser(server.url)
        assert call(server, f"/tables/{answer.json['code']}", headers=ours).json["you"] == []


@pytest.mark.parametrize("origin", FOREIGN)
def test_another_sites_socket_is_refused(server, scene, origin):
    with pytest.raises(InvalidStatus, match=r"HTTP 40[03]"):
        scene.socket(additional_headers=scene.people["host"].browser(origin.format(port=server.port)))


def test_a_socket_takes_the_cookie_only_with_our_origin(server, scene):
    for origin, you, answer in [(server.url, ["p1"], "ack"), (None, [], "error")]:
        with scene.socket(additional_headers=scene.people["host"].browser(origin)) as socket:
            socket.send(json.dumps({"type": "hello"}))
            assert read(socket)["you"] == you
            assert exchange(socket, command("lock", on=False))["type"] == answer


def test_no_route_lets_another_site_read_it_frame_it_or_change_anything_by_get(server, scene):
    headers, before = scene.people["host"].browser(FOREIGN[0]), scene.frame["version"]
    for path in [*readable(scene.code).values(), *(route.format(code=scene.code) for route in POSTED)]:
        for method in ("GET", "OPTIONS"):
            answer = fetch(server, path, headers=headers, method=method)
            assert "Access-Control-Allow-Origin" not in answer.headers, path
            assert "frame-ancestors 'none'" in answer.headers["Content-Security-Policy"], path
    assert call(server, scene.path, headers=headers).json["you"] == []
    assert scene.frame["version"] == before


def test_another_sites_form_is_refused_by_every_page_and_leaves_the_cookie_alone(server, scene):
    headers = {"Origin": FOREIGN[0], "Content-Type": "application/x-www-form-urlencoded"}
    only_read = [path for route, path in readable(scene.code).items() if route not in POSTED]
    for path in [*only_read, "/admin/login/"]:
        answer = fetch(server, path, b"name=Zoe", headers=headers)
        assert answer.status in (403, 405), path
        assert "shutbox_phone" not in answer.headers.get("Set-Cookie", ""), path


def test_the_cookie_is_kept_from_scripts_other_sites_and_shared_caches(server):
    for answer in (
        fetch(server, "/"),
        call(server, "/tables", {"name": "Zoë"}, headers={"Origin": server.url}),
    ):
        assert {"HttpOnly", "SameSite=Lax"} <= set(answer.headers["Set-Cookie"].split("; "))
        assert "private" in answer.headers["Cache-Control"]
