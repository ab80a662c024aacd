"""Payments that clear a set of balances.

A group whose balances add up to zero can settle in one payment fewer than it has members, so the fewest
payments come from splitting the table into the most such groups. That is NP-hard, hence `EXACT_UP_TO`.
"""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TypeAlias

EXACT_UP_TO = 12

# A party is an index into the order given. An account is (index, balance), a payment (payer, payee, amount).
_Account: TypeAlias = tuple[int, int]
_Plan: TypeAlias = list[tuple[int, int, int]]


@dataclass(frozen=True, slots=True)
class Payment:
    payer: str
    payee: str
    amount: int


def direct_payments(balances: Mapping[str, int]) -> list[Payment]:
    """Payments that bring every balance to zero. Nobody both pays and is paid.

    While pools are open the balances add up to less than zero. Whoever is owed is then paid in full, and
    the debts that remain add up to the pools.
    """
    parties, pools = list(balances), -sum(balances.values())
    if pools < 0:
        raise ValueError("Balances cannot add up to more than zero.")
    accounts = [(place, balance) for place, balance in enumerate([*balances.values(), pools]) if balance]
    plan: _Plan = []
    if len(accounts) > EXACT_UP_TO:
        plan, accounts = _pair_off(accounts)
    plan += _fewest(accounts) if len(accounts) <= EXACT_UP_TO else _in_order(accounts)
    return [
        Payment(parties[payer], parties[payee], amount)
        for payer, payee, amount in sorted(plan)
        if payee < len(parties)
    ]


def payments_through(balances: Mapping[str, int], banker: str) -> list[Payment]:
    """Everyone who owes pays the banker, who pays everyone who is owed."""
    others = [(party, balance) for party, balance in balances.items() if party != banker]
    collected = [Payment(party, banker, -balance) for party, balance in others if balance < 0]
    return collected + [Payment(banker, party, balance) for party, balance in others if balance > 0]


def _pair_off(accounts: Iterable[_Account]) -> tuple[_Plan, list[_Account]]:
    """Pair equal and opposite balances, which is always optimal, and return the plan and the rest."""
    plan: _Plan = []
    waiting: dict[int, deque[int]] = {}
    for place, balance in accounts:
        if opposites := waiting.get(-balance):
            other = opposites.popleft()
            plan.append((place, other, -balance) if balance < 0 else (other, place, balance))
        else:
            waiting.setdefault(balance, deque()).append(place)
    return plan, sorted((place, balance) for balance, places in waiting.items() for place in places)


def _in_order(accounts: Sequence[_Account]) -> _Plan:
    """The first debtor pays the first creditor all that they can, and so on down both lists."""
    plan: _Plan = []
    creditors = deque(account for account in accounts if account[1] > 0)
    for payer, balance in accounts:
        debt = -balance
        while debt > 0:
            payee, due = creditors.popleft()
            plan.append((payer, payee, min(debt, due)))
            if due > debt:
                creditors.appendleft((payee, due - debt))
            debt -= due
    return plan


def _fewest(accounts: Sequence[_Account]) -> _Plan:
    """Search the ways to split the accounts into groups. A set of accounts is a bit mask."""
    sums = [0]
    for _, balance in accounts:
        sums += [total + balance for total in sums]
    groups: dict[int, _Plan] = {}  # Only those that cannot be split further.
    for group in range(1, len(sums)):
        if sums[group] == 0 and all(smaller & ~group for smaller in groups):
            groups[group] = _in_order([each for bit, each in enumerate(accounts) if group >> bit & 1])

    @cache
    def best(left: int) -> _Plan:
        first = left & -left
        fitting = (group for group in groups if group & first and not group & ~left)
        return min((groups[group] + best(left ^ group) for group in fitting), key=_rank, default=[])

    return best(len(sums) - 1)


def _rank(plan: _Plan) -> tuple[int, _Plan]:
    """A plan's sort key. Its tie-break keeps the rest of the best plan stable after one payment is made."""
    return len(plan), sorted((payer, payee, -amount) for payer, payee, amount in plan)
