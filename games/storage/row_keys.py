"""The primary keys of a table's rows. They are stored, so their form is fixed."""

from games.engine.events import PlayerId


def player(table_id: str, ref: PlayerId) -> str:
    return f"{table_id}/{ref}"


def game(table_id: str, number: int) -> str:
    return f"{table_id}/g{number}"


def round_(game_id: str, number: int) -> str:
    return f"{game_id}/r{number}"


def pool(game_id: str, first_round: int | None) -> str:
    return f"{game_id}/pool" if first_round is None else f"{round_(game_id, first_round)}/pool"


def seat(game_id: str, ref: PlayerId) -> str:
    return f"{game_id}/{ref}"


def turn(round_id: str, number: int) -> str:
    return f"{round_id}/t{number}"


def entry(table_id: str, number: int) -> str:
    return f"{table_id}/e{number}"


def reopening(game_id: str, number: int) -> str:
    return f"{game_id}/o{number}"


def season(table_id: str, number: int) -> str:
    return f"{table_id}/s{number}"


def import_(table_id: str, number: int) -> str:
    return f"{table_id}/i{number}"


def night_pool(table_id: str, night: int) -> str:
    return f"{table_id}/n{night}/pool"


def intervention(game_id: str, version: int) -> str:
    return f"{game_id}/v{version}"
