"""A game's review, and from the same solve each player's accuracy and one lesson."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from games.engine.events import GameEvent, PlayerId
from games.engine.settings import Settings
from games.solver.results import Move, Objective, Option, Review
from games.solver.review.answers import puzzle
from games.solver.review.history import Act, history
from games.solver.review.puzzles import Aim, Effort, Lesson
from games.solver.review.reviewer import Reviewer
from games.solver.sweep.induction import NOISE
from games.solver.sweep.turn import Spot


@dataclass(frozen=True, slots=True)
class Choice:
    act: Act
    move: Move
    objective: Objective
    options: list[Option]
    aided: bool

    @property
    def at_stake(self) -> float:
        return self._gap(self.options[-1])

    @property
    def given_up(self) -> float:
        return self._gap(next(option for option in self.options if option.move == self.move))

    def _gap(self, option: Option) -> float:
        """An option's loss against the best.

        Stakes and points are normalised, so that games can be summed.
        """
        position = self.act.position
        rules = position.settings.rules
        wholes = {"stakes": position.pool, "mean": rules.score(rules.box)}
        gap = abs(self.options[0].value - option.value) / wholes.get(self.objective, 1)
        return gap if gap > 10 * NOISE else 0


def appraise(
    settings: Settings, events: Sequence[GameEvent]
) -> tuple[Review, dict[PlayerId, tuple[Effort, Lesson]]]:
    played = history(settings, events)
    reviewer = Reviewer(settings, played)
    review = reviewer.review()
    rounds = {act.index: each.number for each in played.rounds for act in each.acts}
    choices: dict[PlayerId, list[Choice]] = defaultdict(list)
    for choice in _own_choices(reviewer.weighed):
        choices[choice.act.event.player].append(choice)
    good = -1 if review.measure == "score" else 1
    lessons = {each.player: Lesson(good * each.luck, abs(each.choices)) for each in review.accounts}
    return review, {
        player: (_effort(choices[player]), _lesson(lessons.get(player, Lesson()), choices[player], rounds))
        for player in sorted({*lessons, *choices})
    }


def _own_choices(weighed: Iterable[tuple[Act, Objective, list[Option]]]) -> Iterator[Choice]:
    hinted_at: dict[PlayerId, Spot] = {}  # A hint still helps after the move is taken back.
    for act, objective, options in weighed:
        player = act.event.player
        aided = hinted_at.pop(player, None) == act.before or act.hinted
        if aided and act.undone:
            hinted_at[player] = act.before
        if act.move and not (act.stand_in or act.undone):
            yield Choice(act, act.move, objective, options, aided)


def _effort(choices: list[Choice]) -> Effort:
    counted = (each for each in choices if each.at_stake and not each.aided)
    return sum((Effort(1, each.at_stake, each.given_up) for each in counted), Effort())


def _lesson(lesson: Lesson, choices: list[Choice], rounds: dict[int, int]) -> Lesson:
    lesson = replace(lesson, choices=len(choices))
    # A move that cost some chance of winning matters more than one that only cost points.
    mistakes = (each for each in choices if each.given_up)
    worst = max(mistakes, key=lambda each: (each.objective != "mean", each.given_up), default=None)
    if worst is None:
        return lesson
    act = worst.act
    mistake = puzzle(act.position.settings.rules, act.before, _aim(worst), worst.options, worst.move)
    return replace(lesson, mistake=mistake, round=rounds[act.index])


def _aim(choice: Choice) -> Aim:
    position, objective = choice.act.position, choice.objective
    settings, mover = position.settings, position.mover
    if not settings.format.referee.scored:
        return Aim(objective, reopening=mover != position.seats[0])
    aim = Aim(objective, others_to_play=len(position.to_play) - 1)
    if objective == "stakes":
        aim = replace(aim, unit=settings.stakes.unit, decimals=settings.stakes.decimals)
    if objective in ("round", "stakes"):
        return replace(aim, to_beat=min(position.scores.values(), default=None))
    rivals = [total for seat, total in position.totals.items() if seat != mover]
    return replace(aim, totals=(position.totals[mover], min(rivals))) if rivals else aim
