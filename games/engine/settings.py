"""Everything that a host decides about a table."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Annotated, Literal, TypeAlias

from games.engine.errors import Invalid
from games.engine.errors import gettext_noop as _
from games.engine.formats import REFEREES
from games.engine.formats.referee import Referee
from games.engine.rules import Rules

if TYPE_CHECKING:
    Kind: TypeAlias = str
else:
    Kind = Literal[*REFEREES]
Play: TypeAlias = Literal["turns", "together"]
Money: TypeAlias = Annotated[int, "in the table's smallest unit"]
Prizes: TypeAlias = Annotated[tuple[int, ...], "percentages, first place first"]
Tie: TypeAlias = Literal["split", "carry"]
SoloGoal: TypeAlias = Literal["shut", "mean"]

MAX_ROUNDS = 10_000
MAX_LIMIT = 10**15
MAX_STAKE = 1_000_000
MAX_DECIMALS = 3
MOST_PRIZES = 20
MAX_PACE_MS = 3000
CLOCK_SECONDS = range(5, 7 * 24 * 3600 + 1)
SLOW_CLOCK_SECONDS = 3600


@dataclass(frozen=True, slots=True)
class Format:
    kind: Kind = "rounds"
    rounds: int | None = 1
    limit: int | None = None
    equal_turns: bool = False
    play: Play = "turns"
    tie_break: bool = False

    def __post_init__(self) -> None:
        if self.rounds is not None and not 1 <= self.rounds <= MAX_ROUNDS:
            raise Invalid(_("A game has from 1 to %(most)s rounds."), most=MAX_ROUNDS)
        if self.limit is not None and not 1 <= self.limit <= MAX_LIMIT:
            raise Invalid(_("The limit must be from 1 to %(most)s."), most=MAX_LIMIT)

    @property
    def referee(self) -> Referee:
        return REFEREES[self.kind]

    @property
    def adds_up(self) -> bool:
        return self.referee.adds_up

    @property
    def has_limit(self) -> bool:
        return self.referee.usual_limit is not None

    @property
    def together(self) -> bool:
        return self.play == "together"

    @property
    def all_play(self) -> bool:
        """Whether everyone has their turn before a shut box can win the round."""
        return self.equal_turns or self.together


@dataclass(frozen=True, slots=True)
class Stakes:
    round: Money = 0
    game: Money = 0
    tie: Tie = "split"
    unit: str = "points"
    decimals: int = 0
    prizes: Prizes = (100,)
    kitty: int = 0  # A percentage of the game's pool and the night's.
    night: Money = 0

    def __post_init__(self) -> None:
        if min(self.round, self.game, self.night) < 0:
            raise Invalid(_("A stake cannot be less than nothing."))
        if max(self.round, self.game, self.night) > MAX_STAKE:
            raise Invalid(_("A stake can be at most %(most)s of the smallest unit."), most=MAX_STAKE)
        if not 0 <= self.decimals <= MAX_DECIMALS:
            raise Invalid(_("A unit has from 0 to %(most)s decimals."), most=MAX_DECIMALS)
        if not 0 <= self.kitty <= 100:
            raise Invalid(_("The kitty's share is a percentage from 0 to 100."))
        if len(self.prizes) > MOST_PRIZES or any(prize < 1 for prize in self.prizes):
            raise Invalid(
                _("There can be up to %(most)s prizes, each of at least 1 per cent."), most=MOST_PRIZES
            )
        if sum(self.prizes) != 100:
            raise Invalid(_("The prizes must add up to 100, but these make %(sum)s."), sum=sum(self.prizes))


@dataclass(frozen=True, slots=True)
class Settings:
    rules: Rules = Rules()
    format: Format = Format()
    stakes: Stakes = Stakes()
    pace_ms: int = 900
    clock_s: int | None = None
    hints: bool | None = None  # None: on unless there are stakes.
    chances: bool | None = None  # None: on unless there are stakes.
    solo_goal: SoloGoal = "shut"
    real_dice: bool = False

    def __post_init__(self) -> None:
        if not 0 <= self.pace_ms <= MAX_PACE_MS:
            raise Invalid(_("The computer's pace must be from 0 to %(most)s ms."), most=MAX_PACE_MS)
        if self.clock_s is not None and self.clock_s not in CLOCK_SECONDS:
            raise Invalid(_("The turn clock must be from 5 seconds to 7 days."))
        self.format.referee.check(self)

    @property
    def ante(self) -> int:
        """What each seat pays into a round's pool."""
        return self.stakes.round if self.format.referee.has_ante else 0

    @property
    def most_lost(self) -> int:
        """The most that a seat can lose in one round. A shut box collects the ante a second time."""
        return 2 * self.ante

    @property
    def slow(self) -> bool:
        """Whether the clock is so long that it runs while nobody is there."""
        return (self.clock_s or 0) >= SLOW_CLOCK_SECONDS and not self.real_dice

    @property
    def staked(self) -> bool:
        return bool(self.ante or self.stakes.game or self.stakes.night)

    def asks_more_than(self, old: "Settings") -> bool:
        """Whether someone who agreed to the old stakes has to agree again."""
        was, now = old.stakes, self.stakes
        amounts = (was.round, now.round), (was.game, now.game), (was.night, now.night)
        terms = [(stakes.unit, stakes.decimals, stakes.kitty) for stakes in (was, now)]
        return any(after > before for before, after in amounts) or (
            any(after for _, after in amounts) and terms[0] != terms[1]
        )

    @property
    def gives_hints(self) -> bool:
        return self._helps(self.hints)

    @property
    def shows_chances(self) -> bool:
        return self._helps(self.chances)

    def _helps(self, choice: bool | None) -> bool:
        return not self.real_dice and (not self.staked if choice is None else choice)


def usual_limit(settings: Settings, mean_score: float) -> int:
    """The default limit, for a format that needs one when the host has set none."""
    rules, usual = settings.rules, settings.format.referee.usual_limit
    assert usual is not None
    if rules.box == Rules().box and replace(rules, tiles=9, start=None) == Rules(one_die=rules.one_die):
        return usual.standard
    return max(1, int(float(f"{round(mean_score * usual.turns):.2g}")))
