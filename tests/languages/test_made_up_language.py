"""With every message put into Greek letters, a Latin word on a screen is one that no translator can reach."""

import ast
import json
import re
import string
from gettext import GNUTranslations

import pytest
from playwright.sync_api import expect

from tests.support.messages import WORDS_SHOWN, copy_source, make_messages
from tests.support.pages import play_game
from tests.support.processes import ROOT
from tests.support.server import Server

LETTERS = "αβψδεφγηιξκλμνοπςρστθωάχυζ"
GREEK = str.maketrans(string.ascii_letters, LETTERS + LETTERS.upper())
PLACEHOLDER = re.compile(r"(%\(\w+\)\w|<[^>]*>|&\w+;|\{\w*\})")
NOT_WORDS = r"Shutbox|https?://\S+|pub\.test\S*|\b[A-Z0-9]{3} ?[A-Z0-9]{3}\b|[0-9a-f]{16,}"


def greek(message):
    parts = PLACEHOLDER.split(message)
    return "".join(part if place % 2 else part.translate(GREEK) for place, part in enumerate(parts))


def translated(entry):
    """One entry of a .po file, with its blanks filled."""
    fields = re.findall(r'^(?:msgid|msgid_plural) ((?:".*"\n)+)', entry, re.MULTILINE)
    messages = [ast.literal_eval(f"({field})") for field in fields]
    for message in filter(None, messages):
        text = json.dumps(greek(message), ensure_ascii=False)
        entry = re.sub(r'(?m)^(msgstr\S*) ""$', lambda blank, text=text: f"{blank[1]} {text}", entry, count=1)
    return entry


@pytest.fixture(scope="module")
def greek_server(tmp_path_factory):
    """A copy of the source, translated as docs/developing.md says."""
    copy = copy_source(tmp_path_factory.mktemp("greek"))
    make_messages(copy, "el")
    for catalogue in copy.glob("frontend/locale/el/LC_MESSAGES/*.po"):
        entries = catalogue.read_text(encoding="utf-8").split("\n\n")
        catalogue.write_text("\n\n".join(map(translated, entries)), encoding="utf-8")
    make_messages(copy, "el")
    with Server(copy) as server:  # `python -m shutbox` takes the source in its own folder first.
        yield server


@pytest.fixture
def phone(phones, greek_server):
    return lambda *size: phones(*size, on=greek_server, locale="el")


def english(phone, once="main"):
    expect(phone.page.locator(once).first).to_be_visible()
    texts = phone.page.evaluate(WORDS_SHOWN)
    return {text.strip() for text in texts if re.search("[A-Za-z]{2}", re.sub(NOT_WORDS, "", text))}


def english_in_sheet(phone, *presses):
    for name in presses:
        phone.button(greek(name)).click()
        phone.page.wait_for_load_state("networkidle")
    found = english(phone, "dialog[open] button")
    phone.page.keyboard.press("Escape")
    return found


def test_makemessages_finds_every_message_in_the_scripts(greek_server):
    """Its reader of JavaScript can lose its way in a template literal or a regular expression."""
    with (greek_server.folder / "frontend/locale/el/LC_MESSAGES/djangojs.mo").open("rb") as compiled:
        catalogue = GNUTranslations(compiled)
    scripts = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("frontend/static/js/**/*.js"))
    messages = {ast.literal_eval(found) for found in re.findall(r'\bn?gettext\(\s*("[^"]*")', scripts)}
    assert len(messages) > 100
    # An early Python 3.11 finds a singular only through `ngettext`.
    found = {text: (catalogue.gettext(text), catalogue.ngettext(text, "", 1)) for text in messages}
    assert {message for message in messages if greek(message) not in found[message]} == set()


def test_the_pages_around_a_table_have_no_english_left(phone):
    ann, found = phone(), set()
    for path in ("/", "/host", "/join?code=1", "/rules", "/t/AAAAAA", "/nowhere"):
        ann.visit(path).page.wait_for_load_state("networkidle")
        found |= english(ann)
    assert found == set()
    ann.errors[:] = [error for error in ann.errors if "404" not in error]


def test_an_evening_has_no_english_left(phone):
    ann, bob, tv = phone(), phone(), phone(1280, 720)
    code = ann.host("Άννα", hints=True, chances=True, stakes={"round": 5}, format={"equal_turns": True})
    tv.visit(f"/t/{code}/tv")
    bob.code = code
    bob.visit(f"/t/{code}").page.get_by_label(greek("Your name")).fill("ΆΝΝΑ")
    bob.button(greek("Sit in")).click()
    found = english(bob, ".error:not(:empty)")
    bob.page.get_by_label(greek("Your name")).fill("Βίκυ")
    bob.button(greek("Sit in")).click()
    found |= english(bob, ".seats") | english(tv, ".tv-board")
    for sheet in ("Invite friends", "House rules", "My name and phone"):
        found |= english_in_sheet(ann, "Menu", sheet)
    found |= english_in_sheet(ann, "Host") | english_in_sheet(ann, "Add a computer")

    ann.start()
    ann.move()
    ann.button(greek("Hint")).click()
    found |= english(ann, ".hint .best") | english(bob, ".slate") | english(tv, ".dice")
    play_game(ann, bob)
    found |= english(ann, ".verdict") | english(tv, ".tv-board")

    for path in ("book", "book/ledger", "book/games", "book/games/1", "games/1"):
        ann.visit(f"/t/{code}/{path}").page.wait_for_load_state("networkidle")
        found |= english(ann)
    ann.button(greek("Check the dice")).click()
    found |= english(ann, ".chart") | english(ann.visit("/"))
    assert found == set()
    assert "409" in bob.errors.pop()
