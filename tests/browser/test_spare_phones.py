"""A phone passes from test to test, and nothing of a test may pass with it."""

import pytest

SIZE = {"width": 360, "height": 640}
KEPT = "[localStorage.length, sessionStorage.length, innerWidth]"


def test_a_phone_is_lent_again_as_a_stranger(browser, server):
    with browser.spare_phone(server, {"width": 900, "height": 500}) as first:
        code = first.host("Ann")
        first.page.evaluate("localStorage.mine = sessionStorage.mine = 1, console.error('Mine')")
    with browser.spare_phone(server, SIZE) as second:
        assert second is first
        assert (second.page.evaluate(KEPT), second.context.cookies(), second.errors) == ([0, 0, 360], [], [])
        assert second.visit(f"/t/{code}").api(f"/tables/{code}")["you"] == []


@pytest.mark.parametrize(
    "alter",
    [
        lambda phone: phone.page.clock.install(),
        lambda phone: phone.page.route("**/commands", lambda route: route.abort()),
        lambda phone: phone.context.set_offline(True),
        lambda phone: phone.page.goto(f"{phone.server.url}/livez"),
    ],
)
def test_a_phone_that_wiping_would_not_mend_is_thrown_away(browser, server, alter):
    with browser.spare_phone(server, SIZE) as phone:
        alter(phone)
    assert phone.page.is_closed()
