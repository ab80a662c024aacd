"""`shutbox serve --online`, against stand-ins for the tunnels."""

import signal
import socket
from contextlib import closing
from urllib.parse import urlsplit

import psutil
import pytest

from tests.online.laptop import Laptop, wait_for_the_end_of
from tests.support.client import call, fetch, open_table
from tests.support.processes import PATIENCE, wait_until

pytestmark = pytest.mark.slow
BOTH = ("tailscale", "cloudflared")


def as_a_page(laptop, cookie="a"):
    """The headers of a browser's request, as the tunnel passes them on."""
    url = laptop.pub_url
    return {
        "Host": urlsplit(url).netloc,
        "Origin": url,
        "X-Forwarded-Proto": "https",
        "Cookie": f"shutbox_phone={cookie * 43}",
    }


def open_link(laptop, cookie, link=None):
    secret = (link or laptop.own_link).partition("#link=")[2]
    return call(laptop, "/console", {"link": secret}, headers=as_a_page(laptop, cookie))


def host(laptop, cookie, **more):
    return call(laptop, "/tables", {"name": "Ann", **more}, headers=as_a_page(laptop, cookie))


@pytest.mark.parametrize(
    ("programs", "flags", "fault", "advice"),
    [
        ((), (), None, "install `tailscale` (https://tailscale.com/download) or `cloudflared`"),
        (("tailscale",), ("cloudflare",), None, "install `cloudflared`"),
        (BOTH, (), "not running", "start its app"),
        (BOTH, (), "signed out", "run `tailscale up` and try again, or use `--online cloudflare`"),
        (BOTH, (), "not allowed", "allow it at https://login.tailscale.example/f/funnel?node=n123 "),
        (BOTH, (), "not the operator", "--operator=$USER"),
        (BOTH, (), "port taken", "tailscale funnel status"),
        (("cloudflared",), (), "no internet", "no such host): check that this computer is online"),
        (BOTH, ("cloudflare",), "too many", "try again in a few minutes"),
        (BOTH, ("cloudflare",), "firewall", "port 7844"),
    ],
)
def test_a_tunnel_that_cannot_open_gets_one_sentence_on_what_to_do(tmp_path, programs, flags, fault, advice):
    with closing(Laptop(tmp_path, *programs, flags=flags, fault=fault).start(wait=False)) as laptop:
        assert laptop.process.wait(PATIENCE) == 1
    (said,) = [line for line in laptop.log.splitlines() if not line.startswith("Opening ")]
    assert said.startswith("shutbox: ")
    assert advice in said
    if fault == "not allowed":  # That program would have waited.
        assert not psutil.pid_exists(int((laptop.tunnel / "pids").read_text()))


def test_only_the_browser_that_opened_the_consoles_link_can_host(tmp_path):
    with Laptop(tmp_path, *BOTH).migrated() as laptop:
        assert "Tailscale keeps this address" in laptop.log
        assert [
            each.laddr.ip for each in psutil.Process(laptop.process.pid).net_connections() if not each.raddr
        ] == ["127.0.0.1"]
        assert (host(laptop, "a").status, call(laptop, "/tables", {"name": "Bot"}).status) == (401, 401)
        assert open_link(laptop, "a", "#link=a-guess").status == 401

        link = laptop.own_link
        assert [open_link(laptop, cookie, link).status for cookie in "aab"] == [200, 200, 401]
        opened = host(laptop, "a")
        assert (opened.status, "Secure" in opened.headers["Set-Cookie"], host(laptop, "b").status) == (
            201,
            True,
            401,
        )
        taking = call(
            laptop, "/console/tables", {"code": opened.json["code"]}, headers=as_a_page(laptop, "b")
        )
        assert taking.status == 401

        # Nor can a stranger host by opening a table to play alone, and inviting friends to it.
        alone = call(laptop, "/solo", {"name": "Eve"}, headers=as_a_page(laptop, "b")).json["code"]
        assert call(laptop, f"/tables/{alone}/players", {"name": "Friend"}).code == "locked"

        assert open_link(laptop, "c").json == {"others": []}  # The console has printed another.
        seen = call(laptop, f"/tables/{opened.json['code']}", headers=as_a_page(laptop, "c"))
        assert seen.json["you"] == ["p1"]
        wait_until(lambda: "will stay awake" in laptop.log, "the laptop to be kept awake")
        processes = laptop.tunnel_processes()
        assert laptop.stop(signal.SIGINT) == 0
    wait_for_the_end_of(processes)
    assert "Traceback" not in laptop.log


def test_a_password_lets_others_host_and_a_table_from_the_wifi_can_be_taken_up(tmp_path):
    laptop = Laptop(tmp_path, "cloudflared", env={"SHUTBOX_HOST_PASSWORD": "darts"}).migrated()
    with laptop:
        assert "Anyone with the password can host." in laptop.log
        assert host(laptop, "b").status == 401
        code = host(laptop, "b", password="darts").json["code"]
        assert open_link(laptop, "a").json == {"others": [{"code": code, "name": None, "owner": "Ann"}]}
        assert call(laptop, "/console/tables", {"code": code}, headers=as_a_page(laptop)).status == 204
        for cookie in "ab":
            assert call(laptop, f"/tables/{code}", headers=as_a_page(laptop, cookie)).json["you"] == ["p1"]


def test_a_tunnel_that_dies_comes_back_and_none_outlives_a_killed_server(tmp_path):
    with Laptop(tmp_path, "cloudflared", flags=["--anyone-hosts"]).migrated() as laptop:
        assert "This address will change" in laptop.log
        assert "200 connections" in laptop.log
        (ann,) = open_table(laptop, "Ann")
        before = as_a_page(laptop)

        laptop.next_address("second.pub.test", "no internet")
        laptop.tunnel_processes()[1].kill()
        wait_until(lambda: "will keep trying" in laptop.log, "a failure to be told")
        laptop.next_address("second.pub.test")
        wait_until(lambda: laptop.log.count("For you") == 2, "a new address")

        assert urlsplit(laptop.pub_url).hostname == "second.pub.test"
        socket.create_connection(("127.0.0.1", urlsplit(laptop.pub_url).port)).close()
        assert laptop.pub_url in fetch(laptop, f"/t/{ann.code}", headers=as_a_page(laptop)).text
        assert fetch(laptop, "/", headers=before).status == 400
        moved = fetch(laptop, "/rules", headers={"Connection": "keep-alive"})
        assert moved.headers["Location"] == f"{laptop.pub_url}/rules"

        processes = laptop.tunnel_processes()
        laptop.process.kill()
        laptop.process.wait()
        wait_for_the_end_of(processes)
