"""The imported results that have not been taken back, with later imports overriding earlier ones."""

from collections.abc import Callable, Collection
from datetime import date
from typing import NamedTuple, TypeAlias

from games.engine.names import likeness
from games.models import Import

GameKey: TypeAlias = tuple[date, str]


class ImportedGame(NamedTuple):
    """A game from one or more imports. The first of them decides its season and which score wins."""

    day: date
    name: str
    season: int
    best: str
    scores: dict[str, int]  # By players' refs.
    imports: list[int]  # The numbers of the imports that contributed to it.

    @property
    def places(self) -> dict[str, int]:
        """Sort keys that can serve as places: lower is better."""
        return self.scores if self.best == "low" else {ref: -score for ref, score in self.scores.items()}


def game_key(day: date, name: str) -> GameKey:
    return day, likeness(name)


def by_person(scores: dict[str, int], person: Callable[[str], str], best: str) -> dict[str, int]:
    """Scores keyed by `person`. Someone who is in a game under two names keeps the better result."""
    worst_first = sorted(scores.items(), key=lambda item: item[1], reverse=best == "low")
    return {person(key): score for key, score in worst_first}


def imported_games(
    table_id: str, numbers: Collection[int], person: Callable[[str], str]
) -> dict[GameKey, ImportedGame]:
    """The games of these imports. `person` maps a merged entry's ref to the one that was kept."""
    games: dict[GameKey, ImportedGame] = {}
    for each in Import.objects.filter(table=table_id, number__in=numbers).order_by("number"):
        for text, name, scores in each.games:
            day = date.fromisoformat(text)
            game = games.setdefault(
                game_key(day, name), ImportedGame(day, name, each.season, each.best, {}, [])
            )
            game.imports.append(each.number)
            game.scores.update(by_person(scores, person, game.best))
    return games
