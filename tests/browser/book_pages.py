"""What the browser tests of the book and the league share."""

POUNDS = {"unit": "£", "decimals": 2}


def open_book(phone, code, page=""):
    phone.code = code
    return phone.visit(f"/t/{code}/book{page}").page


def balances(phone):
    return {player["name"]: player["balance"] for player in phone.state()["players"]}


def score_round(host, **left_open):
    host.command("start")
    while turn := host.state()["turn"]:
        host.command("score", step=turn["step"], open=left_open[turn["player"]])
    host.command("confirm_round", step=host.state()["round"]["confirm_step"])
