"""Changes to a table's settings. What a change does not name stays as it is."""

from dataclasses import replace
from typing import Annotated, Any, TypeAlias

from pydantic import ConfigDict, Field

from games.engine.names import clean_unit
from games.engine.rules import OneDie, Pay, Rules, Scoring
from games.engine.settings import Kind, Settings, SoloGoal, Stakes, Tie
from games.protocol.amounts import read_amount
from games.protocol.parsing import Message


class Typed(Message):
    """An amount as a person typed it, such as `£0.50`."""

    typed: str = Field(max_length=40)


Amount: TypeAlias = int | Typed
TileList: TypeAlias = Annotated[list[int], Field(max_length=24)]


def in_units(amount: Amount, stakes: Stakes) -> int:
    return read_amount(amount.typed, stakes.unit, stakes.decimals) if isinstance(amount, Typed) else amount


class Change(Message):
    # A misspelt setting would otherwise be dropped in silence.
    model_config = ConfigDict(extra="forbid")

    def named(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.model_fields_set}


class RulesChange(Change):
    tiles: int = 9
    start: TileList | None = None
    pay: Pay = "any"
    one_die: OneDie = "high_shut"
    scoring: Scoring = "sum"

    def onto(self, rules: Rules) -> Rules:
        named = self.named()
        if self.start is not None:
            named["start"] = tuple(sorted(self.start))
        return replace(rules, **named)


class FormatChange(Change):
    kind: Kind = "rounds"
    rounds: int | None = 1
    limit: int | None = None
    equal_turns: bool = False


class StakesChange(Change):
    round: Amount = 0
    game: Amount = 0
    tie: Tie = "split"
    unit: str = "points"
    decimals: int = 0

    def onto(self, stakes: Stakes) -> Stakes:
        named = self.named()
        amounts = {name: named.pop(name) for name in ("round", "game") if name in named}
        if "unit" in named:
            named["unit"] = clean_unit(self.unit)
        stakes = replace(stakes, **named)
        in_new_unit: dict[str, Any] = {name: in_units(amount, stakes) for name, amount in amounts.items()}
        return replace(stakes, **in_new_unit)


class SettingsChange(Change):
    rules: RulesChange = RulesChange()
    format: FormatChange = FormatChange()
    stakes: StakesChange = StakesChange()
    pace_ms: int = 900
    clock_s: int | None = None
    hints: bool | None = None
    chances: bool | None = None
    solo_goal: SoloGoal = "shut"
    real_dice: bool = False

    def onto(self, settings: Settings) -> Settings:
        parts: dict[str, Any] = {
            "rules": self.rules.onto(settings.rules),
            "format": replace(settings.format, **self.format.named()),
            "stakes": self.stakes.onto(settings.stakes),
        }
        return replace(settings, **(self.named() | parts))
