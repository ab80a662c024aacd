"""The formats, one to a file. Each has a referee: who plays, when it is over, and who is placed where."""

from games.engine.formats import cup, knockout, race, rounds, totals, tug
from games.engine.formats.referee import Referee

REFEREES: dict[str, Referee] = {
    "rounds": rounds.Rounds(),
    "totals": totals.Totals(),
    "knockout": knockout.Knockout(),
    "race": race.Race(),
    "tug": tug.Tug(),
    "cup": cup.Cup(),
}
