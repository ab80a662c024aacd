import csv
import re

from playwright.sync_api import expect

from tests.browser.book_pages import POUNDS, balances, open_book, score_round
from tests.support.client import call
from tests.support.pages import assert_accessible, assert_fits, play_game

LONG_NAME = "<b>Al</b>" + "W" * 23


def test_a_staked_knockout_is_played_through_to_settling_up(phones):
    ann, bob = phones(), phones()
    stakes = POUNDS | {"round": 50, "game": 125}
    code = ann.host("Ann", format={"kind": "knockout", "limit": 12}, stakes=stakes)
    bob.join(code, "Bob")
    while not any(balances(ann).values()):  # A drawn game is played again.
        ann.start()
        expect(bob.page.locator(".table:is([data-phase=lobby], [data-phase=over])")).to_have_count(0)
        play_game(ann, bob)
    (payer, _), (payee, owed) = sorted(balances(ann).items(), key=lambda item: item[1])
    hosts, guests = open_book(ann, code), open_book(bob, code)
    bobs = f"You owe Ann £{owed / 100:.2f}" if payer == "Bob" else f"Ann owes you £{owed / 100:.2f}"
    expect(guests.get_by_text(bobs)).to_be_in_viewport()

    ann.button("Record").click()
    hosts.get_by_role("dialog").get_by_label("Amount").fill("0,10")
    ann.button("Record the payment").click()
    expect(hosts.locator(".debts li")).to_contain_text(f"£{(owed - 10) / 100:.2f}")
    ann.button("Record").click()
    ann.button("Record the payment").click()
    for page in (hosts, guests):
        expect(page.locator("#settle")).to_contain_text("All square")
    assert balances(ann) == {"Ann": 0, "Bob": 0}
    open_book(bob, code, "/games")
    expect(guests.locator("main")).to_contain_text("Knockout at 12")
    open_book(bob, code, "/standings?figures=all")
    expect(guests.locator("[data-label=Choices]").first).to_have_text(re.compile(r"\d\.\d\d"))
    stakes = [f"{word} £{owed / 100:.2f}" for word in ("won", "lost")]
    assert set(guests.locator(".standings .net").all_inner_texts()) == set(stakes)

    guests.get_by_role("link", name="Money").click()
    guests.get_by_role("link", name="Ledger", exact=True).click()
    with guests.expect_download() as download:
        guests.get_by_role("link", name="Ledger as CSV").click()
    rows = list(csv.DictReader(download.value.path().read_text(encoding="utf-8-sig").splitlines()))
    paid = [int(row["amount"]) for row in rows if row["purpose"] == f"Paid {payee}"]
    assert paid == [10, owed - 10]


def owing_bob(phones, **options):
    """Ann, the owner, and Cy each owe Bob £5. All three have the book open."""
    ann, bob, cy = (phones(**options) for _ in range(3))
    code = ann.host("Ann", real_dice=True, stakes=POUNDS | {"round": 500})
    for phone, name in ((bob, "Bob"), (cy, "Cy")):
        phone.visit("/privacy").api(f"/tables/{code}/players", {"name": name})
    score_round(ann, p1=[9], p2=[1], p3=[8])
    for phone in (ann, bob, cy):
        open_book(phone, code)
    return ann, bob, cy


def cys_debt(phone):
    return phone.page.locator("#own-p3-p2, #all-p3-p2")


def type_payment(phone, typed):
    cys_debt(phone).get_by_role("button", name="Record").click()
    phone.page.get_by_role("dialog").get_by_label("Amount").fill(typed)
    return phone.page.get_by_role("dialog")


def forgive(*phones):
    """Refusals and lost connections are logged by the browser itself."""
    for phone in phones:
        phone.errors[:] = [
            x for x in phone.errors if "Failed to load resource" not in x and "WebSocket" not in x
        ]


def test_a_payment_is_recorded_once_by_two_people_and_corrected_to_what_it_should_have_been(phones):
    ann, bob, cy = owing_bob(phones)
    form = type_payment(bob, "1.234")
    expect(form.get_by_role("alert")).to_contain_text("Type 1.23 or 1234")
    form.get_by_label("Amount").fill("400p")
    expect(form.get_by_role("status")).to_contain_text("Read as £4.00.")
    assert_accessible(bob.page)
    type_payment(ann, "4")
    bob.button("Record the payment").dblclick()
    expect(cy.page.get_by_text("You owe Bob £1.00")).to_be_visible()
    ann.page.get_by_role("dialog").get_by_label("Amount").fill("1")
    expect(ann.page.get_by_role("dialog")).to_contain_text("Cy would be all square")
    ann.button("Record the payment").click()
    expect(cys_debt(ann)).to_have_count(0)
    for phone in (ann, cy):
        open_book(phone, phone.code, "/ledger")
    expect(cy.button("Correct this")).to_have_count(0)

    ann.page.locator("#correct-6").click()
    form = ann.page.get_by_role("dialog")
    expect(form).to_contain_text("The book says that Cy paid Bob £4.00.")
    form.get_by_label("What should it have been?").fill("1.00")
    expect(form.get_by_role("status")).to_contain_text("Cy would owe £3.00")
    form.get_by_label("What went wrong").fill("That was for <i>crisps</i>")
    assert_accessible(ann.page)
    ann.button("Add the correction").click()
    expect(cy.page.locator(".entries .correction .note")).to_have_text(["That was for <i>crisps</i>"] * 2)
    assert balances(ann) == {"Ann": -500, "Bob": 800, "Cy": -300}

    for answer, owes in (("Yes, the same one", -300), ("No, record another", -200)):
        form = type_payment(bob, "1")
        bob.button("Record the payment").click()
        expect(form).to_contain_text("Ann has already recorded £1.00 from Cy to Bob")
        bob.button(answer).click()
        expect(form).to_be_hidden()
        assert balances(ann)["Cy"] == owes
    forgive(ann, bob)


def test_a_payer_follows_the_payees_link_and_says_so_and_the_payee_confirms(phones):
    ann, bob, cy = owing_bob(phones)
    bob.button("Add your payment link").click()
    bob.page.get_by_label("Link", exact=True).fill("pay.example/bob")
    bob.button("Save").click()
    link = cy.page.get_by_role("link", name="Pay at pay.example")
    expect(link).to_have_attribute("href", "https://pay.example/bob")
    cy.button("I’ve paid").click()
    expect(cy.page.locator(".own")).to_contain_text("Waiting for Bob")
    assert balances(ann)["Cy"] == -500
    bob.button("Confirm").click()
    bob.button("Record the payment").click()
    expect(cy.page.locator("#settle")).to_contain_text("You have nothing to pay or collect.")

    open_book(ann, ann.code, "/settle")
    ann.button("Settle through one person").click()
    ann.page.get_by_label("Everyone settles with").select_option("Cy")
    ann.button("Save").click()
    expect(ann.page.locator(".own")).to_contain_text("You owe Cy £5.00")
    ann.button("Share the list").click()
    expect(ann.page.locator(".summary")).to_contain_text("Settling up")
    summary = ann.page.locator(".summary").inner_text().splitlines()
    assert summary[1:3] == ["Ann pays Cy £5.00", "Cy pays Bob £5.00 https://pay.example/bob"]


def test_the_book_tells_the_truth_about_what_was_sent_and_says_when_it_is_cut_off(phones):
    ann, bob, _cy = owing_bob(phones)
    form = type_payment(bob, "1")
    expect(form).to_contain_text("Read as £1.00.")
    bob.context.set_offline(True)
    expect(bob.page.get_by_text("Offline.")).to_be_visible()
    bob.button("Record the payment").click()
    expect(form.get_by_role("alert")).to_contain_text("nothing was sent")
    bob.button("Close").click()
    bob.context.set_offline(False)
    expect(bob.page.get_by_text("Offline.")).to_be_hidden()

    def lose_the_answer(route):
        assert call(bob.server, path, route.request.post_data_json, headers=cookie).status == 200
        route.abort()

    path, cookie = f"/tables/{ann.code}/commands", {"Origin": bob.server.url}
    cookie["Cookie"] = "; ".join(f"{each['name']}={each['value']}" for each in bob.context.cookies())
    type_payment(bob, "2")
    expect(form).to_contain_text("Read as £2.00.")
    bob.page.route("**/commands", lose_the_answer, times=1)
    bob.button("Record the payment").click()
    expect(form.get_by_role("alert")).to_contain_text("may have been recorded")
    bob.button("Record the payment").click()
    expect(form).to_be_hidden()
    assert balances(ann)["Cy"] == -300

    watcher = phones()
    open_book(watcher, ann.code)
    ann.command("rename", name="Annie")
    expect(watcher.page.locator("#settle")).to_contain_text("Annie pays Bob")
    ann.command("change_code")
    expect(watcher.page.get_by_text("This page is cut off")).to_be_in_viewport()
    expect(bob.page).not_to_have_url(re.compile(ann.code))
    forgive(ann, bob, _cy, watcher)


def test_the_owner_sees_what_reopening_a_round_takes_back_and_an_old_unit_is_left_alone(phones):
    ann = phones()
    code = ann.host("Ann", real_dice=True, stakes=POUNDS | {"round": 50})
    ann.command("add_player", name="Bob")
    score_round(ann, p1=[9], p2=[1])
    page = open_book(ann, code, "/games/1")
    ann.button("Mend a score").click()
    expect(page.get_by_role("dialog")).to_contain_text("Bob would owe £0.50")
    ann.button("Reopen the round").click()
    expect(ann.table).to_be_visible()
    ann.command("confirm_round", step=ann.state()["round"]["confirm_step"])
    ann.command("pay", payer="p1", payee="p2", amount=50)
    open_book(ann, code, "/ledger")
    expect(page.locator("#ledger")).to_contain_text("Taken back, as round 1 of game 1 was reopened")
    expect(ann.button("Correct this")).to_have_count(2)
    ann.command("configure", settings={"stakes": {"unit": "€", "decimals": 0}})
    expect(ann.button("Correct this")).to_have_count(0)
    expect(page.locator(".entries .sum").first).to_have_text("£0.50")


def test_every_page_of_the_book_is_accessible_and_fits_with_long_names_and_scores(phones):
    ann = phones()
    code = ann.host("Ann", real_dice=True, rules={"tiles": 12, "scoring": "digital"}, stakes={"round": 10**6})
    assert_accessible(open_book(ann, code))
    ann.command("add_player", name=LONG_NAME)
    score_round(ann, p1=[2], p2=list(range(1, 13)))
    ann.command("set_team", player="p2", team="W" * 32)
    ann.command("name_table", name="W" * 32)
    ann.command("settle_through", player="p1")
    for path in (
        "",
        "/games",
        "/games/1",
        "/ledger",
        "/settle",
        "/standings",
        "/league",
        "/league/teams",
        "/bar",
    ):
        page = open_book(ann, code, path)
        expect(page.locator("main")).to_contain_text("Real dice" if path == "/games" else LONG_NAME)
        assert_fits(page)
        assert_accessible(page)
    page.set_viewport_size({"width": 1280, "height": 720})
    assert_accessible(open_book(ann, code))
