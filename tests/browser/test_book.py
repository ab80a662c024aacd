import csv
import re

from playwright.sync_api import expect

from tests.support.pages import assert_accessible, assert_fits, play_game

POUNDS = {"unit": "£", "decimals": 2}
LONG_NAME = "<b>Al</b>" + "W" * 23


def open_book(phone, code):
    phone.code = code
    return phone.visit(f"/t/{code}/book").page


def balances(phone):
    return {player["name"]: player["balance"] for player in phone.state()["players"]}


def score_round(host, **left_open):
    host.command("start")
    while turn := host.state()["turn"]:
        host.command("score", step=turn["step"], open=left_open[turn["player"]])
    host.command("confirm_round", step=host.state()["round"]["confirm_step"])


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
    expect(guests.locator(".debts li")).to_contain_text(f"{payer} pays {payee} £{owed / 100:.2f}")
    expect(guests.locator("#history")).to_contain_text("Knockout at 12")

    ann.button("Record").click()
    hosts.locator("#pay").get_by_label("Amount").fill("0,10")
    ann.button("Record the payment").click()
    expect(hosts.locator(".debts li")).to_contain_text(f"£{(owed - 10) / 100:.2f}")
    ann.button("Record").click()
    ann.button("Record the payment").click()
    for page in (hosts, guests):
        expect(page.locator("#settle")).to_contain_text("All square")
    assert balances(ann) == {"Ann": 0, "Bob": 0}
    expect(guests.locator(".standings tbody td:last-child").first).to_have_text(re.compile(r"\d\.\d\d"))

    with guests.expect_download() as download:
        guests.get_by_role("link", name="Ledger as CSV").click()
    rows = list(csv.DictReader(download.value.path().read_text(encoding="utf-8-sig").splitlines()))
    paid = [int(row["amount"]) for row in rows if row["purpose"] == f"Paid {payee}"]
    assert paid == [10, owed - 10]


def test_the_payee_records_a_payment_and_the_host_corrects_it_in_the_open(phones):
    ann, bob, cy = phones(), phones(), phones()
    code = ann.host("Ann", real_dice=True, stakes=POUNDS | {"round": 50})
    bob.join(code, "Bob")
    cy.join(code, "Cy")
    score_round(ann, p1=[9], p2=[1], p3=[8])
    hosts, payees, payers = (open_book(phone, code) for phone in (ann, bob, cy))

    payees.locator("#pay-p3-p2").click()
    payees.locator("#pay").get_by_label("Amount").fill("1,000")
    bob.button("Record the payment").click()
    expect(payees.locator("#pay").get_by_role("alert")).to_contain_text("ambiguous")
    assert_accessible(payees)
    payees.locator("#pay").get_by_label("Amount").fill("£.5")
    bob.button("Record the payment").click()
    expect(payers.locator(".debts li")).to_have_count(1)
    expect(payers.get_by_role("button")).to_have_count(0)
    expect(bob.button("Correct this")).to_have_count(0)

    hosts.locator(".entries .payment").get_by_role("button", name="Correct this").click()
    hosts.get_by_label("What went wrong").fill("That was for <i>crisps</i>")
    assert_accessible(hosts)
    ann.button("Add the correction").click()
    expect(payers.locator(".entries .correction .note")).to_have_text(["That was for <i>crisps</i>"] * 2)
    expect(payers.locator("#entry-6")).to_contain_text(
        re.compile(r"Paid Bob.*Corrected by no\. 7", re.DOTALL)
    )
    assert balances(ann) == {"Ann": -50, "Bob": 100, "Cy": -50}


def test_every_page_of_the_book_is_accessible_and_fits_with_long_names_and_scores(phones):
    ann = phones()
    code = ann.host("Ann", real_dice=True, rules={"tiles": 12, "scoring": "digital"}, stakes={"round": 10**6})
    assert_accessible(open_book(ann, code))
    ann.command("add_player", name=LONG_NAME)
    score_round(ann, p1=[2], p2=list(range(1, 13)))
    for path in ("book", "book/games", "book/games/1", "book/ledger"):
        page = ann.visit(f"/t/{code}/{path}").page
        expect(page.locator("main")).to_contain_text("Real dice" if path == "book/games" else LONG_NAME)
        assert_fits(page)
        assert_accessible(page)
    page.set_viewport_size({"width": 1280, "height": 720})
    assert_accessible(open_book(ann, code))
