"""Planning a night, and closing it."""

from typing import Annotated, Literal

from pydantic import Field

from games.engine.table import nights
from games.engine.table.night import Plan
from games.tables.actions import Action, Command, Events, Role

Moment = Annotated[int, Field(ge=0, le=2**53)]  # In ms since 1970.


class PlanNight(Command):
    role = Role.HOST
    type: Literal["plan_night"]
    starts_at: Moment | None = None
    ends_at: Moment
    break_s: int = Field(ge=5, le=900)
    weekly: bool = False
    zone: str | None = Field(None, max_length=64)

    def events(self, at: Action) -> Events:
        night = at.table.night
        # A night that is on keeps its start, which is also when it repeats.
        usual_start = night.starts_at if night and night.is_on else at.now
        starts_at = usual_start if self.starts_at is None else self.starts_at
        wanted = Plan(starts_at, self.ends_at, self.break_s, self.weekly, self.zone)
        return nights.plan(at.table, nights.check_plan(wanted, at.now), at.now)


class CloseNight(Command):
    role = Role.HOST
    type: Literal["close_night"]
    cancel: bool = False

    def events(self, at: Action) -> Events:
        return nights.close(at.table, cancel=self.cancel)
