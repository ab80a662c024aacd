"""Phones in several languages at one table."""

import re
import time
from functools import cache
from gettext import translation

from playwright.sync_api import expect

from tests.support.client import open_table, play
from tests.support.messages import DOMAINS, WORDS_SHOWN, catalogue, forms
from tests.support.pages import assert_accessible, assert_fits, play_game
from tests.support.processes import ROOT

NOT_WORDS = r"%\(\w+\)\w|<[^>]*>|https?://\S+|pub\.test\S*"
EASTERN_DIGIT = "[\u0660-\u0669]"
RECORD = "verb: enter a payment in the book\x04Record"


def words(texts):
    return set(re.findall(r"[^\W\d_]{2,}", re.sub(NOT_WORDS, " ", " ".join(texts)).lower()))


@cache
def only_english(language):
    messages = [message for domain in DOMAINS for message in catalogue(language, domain) if message.id]
    english = words(form for message in messages for form in forms(message.id))
    return english - words(form for message in messages for form in forms(message.string))


def said(language, message):
    found = {translation(domain, ROOT / "frontend/locale", [language]).gettext(message) for domain in DOMAINS}
    return next(iter(found - {message}))


def english_on(phone, language):
    return words(phone.page.evaluate(WORDS_SHOWN)) & only_english(language)


def check(guests, once):
    for language, phone in guests.items():
        expect(phone.page.locator(once).first).to_be_visible()
        assert english_on(phone, language) == set(), phone.page.url
        assert_fits(phone.page)
        assert_accessible(phone.page)


def test_german_and_arabic_phones_play_an_english_hosts_table_through_to_settling_up(phones):
    ann, guests = phones(), {"de": phones(locale="de-DE"), "ar": phones(locale="ar-EG")}
    stakes = {"round": 150, "unit": "€", "decimals": 2}
    code = ann.host("Ann", stakes=stakes, format={"equal_turns": True}, rules={"start": [4, 5, 6, 7, 9]})
    ann.command("add_computer", level="easy")
    for phone in guests.values():
        phone.code = code
        phone.visit(f"/t/{code}")
    check(guests, "form button")
    for (language, phone), name in zip(guests.items(), ["Jörg", "ليلى"], strict=True):
        for typed in ("ann", name):
            phone.page.get_by_label(said(language, "Your name")).fill(typed)
            phone.button(said(language, "Sit in")).click()
            check({language: phone}, ".seats" if typed == name else ".error:not(:empty)")
        assert "409" in phone.errors.pop()
    assert "1,50\N{NO-BREAK SPACE}€" in guests["de"].table.inner_text()
    assert "€1.50" in ann.table.inner_text()

    ann.start()
    check(guests, ".tile")
    arabic = guests["ar"].page
    expect(arabic.locator("html")).to_have_attribute("dir", "rtl")
    lefts = [arabic.locator(f".tile[data-tile='{tile}']").bounding_box()["x"] for tile in (1, 2, 3)]
    assert lefts == sorted(lefts)
    play_game(ann, *guests.values())
    check(guests, ".verdict")
    assert english_on(ann, "de")

    ann.command("correct", debit="p3", credit="p4", amount=1000, note="🍺")
    for page in ("games/1", "book/ledger", "book/standings", "book/games/1", "book/settle", "book"):
        for phone in guests.values():
            phone.visit(f"/t/{code}/{page}").page.wait_for_load_state("networkidle")
        check(guests, "h1:visible")
    while (record := guests["ar"].button(said("ar", RECORD))).count():
        owed = record.count()
        record.first.click()
        check({"ar": guests["ar"]}, "dialog[open] button")
        guests["ar"].button(said("ar", "Record the payment")).click()
        expect(record).to_have_count(owed - 1)
    assert {player["name"]: player["balance"] for player in ann.state()["players"]}["ليلى"] == 0


def test_an_egyptian_phone_has_latin_digits_in_dates_arabic_commas_and_whole_tables(phones, server):
    stakes = {"game": 150, "unit": "£", "decimals": 2}
    clients = open_table(server, "Wilhelmina", "Bob", stakes=stakes, format={"kind": "totals", "rounds": 3})
    ann = clients[0]
    ann.do("start")
    play(clients)
    starts = int(time.time() + 3 * 86400) * 1000
    ann.do("plan_night", starts_at=starts, ends_at=starts + 3_600_000, break_s=60)
    phone = phones(locale="ar-EG").visit(f"/t/{ann.code}")
    page = phone.page
    page.get_by_label(said("ar", "Your name")).fill("Cy")
    phone.button(said("ar", "Sit in")).click()
    expect(page.locator(".seats li")).to_have_count(3)
    ann.do("set_cohost", player="p3", on=True)
    expect(page.locator(".seats li").last).to_contain_text("\N{ARABIC COMMA}")
    expect(page.locator(".night-next")).to_contain_text(re.compile(r"[0-9]:[0-9]{2}"))
    assert not re.search(EASTERN_DIGIT, phone.table.inner_text())
    check({"ar": phone}, ".tonight")

    for path in "games", "games/1":
        phone.visit(f"/t/{ann.code}/book/{path}")
        check({"ar": phone}, ".scrolls")
        assert page.locator(".scrolls").evaluate_all("all => all.every(e => e.scrollWidth <= e.clientWidth)")
