"""What a phone says of the roll in hand and of the goal."""

import pytest
from playwright.sync_api import expect

NOTE_CAPTIONS = """() => {
    window.captions = [];
    new MutationObserver(() => captions.push(document.querySelector(".playing .caption")?.textContent ?? ""))
        .observe(document.body, {subtree: true, childList: true, characterData: true});
}"""


def test_the_first_tile_is_named_whatever_is_rolled_and_no_tile_more_is_never_asked_for(phones):
    ann = phones()
    ann.host("Ann", rules={"first": 2}, format={"rounds": 100})
    ann.page.evaluate(NOTE_CAPTIONS)
    ann.start()
    while not any("more to make" in caption for caption in ann.page.evaluate("captions")):
        ann.move()
    captions = ann.page.evaluate("captions")
    assert any("The 2 must go first" in caption for caption in captions)
    assert not any(caption.startswith("0 more") for caption in captions)


@pytest.mark.parametrize(
    ("goal", "aim", "columns"),
    [("shut", "Try to shut the box", ["Chance to shut the box"]), ("mean", "Score as low as you can", [])],
)
def test_someone_alone_is_told_the_goal_that_they_chose(phones, goal, aim, columns):
    ann = phones()
    ann.host("Ann", solo_goal=goal)
    ann.start()
    ann.move()
    ann.button("Hint").click()
    expect(ann.page.locator(".hint .best")).to_be_visible()
    expect(ann.page.locator(".slate")).to_contain_text(aim)
    expect(ann.page.locator(".scoreboard thead th", has_text="Chance")).to_have_text(columns)


def test_another_solo_goal_is_heeded_though_a_game_was_left_unfinished(phones):
    ann = phones().visit("/")
    for goal, aim in ("shut", "Try to shut the box"), ("mean", "Score as low as you can"):
        ann.visit("/").page.get_by_label("Solo, or against a computer").select_option(f"goal={goal}")
        ann.page.get_by_role("button", name="Play now").click()
        expect(ann.page.locator(".slate")).to_contain_text(aim)
