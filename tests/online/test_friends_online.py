"""An evening through each tunnel's stand-in, in browsers, and the next one under another address."""

import pytest
from playwright.sync_api import expect

from tests.online.laptop import Laptop
from tests.support.pages import play_game

# The answer to the last of so many wrong keys, which are limited by address.
WRONG_KEYS = """async ([code, tries]) => {
    let answer;
    for (let tried = 1; tried <= tries; tried++) {
        const headers = {"X-Forwarded-For": `192.0.2.${tried}`};  // A guest's own word must not count.
        const body = JSON.stringify({key: "a guess"});
        answer = await fetch(`/api/v1/tables/${code}/claims`, {method: "POST", headers, body});
    }
    return answer.status;
}"""


def balances(phone):
    return {player["name"]: player["balance"] for player in phone.state()["players"]}


@pytest.mark.parametrize("program", ["tailscale", "cloudflared"])
def test_friends_play_through_the_printed_link_and_are_back_under_another_address(program, phones, tmp_path):
    with Laptop(tmp_path, program, env={"SHUTBOX_RATE_LIMITS": "on"}).migrated() as laptop:
        ann, ben, cat = (
            phones(on=laptop, ignore_https_errors=True, user_agent=f"203.0.113.{number}")
            for number in (1, 2, 3)
        )
        assert laptop.pub_url.startswith("https://first.pub.test:")
        ann.page.goto(laptop.own_link)
        ann.page.get_by_label("Your name").fill("Ann")
        ann.button("Host a table").click()
        expect(ann.table).to_have_attribute("data-joined", "true")
        code = ann.code = ann.page.url.rpartition("/")[2]
        expect(ann.page.locator("#table")).to_have_attribute("data-site", laptop.pub_url)
        ann.command("configure", settings={"stakes": {"game": 5}, "format": {"tie_break": True}})

        cat.visit("/host")
        expect(cat.page.get_by_text("Only whoever runs this server can host")).to_be_visible()
        expect(cat.visit("/").button("Host a table")).to_have_count(0)

        for phone, name in [(ben, "Ben"), (cat, "Cat")]:
            phone.join(code, name)
        assert [
            cookie["secure"] for cookie in ben.context.cookies() if cookie["name"] == "shutbox_phone"
        ] == [True]
        cat.command("sit_out")
        ann.start()
        play_game(ann, ben)
        before = balances(ann)
        assert before["Ann"] == -before["Ben"] != 0

        assert cat.page.evaluate(WRONG_KEYS, [code, 20]) == 429
        assert ben.page.evaluate(WRONG_KEYS, [code, 1]) == 401

        for phone in (ann, ben, cat):
            phone.page.goto("about:blank")
            phone.errors[:] = [error for error in phone.errors if "status of 4" not in error]
        laptop.next_address("second.pub.test")
        laptop.restart()
        assert laptop.pub_url.startswith("https://second.pub.test:")

        ann.page.goto(laptop.own_link)
        ann.page.get_by_role("link", name=code).click()
        expect(ann.table).to_have_attribute("data-joined", "true")
        for phone, name in [(ben, "Ben"), (cat, "Cat")]:
            phone.visit(f"/t/{code}").page.get_by_label("Your name").fill(name)
            phone.button("Sit in").click()
            phone.button("That’s me").click()
        ann.button("Let all in").click()
        for phone, player in [(ann, "p1"), (ben, "p2"), (cat, "p3")]:
            expect(phone.table).to_have_attribute("data-joined", "true")
            assert phone.api(f"/tables/{code}")["you"] == [player]
        assert balances(ben) == before
        for phone in (ann, ben, cat):
            phone.page.goto("about:blank")
            phone.errors[:] = [error for error in phone.errors if "status of 409" not in error]
    assert "Traceback" not in laptop.log
