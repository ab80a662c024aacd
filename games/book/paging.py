"""Long lists, a page at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Page(Generic[T]):
    """A page of numbered things, such as games. Keyset pagination makes an old page as cheap as a new."""

    items: list[T]  # The newest first.
    older: int | None  # The `before` of the next page.


@dataclass(frozen=True, slots=True)
class Leaf(Generic[T]):
    """A page of a ranking, or of any other list that is already in memory."""

    rows: Sequence[T]
    number: int  # From 1.
    previous: int | None
    next: int | None


def leaf(rows: Sequence[T], number: int, size: int) -> Leaf[T]:
    """One page of `rows`. A number past the end gives the last page."""
    last = max(-(-len(rows) // size), 1)
    number = min(max(number, 1), last)
    shown = rows[(number - 1) * size : number * size]
    return Leaf(shown, number, number - 1 or None, number + 1 if number < last else None)
