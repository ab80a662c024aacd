"""Whether a file is an earlier import put right, and which of that import's games it stands in for."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import date
from typing import TypeAlias

from games.book.imported import GameKey, ImportedGame
from games.engine.events import PlayerId

BEYOND_CHANCE = 4  # So many people are unlikely to score just the same on another date.

Scores: TypeAlias = dict[PlayerId, int]


class Mending:
    """`held` are the games in the book, and `read` those in the file.

    `superseded` are the held games that the file has again, perhaps under another label or date.
    `doubled` is one that would count twice, wholly or in part, if the file were only added.
    """

    def __init__(self, held: Mapping[GameKey, ImportedGame], read: Mapping[GameKey, Scores]) -> None:
        restated = {key for key in read if key in held}
        new: dict[date, list[Scores]] = defaultdict(list)
        for key in read.keys() - restated:
            new[key[0]].append(read[key])
        days = {day for day, _label in read}
        whole = {frozenset(scores.items()) for games in new.values() for scores in games if len(scores) > 1}
        others = {key: game.scores for key, game in held.items() if key not in restated}
        relabelled = {key for key, scores in others.items() if _is_among(scores, new.get(key[0], []))}
        redated = {
            key for key, scores in others.items() if key[0] not in days and frozenset(scores.items()) in whole
        }
        if not restated and sum(len(others[key]) for key in redated) < BEYOND_CHANCE:
            redated = set()
        respelt = {key for key in restated if _swaps_a_name(held[key].scores, read[key])}

        self.superseded = restated | relabelled | redated
        self.imports = sorted({number for key in self.superseded for number in held[key].imports})
        # A whole file on other dates may be meant, so a program is not refused for that.
        self.doubled = min(relabelled | respelt | (redated if restated else set()), default=None)
        # Otherwise it may be another division's sheet for the same nights, or the latecomers'.
        self.is_likely = bool(relabelled or redated or respelt) or any(
            held[key].scores.items() & read[key].items() for key in restated
        )
        self.lost = [
            (key, player)
            for key in sorted(self.superseded)
            for player in held[key].scores
            if player not in read.get(key, ())
        ]


def _is_among(scores: Scores, games: list[Scores]) -> bool:
    """Whether most of a game's results, or all of its numbers, come again in these games of its date."""
    again = {result for game in games for result in game.items() & scores.items()}
    numbers = sorted(scores.values())
    return 2 * len(again) > len(scores) or any(sorted(game.values()) == numbers for game in games)


def _swaps_a_name(held: Scores, read: Scores) -> bool:
    """A game that gains one name and loses another. A file of latecomers alone has none of its results."""
    swaps = bool(held.keys() - read.keys()) and bool(read.keys() - held.keys())
    return swaps and (bool(held.items() & read.items()) or sorted(held.values()) == sorted(read.values()))
