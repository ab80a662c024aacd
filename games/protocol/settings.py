"""Changes to a table's settings. What a change does not name stays as it is."""

from dataclasses import fields, is_dataclass, replace
from typing import TYPE_CHECKING, Annotated, Any, TypeAlias, TypeVar

from pydantic import ConfigDict, Field, create_model

from games.engine.names import clean_unit
from games.engine.rules import Tiles
from games.engine.settings import Money, Prizes, Settings, Stakes
from games.protocol.amounts import read_amount
from games.protocol.parsing import Message


class Typed(Message):
    """An amount as a person typed it, such as `£0.50`."""

    typed: str = Field(max_length=40)
    language: str = Field("en", pattern=r"^[a-z]{2,3}(-[A-Za-z]{2,8})?$")


Amount: TypeAlias = int | Typed
TileList: TypeAlias = Annotated[list[int], Field(max_length=24)]
Part = TypeVar("Part")

# Types that differ between the wire and the engine.
_SENT_AS: dict[object, object] = {Tiles | None: TileList | None, Money: Amount, Prizes: list[int]}


def in_units(amount: Amount, stakes: Stakes) -> int:
    if isinstance(amount, int):
        return amount
    return read_amount(amount.typed, stakes.unit, stakes.decimals, amount.language)


class Change(Message):
    # A misspelt setting would otherwise be dropped in silence.
    model_config = ConfigDict(extra="forbid")

    def onto(self, part: Part) -> Part:
        old: Any = part
        # Iterate in declaration order, so that a change with two faults always reports the same one.
        named = {name: value for name, value in self if name in self.model_fields_set}
        for name, value in named.items():
            if isinstance(value, Change):
                named[name] = value.onto(getattr(old, name))
            elif isinstance(value, list):
                named[name] = tuple(sorted(value) if name == "start" else value)
        new: Part = replace(old, **(_in_their_unit(old, named) if isinstance(old, Stakes) else named))
        return new


def _in_their_unit(stakes: Stakes, named: dict[str, Any]) -> dict[str, Any]:
    """Convert amounts to the smallest unit, using the new unit if the same change sets one."""
    amounts = {name: named.pop(name) for name in ("round", "game", "night") if name in named}
    if "unit" in named:
        named["unit"] = clean_unit(named["unit"])
    return named | {name: in_units(amount, replace(stakes, **named)) for name, amount in amounts.items()}


def _change_of(part: Any) -> type[Change]:
    sent: dict[str, Any] = {}
    for setting in fields(part):
        if is_dataclass(setting.type):
            inner = _change_of(setting.type)
            sent[setting.name] = inner, inner()
        else:
            default = list(setting.default) if isinstance(setting.default, tuple) else setting.default
            sent[setting.name] = _SENT_AS.get(setting.type, setting.type), default
    return create_model(f"{part.__name__}Change", __base__=Change, **sent)


if TYPE_CHECKING:
    SettingsChange: TypeAlias = Change
else:
    SettingsChange = _change_of(Settings)
