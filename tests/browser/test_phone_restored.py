"""A phone that was at a table before it was restored from a backup."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import play_game
from tests.support.processes import wait_until

NOTES = "JSON.parse(localStorage['shutbox.witness'] ?? '[]')"


def wait_for_salt(phone):
    commitment = phone.state()["commitment"]
    wait_until(lambda: any(n["salt"] for n in phone.page.evaluate(NOTES) if n["commitment"] == commitment))


def check_dice(phone, number):
    phone.visit(f"/t/{phone.code}/games/{number}").button("Check the dice").click()
    return phone.page.locator("[data-verdict]")


@pytest.mark.parametrize("in_a_game", [True, False], ids=["in a game", "between games"])
def test_the_dice_check_out_after_a_restore_has_undone_what_the_phone_saw(
    phones, start_server, tmp_path, in_a_game
):
    server = start_server()
    ann = phones(on=server)
    ann.host("Ann", format={"rounds": 2}, rules={"start": [5, 6, 7]})
    wait_for_salt(ann)
    if in_a_game:
        ann.start()
        ann.move()
    assert server.run("backup", tmp_path / "table.shutbox").returncode == 0
    if not in_a_game:
        ann.start()
    play_game(ann)
    wait_for_salt(ann)

    server.stop()
    assert server.run("restore", tmp_path / "table.shutbox", "--force").returncode == 0
    server.start()
    expect(ann.table).not_to_have_attribute("data-phase", "over")
    if not in_a_game:
        wait_for_salt(ann)
        ann.start()
    play_game(ann)
    expect(check_dice(ann, 1)).to_have_attribute("data-verdict", "holds")
    expect(ann.page.get_by_text("The game was restored from a backup")).to_have_count(int(in_a_game))

    # The second game's fingerprint was seen before the restore, and the game is played with the page closed.
    ann.page.evaluate(f"localStorage['shutbox.witness'] = JSON.stringify({NOTES}.filter((n) => !n.restored))")
    ann.command("start")
    ann.command("end_game")
    expect(check_dice(ann, 2)).to_have_attribute("data-verdict", "partly")
    expect(ann.page.locator("[data-outcome=unseen]")).to_contain_text(
        "restored from a backup after this phone"
    )
    ann.errors[:] = [error for error in ann.errors if "net::" not in error and "WebSocket" not in error]
