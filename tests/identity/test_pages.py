"""What a shared link shows and where a slightly wrong one leads."""

import re

import pytest

from tests.security.scene import Scene
from tests.support.client import call, fetch


@pytest.fixture(scope="module")
def scene(server):
    return Scene(server)


@pytest.mark.parametrize("page", ["", "/book", "/tv"])
def test_a_slash_at_the_end_leads_to_the_same_page(server, scene, page):
    answer = fetch(server, f"/t/{scene.code}{page}/?from=chat")
    assert (answer.status, answer.headers["Location"]) == (302, f"/t/{scene.code}{page}?from=chat")


@pytest.mark.parametrize("path", ["/nothing", "/nothing/", "//elsewhere.test/", "/t/ABC234/nothing/"])
def test_an_address_that_names_no_page_leads_nowhere(server, path):
    assert fetch(server, path).status == 404


def test_a_preview_has_a_picture_but_no_name_or_amount_and_spends_no_pass(server, scene):
    seat_pass = scene.do("seat", "seat_pass")["pass"]
    previews = []
    for page in ("", "/book", f"?pass={seat_pass}"):
        text = fetch(server, f"/t/{scene.code}{page}").text
        previews.append(dict(re.findall(r'property="og:([\w:]+)" content="([^"]*)"', text)))
    assert previews[0]["title"] == "Join our game of Shut the Box"
    assert not any(re.search(r"seat|host|\d", tags["title"] + tags["description"]) for tags in previews)
    picture = fetch(server, previews[0]["image"].removeprefix(server.url))
    assert (picture.status, picture.headers["Content-Type"]) == (200, "image/jpeg")
    assert call(server, f"{scene.path}/claims", {"pass": seat_pass}).status == 201
