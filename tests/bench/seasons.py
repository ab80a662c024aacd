"""Stores the tables that the book's measures read. Django has to be set up first."""

import random

from games.engine import play
from games.engine.table import seating
from tests.book.scribe import Scribe

PLAYERS, TEAMS, GAMES_A_NIGHT = 30, 6, 4
REGULARS, PASSING = 12, 8
WEEK = 7 * 24
STAKES = {"round": 50, "unit": "£", "decimals": 2}


def season(nights, names):
    """A pub's weekly nights, the last of which is tonight."""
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


def write_crowd(seats):
    """A league's staked game, with the server's dice. Prints the code, then a cookie for each phone."""
    format_ = {"kind": "totals", "rounds": 3, "play": "together"}
    pub = Scribe(
        *(f"Player {n}" for n in range(1, seats + 1)), real_dice=False, format=format_, stakes=STAKES
    )
    pub.command("p1", "start_season", name="Winter")
    pub.start()
    while game := pub.table.playing:
        seat, turn = next(iter(game.turns.items()))
        ways = turn.ways(game.rules)
        pub.do(play.shut(game, ways[0], pub.dice, seat) if ways else play.roll(game, 2, pub.dice, seat))
    print(pub.row.code, *(pub.cookies(player).output(header="").strip() for player in pub.table.players))


def write_passers_by(lengths):
    """Each night eight guests join the regulars, lose a round, pay up and leave."""
    for nights in lengths:
        pub = Scribe(
            *(f"Regular {n}" for n in range(REGULARS)), hours_ago=(nights - 1) * WEEK + 1, stakes=STAKES
        )
        regulars = list(pub.table.players)
        for night in range(nights):
            pub.wait(WEEK if night else 0)
            for n in range(PASSING):
                gone = pub.stored.timing.gone(pub.now)
                pub.do(seating.join(pub.table, f"Guest {night}.{n}", pub.dice, seated=True, gone=gone))
            winner, guests = regulars[night % REGULARS], list(pub.table.players)[-PASSING:]
            pub.command("p1", "start")  # The command sees from the time that a new evening has begun.
            pub.round(**{player: [1 if player == winner else 9] for player in regulars + guests})
            for guest in guests:
                pub.pay(guest, winner, STAKES["round"])
                pub.do(seating.move(pub.table, guest, "left", pub.dice))
        print(pub.row.code)
