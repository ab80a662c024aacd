"""What the settings form offers, and what the pages call it."""

from dataclasses import asdict, fields
from typing import Any, Literal, get_args, get_origin

from django.utils.translation import gettext_lazy as _

from games.engine import presets
from games.engine.formats import REFEREES
from games.engine.formats.referee import Referee
from games.engine.rules import BOX_SIZES, ROLL_TOTALS, Rules
from games.engine.settings import CLOCK_SECONDS, MAX_DECIMALS

BOX_WORDS = {
    "classic": (_("Classic"), _("Nine tiles, as in most pubs.")),
    "full_house": (_("Full House"), _("Twelve tiles: a rare box to shut.")),
    "jackpot": (_("Jackpot"), _("One tile a roll: either die, or their sum.")),
    "digital": (_("Digital"), _("Leave 1, 2 and 5 open and you score 125.")),
    "three_down": (_("Three Down"), _("The 1, 2 and 3 start shut.")),
    "two_tiles": (_("Two Tiles"), _("At most two tiles for each roll.")),
    "odds": (_("Odds"), _("Only the odd tiles start open.")),
    "evens": (_("Evens"), _("Only the even tiles start open.")),
    "tile_count": (_("Tile Count"), _("Each tile left open scores one.")),
    "two_to_go": (_("2 to Go"), _("The 2 must be among the first tiles you shut.")),
    "three_to_go": (_("3 to Go"), _("The 3 must be among the first tiles you shut.")),
    "unlucky_seven": (_("Unlucky 7"), _("Roll a 7 and your turn is over.")),
}

NIGHT_WORDS = {
    "friends": (_("Friends round one box"), _("Take turns. The lowest score wins.")),
    "crowd": (_("A pub crowd"), _("All play at once, and scores add up.")),
    "cup": (_("A cup"), _("All play at once. Half go out each stage.")),
    "online": (_("Friends online"), _("All at once, from anywhere, with a link to your call.")),
    "wooden": (_("A wooden box"), _("Roll real dice, and keep the score here.")),
    "slow": (_("A slow game"), _("Play from anywhere, a day a round.")),
}

MINUTE, HOUR, DAY = 60, 3600, 24 * 3600
CLOCKS = [
    15,
    30,
    45,
    MINUTE,
    90,
    2 * MINUTE,
    5 * MINUTE,
    HOUR,
    6 * HOUR,
    12 * HOUR,
    DAY,
    2 * DAY,
    3 * DAY,
    7 * DAY,
]


def choices() -> dict[str, Any]:
    numbers = {
        "tiles": list(BOX_SIZES),
        "first": [None, *range(1, max(BOX_SIZES) + 1)],
        "unlucky": [None, *ROLL_TOTALS],
    }
    return {
        "boxes": [
            {"name": name, "about": about, "rules": asdict(presets.BOXES[key])}
            for key, (name, about) in BOX_WORDS.items()
        ],
        "nights": [
            {"key": key, "name": name, "about": about, "settings": asdict(presets.NIGHTS[key])}
            for key, (name, about) in NIGHT_WORDS.items()
        ],
        "rules": {
            rule.name: get_args(rule.type) for rule in fields(Rules) if get_origin(rule.type) is Literal
        }
        | numbers,
        "clocks": [seconds for seconds in CLOCKS if seconds in CLOCK_SECONDS],
        "decimals": list(range(MAX_DECIMALS + 1)),
        "reads": {kind: _reads(referee) for kind, referee in REFEREES.items()},
    }


def _reads(referee: Referee) -> list[str]:
    also = {
        "endless": "rounds" in referee.reads and not referee.needs_rounds,
        "ante": referee.has_ante,
        **{setting: setting not in referee.refuses for setting in ("play", "first", "unlucky")},
        "scoring": referee.scored,
        "tie_break": referee.scored,
    }
    return [*referee.reads, *(setting for setting, read in also.items() if read)]
