"""What a phone downloads, and the pages that it gets when something is wrong."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import assert_accessible, assert_fits

BUDGET = 120_000


def test_the_first_load_is_small_all_our_own_and_under_a_strict_policy(phones, server, record_property):
    code = phones().host("Ann")
    bob, requests = phones(), []
    bob.page.on("response", lambda response: requests.append(response.request))
    response = bob.page.goto(f"{server.pub_url}/t/{code}", wait_until="networkidle")
    expect(bob.button("Sit in")).to_be_visible()
    bob.page.evaluate("document.fonts.ready.then(() => null)")

    assert all(request.url.startswith(f"{server.pub_url}/") for request in requests)
    size = sum(request.sizes()["responseBodySize"] for request in requests)
    record_property("first_load_bytes", size)
    assert BUDGET / 4 < size <= BUDGET
    policy = response.headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


def test_the_manifest_has_icons_that_load(phones):
    page = phones().visit("/").page
    widths = page.evaluate(
        """async () => {
            const address = document.querySelector("link[rel=manifest]").href;
            const {icons} = await (await fetch(address)).json();
            const images = icons.map(({src}) => Object.assign(new Image(), {src: new URL(src, address)}));
            await Promise.all(images.map((image) => image.decode()));
            return images.map((image) => image.naturalWidth);
        }"""
    )
    assert {192, 512} <= set(widths)


@pytest.mark.parametrize(("path", "heading"), [("/t/AAAAAA", "No table found"), ("/nowhere", "Nothing here")])
def test_a_wrong_address_gets_a_plain_page_with_a_way_on(phones, path, heading):
    phone = phones().visit(path)
    expect(phone.page.get_by_role("heading")).to_have_text(heading)
    expect(phone.page.get_by_role("link", name="Home")).to_be_visible()
    assert_accessible(phone.page)
    assert_fits(phone.page)
    assert "404" in phone.errors.pop()
