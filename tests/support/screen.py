"""The big screen, for browser tests. Import the `tv` fixture."""

import pytest
from playwright.sync_api import expect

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
        .seat-band > *, .seat .flat-tiles, .seat-note, .tv-lights, .tv-league :is(h2, li > *, p),
        .tv-board :is(h2, td, thead th, bdi, small, footer, .rope)`)
    ].filter((piece) => piece.checkVisibility());
    const box = (element) => element.getBoundingClientRect();
    const inside = (a, b) => a.left >= b.left - 1 && a.right <= b.right + 1 && a.top >= b.top - 1
        && a.bottom <= b.bottom + 1;
    const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    const panels = ".join, .baize, .chalk, .wood, .tv-head, .seat, .tv-wall";
    const display = new DOMRect(0, 0, innerWidth, innerHeight);
    const fault = (piece) => (!inside(box(piece), display) && "is off the display")
        || (!inside(box(piece), box(piece.parentElement.closest(panels))) && "leaves its panel")
        || (piece.scrollWidth > piece.clientWidth + 1 && !piece.matches(".one-line, .tiles, .dice")
            && "overflows")
        || pieces.find((other) => !other.contains(piece) && !piece.contains(other)
            && meet(box(piece), box(other)))?.outerHTML.slice(0, 60);
    return pieces.filter(fault).map((piece) => [piece.outerHTML.slice(0, 120), fault(piece)]);
}"""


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
