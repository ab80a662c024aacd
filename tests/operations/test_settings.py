"""The environment, the logs and the address for phones."""

import logging
import stat
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version

import pytest
from django.core.exceptions import ImproperlyConfigured

from shutbox import environment
from shutbox.logs import DiscreetFormatter
from tests.support.processes import ROOT
from tests.support.server import run_shutbox


@pytest.mark.parametrize(
    ("given", "origin"),
    [
        ("https://Box.Example.org/", "https://box.example.org"),
        (" https://box.example.org:443 ", "https://box.example.org"),
        ("http://192.168.1.5:8000", "http://192.168.1.5:8000"),
        ("http://[fd00::1]:81", "http://[fd00::1]:81"),
        ("https://würfel.example", "https://xn--wrfel-kva.example"),
    ],
)
def test_the_public_url_is_written_as_a_browser_writes_an_origin(monkeypatch, given, origin):
    monkeypatch.setenv("SHUTBOX_PUBLIC_URL", given)
    assert environment.public_url() == origin


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SHUTBOX_PUBLIC_URL", "box.example.org"),
        ("SHUTBOX_PUBLIC_URL", "https://example.org/shutbox"),
        ("DATABASE_URL", "mysql://ann:hunter2@127.0.0.1/box"),
        ("DATABASE_URL", "postgres://ann:hunter2@127.0.0.1:port/box"),
        ("DATABASE_URL", "postgres://ann:hunter2@127.0.0.1"),
        ("REDIS_URL", "127.0.0.1:6379"),
        ("SHUTBOX_RATE_LIMITS", "sometimes"),
        ("SHUTBOX_TRUSTED_PROXIES", "caddy"),
        ("SHUTBOX_CLOCK_GRACE", "-1"),
        ("SHUTBOX_LOG_LEVEL", "loud"),
    ],
)
def test_a_setting_that_cannot_work_is_refused_by_name_without_its_password(tmp_path, name, value):
    result = run_shutbox("audit", "--data-dir", tmp_path, env={name: value})
    assert result.returncode == 1
    assert result.stderr.startswith(f"shutbox: {name} must")
    assert "hunter2" not in result.stderr


def test_a_file_is_no_data_folder(monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("SHUTBOX_DATA_DIR", str(tmp_path / "file"))
    with pytest.raises(ImproperlyConfigured, match="cannot be the data folder"):
        environment.data_dir()


def test_processes_that_start_together_make_one_private_secret(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        (secret,) = set(pool.map(environment.secret_key, [tmp_path] * 8))
    assert len(secret) >= 50
    assert stat.S_IMODE((tmp_path / "secret-key").stat().st_mode) == 0o600


def test_the_deployment_check_is_clean_under_an_https_address(tmp_path):
    env = {"SHUTBOX_PUBLIC_URL": "https://pub.test", "SHUTBOX_DATA_DIR": str(tmp_path)}
    result = run_shutbox("check", "--deploy", env=env, program=(sys.executable, ROOT / "manage.py"))
    assert (result.stdout, result.stderr) == ("System check identified no issues (1 silenced).\n", "")


@pytest.mark.parametrize(
    ("message", "logged"),
    [
        (f"Failing row contains (1, {'ab12' * 16}).", "Failing row contains (1, [hidden])."),
        ("Bearer x-Qv7_kLmN0pRsTuVwXyZa", "Bearer [hidden]"),
        ("redis://:hunter2@cache:6379", "redis://[hidden]@cache:6379"),
        ("in _max_message_size_exceeded_again", "in _max_message_size_exceeded_again"),
        ("Applying 0002_add_something_long", "Applying 0002_add_something_long"),
    ],
)
def test_logs_hide_what_is_shaped_like_a_secret_and_nothing_else(message, logged):
    assert DiscreetFormatter().format(logging.makeLogRecord({"msg": message})).endswith(f"] {logged}")


def test_logs_show_a_folder_of_ours_whatever_it_is_called():
    folder, token = "/media/0b5e51a7-1dea-4c0d-b0c5-5eed5eed5eed", "x-Qv7_kLmN0pRsTuVwXyZa"
    record = logging.makeLogRecord({"msg": f"{folder}/a.shutbox {token}"})
    assert DiscreetFormatter([folder]).format(record).endswith(f"] {folder}/a.shutbox [hidden]")


def test_the_version_is_the_packages():
    assert run_shutbox("--version").stdout == f"shutbox {version('shutbox')}\n"
