"""What a review page says of a game before its record is fetched."""

from dataclasses import dataclass
from typing import NamedTuple

from games.book.people import People
from games.models import Game, Turn

# About 50 KB of record. A longer one is fetched only on request, since a whole room opens the page at once.
LONG_GAME_COMMANDS = 600


class Entry(NamedTuple):
    ref: str  # As in the game's record.
    holder: str  # `ref`, or the ref of the player that it was merged into.
    name: str


@dataclass(frozen=True, slots=True)
class Outcome:
    winners: list[str]
    early: bool
    tie_break: bool
    alone: bool
    real_dice: bool
    long: bool


def outcome(game: Game, people: People) -> Outcome | None:
    """A game's outcome, or None while it is in play."""
    if game.last_version is None:
        return None
    seats = list(game.seats.order_by("order").values_list("player", "result"))
    alone = len(seats) == 1
    last_round = game.rounds.filter(finished=True).order_by("-number").first()
    return Outcome(
        winners=[people[player].name for player, result in seats if alone or result in ("win", "draw")],
        early=game.ended_early,
        tie_break=bool(last_round and last_round.tie_break),
        alone=alone,
        real_dice=game.real_dice,
        long=game.last_version - game.first_version > LONG_GAME_COMMANDS,
    )


def had_a_turn(game: Game, people: People) -> list[Entry]:
    """The people who have a lesson, by name. Someone who left before moving a tile has none."""
    turns = Turn.objects.filter(round__game=game, player__level="")
    played = turns.exclude(reason="left", open=list(game.rules.box))
    refs = played.values_list("player__ref", flat=True).distinct()
    entries = (Entry(ref, people.ref(ref), people[ref].name) for ref in refs)
    return sorted(entries, key=lambda entry: (entry.name.casefold(), entry.ref))
