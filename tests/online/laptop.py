"""`shutbox serve --online` on a computer whose only programs are the stand-ins that it is given."""

import json
import re
import shlex
import sys
from pathlib import Path

import psutil

from tests.support.processes import find_program, free_port, wait_until
from tests.support.server import Server

STAND_IN = Path(__file__).with_name("stand_in.py")


class Laptop(Server):
    def __init__(self, folder, *programs, flags=(), fault=None, env=None):
        self.tunnel = Path(folder, "tunnel")
        self.tunnel.mkdir(parents=True)
        # With no other PATH it cannot find a real tunnel, and wakepy's own fake leaves the desktop alone.
        super().__init__(folder, {"PATH": str(self.tunnel), "WAKEPY_FAKE_SUCCESS": "1"} | (env or {}))
        self.flags = flags
        for program in programs:
            words = shlex.join([sys.executable, "-I", "-S", str(STAND_IN), str(self.tunnel), program])
            (self.tunnel / program).write_text(f'#!/bin/sh\nexec {words} "$@"\n')
            (self.tunnel / program).chmod(0o755)
        self.next_address("first.pub.test", fault)

    def next_address(self, host, fault=None):
        plan = {"host": host, "port": free_port(), "spare_port": free_port(), "fault": fault}
        (self.tunnel / "plan.json").write_text(json.dumps(plan | {"caddy": find_program("caddy")}))

    def command(self):
        return [
            *self.program,
            "serve",
            "--port",
            str(self.port),
            "--data-dir",
            self.data_dir,
            "--online",
            *self.flags,
        ]

    def start(self, wait=True):
        self._earlier = len(self.log) if self._log_path.exists() else 0
        return super().start(wait)

    def answers(self):
        return "Ctrl-C stops" in self.log[self._earlier :]

    @property
    def pub_url(self):
        return re.findall(r"For friends +(\S+)", self.log)[-1]

    @property
    def own_link(self):
        return re.findall(r"For you +(\S+)", self.log)[-1]

    def tunnel_processes(self):
        return [psutil.Process(int(pid)) for pid in (self.tunnel / "pids").read_text().split()]


def wait_for_the_end_of(processes):
    def gone(process):
        try:
            return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_until(lambda: all(map(gone, processes)), "the tunnel to end")
