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
