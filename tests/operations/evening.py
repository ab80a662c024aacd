"""A little staked play over the public interface, so that there is something to look after."""

import uuid

import requests

from tests.support.processes import wait_until


class Evening:
    def __init__(self, url, session=requests, **settings):
        self.url, self.session = url, session
        host = self._post("", {"name": "Zoë 🎲", "settings": {"stakes": {"round": 5}, **settings}})
        self.code = host["code"]
        guest = self._post(f"/{self.code}/players", {"name": "O'Brien"})
        self.host_token = host["token"]
        self.tokens = {player["player"]: player["token"] for player in (host, guest)}

    def get(self, path=""):
        answer = self.session.get(f"{self.url}/api/v1/tables/{self.code}{path}")
        answer.raise_for_status()
        return answer

    def everything(self):
        now = self.get().json()
        return now["version"], now["state"], self.get("/games/1").json(), self.get("/ledger.csv").text

    def start(self):
        self._command(self.host_token, type="start")

    def end_game(self):
        self._command(self.host_token, type="end_game")

    def move(self):
        """Make the next move, if the game is still going."""
        if turn := self.get().json()["state"]["turn"]:
            move = {"type": "shut", "tiles": turn["ways"][0]} if turn["roll"] else {"type": "roll", "dice": 2}
            self._command(self.tokens[turn["player"]], step=turn["step"], **move)
        return bool(turn)

    def finish_game(self):
        while self.move():
            pass
        return self

    def play_game(self):
        self.start()
        return self.finish_game()

    def _command(self, token, **command):
        headers = {"Authorization": f"Bearer {token}"}
        self._post(f"/{self.code}/commands", {"id": uuid.uuid4().hex, **command}, headers)

    def _post(self, path, body, headers=None):
        def answered():
            """As a phone does, send it again if a proxy could not deliver it."""
            answer = self.session.post(f"{self.url}/api/v1/tables{path}", json=body, headers=headers)
            undelivered = answer.status_code in (502, 503) and not answer.content
            return not undelivered and [answer]

        (answer,) = wait_until(answered)
        assert answer.ok, answer.text
        return answer.json()
