"""Everything that a host decides about a table."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from games.engine.errors import Invalid
from games.engine.errors import gettext_noop as _
from games.engine.rules import Rules

Kind: TypeAlias = Literal["rounds", "totals", "knockout", "race", "tug"]
Tie: TypeAlias = Literal["split", "carry"]
SoloGoal: TypeAlias = Literal["shut", "mean"]

MAX_ROUNDS = 10_000
MAX_LIMIT = 10**15
MAX_STAKE = 1_000_000
MAX_DECIMALS = 3
MAX_PACE_MS = 3000
CLOCK_SECONDS = range(5, 601)


@dataclass(frozen=True, slots=True)
class Format:
    kind: Kind = "rounds"
    rounds: int | None = 1
    limit: int | None = None
    equal_turns: bool = False

    def __post_init__(self) -> None:
        if self.rounds is None and self.kind == "totals":
            raise Invalid(_("A totals game needs a number of rounds."))
        if self.rounds is not None and not 1 <= self.rounds <= MAX_ROUNDS:
            raise Invalid(_("A game has from 1 to %(most)s rounds."), most=MAX_ROUNDS)
        if self.limit is not None and not 1 <= self.limit <= MAX_LIMIT:
            raise Invalid(_("The limit must be from 1 to %(most)s."), most=MAX_LIMIT)

    @property
    def adds_up(self) -> bool:
        """Whether the totals decide the game, so that every seat must take every turn."""
        return self.kind in ("totals", "knockout", "race")

    @property
    def has_limit(self) -> bool:
        return self.kind in ("knockout", "race")

    @property
    def open_ended(self) -> bool:
        return self.kind == "rounds" and self.rounds is None


@dataclass(frozen=True, slots=True)
class Stakes:
    round: int = 0
    game: int = 0
    tie: Tie = "split"
    unit: str = "points"
    decimals: int = 0

    def __post_init__(self) -> None:
        if min(self.round, self.game) < 0:
            raise Invalid(_("A stake cannot be less than nothing."))
        if max(self.round, self.game) > MAX_STAKE:
            raise Invalid(_("A stake can be at most %(most)s of the smallest unit."), most=MAX_STAKE)
        if not 0 <= self.decimals <= MAX_DECIMALS:
            raise Invalid(_("A unit has from 0 to %(most)s decimals."), most=MAX_DECIMALS)


@dataclass(frozen=True, slots=True)
class Settings:
    rules: Rules = Rules()
    format: Format = Format()
    stakes: Stakes = Stakes()
    pace_ms: int = 900
    clock_s: int | None = None
    hints: bool | None = None  # None: on unless there are stakes.
    chances: bool | None = None  # Likewise.
    solo_goal: SoloGoal = "shut"
    real_dice: bool = False

    def __post_init__(self) -> None:
        if not 0 <= self.pace_ms <= MAX_PACE_MS:
            raise Invalid(_("The computer's pace must be from 0 to %(most)s ms."), most=MAX_PACE_MS)
        if self.clock_s is not None and self.clock_s not in CLOCK_SECONDS:
            raise Invalid(
                _("The turn clock must be from %(least)s to %(most)s seconds."),
                least=CLOCK_SECONDS[0],
                most=CLOCK_SECONDS[-1],
            )

    @property
    def ante(self) -> int:
        """What each seat pays into a round's pool. A tug has only the game's pool."""
        return 0 if self.format.kind == "tug" else self.stakes.round

    @property
    def staked(self) -> bool:
        return bool(self.ante or self.stakes.game)

    @property
    def gives_hints(self) -> bool:
        return self._helps(self.hints)

    @property
    def shows_chances(self) -> bool:
        return self._helps(self.chances)

    def _helps(self, choice: bool | None) -> bool:
        return not self.real_dice and (not self.staked if choice is None else choice)


def usual_limit(settings: Settings, mean_score: float) -> int:
    """The limit of a knockout or race whose host names none: about four or nine average turns."""
    rules, knockout = settings.rules, settings.format.kind == "knockout"
    if (rules.box, rules.pay, rules.scoring) == (Rules().box, "any", "sum"):
        return 45 if knockout else 100
    return max(1, int(float(f"{round(mean_score * (4 if knockout else 9)):.2g}")))
