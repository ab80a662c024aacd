"""The big screen, for browser tests. Import the `tv` fixture."""

import pytest
from playwright.sync_api import expect

from tests.support.client import open_table
from tests.support.processes import wait_until

SIZES = [(1280, 720), (1920, 1080)]
LONG_NAMES = [
    *(f"{'W' * 30}{number:02}" for number in range(4)),
    *(f"Bartholomew Featherstonehaugh {number}" for number in range(6)),
    "李" * 32,
    "<b>Al</b> O'Brien-Zoë 🎲",
]
# One roll ends every turn: it shows a 6 or it does not.
LONE_SIX = {"pay": "jackpot", "start": [6]}

# Each piece of the screen must lie inside the display and its own panel, clear of every other piece.
MISPLACED = """() => {
    const pieces = [...document.querySelectorAll(`.tv-head > *, .tiles, .dice, .tv-call, .tv-total,
        .plaque > *, .join-qr, .join p, .baize > p, .name-tag, .podium-block, .podium-cup, .podium h2,
        .seat-band > *, .seat .flat-tiles, .seat-note > *, .tv-lights, .tv-ranking :is(h2, li > *, p),
        .tv-sound,
        .tv-board :is(h2, td, thead th, bdi, small, footer, .rope)`)
    ].filter((piece) => piece.checkVisibility());
    const box = (element) => element.getBoundingClientRect();
    const inside = (a, b) => a.left >= b.left - 1 && a.right <= b.right + 1 && a.top >= b.top - 1
        && a.bottom <= b.bottom + 1;
    const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    const panels = ".join, .baize, .chalk, .wood, .tv-head, .seat, .tv-wall, .tv";
    const display = new DOMRect(0, 0, innerWidth, innerHeight);
    const fault = (piece) => (!inside(box(piece), display) && "is off the display")
        || (!inside(box(piece), box(piece.parentElement.closest(panels))) && "leaves its panel")
        || (piece.scrollWidth > piece.clientWidth + 1 && !piece.matches(".one-line, .tiles, .dice")
            && "overflows")
        || (piece.matches(".tv-name small, .tv-ranking .one-line, .plaque > span.one-line")
            && piece.scrollWidth > piece.clientWidth + 1 && "is cut short")
        || pieces.find((other) => !other.contains(piece) && !piece.contains(other)
            && meet(box(piece), box(other)))?.outerHTML.slice(0, 60);
    return pieces.filter(fault).map((piece) => [piece.outerHTML.slice(0, 120), fault(piece)]);
}"""


ROWS = """() => Object.fromEntries([...document.querySelectorAll(".tv [data-player]")].map((row) => {
    const text = (selector) => row.querySelector(selector)?.textContent;
    return [row.dataset.player, {
        place: parseInt(text(".place")) || null,
        crown: row.querySelector(".crown") !== null,
        net: text("[data-column=net]"),
        tonight: text("[data-column=tonight], .amount"),
        points: text("[data-column=points], .tv-ranking strong"),
    }];
}))"""
POOLS = "(pools) => Object.fromEntries(pools.map((pool) => [pool.dataset.pool, pool.textContent]))"


@pytest.fixture
def tv(phones):
    def watch(code, size=SIZES[0], **options):
        screen = phones(*size, **options).visit(f"/t/{code}/tv")
        expect(screen.page.locator(".tv")).to_have_attribute("data-status", "online")
        return screen

    return watch


def assert_tidy(page):
    page.evaluate("document.fonts.ready.then(() => {})")
    misplaced = page.evaluate(MISPLACED)
    assert not misplaced, misplaced
    assert page.evaluate(
        "document.body.scrollHeight <= innerHeight && document.body.scrollWidth <= innerWidth"
    )


def standing(page):
    """The game as the screen has it now: places, crowns, each seat's net for the game, and the pools.

    The chalkboard has 12 or 15 rows at a time. A wall of boxes shows no pool during a round's result.
    """
    expect(page.locator(".tv")).not_to_have_attribute("data-scene", "leaders")
    rows = page.evaluate(ROWS)
    return {
        "places": {seat: row["place"] for seat, row in rows.items() if row["place"]},
        "crowned": {seat for seat, row in rows.items() if row["crown"]},
        "amounts": {seat: row["net"] for seat, row in rows.items() if row["net"]},
        "pools": page.locator("[data-pool]").evaluate_all(POOLS),
    }


def run_the_clock_on(page):
    """A jump can time out a ping. The clock then waits, or it would time out each new connection too."""
    expect(page.locator(".tv")).to_have_attribute("data-status", "online")
    page.clock.fast_forward(2000)


def every_row(page, scene, count):
    """Run the page's installed clock on until a scene has shown so many players, and give their rows."""
    shown = {}

    def turn_the_page():
        seen, rows = page.evaluate(f"[document.querySelector('.tv').dataset.scene, ({ROWS})()]")
        shown.update(rows if seen == scene else {})
        if len(shown) < count:
            run_the_clock_on(page)
        return len(shown) >= count

    wait_until(turn_the_page)
    return shown


def amount(text):
    """In the smallest unit, from such as −£1.50."""
    return int("".join(letter for letter in text.replace("−", "-") if letter in "-0123456789"))


def wooden_table(server, *names, **settings):
    """Real dice, so that a test can name every score."""
    [host] = open_table(server, names[0], real_dice=True, **settings)
    host.do("add_players", names=names[1:])
    return host


def score(host, **boxes):
    for name, tiles in boxes.items():
        seat = next(player["id"] for player in host.state["players"] if player["name"] == name)
        host.do("score", step=host.state["turns"].get(seat, host.turn)["step"], open=tiles)


def play_round(host, **boxes):
    score(host, **boxes)
    host.do("confirm_round", step=host.state["round"]["confirm_step"])


def names(page, selector):
    return page.locator(f"{selector} bdi")
