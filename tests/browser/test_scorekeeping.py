"""One phone keeps score for a real wooden box."""

from playwright.sync_api import expect

from tests.support.pages import assert_accessible, assert_fits


def add_players(phone, *names):
    phone.button("Add players").click()
    for name in names:
        phone.page.get_by_label("A player with no phone").fill(name)
        phone.button("Add player").click()
        expect(phone.page.get_by_text(f"{name} is at the table.")).to_be_visible()
    phone.button("Close").click()


def tap(phone, prompt, tiles):
    expect(phone.page.get_by_text(f"Tap the tiles that {prompt}")).to_be_visible()
    for tile in tiles:
        phone.page.locator(f".score-pad .tile[data-tile='{tile}']").click()


def score(phone, name, *tiles):
    tap(phone, f"{name} left open", tiles)
    phone.button("Chalk it up" if tiles else "Shut the box!").click()


def balances(phone):
    return {player["name"]: player["balance"] for player in phone.state()["players"]}


def test_an_evening_is_scored_with_a_slip_undone_and_goes_into_the_book(phones):
    ann = phones().visit("/")
    page = ann.page
    page.get_by_role("link", name="What kind of night?").click()
    page.get_by_role("radio", name="A wooden box").check()
    page.get_by_label("Your name").fill("Ann")
    page.locator("summary").get_by_text("The stakes", exact=True).click()
    page.get_by_label("Counted in").select_option("£")
    page.get_by_label("Stake a round").fill("0.50")
    ann.button("Open the table").click()
    add_players(ann, "Bob", "Zoë")
    ann.code = page.url[-6:]
    ann.start()

    score(ann, "Ann", 1, 2, 5)
    score(ann, "Bob", 9)
    tap(ann, "Zoë left open", [7])
    assert_accessible(page)
    assert_fits(page)
    ann.button("Undo score").click()
    score(ann, "Bob", 6)
    score(ann, "Zoë", 3, 4)
    expect(ann.button("Confirm the round")).to_be_visible()
    assert_accessible(page)
    assert ann.state()["round"]["scores"] == {"p1": 8, "p2": 6, "p3": 7}
    ann.button("Confirm the round").click()

    score(ann, "Bob", 2)
    score(ann, "Zoë")
    ann.button("Confirm the round").click()
    tap(ann, "Zoë left open", [])
    assert balances(ann) == {"Ann": -150, "Bob": 0, "Zoë": 150}
    ann.command("end_game")

    ann.visit(f"/t/{ann.code}/book")
    expect(page.locator("#settle")).to_contain_text("£1.50")
    ann.visit(f"/t/{ann.code}/book/games")
    expect(page.get_by_text("real dice").first).to_be_visible()


def test_a_second_tap_on_chalk_it_up_scores_nothing_for_the_next_player(phones):
    ann = phones()
    ann.host("Ann", real_dice=True)
    add_players(ann, "Bob")
    ann.start()
    score(ann, "Ann", 4)
    tap(ann, "Bob left open", [])
    ann.button("Chalk it up").click(force=True)
    ann.command("lock", on=True)
    assert ann.state()["round"]["scores"] == {"p1": 4}


def test_a_guest_scores_only_their_own_turn_and_the_host_confirms(phones):
    ann = phones()
    bob = phones().join(ann.host("Ann", real_dice=True), "Bob")
    ann.start()
    expect(bob.page.get_by_text("Ann is at the real box.")).to_be_visible()
    score(ann, "Ann", 4)
    score(bob, "Bob", 3)
    expect(bob.page.get_by_text("The host will confirm the round.")).to_be_visible()
    ann.button("Confirm the round").click()
    expect(bob.table).to_have_attribute("data-phase", "over")
    assert ann.state()["game"]["winners"] == ["p2"]


def test_a_tug_is_scored_from_the_box_as_it_stands(phones):
    ann = phones()
    ann.host("Ann", real_dice=True, format={"kind": "tug"}, stakes={"game": 5})
    add_players(ann, "Bob")
    ann.start()
    for prompt, tiles in [("Ann shut", [7, 8, 9]), ("Bob opened", [8])]:
        tap(ann, prompt, tiles)
        ann.button("End the turn").click()
    tap(ann, "Ann shut", [])
    assert ann.state()["turn"]["open"] == [1, 2, 3, 4, 5, 6, 8]
    ann.button("Undo score").click()
    tap(ann, "Bob opened", [7, 8, 9])
    assert_accessible(ann.page)
    ann.button("End the turn").click()
    ann.button("Confirm the round").click()
    expect(ann.table).to_have_attribute("data-phase", "over")
    assert balances(ann) == {"Ann": -5, "Bob": 5}


def test_the_first_of_four_scores_is_changed_in_place_and_an_absent_player_skipped(phones):
    ann = phones()
    ann.host("Ann", real_dice=True, rules={"scoring": "digital"}, stakes={"round": 5})
    ann.command("add_players", names=["Bob", "Cy", "Di"])
    ann.start()
    for name, tile in ("Ann", 4), ("Bob", 5), ("Cy", 6):
        score(ann, name, tile)
    ann.button("Skip Di").click()
    expect(ann.page.locator("dialog")).to_contain_text("Di sits out")
    ann.page.locator("dialog").get_by_role("button", name="Skip Di").click()

    expect(ann.page.get_by_text("Are the scores right?")).to_be_visible()
    ann.button("Ann 4").click()
    tap(ann, "Ann left open", [1])
    expect(ann.page.locator(".score-makes")).to_have_text("Open: 1 and 4. That scores 14.")
    assert_accessible(ann.page)
    assert_fits(ann.page)
    ann.button("Change the score").click()
    ann.button("Confirm the round").click()
    expect(ann.page.locator(".verdict h2")).to_have_text("Bob wins!")
    assert ann.state()["last_round"]["scores"] == {"p1": 14, "p2": 5, "p3": 6, "p4": 123456789}


def test_several_real_boxes_are_scored_in_any_order_and_the_owner_can_reopen_the_round(phones):
    ann, bob = phones(), phones()
    bob.join(ann.host("Ann", real_dice=True, format={"play": "together"}, stakes={"round": 5}), "Bob")
    ann.command("add_players", names=["Cy"])
    ann.start()
    tap(bob, "Bob left open", [3])
    ann.button("Cy –").click()
    score(ann, "Cy", 2)
    expect(bob.page.locator(".slate")).to_contain_text("To beat 2")
    bob.button("Chalk it up").click()
    expect(bob.page.locator(".actions")).to_have_text("Still playing: Ann")
    score(ann, "Ann", 9)
    ann.button("Confirm the round").click()
    expect(bob.page.locator(".verdict h2")).to_have_text("Cy wins!")
    expect(bob.button("Reopen round 1")).to_have_count(0)

    ann.button("Reopen round 1").click()
    expect(ann.page.locator("dialog")).to_contain_text("15")
    ann.page.locator("dialog").get_by_role("button", name="Reopen round 1").click()
    ann.button("Cy 2").click()
    tap(ann, "Cy left open", [7])
    ann.button("Change the score").click()
    ann.button("Confirm the round").click()
    expect(bob.page.locator(".verdict h2")).to_have_text("Bob wins!")
    assert balances(ann) == {"Ann": -5, "Bob": 10, "Cy": -5}


def test_a_skip_is_undone_or_mended_like_any_score(phones):
    ann = phones()
    ann.host("Ann", real_dice=True)
    ann.command("add_players", names=["Bea", "Cy"])
    ann.start()
    score(ann, "Ann", 4)

    def skip():
        ann.button("Skip Bea").click()
        ann.page.locator("dialog").get_by_role("button", name="Skip Bea").click()
        tap(ann, "Cy left open", [])

    skip()
    ann.button("Undo skip").click()
    tap(ann, "Bea left open", [])
    assert ann.state()["round"]["scores"] == {"p1": 4}
    skip()
    ann.button("Bea 45 skipped").click()
    tap(ann, "Bea left open", [1, 2])
    ann.button("Change the score").click()
    expect(ann.button("Bea 42")).to_be_visible()


def test_the_round_before_can_be_reopened_once_a_new_rounds_only_score_is_undone(phones):
    ann = phones()
    ann.host("Ann", real_dice=True, format={"rounds": None}, stakes={"round": 5})
    ann.command("add_players", names=["Bea"])
    ann.start()
    score(ann, "Ann", 4)
    score(ann, "Bea", 5)
    ann.button("Confirm the round").click()
    score(ann, "Bea", 6)
    tap(ann, "Ann left open", [])
    expect(ann.button("Reopen round 1")).to_have_count(0)
    ann.button("Undo score").click()
    ann.button("Reopen round 1").click()
    ann.page.locator("dialog").get_by_role("button", name="Reopen round 1").click()
    expect(ann.button("Bea 5")).to_be_visible()
