from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine.table.settling.payments import EXACT_UP_TO, Payment, direct_payments, payments_through

SMALL = st.integers(-6, 6)  # So that groups often cancel out.
ANY = SMALL | st.integers(-(10**12), 10**12)


def tables(most, amounts=ANY):
    lists = st.lists(amounts, max_size=most - 1)
    return lists.map(lambda some: {f"p{n}": amount for n, amount in enumerate([*some, -sum(some)], 1)})


def after(balances, payments):
    left = dict(balances)
    for payment in payments:
        left[payment.payer] += payment.amount
        left[payment.payee] -= payment.amount
    return left


def fewest_by_trying_every_order(balances):
    owing = [balance for balance in balances.values() if balance]
    groups = (sum(sum(order[: n + 1]) == 0 for n in range(len(order))) for order in permutations(owing))
    return len(owing) - max(groups)


@given(tables(60))
def test_everyone_ends_at_zero_and_only_debtors_pay(balances):
    payments = direct_payments(balances)
    assert not any(after(balances, payments).values())
    assert all(balances[p.payer] < 0 < balances[p.payee] and p.amount > 0 for p in payments)
    assert len(payments) <= max(sum(map(bool, balances.values())) - 1, 0)


@given(tables(7, SMALL))
def test_a_small_table_takes_the_fewest_payments(balances):
    assert len(direct_payments(balances)) == fewest_by_trying_every_order(balances)


@given(tables(EXACT_UP_TO, SMALL))
def test_making_one_payment_leaves_the_others_as_they_were(balances):
    plan = direct_payments(balances)
    for made in plan:
        assert direct_payments(after(balances, [made])) == [payment for payment in plan if payment != made]


@given(tables(30), st.integers(1, 50))
def test_while_a_pool_is_open_only_its_stakes_stay_owing(balances, ante):
    staked = {party: balance - ante for party, balance in balances.items()}
    left = after(staked, direct_payments(staked))
    assert max(left.values()) <= 0
    assert sum(left.values()) == -ante * len(balances)


@given(tables(30))
def test_through_one_person_everyone_else_makes_at_most_one_payment(balances):
    payments = payments_through(balances, "p1")
    assert not any(after(balances, payments).values())
    assert all("p1" in (p.payer, p.payee) for p in payments)
    assert len(payments) < len(balances)


def test_groups_that_cancel_out_settle_among_themselves():
    assert direct_payments({"a": -3, "b": -4, "c": -2, "d": 4, "house": 5}) == [
        Payment("a", "house", 3),
        Payment("b", "d", 4),
        Payment("c", "house", 2),
    ]


def test_at_a_large_table_equal_and_opposite_balances_are_paired():
    balances = {f"d{n}": -n for n in range(1, 251)} | {f"c{n}": n for n in range(250, 0, -1)}
    assert len(direct_payments(balances)) == 250


def test_a_book_that_is_owed_more_than_it_owes_is_a_fault():
    with pytest.raises(ValueError, match="more than zero"):
        direct_payments({"a": 1})
