"""Stores a pub's weekly nights, the last of which is tonight. Django has to be set up first."""

import random

from tests.book.scribe import Scribe

PLAYERS, TEAMS, GAMES_A_NIGHT = 30, 6, 4
WEEK = 7 * 24
STAKES = {"round": 50, "unit": "£", "decimals": 2}


def season(nights, names):
    pub, chance = Scribe(*names, hours_ago=(nights - 1) * WEEK + 1, stakes=STAKES), random.Random(nights)
    people = list(pub.table.players)
    pub.command("p1", "start_season", name="Winter", best_nights=8)
    for place, player in enumerate(people):
        pub.command("p1", "set_team", player=player, team=f"Team {place % TEAMS + 1}")
    for night in range(nights):
        pub.wait(WEEK if night else 0)
        for _ in range(GAMES_A_NIGHT):
            pub.round(**{player: sorted(chance.sample(range(1, 10), 3)) for player in people})
    return pub


def write(lengths):
    for nights in lengths:
        print(season(nights, [f"Player {n}" for n in range(1, PLAYERS + 1)]).row.code)
