"""What is on a phone stays on it, and stays put."""

from playwright.sync_api import expect


def test_a_notice_about_the_widest_name_stays_on_the_screen(phones):
    phone = phones()
    phone.host("W" * 32)
    phone.command("sit_out")
    words = phone.page.get_by_text("is sitting out.")
    expect(words).to_be_visible()
    box = words.bounding_box()
    assert 0 <= box["x"] <= phone.page.viewport_size["width"] - box["width"]


def test_the_score_pad_keeps_its_size_once_the_hosts_panel_has_been_opened(phones):
    ann = phones()
    ann.host("Ann", real_dice=True)
    ann.start()
    tray = ann.page.locator(".score-pad .tray")
    expect(tray).to_be_visible()
    ann.page.evaluate("document.fonts.ready.then(() => null)")
    before = tray.bounding_box()
    ann.button("Host").click()
    ann.button("Close").click()
    assert tray.bounding_box() == before
