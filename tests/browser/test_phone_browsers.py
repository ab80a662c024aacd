"""The table page in browsers that are old, strict, or translating it."""

from playwright.sync_api import expect

from tests.support.pages import assert_accessible, play_game
from tests.support.processes import wait_until

# As Chrome does it: each text node, now or to come, gives way to an element that holds its translation.
TRANSLATE = """() => {
    const translate = () => {
        const texts = document.createTreeWalker(document.getElementById("table"), NodeFilter.SHOW_TEXT);
        const found = [];
        while (texts.nextNode()) found.push(texts.currentNode);
        for (const text of found.filter((text) => text.data.trim() && !text.parentNode.closest("font"))) {
            const font = document.createElement("font");
            font.textContent = text.data.toUpperCase();
            text.parentNode.insertBefore(font, text);
            text.remove();
        }
    };
    translate();
    setInterval(translate, 50);
}"""
# For each cue, how many knocks and how many notes it sets off.
SOUND_THE_CUES = """async (cues) => {
    const main = document.querySelector("[type=module]").src;
    const { playCue } = await import(new URL("../table/sounds.js", main));
    let counts;
    for (const [place, { prototype }] of [AudioBufferSourceNode, OscillatorNode].entries()) {
        const start = prototype.start;
        prototype.start = function (...when) { counts[place]++; start.apply(this, when); };
    }
    return cues.map((cue) => ((counts = [0, 0]), playCue(cue), counts));
}"""


def test_a_browser_that_is_too_old_is_told_so_on_every_page(phones):
    code = phones().host("Ann")
    old = phones()
    old.context.add_init_script("delete window.CSSLayerBlockRule")
    for path in "/", "/host", f"/t/{code}", f"/t/{code}/book":
        old.visit(path)
        expect(old.page.get_by_role("heading")).to_have_text(["This browser is too old for Shutbox"])
        expect(old.page.get_by_role("button")).to_have_count(0)
    assert_accessible(old.page)


def test_play_goes_on_over_http_where_a_socket_cannot_even_be_made(phones):
    ann = phones()
    ann.context.add_init_script(
        "window.WebSocket = function () { throw new DOMException('No', 'SecurityError') }"
    )
    ann.host("Ann")
    ann.start()
    play_game(ann)


def test_each_moment_of_a_turn_has_its_sound_once_the_page_has_been_tapped(phones):
    ann = phones(sound=True)
    ann.host("Ann")
    cues = [{"type": "thrown"}, {"type": "shut", "tiles": [1, 2]}, {"type": "undone"}, {"type": "your_turn"}]
    cues += [{"type": "turn_ended", "reason": reason} for reason in ("no_way", "shut_box", "left")]
    assert ann.page.evaluate(SOUND_THE_CUES, cues) == [[0, 0]] * len(cues)
    ann.button("Menu").click()
    heard = wait_until(lambda: (counts := ann.page.evaluate(SOUND_THE_CUES, cues))[0][0] and counts)
    assert heard == [[7, 0], [2, 0], [1, 0], [0, 2], [0, 2], [0, 6], [0, 0]]


def test_a_late_panel_waits_for_its_stylesheet(phones):
    ann, held = phones(), []
    ann.host("Ann")
    ann.page.route("**/forms.css", lambda route, _request: held.append(route))
    with ann.page.expect_request("**/forms.css"):
        ann.button("Host").click()
    ann.command("lock", on=False)
    expect(ann.page.locator("dialog")).to_have_count(0)
    held.pop().continue_()
    expect(ann.page.locator("dialog")).to_be_visible()


def test_the_turn_the_pool_and_the_scores_stay_live_while_the_browser_translates_them(phones):
    ann, bob = phones(), phones()
    settings = {"format": {"rounds": 2}, "stakes": {"round": 5, "tie": "carry"}}
    bob.join(ann.host("Ann", real_dice=True, **settings), "Bob")
    ann.start()
    expect(bob.page.locator(".slate")).to_contain_text("Ann is at the box")
    bob.page.evaluate(TRANSLATE)
    bob.page.evaluate("window.heading = document.querySelector('.top h1 font')")
    ann.command("score", step=ann.state()["turn"]["step"], open=[7])
    expect(bob.page.locator(".slate h2")).to_have_text("YOUR TURN")
    expect(bob.page.locator(".scoreboard .score")).to_have_text(["7", "–"])
    ann.command("score", step=ann.state()["turn"]["step"], open=[3, 4])
    ann.command("confirm_round", step=ann.state()["round"]["confirm_step"])
    ann.command("score", step=ann.state()["turn"]["step"], open=[9])
    expect(bob.page.locator(".pools")).to_contain_text("ROUND POOL 20")
    assert bob.page.evaluate("heading.isConnected"), "Words that did not change had to be translated again."


def test_right_to_left_names_leave_the_figures_beside_them_in_place(phones):
    ann = phones(900, 900)
    ann.host("דנה", real_dice=True, stakes={"round": 3})
    for name in "שרה", "Cy":
        ann.command("add_player", name=name)
    ann.start()
    for left_open in [7], [3, 4], [9]:
        ann.command("score", step=ann.state()["turn"]["step"], open=left_open)
    ann.command("confirm_round", step=ann.state()["round"]["confirm_step"])
    parts = ann.page.locator(".result .paid > span > *")
    expect(parts).to_have_text(["דנה", "+2 points", "שרה", "+1 point"])
    edges = [(round(box["y"] / 10), box["x"]) for box in (part.bounding_box() for part in parts.all())]
    assert edges == sorted(edges)
