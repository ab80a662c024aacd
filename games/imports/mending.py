"""Detecting that a file corrects an earlier import, and which of that import's games it replaces."""

from collections import Counter, defaultdict, deque
from collections.abc import Mapping
from datetime import date
from typing import TypeAlias

from games.book.imported import GameKey, ImportedGame
from games.engine.events import PlayerId

BEYOND_CHANCE = 4  # This many matching results are unlikely to be a coincidence.
MOST_ALIKE = 20

Scores: TypeAlias = dict[PlayerId, int]


class Mending:
    """A comparison of the games `held` in the book with those `read` from the file.

    `superseded` are the held games that the file has again, perhaps under another label or date. `doubled` is
    a game that would count twice, wholly or in part, if the file were simply added.
    """

    def __init__(self, held: Mapping[GameKey, ImportedGame], read: Mapping[GameKey, Scores]) -> None:
        restated = {key for key in read if key in held}
        new: dict[date, _Night] = defaultdict(_Night)
        for key in read.keys() - restated:
            new[key[0]].add(read[key])
        days, labels = {day for day, _label in read}, {label for _day, label in read}
        people = set[PlayerId]().union(*read.values())
        others = {key: game.scores for key, game in held.items() if key not in restated}
        whole = {frozenset(read[key].items()) for key in read.keys() - restated if len(read[key]) > 1}
        moved = {
            key: again for key, scores in others.items() if (again := frozenset(scores.items())) in whole
        }
        same = [
            held[key].scores[p] == read[key][p]
            for key in restated
            for p in held[key].scores.keys() & read[key]
        ]
        # A lookalike game is a correction if its old form is gone from the file, or if the rest agrees.
        agrees = sum(same) + sum(map(len, set(moved.values()))) >= BEYOND_CHANCE and sum(same) >= 0.75 * len(
            same
        )

        relabelled = {
            key
            for key, scores in others.items()
            if key[0] in new
            and new[key[0]].has(scores)
            and (key[1] not in labels or (agrees and key in moved))
        }
        redated = {key for key in moved if agrees and key[0] not in days}
        respelt = {
            key
            for key in restated
            if _swaps_a_name(held[key].scores, read[key])
            and (agrees or not held[key].scores.keys() <= people)
        }
        self.superseded = restated | relabelled | redated
        self.imports = sorted({number for key in self.superseded for number in held[key].imports})
        # A file with only new dates may be intended, so an API client is not refused for that alone.
        self.doubled = min(relabelled | respelt | (redated if restated else set()), default=None)
        # If not, the file may be another division's sheet for the same nights, or only the latecomers'.
        self.is_likely = bool(relabelled or redated or respelt) or any(same)
        self.lost = [
            (key, player)
            for key in sorted(self.superseded)
            for player in held[key].scores
            if player not in read.get(key, ())
        ]


class _Night:
    """A date's new games, indexed so that no file takes quadratic time."""

    def __init__(self) -> None:
        self._sizes: list[int] = []
        self._numbers: set[tuple[int, ...]] = set()
        self._games: dict[tuple[PlayerId, int], deque[int]] = defaultdict(lambda: deque(maxlen=MOST_ALIKE))

    def add(self, scores: Scores) -> None:
        for result in scores.items():
            self._games[result].append(len(self._sizes))
        self._sizes.append(len(scores))
        self._numbers.add(tuple(sorted(scores.values())))

    def has(self, scores: Scores) -> bool:
        """Whether a new game resembles `scores`: the same numbers, most of the same results, or a subset."""
        shared = Counter(game for result in scores.items() for game in self._games.get(result, ()))
        return (len(scores) > 2 and tuple(sorted(scores.values())) in self._numbers) or any(
            2 * count > len(scores) or count == self._sizes[game] > 1 for game, count in shared.items()
        )


def _swaps_a_name(held: Scores, read: Scores) -> bool:
    """Whether a game has one name swapped for another, rather than being a separate set of players."""
    swaps = bool(held.keys() - read.keys()) and bool(read.keys() - held.keys())
    return swaps and (bool(held.items() & read.items()) or sorted(held.values()) == sorted(read.values()))
