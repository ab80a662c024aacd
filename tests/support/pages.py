"""What a browser test does with a phone, and asks of any page."""

import secrets
from pathlib import Path

from playwright.sync_api import expect

from tests.support.client import call

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
PATIENCE_MS = 30_000
PHONE_COOKIE = "shutbox_phone"
TOO_SMALL = """() => [...document.querySelectorAll("button, a.button, select, summary, input")]
    .filter((element) => element.checkVisibility())
    .map((element) => element.matches("[type=checkbox], [type=radio]") && element.closest("label") || element)
    .filter((element) => Math.min(element.offsetWidth, element.offsetHeight) < 44)
    .map((element) => element.outerHTML.slice(0, 120))"""
BALANCES = """(rows) => Object.fromEntries(rows.map((row) => {
    const shown = row.querySelector(".balance, .net, [data-column=balance], [data-column=net]").textContent;
    return [row.dataset.player, Number(shown.replace("−", "-").replaceAll(",", ""))];
}))"""

expect.set_options(timeout=PATIENCE_MS)


def assert_accessible(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    # Every rule still runs. Only the details of what passed are left out.
    violations = page.evaluate("axe.run({resultTypes: ['violations']}).then((found) => found.violations)")
    found = [
        (rule["id"], node["html"], node["failureSummary"]) for rule in violations for node in rule["nodes"]
    ]
    assert not found, found


def assert_fits(page):
    """No sideways scroll, and no control too small for a thumb."""
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    assert page.evaluate(TOO_SMALL) == []


def press(within, *names):
    for name in names:
        within.get_by_role("button", name=name, exact=True).click()


def answer(within, name):
    """Wait for a panel's question and answer it. Until it comes, the button that asked is still there."""
    press(within.locator(".answers"), name)


def confirm(within, name):
    press(within, name)
    answer(within, name)


class Phone:
    """A browser with cookies of its own. `errors` gathers what its console complains of."""

    def __init__(self, context, server):
        self.context, self.server, self.errors = context, server, []
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        context.on("weberror", lambda failure: self.errors.append(str(failure.error)))
        self.page = context.new_page()

    def visit(self, path):
        self.page.goto(self.server.pub_url + path)
        return self

    def api(self, path, body=None):
        """Call /api/v1 from the page, and so with this phone's cookie."""
        reply = self.page.evaluate(
            """([path, body]) => fetch(`/api/v1${path}`, body && {
                method: "POST", headers: {"Content-Type": "application/json"}, body: JSON.stringify(body),
            } || {}).then((response) => response.json())""",
            [path, body],
        )
        assert reply.get("type") != "error", reply
        return reply

    def host(self, name, **settings):
        """Open a table, go to it, and give its code."""
        opening = {"name": name, "settings": {"pace_ms": 0} | settings}
        opened = call(self.server, "/tables", opening, headers=self._as_this_browser())
        assert opened.status == 201, opened.text
        self.code = opened.json["code"]
        self.visit(f"/t/{self.code}")
        expect(self.table).to_have_attribute("data-joined", "true")
        return self.code

    def _as_this_browser(self):
        """Headers for a request that needs this phone's cookie, and is not worth loading a page for."""
        url = self.server.pub_url
        held = {cookie["name"]: cookie["value"] for cookie in self.context.cookies(url)}
        if not (secret := held.get(PHONE_COOKIE)):
            secret = secrets.token_urlsafe(32)
            self.context.add_cookies([{"name": PHONE_COOKIE, "value": secret, "url": url, "httpOnly": True}])
        return {"Cookie": f"{PHONE_COOKIE}={secret}", "Origin": self.server.url}

    def join(self, code, name):
        self.code = code
        self.visit(f"/t/{code}")
        self.page.get_by_label("Your name").fill(name)
        self.button("Sit in").click()
        expect(self.table).to_have_attribute("data-joined", "true")
        return self

    def state(self):
        return self.api(f"/tables/{self.code}")["state"]

    def command(self, kind, **fields):
        name = self.page.evaluate("crypto.getRandomValues(new BigUint64Array(1)).join()")
        return self.api(f"/tables/{self.code}/commands", {"type": kind, "id": name, **fields})

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    @property
    def table(self):
        return self.page.locator(".table")

    @property
    def phase(self):
        """One of join, lobby, roll, pay, wait, score and over. It is roll or pay on this phone's move."""
        return self.table.get_attribute("data-phase")

    def start(self):
        """Start with everyone, even one who has only just joined and still shows as away."""
        lobby = f".lobby[data-game='{self.page.locator('.lobby').get_attribute('data-game')}']"
        self.page.locator("[data-action=start]").click()
        anyway = self.page.locator("[data-action=start-all]")
        anyway.or_(self.page.locator(f".table:not({lobby})")).first.wait_for()
        if anyway.count():
            anyway.click()
        expect(self.page.locator(lobby)).to_have_count(0)

    def move(self):
        """Roll, or pay with the highest tiles that can, and wait until the table has moved on."""
        step = self.page.locator(".table:is([data-phase=roll], [data-phase=pay])").get_attribute("data-step")
        if self.phase == "roll":
            self.page.locator("[data-action=roll]").first.click()
        else:
            state = self.state()
            turn = state["turn"] or next(
                each for each in state["turns"].values() if each["step"] == int(step)
            )
            for tile in max(turn["ways"], key=max):
                self.page.locator(f".tile[data-tile='{tile}']").click()
        expect(self.table).not_to_have_attribute("data-step", step)

    def play_turn(self):
        self.move()
        while self.phase in ("roll", "pay"):
            self.move()


def play_until(phones, done):
    """Whichever phone has the move makes it, until `done()`."""
    idle = 0
    while not done():
        mover = next((phone for phone in phones if phone.phase in ("roll", "pay")), None)
        idle = 0 if mover else idle + 1
        assert idle < PATIENCE_MS / 50, "Nobody has had a move for too long."
        if mover:
            mover.move()
        else:
            phones[0].page.wait_for_timeout(50)


def play_game(*phones):
    play_until(phones, lambda: all(phone.phase == "over" for phone in phones))
