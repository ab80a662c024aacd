"""Boxes and kinds of night that a host can choose with one tap. The pages give each its words."""

from games.engine.rules import Rules
from games.engine.settings import Format, Settings

BOXES = {
    "classic": Rules(),
    "full_house": Rules(tiles=12),
    "jackpot": Rules(pay="jackpot"),
    "digital": Rules(scoring="digital"),
    "three_down": Rules(start=(4, 5, 6, 7, 8, 9)),
    "two_tiles": Rules(pay="two_at_most"),
    "odds": Rules(start=(1, 3, 5, 7, 9)),
    "evens": Rules(start=(2, 4, 6, 8)),
    "tile_count": Rules(scoring="count"),
    "two_to_go": Rules(first=2),
    "three_to_go": Rules(first=3),
    "unlucky_seven": Rules(unlucky=7),
}

NIGHTS = {
    "friends": Settings(),
    "crowd": Settings(format=Format("totals", rounds=3, play="together", tie_break=True), clock_s=60),
    "cup": Settings(format=Format("cup", play="together"), clock_s=60),
    "online": Settings(format=Format("totals", rounds=5, play="together", tie_break=True), clock_s=60),
    "wooden": Settings(format=Format(rounds=None), real_dice=True),
    "slow": Settings(format=Format("totals", rounds=3, play="together", tie_break=True), clock_s=24 * 3600),
}
