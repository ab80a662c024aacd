"""The address that phones are given, and what the server says of it as it starts."""

from types import SimpleNamespace

import ifaddr
import psutil
import pytest

from games.web.address import phone_url
from shutbox.operations.welcome import welcome
from tests.book.scribe import Scribe

HOME = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.3", "wlan0": "10.0.0.9"}


@pytest.fixture
def plug_in(monkeypatch, settings, tmp_path):
    """Give the machine these adapters. On Windows one has a description as well as a name."""
    settings.DATA_DIR, settings.BACKUP_EVERY_SECONDS = tmp_path, 0

    def plug_in(adapters, unplugged=()):
        found = []
        for label, network in adapters.items():
            (name, _, description), (ip, _, prefix) = label.partition(": "), network.partition("/")
            found.append(ifaddr.Adapter(name, description or name, [ifaddr.IP(ip, int(prefix or 24), name)]))
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
        links = {adapter.name: SimpleNamespace(isup=adapter.name not in unplugged) for adapter in found}
        monkeypatch.setattr(psutil, "net_if_stats", lambda: links)

    return plug_in


@pytest.mark.parametrize(
    ("host", "listening", "adapters", "expected"),
    [
        ("pub.test:8000", "0.0.0.0", HOME, "http://pub.test:8000"),
        ("localhost:8000", "0.0.0.0", HOME, "http://10.0.0.9:8000"),
        ("0.0.0.0:8000", "0.0.0.0", HOME, "http://10.0.0.9:8000"),
        ("[::1]:8000", "::", HOME, "http://10.0.0.9:8000"),
        ("localhost:8000", "192.168.4.4", HOME, "http://192.168.4.4:8000"),
        ("127.0.0.1:8000", "127.0.0.1", HOME, None),
        ("localhost:8000", "0.0.0.0", {"lo": "127.0.0.1", "docker0": "172.17.0.1"}, None),
        ("localhost:8000", "0.0.0.0", {"bridge100": "192.168.2.1"}, "http://192.168.2.1:8000"),
    ],
)
def test_phones_get_an_address_that_they_can_reach_or_none(rf, plug_in, host, listening, adapters, expected):
    plug_in(adapters)
    request = rf.get("/", headers={"host": host})
    request.scope = {"extensions": {"shutbox.listener": {"host": listening, "port": 8000}}}
    assert phone_url(request) == expected


def test_the_public_url_comes_before_any_other_address(rf, settings):
    settings.PUBLIC_URL = "https://pub.test"
    assert phone_url(rf.get("/")) == "https://pub.test"


@pytest.mark.parametrize("real", ["en0", "wlp3s0", "Wi-Fi: Intel(R) Wi-Fi 6 AX201", "eth0"])
@pytest.mark.parametrize(
    ("rival", "network"),
    [
        ("bridge100", "192.168.2.1"),
        ("Local Area Connection* 2: Microsoft Wi-Fi Direct Virtual Adapter #2", "192.168.2.1"),
        ("office: WireGuard Tunnel", "192.168.2.1"),
        ("office", "192.168.2.1/32"),
        ("vEthernet (WSL): Hyper-V Virtual Ethernet Adapter", "192.168.2.1"),
    ],
)
def test_the_real_network_is_chosen_and_the_others_are_printed(plug_in, real, rival, network):
    plug_in({rival: network, real: "10.0.0.9"})
    chosen, others = welcome("0.0.0.0", 8000).split("another of this computer's networks")
    assert "On phones         http://10.0.0.9:8000" in chosen
    assert ("http://192.168.2.1:8000" in others, "10.0.0.9" in others) == (True, False)


@pytest.mark.parametrize(("live", "dead"), [("wlan0", "eth0"), ("eth0", "wlan0")])
def test_an_unplugged_adapter_is_never_offered(plug_in, live, dead):
    plug_in({dead: "192.168.1.5", live: "10.0.0.9"}, unplugged=[dead])
    words = welcome("0.0.0.0", 8000)
    assert ("10.0.0.9" in words, "192.168.1.5" in words) == (True, False)


@pytest.mark.django_db(transaction=True)
def test_a_new_address_is_announced_once_if_there_are_tables_to_lose(plug_in):
    def start_at(ip, port=8000):
        plug_in({"wlan0": ip})
        return welcome("0.0.0.0", port)

    assert "changed" not in start_at("10.0.0.7") + start_at("10.0.0.8")
    Scribe("Ann", "Bob")
    assert "changed" not in start_at("10.0.0.8", 8080) + start_at("169.254.1.1")
    words = start_at("10.0.0.9")
    assert "has changed from http://10.0.0.8:8080" in words
    assert "shutbox table key" in words
    assert "changed" not in start_at("10.0.0.9")
