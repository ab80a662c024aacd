"""The review of a finished game, and checking its dice."""

import hashlib
import json

import pytest
from playwright.sync_api import expect

from games.dice import SeededDice
from tests.support.client import call, open_table, play
from tests.support.pages import assert_accessible, assert_fits, play_game
from tests.support.processes import wait_until
from tests.support.server import run_shutbox

OTHER_SEED = "5e" * 32


def wait_for_salt(phone):
    wait_until(lambda: '"salt":"' in phone.page.evaluate("localStorage.getItem('shutbox.witness') ?? ''"))


def play_on_a_phone(phone, **settings):
    """Ann plays the computer, once her phone's salt is in."""
    code = phone.host("Ann", **settings)
    phone.command("add_computer", level="hard")
    wait_for_salt(phone)
    phone.start()
    play_game(phone)
    return phone.api(f"/tables/{code}/games/1")


def check_dice(phone, record=None):
    """Press the button, on the server's record or on one that a crooked server might give in its place."""
    if record:
        phone.page.route("**/api/v1/tables/*/games/1", lambda route: route.fulfill(json=record))
    phone.visit(f"/t/{phone.code}/games/1")
    phone.button("Check the dice").click()
    phone.page.unroute_all()
    return phone.page.locator("[data-verdict]")


def faults(phone):
    return phone.page.locator("[data-outcome=fails]")


def rolls(record):
    return [event for event in record["events"] if event["type"] == "rolled"]


def forged(record, **changes):
    """A record with another seed or other salts, and a commitment and dice that agree with them."""
    record = json.loads(json.dumps(record)) | changes
    record["commitment"] = hashlib.sha256(bytes.fromhex(record["seed"])).hexdigest()
    dice = SeededDice.salted(record["seed"], record["salts"])
    for roll in rolls(record):
        roll["dice"] = dice.roll(roll["n"], len(roll["dice"]))
    return record


def own_turn(state):
    turns = [state["turn"]] if state["turn"] else state["turns"].values()
    return next((turn for turn in turns if turn["player"] == "p1"), None)


def figure(text):
    return round(1000 * float(text.replace("−", "-").strip("=% ")))


def assert_accounts_add_up(page, players):
    page.locator(".accounts summary").click()
    accounts = page.locator(".accounts tbody")
    expect(accounts).to_have_count(players)
    for account in accounts.all():
        start, luck, choices, result = map(figure, account.locator("td").all_text_contents())
        assert start + luck + choices == result


def open_review(phones, code, *size):
    phone = phones(*size).visit(f"/t/{code}/games/1")
    phone.code = code
    return phone


@pytest.mark.parametrize(
    "rules", [{"tiles": 12, "scoring": "digital"}, {"pay": "jackpot"}], ids=["digital Full House", "Jackpot"]
)
def test_the_dice_of_a_true_game_check_out_and_a_changed_roll_does_not(phones, rules):
    phone = phones()
    record = play_on_a_phone(phone, rules=rules)
    page = phone.page
    page.locator(f"a[href='/t/{phone.code}/games/1']").click()
    expect(page.locator(".replay .tile")).to_have_count(record["settings"]["rules"]["tiles"])
    assert page.evaluate("crypto.subtle") is None
    assert_accounts_add_up(page, 2)

    expect(check_dice(phone)).to_have_attribute("data-verdict", "holds")
    count = len(rolls(record))
    expect(page.locator(".dice-check")).to_contain_text(f"This phone saw {count} of the {count} rolls")
    expect(page.locator(".chart")).to_be_visible()
    assert_accessible(page)
    assert_fits(page)

    changed = rolls(record)[1]
    changed["dice"][0] = changed["dice"][0] % 6 + 1
    expect(check_dice(phone, record)).to_have_text("No. The dice do not check out.")
    expect(faults(phone)).to_contain_text(["Roll 2 is recorded as", "and the record says otherwise"])


def test_only_a_phone_that_was_there_can_catch_a_record_that_agrees_with_itself(phones):
    phone, stranger = phones(), phones()
    record = play_on_a_phone(phone)
    stranger.code = phone.code

    check_dice(phone, forged(record, seed=OTHER_SEED))
    expect(faults(phone).first).to_contain_text("This phone was shown another fingerprint")
    check_dice(phone, forged(record, salts=[]))
    expect(faults(phone).first).to_contain_text("its part was left out")
    check_dice(phone, record | {"events": [event for event in record["events"] if event.get("n") != 1]})
    expect(faults(phone).first).to_contain_text("Roll 1 is missing")

    verdict = check_dice(stranger, forged(record, seed=OTHER_SEED))
    expect(verdict).to_have_text(
        "Yes, as far as this phone can tell. A phone that played in the game can check more."
    )
    check_dice(stranger, record | {"seed": OTHER_SEED})
    expect(faults(stranger).first).to_contain_text("does not match its fingerprint")


def test_a_phone_whose_seat_was_opened_elsewhere_is_not_told_that_the_dice_were_crooked(phones):
    phone = phones()
    phone.host("Ann")
    wait_for_salt(phone)
    phone.command("salt", value="ab" * 16)  # As her other phone would.
    phone.start()
    play_game(phone)
    expect(check_dice(phone)).to_have_attribute("data-verdict", "partly")
    expect(phone.page.locator("[data-outcome=unseen]")).to_contain_text("opened on another phone")


def test_a_cup_played_together_is_reviewed_and_each_seats_own_dice_check_out(phones):
    phone, stranger = phones(), phones()
    record = play_on_a_phone(phone, format={"kind": "cup", "play": "together"})
    assert record["format"] == "shutbox-game/3"
    expect(check_dice(phone)).to_have_attribute("data-verdict", "holds")
    expect(phone.page.locator(".lesson .luck")).not_to_be_empty()
    expect(phone.page.locator(".score-sheet th small", has_text="out")).to_have_count(1)
    assert_accounts_add_up(phone.page, 2)

    theirs = next(roll for roll in rolls(record) if roll["player"] == "p2")
    theirs["dice"][0] = theirs["dice"][0] % 6 + 1
    stranger.code = phone.code
    expect(check_dice(stranger, record)).to_have_attribute("data-verdict", "fails")
    expect(stranger.page.locator(".lesson")).to_have_count(0)
    stranger.page.get_by_label("Which player were you?").select_option("Ann")
    expect(stranger.page.locator(".lesson .luck")).to_have_text(phone.page.locator(".luck").inner_text())


@pytest.mark.parametrize("play_", ["turns", "together"])
def test_the_dice_of_tie_breaks_check_out(server, phones, play_):
    # Two dice never make 1, so every round is drawn.
    rules, format_ = {"start": [1], "one_die": "never"}, {"tie_break": True, "play": play_}
    [ann] = open_table(server, "Ann", computers=["easy"], rules=rules, format=format_)
    ann.do("start")
    while not ann.wait_for(lambda state: state["game"]["over"] or own_turn(state))["game"]["over"]:
        ann.do("roll", step=own_turn(ann.state)["step"], dice=2)

    phone = phones()
    phone.code = ann.code
    expect(check_dice(phone)).to_have_attribute("data-verdict", "unseen")
    expect(phone.page.locator(".dice-check")).to_contain_text("All 42 rolls follow")
    expect(phone.page.locator(".review-result")).to_have_text("A draw between Ann and Easy computer.")
    expect(phone.page.locator(".score-sheet caption")).to_have_text(["Round 1", *["Tie-break"] * 9])
    assert_accounts_add_up(phone.page, 2)


def test_the_browser_works_out_the_same_dice_as_the_server(phones):
    salts = ["00112233445566778899aabbccddeeff", "0123456789abcdef"]
    page = phones().visit("/rules").page
    worked_out = page.evaluate(
        """async ([seed, salts]) => {
            const due = (await import("/static/js/review/dice.js")).diceOf(seed, salts);
            return Array.from({length: 500}, (_, index) => due(`${index + 1}`, 2));
        }""",
        [OTHER_SEED, salts],
    )
    dice = SeededDice.salted(OTHER_SEED, salts)
    assert worked_out == [list(dice.roll(n, 2)) for n in range(1, 501)]


def test_figures_are_in_the_digits_of_the_tiles_in_every_language(phones):
    page = phones().visit("/rules").page
    page.add_script_tag(url="/jsi18n")
    written = page.evaluate(
        """async () => {
            document.documentElement.lang = "ar-EG";
            return (await import("/static/js/review/words.js")).fixed(11.009, 2);
        }"""
    )
    assert written == "11.01"


def test_a_costly_choice_stands_beside_the_best_one(server, phones):
    # One die is allowed from the first roll here, and is much the worse choice.
    [ann] = open_table(server, "Ann", rules={"start": [1, 2, 3, 4, 5, 6]})
    ann.do("start")
    ann.do("hint", step=ann.turn["step"])
    ann.do("roll", step=ann.turn["step"], dice=1)
    ann.do("stand_in", step=ann.turn["step"])
    ann.wait_for(lambda state: state["game"]["over"])

    phone = open_review(phones, ann.code, 1280, 720)
    page = phone.page
    choice = page.locator(".costly li", has_text="with 1 2 3 4 5 6 open").filter(has_text="After a hint")
    expect(choice.locator(".costly-played")).to_have_text("Played one die")
    expect(choice.locator(".costly-best")).to_have_text("Best two dice")
    expect(page.locator(".accounts tbody th")).to_have_text("Ann Best move in 0 of 1 choice · 1 hint")
    expect(page.locator(".score-sheet tbody th")).to_contain_text("stand-in 1 hint")
    assert_accounts_add_up(page, 1)

    phone.button("Next step").click()
    expect(page.locator(".replay-caption")).to_contain_text("Played by the stand-in")
    choice.get_by_role("button").click()
    expect(page.locator(".replay-caption")).to_contain_text("Best was two dice.")
    assert_accessible(page)


@pytest.mark.parametrize(
    "format_", [{"rounds": 3}, {"kind": "knockout"}, {"kind": "tug"}], ids=["rounds", "knockout", "tug"]
)
def test_a_game_can_be_stepped_through_to_its_result(server, phones, format_):
    names = ["<b>Al</b>", "李明"]
    seats = open_table(server, *names, format=format_, stakes={"round": 5})
    seats[0].do("start")
    state = play(seats)
    steps = call(server, f"/tables/{seats[0].code}/games/1/review").json["steps"]

    page = open_review(phones, seats[0].code).page
    expect(page.locator(".replay-caption")).to_contain_text("<b>Al</b> rolls")
    expect(page.locator(".chart polyline")).to_have_count(2)
    page.get_by_role("slider").press("ArrowRight")
    standing = ", ".join(map(str, steps[1]["open"]))
    expect(page.locator(".tiles")).to_have_attribute("aria-label", f"Open tiles: {standing}")

    page.get_by_role("slider").press("End")
    winners = state["last_round" if "rounds" in format_ else "game"]["winners"]
    for seat, name in zip(seats, names, strict=True):
        share = 100 // len(winners) if seat.player in winners else 0
        expect(page.locator(".chart-key li", has_text=name).locator("span")).to_have_text(f"{share}%")
    assert_accounts_add_up(page, 2)
    assert_fits(page)


def test_the_downloaded_record_verifies(server, phones, tmp_path):
    [ann] = open_table(server, "Ann")
    ann.do("start")
    play([ann])
    page = open_review(phones, ann.code).page
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the record").click()
    download.value.save_as(tmp_path / "record.json")
    assert run_shutbox("verify", tmp_path / "record.json").returncode == 0


def test_a_game_with_real_dice_is_marked_and_shows_its_scores(server, phones):
    ann, _bob = open_table(server, "Ann", "Bob", real_dice=True)
    ann.do("start")
    ann.do("score", step=ann.turn["step"], open=[9])
    ann.do("undo_score", step=ann.turn["step"])
    for tiles in ([7], [3, 4]):
        ann.do("score", step=ann.turn["step"], open=tiles)
    ann.do("confirm_round", step=ann.state["round"]["confirm_step"])

    phone = open_review(phones, ann.code)
    expect(phone.page.locator(".review-real-dice")).to_contain_text("Played with real dice")
    expect(phone.page.locator(".review-result")).to_have_text("A draw between Ann and Bob.")
    expect(phone.page.locator(".score-sheet td")).to_have_text(["7", "7", "3 4", "7"])
    expect(phone.button("Check the dice")).to_have_count(0)
    assert_accessible(phone.page)
    assert call(server, f"/tables/{ann.code}/games/1/review").code == "illegal"


def test_a_score_undone_in_a_tug_leaves_that_seats_earlier_turns_on_the_sheet(server, phones):
    ann, _bob = open_table(server, "Ann", "Bob", real_dice=True, format={"kind": "tug"})
    ann.do("start")
    for tiles in ([1, 2], [1, 2, 3], [1]):
        ann.do("score", step=ann.turn["step"], open=tiles)
    ann.do("undo_score", step=ann.turn["step"])
    ann.do("score", step=ann.turn["step"], open=[])
    ann.do("confirm_round", step=ann.state["round"]["confirm_step"])

    phone = open_review(phones, ann.code)
    expect(phone.page.locator(".score-sheet td")).to_have_text(["1 2", "1 2 3", "Shut the box!"])


def test_the_score_sheet_follows_a_reopened_round_a_mended_score_and_a_tie_break(server, phones):
    ann, _bob = open_table(server, "Ann", "Bob", real_dice=True, format={"tie_break": True})

    def confirm(*boxes):
        for tiles in boxes:
            ann.do("score", step=ann.turn["step"], open=tiles)
        ann.do("confirm_round", step=ann.state["round"]["confirm_step"])

    ann.do("start")
    confirm([7], [9])
    ann.do("reopen_round")
    phone = open_review(phones, ann.code)
    expect(phone.page.locator("#review")).to_contain_text("This game is still being played")

    ann.do("mend_score", step=ann.state["round"]["step"], player="p2", open=[3, 4])
    confirm()
    confirm([2], [5])
    winner = {"p1": "Ann", "p2": "Bob"}[ann.state["game"]["winners"][0]]
    phone.page.reload()
    expect(phone.page.locator(".review-result")).to_have_text(f"{winner} won the tie-break.")
    expect(phone.page.locator(".score-sheet caption")).to_have_text(["Round 1", "Tie-break"])
    expect(phone.page.locator(".score-sheet td")).to_have_text(["7", "7", "3 4", "7", "2", "2", "5", "5"])
    expect(phone.page.locator(".score-sheet tbody th").nth(1)).to_have_text("Bob draw mended")


def test_a_game_has_no_review_until_it_ends(server, phones):
    [ann] = open_table(server, "Ann")
    ann.do("start")
    assert call(server, f"/tables/{ann.code}/games/1/review").code == "illegal"
    phone = open_review(phones, ann.code)
    expect(phone.page.locator("#review")).to_contain_text("This game is still being played")
    ann.do("end_game")
    phone.page.reload()
    expect(phone.page.locator("#review")).to_contain_text("No dice were rolled in this game.")


@pytest.mark.parametrize("number", [0, 1, 10**30])
def test_a_game_that_was_never_played_is_not_found(server, phones, number):
    [ann] = open_table(server, "Ann")
    assert call(server, f"/tables/{ann.code}/games/{number}/review").code == "not_found"
    phone = phones()
    assert phone.page.goto(f"{server.pub_url}/t/{ann.code}/games/{number}").status == 404
    expect(phone.page.locator("main")).to_contain_text("has not played a game with that number")
    phone.errors.clear()
