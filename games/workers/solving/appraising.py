"""A worker's task: a record in and its review out, packed, so that the server never parses a long game."""

import gzip

from pydantic_core import to_json, to_jsonable_python

from games.protocol.record import Record
from games.solver.review.appraisal import appraise
from games.solver.review.puzzles import Appraised, SeatReview


def appraise_record(packed: bytes) -> Appraised:
    record = Record.model_validate_json(gzip.decompress(packed))
    review, players = appraise(record.settings, record.events)
    # Points cannot be added to wins.
    accounts = {} if review.measure == "score" else {each.player: each for each in review.accounts}
    seats = {
        player: SeatReview(accounts.get(player), effort, to_jsonable_python(lesson))
        for player, (effort, lesson) in players.items()
    }
    return Appraised(gzip.compress(to_json(review), compresslevel=6), seats)
