"""The old way to `Handler`, until its last caller has moved."""

from games.web.handler import Handler


def take_turns(_django: object) -> Handler:
    return Handler()
