"""The real service worker in Chromium: notifications, the offline page, and a page left open."""

import json
import os

import pytest
from django.utils import translation
from playwright.sync_api import expect

from tests.support.chromium import Chromium
from tests.support.client import call, fetch, open_table
from tests.support.pages import assert_accessible, assert_fits
from tests.support.processes import find_program, wait_until
from tests.support.server import Server

DAY_S = 24 * 3600
# The one call that would reach a real push service is answered with the stand-in's subscription.
SUBSCRIBE = """
    PushManager.prototype.getSubscription = async () => null;
    PushManager.prototype.subscribe = async ({applicationServerKey}) => {
        const subscription = await standInSubscription(btoa(String.fromCharCode(...applicationServerKey)));
        return {endpoint: subscription.endpoint, toJSON: () => subscription};
    };
"""
SHOWN = """async () => (await registration.getNotifications())
    .map(({title, body, lang}) => ({title, body, lang}))"""
# Only a real tap may open a window, so this notes which it would be.
TAP = """async () => {
    const [notification] = await registration.getNotifications();
    return new Promise((opened) => {
        clients.openWindow = opened;
        const tap = new NotificationEvent("notificationclick", {notification});
        dispatchEvent(Object.assign(tap, {waitUntil() {}}));
    });
}"""
AS_AN_APP = """
    const matches = matchMedia;
    window.matchMedia = (query) => matches(query.includes("standalone") ? "all" : query);
"""
LOOK_AGAIN = "document.dispatchEvent(new Event('visibilitychange'))"


class OnLoopback(Server):
    """Browsers trust loopback as they do https."""

    @property
    def pub_url(self):
        return self.url


@pytest.fixture(scope="module")
def site(tmp_path_factory, push_service):
    with OnLoopback(tmp_path_factory.mktemp("app"), push_service.env).migrated() as server:
        yield server


@pytest.fixture(scope="module")
def browser():
    """The whole browser, since the headless shell has no notifications."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(
            "CHROMIUM",
            os.environ.get("CHROMIUM") or find_program("chromium", "chromium-browser", "google-chrome"),
        )
        with Chromium() as chromium:
            yield chromium


def sit_at(phone, code, name):
    """By no words on the page, so that it works in any language."""
    phone.code = code
    phone.visit("/").api(f"/tables/{code}/players", {"name": name})
    expect(phone.visit(f"/t/{code}").table).to_have_attribute("data-joined", "true")


def subscribing(phone, service):
    """The mailbox that this phone's subscription will lead to."""
    mailbox = service.mailbox(None)

    def subscribe(key):
        mailbox.site_key = key.rstrip("=").replace("+", "-").replace("/", "_")
        return mailbox.subscription

    phone.context.expose_function("standInSubscription", subscribe)
    phone.context.add_init_script(SUBSCRIBE)
    return mailbox


def hand_to_the_worker(phone, message):
    devtools, registrations = phone.context.new_cdp_session(phone.page), []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda told: registrations.extend(told["registrations"])
    )
    devtools.send("ServiceWorker.enable")
    wait_until(lambda: phone.page.wait_for_timeout(10) or registrations, "the worker's registration")
    delivery = {"origin": phone.server.url, "registrationId": registrations[0]["registrationId"]}
    devtools.send("ServiceWorker.deliverPushMessage", delivery | {"data": json.dumps(message)})
    return phone.context.service_workers[-1]


def finish_turn(client):
    while client.turn and client.turn["player"] == client.player:
        client.move()


def test_a_turn_reaches_a_phone_that_is_not_looking_in_its_own_language(phones, site, push_service):
    (ann,) = open_table(site, "Ann", clock_s=DAY_S, format={"equal_turns": True}, stakes={"round": 777})
    ann.do("name_table", name="Stammtisch")
    ben = phones(on=site, locale="de-DE", permissions=["notifications"])
    mailbox = subscribing(ben, push_service)
    sit_at(ben, ann.code, "Ben")
    assert_fits(ben.page)
    ben.page.locator(".sign.push button").first.click()
    expect(ben.page.locator(".sign.push")).to_have_count(0)
    ben.visit("/rules")

    ann.do("start")
    finish_turn(ann)
    message = mailbox.wait_for(1)
    assert message["time"] == ann.turn["deadline"]

    def delivered():
        """DevTools confirms no delivery, so it is repeated. The tag keeps it to one notification."""
        worker = hand_to_the_worker(ben, message)
        ben.page.wait_for_timeout(500)
        return (found := worker.evaluate(SHOWN)) and (worker, found)

    worker, (shown,) = wait_until(delivered, "a notification")
    clock = worker.evaluate(
        "(time) => new Date(time).toLocaleTimeString('de', {timeStyle: 'short'})", message["time"]
    )
    with translation.override("de"):
        german = translation.gettext(english := "It is your turn. Play by %(time)s.")
    assert (shown["title"], shown["lang"]) == ("Stammtisch", "de")
    assert shown["body"].startswith(german.partition("%")[0])
    assert clock.lstrip("0") in shown["body"]
    assert worker.evaluate(TAP) == f"{site.url}/t/{ann.code}"
    assert german != english


def test_a_phone_that_is_looking_is_not_told_and_can_turn_them_off(phones, site, push_service):
    (ann,) = open_table(site, "Ann", clock_s=DAY_S, format={"play": "together"})
    looking, away = (phones(on=site, permissions=["notifications"]) for _ in range(2))
    mailboxes = [subscribing(phone, push_service) for phone in (looking, away)]
    for phone, name in [(looking, "Ben"), (away, "Cat")]:
        sit_at(phone, ann.code, name)
        expect(phone.page.get_by_text("Be told when it is your turn?")).to_be_visible()
        phone.button("Notify me").click()
        expect(phone.page.locator(".sign.push")).to_have_count(0)
    # Its socket stays open, as that of a tab in the background does.
    away.page.evaluate("Object.defineProperty(document, 'hidden', {value: true})")
    with looking.page.expect_response("**/push/seen"):
        ann.do("start")
    mailboxes[1].wait_for(1)
    assert mailboxes[0].messages == []

    looking.button("Menu").click()
    looking.button("Notifications").click()
    looking.button("Turn notifications off").click()
    expect(looking.button("Turn notifications on")).to_be_visible()
    assert_accessible(looking.page)
    assert looking.api(f"/tables/{ann.code}/push/seen", {"again": True})["endpoint"] is None


def test_where_push_cannot_work_the_page_says_what_to_do(phones, site):
    plain = phones()
    plain.host("Ann", clock_s=DAY_S)
    plain.button("Menu").click()
    plain.button("Notifications").click()
    expect(plain.page.get_by_role("dialog")).to_contain_text("shutbox serve --online")

    iphone = phones(on=site)
    iphone.context.add_init_script("navigator.standalone = false; delete window.PushManager")
    iphone.host("Ann", clock_s=DAY_S)
    iphone.button("Notify me").click()
    expect(iphone.page.get_by_role("dialog")).to_contain_text("Add to Home Screen")


def test_the_app_opens_on_its_table_and_says_when_it_is_offline(phones, site):
    phone = phones(on=site)
    phone.context.add_init_script(AS_AN_APP)
    assert phone.visit("/app").page.url == f"{site.url}/"
    first, latest = phone.host("Ann"), phone.host("Ann")
    assert phone.visit("/app").page.url == f"{site.url}/t/{latest}"
    phone.code = first
    phone.visit(f"/t/{first}").command("start")
    call(site, f"/tables/{latest}/players", {"name": "Ben"})
    assert phone.visit("/app").page.url == f"{site.url}/t/{first}"  # Its turn is waiting there.

    start_url = fetch(site, phone.page.locator("link[rel=manifest]").get_attribute("href")).json["start_url"]
    assert fetch(site, start_url).headers["Location"] == f"/t/{first}"  # For an app that has no cookie yet.

    phone.page.evaluate("navigator.serviceWorker.ready")
    kept = phone.page.evaluate(
        "caches.open('offline').then((it) => it.keys()).then((all) => all.map((it) => it.url))"
    )
    assert kept == [f"{site.url}/app/offline"]
    phone.page.goto("about:blank")
    site.stop()
    try:
        expect(phone.visit("/app").page.get_by_role("heading")).to_have_text("Offline")
        assert_accessible(phone.page)
        assert_fits(phone.page)
    finally:
        site.start()
    phone.button("Try again").click()
    expect(phone.table).to_have_attribute("data-joined", "true")


def test_a_page_that_has_outlived_its_release_reloads_as_it_reconnects(phones, site):
    phone = phones(on=site)
    phone.host("Ann")
    phone.page.evaluate("window.old = true")
    with phone.page.expect_response("**/app/edition"):
        phone.page.evaluate(LOOK_AGAIN)
    phone.command("lock", on=True)
    assert phone.page.evaluate("window.old")

    phone.page.route("**/app/edition", lambda route: route.fulfill(body="/static/v0123456789/"), times=1)
    with phone.page.expect_event("load"):
        site.restart()
    expect(phone.table).to_have_attribute("data-joined", "true")
    assert phone.page.evaluate("window.old") is None
    phone.errors[:] = [error for error in phone.errors if "ERR_CONNECTION" not in error]


def test_the_home_page_is_fresh_when_it_is_looked_at_again(phones, server):
    (ann,) = open_table(server, "Ann", clock_s=DAY_S, format={"play": "together"})
    ben = phones().join(ann.code, "Ben").visit("/")
    ben.page.get_by_label("Your name").fill("Half typed")
    due = ben.page.locator(".my-tables .due")
    expect(due).to_have_count(0)
    ann.do("start")
    ben.page.evaluate(LOOK_AGAIN)
    expect(due).to_have_text("Your turn")
    ann.do("end_game")
    ben.page.evaluate(LOOK_AGAIN)
    expect(due).to_have_count(0)
    expect(ben.page.get_by_label("Your name")).to_have_value("Half typed")
