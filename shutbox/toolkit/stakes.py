"""How much a program's author lets it play for."""

from dataclasses import dataclass
from typing import Any, Self

from games.engine.errors import Illegal


def highest_stake(state: dict[str, Any]) -> int:
    """Of the ante, the game's stake and the night's entry."""
    stakes = state["settings"]["stakes"]
    return int(max(state["offers"]["ante"], stakes["game"], stakes["night"]))


@dataclass(frozen=True, slots=True)
class StakeLimit:
    """It holds in one unit only: a yes to 50 points is no yes to £50."""

    most: int
    unit: str
    decimals: int

    @classmethod
    def at(cls, state: dict[str, Any], most: int) -> Self:
        stakes = state["settings"]["stakes"]
        return cls(most, stakes["unit"], stakes["decimals"])

    def allows(self, state: dict[str, Any]) -> bool:
        stake = highest_stake(state)
        return stake == 0 or (stake <= self.most and self == self.at(state, self.most))

    def widened_to(self, state: dict[str, Any]) -> Self:
        """The limit of a program that has agreed to the table as it is."""
        return self if self.allows(state) else self.at(state, highest_stake(state))

    def require(self, state: dict[str, Any]) -> None:
        if not self.allows(state):
            stake = highest_stake(state)
            raise Illegal(
                f"This table's highest stake is {stake / 10**self.decimals:.{self.decimals}f} {self.unit}, "
                f"which is above this program's limit. To agree to it, pass max_stake={stake}."
            )
