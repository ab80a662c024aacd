"""What a phone downloads, and the pages that it gets when something is wrong."""

import pytest
from django.conf import settings
from playwright.sync_api import expect

from tests.support.client import call
from tests.support.pages import assert_accessible, assert_fits

BUDGET = 130_000


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_the_first_load_is_small_all_our_own_and_under_a_strict_policy(
    phones, server, record_property, language
):
    code = call(server, "/tables", {"name": "Ann"}).json["code"]
    bob, requests = phones(locale=language), []
    bob.page.on("response", lambda response: requests.append(response.request))
    response = bob.page.goto(f"{server.pub_url}/t/{code}", wait_until="networkidle")
    expect(bob.page.locator(".name-form")).to_be_visible()
    expect(bob.page.locator("html")).to_have_attribute("lang", language)
    bob.page.evaluate("document.fonts.ready.then(() => null)")

    assert all(request.url.startswith(f"{server.pub_url}/") for request in requests)
    assert [request.url.partition("&")[0] for request in requests if "jsi18n" in request.url] == [
        f"{server.pub_url}/jsi18n/first?{language}"
    ]
    size = sum(request.sizes()["responseBodySize"] for request in requests)
    record_property("first_load_bytes", size)
    assert BUDGET / 4 < size <= BUDGET
    policy = response.headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


def test_the_menu_gives_one_phone_each_language_in_turn_for_early_and_late_scripts_alike(phones):
    ann = phones()
    code = ann.host("Ann")
    ann.command("add_computer", level="hard")
    seen = set()
    for language in dict(settings.LANGUAGES):
        ann.page.locator(".top > .button").last.click()
        ann.page.locator("dialog a[href^='/language']").click()
        ann.page.locator(f"a[lang={language}]").click()
        expect(ann.page.locator(".seats bdi")).to_have_count(2)
        expect(ann.page.locator("html")).to_have_attribute("lang", language)
        assert ann.page.url.endswith(f"/t/{code}")
        computer = ann.page.locator(".seats bdi").last.text_content()
        ann.page.locator(".top > .button").last.click()
        seen |= {computer, ann.page.locator("dialog a[href^='/rules']").text_content()}
        ann.page.keyboard.press("Escape")
    assert len(seen) == 2 * len(settings.LANGUAGES)
    assert {"Hard computer", "How to play"} <= seen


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
