"""Telling people from the sums, counts and notes that stand among them."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import pairwise

from games.engine.errors import gettext_noop as _
from games.engine.names import likeness
from games.imports.sheets import cells
from games.imports.sheets.cells import kind
from games.imports.sheets.entries import Entry
from games.imports.sheets.questions import Question, setting
from games.imports.sheets.words import FORENAMES, HEADINGS, SURNAMES, is_vocabulary, meaning, words_of

NEAR_THE_END = 3  # How far from the end of a game's list a summary is most likely to stand.
RISES_TO_ASK = 8
MOST_FOR_RUNS = 30
LEAST_SPREAD = 4  # Among numbers closer than this, any of them fits some pattern by chance.

_SUMS = (
    HEADINGS["total"] | {"average", "avg", "moyenne", "durchschnitt", "promedio", "gemiddelde"}
) - SURNAMES
_LABEL_WORDS = HEADINGS["figure"] | HEADINGS["total"] | HEADINGS["aside"]
_TELLING = _SUMS | {word for word in _LABEL_WORDS - SURNAMES if len(word) > 4}
_HEAD_COUNTS = frozenset({"players", "joueurs", "spieler", "jugadores", "spelers", "games", "date", "week"})

_Ways = tuple[object, ...]  # The ways in which a number could be derived from others.
_Game = list[tuple[str, float]]  # Names and numbers, in the sheet's order.


class Summaries:
    """Finds names that are not people. `said` is the owner's ruling on names; `people` are known players."""

    def __init__(
        self, entries: Sequence[Entry], said: Mapping[str, str | None], people: Collection[str]
    ) -> None:
        self._first = {entry.name.text: entry for entry in reversed(entries)}
        self._games: dict[tuple[str, str], _Game] = defaultdict(list)
        typed: dict[str, set[str]] = defaultdict(set)
        for entry in entries:
            typed[entry.name.text].add(entry.score.text)
            if (value := cells.number(entry.score.text)) is not None:
                self._games[entry.day.text, entry.game].append((entry.name.text, value))
        undecided = [name for name in typed if name and name not in said]
        self.left_out = {name for name, meant in said.items() if meant is None}
        self.left_out |= {name for name in undecided if _is_label(name) or _names_others(typed[name], typed)}
        self._teams = {entry.team.text for entry in entries if entry.team}
        self._open = [
            name for name in undecided if name not in self.left_out and likeness(name) not in people
        ]
        self._derived = self._find_derived()
        # Leave out a name like a team's total once its numbers confirm it. That may reveal further ones.
        while (
            sums := {name for name in self._open if name in self._derived and _has_label_word(name)}
            - self.left_out
        ):
            self.left_out |= sums
            self._derived = self._find_derived()

    def doubts(self) -> Iterator[Question]:
        placed = self._derived | self._below_the_sums() | self._teams
        extremes = {likeness(name) for name in self._open} >= FORENAMES
        for name in self._open:
            words = words_of(name)
            suspect = _has_label_word(name) or (
                _is_like_a_label(name) and (extremes or words[0] not in FORENAMES)
            )
            if name not in self.left_out and (suspect or name in placed):
                question = Question(_("“%(cell)s” looks like a sum or a note. Is it a player?"))
                question.about(self._first[name].name).offer(_("No, leave it out"), (("names", name), None))
                yield question.offer(_("Yes, a player"), (("names", name), name))

    def _find_derived(self) -> set[str]:
        """Names whose numbers follow, game after game, from those before them or from those after."""
        games = list(self._games.values())
        return self._following(games, forwards=True) | self._following(
            [game[::-1] for game in games], forwards=False
        )

    def _following(self, games: list[_Game], *, forwards: bool) -> set[str]:
        evidence: dict[str, dict[object, _Ways]] = defaultdict(dict)
        inner, earlier = set(), 0.0
        for game in games:
            tally, people = _Tally(earlier), sum(name not in self.left_out for name, _value in game)
            for name, value in game:
                if name in self.left_out:
                    tally.since_a_sum = 0
                    continue
                if people - tally.count > (NEAR_THE_END if forwards else 1):
                    inner.add(name)
                if tally.count > 1 and tally.least < tally.most:
                    evidence[name][tally.total, tally.count, value] = tally.explain(value, forwards=forwards)
                elif tally.count < 2 and value != tally.total:
                    evidence[name][None] = ()
                tally.add(name, value)
            earlier += tally.total - tally.last
        return {
            name for name, found in evidence.items() if _is_explained(list(found.values()), name in inner)
        }

    def _below_the_sums(self) -> set[str]:
        """Names that only ever come after a total of the whole game, where a sheet has its other figures."""
        above, below = set(), set()
        for game in self._games.values():
            names = [name for name, _value in game]
            sums = [name for name in names[2:] if name in self.left_out and is_vocabulary(name)]
            end = len(names) - names[::-1].index(sums[0]) if sums else len(names)
            above.update(names[:end])
            below.update(names[end:])
        return below - above


class _Tally:
    """The numbers so far in one game. `earlier` is the sum of the games before."""

    def __init__(self, earlier: float) -> None:
        self.earlier, self.count = earlier, 0
        self.total = self.since_a_sum = self.most = self.last = 0.0
        self.least, self.noughts = float("inf"), 0
        self.starts: list[tuple[str, float]] = []  # Each name, and the total before it.

    def add(self, name: str, value: float) -> None:
        self.starts.append((name, self.total))
        self.noughts += value == 0
        self.count += 1
        self.total += value
        self.since_a_sum += value
        self.least, self.most, self.last = min(self.least, value), max(self.most, value), value

    def explain(self, value: float, *, forwards: bool) -> _Ways:
        is_spread = self.most - self.least >= LEAST_SPREAD
        ways: dict[object, bool] = {
            "sum": value in (self.total, self.since_a_sum) and (is_spread or value >= LEAST_SPREAD),
            "large sum": value == self.total and value >= 10 and self.count > 2,
            "running sum": value == self.earlier + self.total and value >= LEAST_SPREAD,
            "count": value == self.count and is_spread,
            "boxes shut": value == self.noughts and is_spread and forwards,
            "least": value == self.least and is_spread,
            "most": value == self.most and is_spread,
            "mean": abs(value - self.total / self.count) < 1 and is_spread,
            "far more": value > 3 * self.most and self.count > 2,
            # The same amount for each person.
            value / self.count: forwards and value > 0 and value % self.count == 0,
        }
        if forwards and value >= LEAST_SPREAD and self.count <= MOST_FOR_RUNS:
            # A team's total is the sum of a run of players.
            ends = {before for _name, before in self.starts} | {self.total}
            ways |= {("from", name): before + value in ends for name, before in self.starts}
        return tuple(way for way, fits in ways.items() if fits)


def _is_explained(games: list[_Ways], is_inner: bool) -> bool:
    """Whether one derivation fits most games. With few games, only the least coincidental ones count."""
    tried = set[object]().union(*games)
    if len(games) == 1:
        return not is_inner and "large sum" in tried
    if is_inner:
        tried = {way for way in tried if isinstance(way, str)}
    if len(games) == 2:
        tried &= {"sum"} if is_inner else {"sum", "running sum", "count", "least", "most", "mean"}
    return any(sum(way in each for each in games) >= 0.8 * len(games) for way in tried)


def _is_like_a_label(name: str) -> bool:
    if not is_vocabulary(name):
        return False
    counts_heads = not _HEAD_COUNTS.isdisjoint(words_of(name)) and not any(map(str.isdigit, name))
    return counts_heads or meaning(name) in ("figure", "total", "aside", "points", "score")


def _is_label(name: str) -> bool:
    """Whether a name is certainly a label, like "Best score", "Reds total" or "Winner: Ann"."""
    words = words_of(name := name.partition(":")[0])
    if words and words[-1] in _SUMS:
        return True
    return _is_like_a_label(name) and not all(
        word in SURNAMES or word in FORENAMES or len(word) < 3 for word in words
    )


def _has_label_word(name: str) -> bool:
    return not _TELLING.isdisjoint(words_of(name))


def _names_others(typed: set[str], names: Collection[str]) -> bool:
    """Whether a row has people's names in place of scores, as a row of winners has."""
    return all(kind(text) == "word" and text in names for text in typed)


def running_totals(entries: Sequence[Entry], heading: str) -> Question | None:
    """A question if everyone's numbers only ever grow, as running totals do."""
    series: dict[str, list[int]] = defaultdict(list)
    for entry in entries:
        if (score := cells.score(entry.score.text)) is not None:
            series[entry.name.text].append(score)
    lists = [each for each in series.values() if len(each) > 1]
    least = 3 if meaning(heading) in ("total", "figure") else RISES_TO_ASK
    for ordered in (lists, [each[::-1] for each in lists]):
        steps = [later - earlier for each in ordered for earlier, later in pairwise(each)]
        grown = sum(each[-1] for each in ordered) >= 1.25 * sum(each[0] for each in ordered)
        if sum(step > 0 for step in steps) >= least and min(steps) >= 0 and grown:
            last = entries[-1].score
            question = Question(
                _("Everyone’s numbers only go up, like running totals. Is “%(cell)s” one game’s score?")
            )
            return question.about(last).offer(
                _("Yes, each is one game’s score"), setting(last.tab, "rising", True)
            )
    return None
