"""What a server says of its tables, in a form that can be kept and compared."""

import csv
import html
import io
import re

from tests.support.client import call, fetch

PLAYER_ID = re.compile(r"p\d+")


def as_of(then, now):
    """`now` without the keys that later versions added, so that a failure shows only what changed."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: as_of(then[key], now[key]) for key in then if key in now}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return list(map(as_of, then, now))
    return now


def still_promised(subject, then, *, restored):
    """What a release said, less the upgrade steps of CHANGELOG.md and what a restore has to change."""
    if subject == "version":
        return then + restored
    if subject == "records":
        return [record | {"format": "shutbox-game/3"} for record in then]
    if subject != "state":
        return then
    door = {
        key: value for key, value in then["door"].items() if key not in ("away_host", "relief", "reliefs")
    }
    players = [{key: value for key, value in player.items() if key != "host"} for player in then["players"]]
    state = then | {"door": door, "players": players}
    if restored:  # It draws a new seed, and holds the clocks for the time since the backup.
        del state["commitment"]
        state["turn"] = state["turn"] and _without_deadline(state["turn"])
        if "turns" in state:
            state["turns"] = {seat: _without_deadline(turn) for seat, turn in state["turns"].items()}
    return state


def _without_deadline(turn):
    return {key: value for key, value in turn.items() if key != "deadline"}


def assert_says_the_same(subject, then, now, *, restored):
    if subject == "records":
        now = [
            record | {"events": [e for e in record["events"] if e["type"] != "reseeded"]} for record in now
        ]
    promised = still_promised(subject, then, restored=restored)
    assert as_of(promised, now) == promised


def about_table(server, code, players):
    path = f"/tables/{code}"
    frame = call(server, path).json
    games = range(1, (frame["state"]["game"] or {"number": 0})["number"] + 1)
    return {
        "version": frame["version"],
        "state": frame["state"],
        "standings": standings(server, code),
        "settlement": call(server, f"{path}/settlement").json,
        "bests": {player: call(server, f"{path}/players/{player}/best").json for player in players},
        "ledger": _sheet(call(server, f"{path}/ledger.csv").text),
        "scores": _sheet(call(server, f"{path}/scores.csv").text),
        "records": [call(server, f"{path}/games/{number}").json for number in games],
    }


def standings(server, code):
    """In the first release's words: a computer by its level alone, and Stakes signed, under Net."""
    entries = list(csv.DictReader(io.StringIO(call(server, f"/tables/{code}/ledger.csv").text)))
    unit, decimals = (entries[-1]["unit"], entries[-1]["decimals"]) if entries else ("points", 0)
    nothing = f"{unit if unit in '£€$' else ''}{0:.{decimals}f}"
    rows = rows_on_page(fetch(server, f"/t/{code}/book/standings?figures=all").text, "Player")
    for row in rows:
        row["Player"] = row["Player"].replace(" computer", "")
        row["Net"] = (
            row.pop("Stakes", "even").replace("won ", "+").replace("lost ", "−").replace("even", nothing)
        )
    return rows


def personal_records(server, phone):
    page = fetch(server, "/", headers=phone).text
    return {heading: rows_on_page(page, heading) for heading in ("Solo", "Against")}


def rows_on_page(page, first_heading):
    """The rows of the last table that starts with this heading, each as its cells by their headings."""
    found = []
    for table in re.findall(r"<table.*?</table>", page, re.DOTALL):
        headings, *rows = map(_cells, re.findall(r"<tr.*?</tr>", table, re.DOTALL))
        if headings[0] == first_heading:
            found = [dict(zip(headings, row, strict=True)) for row in rows]
    return found


def objects_in(value, place):
    """The place and keys of every object in a frame. An event's place is named after its type."""
    if isinstance(value, list):
        for item in value:
            yield from objects_in(item, f"{place}.{item['type']}" if place.endswith(".events") else place)
    elif isinstance(value, dict):
        keys = {key for key in value if not PLAYER_ID.fullmatch(key)}
        yield place, keys
        for key in keys:
            yield from objects_in(value[key], f"{place}.{key}")


def _cells(row):
    cells = re.findall(r"<t[hd]\b.*?</t[hd]>", row, re.DOTALL)
    return [" ".join(html.unescape(re.sub(r"<.*?>", "", cell)).split()) for cell in cells]


def _sheet(text):
    """Cells by their place in the row, since columns may be added only at the end."""
    return [{str(place): cell for place, cell in enumerate(row)} for row in csv.reader(io.StringIO(text))]
