"""Pages that are found by number, so that an old one costs no more than the newest."""

from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Page(Generic[T]):
    items: list[T]  # The newest first.
    older: int | None  # The `before` of the next page.
