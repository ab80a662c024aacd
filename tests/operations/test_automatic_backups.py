"""Backups that a server takes by itself."""

import gzip
import re
import shutil
import stat
import time
from collections import namedtuple
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from shutbox.operations.backups import folder, rotation
from shutbox.operations.backups.folder import Backup
from shutbox.operations.errors import CannotProceed
from tests.faults import verdict
from tests.operations.evening import Evening
from tests.operations.test_backup import at, succeeds, tables_in
from tests.support.client import fetch
from tests.support.processes import wait_until
from tests.support.server import Server, shared_env

BRISK = {"SHUTBOX_BACKUP_EVERY": "1", "SHUTBOX_METRICS_TOKEN": "token"}
NOW = datetime(2027, 3, 14, 23, 30, tzinfo=UTC)  # A Sunday.


def automatic(place):
    """Without those that a test planted."""
    return sorted(
        set(place.glob("auto.*")) - set(place.glob("auto.2020-*")), key=lambda path: path.stat().st_mtime
    )


def backed_up(server, place):
    """Wait for a backup that holds all that the server has, and give it."""
    [(commits,)] = verdict.query(server, "SELECT COUNT(*) FROM games_commit")

    def newest():
        found = automatic(place)
        return found and len(tables_in(found[-1])["games_commit"]) == commits and found[-1]

    return wait_until(newest, "a backup")


def metric(server, name):
    figures = fetch(server, "/metrics", token="token").text
    return float(re.search(rf"^shutbox_backup_{name} (.*)$", figures, re.MULTILINE)[1])


def test_with_no_setting_there_is_a_backup_within_a_minute_and_another_as_it_stops(start_server):
    server = start_server(SHUTBOX_BACKUP_EVERY="", SHUTBOX_METRICS_TOKEN="token")
    place, evening = server.data_dir / "backups", Evening(server.url)
    wait_until(lambda: f"Backups go to {place}. There is none yet." in server.log, "the welcome")
    assert "for up to 35 days" in fetch(server, "/privacy").text
    first = backed_up(server, place)
    wait_until(lambda: metric(server, "last_success_timestamp_seconds") > time.time() - 120, "the metric")
    assert f"Backed up to {first}" in server.log
    assert stat.S_IMODE(first.stat().st_mode) == 0o600

    evening.play_game()
    assert server.stop() == 0
    # A machine may be too busy to finish it in the time that a stop allows, and must then say so.
    assert len(automatic(place)) == 2 or "The last backup was not finished" in server.log
    server.start()
    wait_until(lambda: "The last was at 20" in server.log, "the welcome")


def test_a_start_backs_up_only_what_has_changed_and_replaces_a_backup_that_has_rotted(start_server):
    server = start_server(BRISK)
    place, evening = server.data_dir / "backups", Evening(server.url)
    backed_up(server, place)
    server.stop()
    before = automatic(place)
    (server.data_dir / "last-backup").unlink(missing_ok=True)
    server.start()
    wait_until((server.data_dir / "last-backup").exists, "the backup to be read back")
    assert automatic(place) == before

    server.stop()
    before[-1].write_bytes(before[-1].read_bytes()[:-20])
    server.start()
    wait_until(lambda: not before[-1].exists(), "the ruined backup to be replaced")
    assert len(tables_in(automatic(place)[-1])["games_commit"]) == evening.get().json()["version"]


def test_of_two_servers_one_backs_up_and_the_other_takes_over(start_server, shared_postgres, shared_redis):
    env = shared_env(shared_postgres.create_database(), shared_redis) | BRISK
    servers = [start_server(env) for _ in range(2)]
    evening = Evening(servers[0].url)
    leader = wait_until(lambda: next((each for each in servers if "Backed up" in each.log), None), "a backup")
    [other] = set(servers) - {leader}
    at(other, evening).play_game()
    backed_up(leader, leader.data_dir / "backups")
    assert not (other.data_dir / "backups").exists()
    leader.kill()
    backed_up(other, other.data_dir / "backups")


def test_rows_that_postgresql_has_lost_stop_the_backups_and_fail_its_health(start_server, shared_postgres):
    server = start_server(BRISK, DATABASE_URL=shared_postgres.create_database())
    evening = Evening(server.url).play_game()
    good = backed_up(server, server.data_dir / "backups")
    verdict.query(server, "DELETE FROM games_commit WHERE version = 2 RETURNING id")
    Evening(server.url)
    wait_until(lambda: f"commits are missing from the log of {evening.code}" in server.log, "the damage")
    assert f"shutbox restore {good.parent}" in server.log
    assert fetch(server, "/healthz").status == 503


@pytest.fixture(scope="module")
def pub(tmp_path_factory, store_env):
    """A server that backs up to a stick, which holds other things too."""
    home = tmp_path_factory.mktemp("pub")
    (stick := home / "stick").mkdir()
    for name in ("minutes.txt", "by hand.shutbox", "auto.2020-01-01.120000Z.0123456.0123abcd.shutbox"):
        (stick / name).write_text("Not ours to delete.")
    with Server(home, store_env() | BRISK | {"SHUTBOX_BACKUP_DIR": "stick"}).migrated() as server:
        server.stick, server.others = stick, set(stick.iterdir())
        yield server


def test_old_backups_of_ours_go_and_no_other_file_does(pub):
    evening = Evening(pub.url)
    newest = wait_until(lambda: automatic(pub.stick), "a backup")[-1]
    old = newest.with_name(f"auto.2020-01-01.120000Z.{folder.site_of(newest)}.0123abcd.shutbox")
    shutil.copy(newest, old)
    evening.play_game()
    wait_until(lambda: not old.exists(), "the old backup to go")
    assert pub.others < set(pub.stick.iterdir())


def test_an_unplugged_stick_is_loud_stops_no_play_and_is_not_made_anew(pub):
    evening = Evening(pub.url)
    backed_up(pub, pub.stick)
    away = pub.stick.rename(pub.folder / "in a pocket")
    try:
        wait_until(lambda: f"{pub.stick} is not there" in pub.log, "the failure")
        assert "THE BACKUP FAILED" in pub.log
        evening.play_game()
        health = fetch(pub, "/healthz")
        assert (health.status, "backup failed" in health.text) == (200, True)
        assert (metric(pub, "failing"), metric(pub, "failures_total") > 0) == (1, True)
        assert not pub.stick.exists()
    finally:
        away.rename(pub.stick)
    backed_up(pub, pub.stick)
    wait_until(lambda: fetch(pub, "/healthz").text == "ok\n", "the warning to end")


@pytest.mark.parametrize("secret_kept", [True, False])
def test_a_stick_shows_no_live_seed_and_its_game_goes_on_with_or_without_the_secret(
    pub, tmp_path, secret_kept
):
    evening = Evening(pub.url, format={"rounds": 40})
    evening.start()
    while evening.get().json()["version"] < 130:  # Past a snapshot, which holds the seed too.
        evening.move()
    seed = verdict.stored_log(pub, evening.code)[1].seed
    backup = backed_up(pub, pub.stick)
    assert seed.encode() not in gzip.decompress(backup.read_bytes())

    secret = pub.env.get("SHUTBOX_SECRET_KEY") or (pub.data_dir / "secret-key").read_text()
    new = Server(tmp_path, {"SHUTBOX_SECRET_KEY": secret} if secret_kept else {})
    succeeds(new.run("restore", backup))
    with new:
        moved = at(new, evening)
        moved.end_game()
        events = moved.get("/games/1").json()["events"]
    [reseeded] = [event for event in events if event["type"] == "reseeded"]
    assert reseeded["former"] == (seed if secret_kept else None)
    succeeds(new.run("audit"))


def made(*ages, size=1):
    return [Backup(Path(str(age)), NOW - age, "", size) for age in ages]


def kept(backups, most_bytes=1000):
    going = folder.surplus(backups, NOW, most_bytes)
    return [NOW - backup.made for backup in backups if backup not in going]


def test_hourly_backups_thin_out_to_recent_ones_dailies_and_weeklies():
    backups = []
    for hours in range(60 * 24, -1, -1):  # As they are dropped in life, an hour at a time.
        backups = [*made(timedelta(hours=hours)), *backups]
        going = folder.surplus(backups, backups[0].made, 1000)
        backups = [backup for backup in backups if backup not in going]
    recent, dailies = [timedelta(hours=n) for n in range(6)], [timedelta(days=n) for n in range(1, 7)]
    assert kept(backups) == [*recent, *dailies, *(timedelta(weeks=n) for n in range(1, 5))]


def test_a_laptop_that_is_on_weekly_keeps_five_weeks_and_never_loses_its_last():
    weekly = made(*(timedelta(weeks=n) for n in range(9)))
    assert kept(weekly) == [timedelta(weeks=n) for n in range(5)]
    assert kept(weekly[6:]) == [timedelta(weeks=6)]


def test_backups_keep_to_their_share_of_the_disk_but_for_the_last():
    backups = made(*(timedelta(hours=n) for n in range(4)), size=400)
    assert kept(backups, most_bytes=1000) == [timedelta(0), timedelta(hours=1)]
    assert kept(backups, most_bytes=10) == [timedelta(0)]


def test_a_clock_that_has_gone_back_deletes_nothing(settings, tmp_path):
    settings.BACKUP_DIR = tmp_path
    folder.path_for("ab", "cd", NOW).touch()
    assert (len(folder.backups("ab", NOW)), folder.backups("ab", NOW - timedelta(days=4000))) == (1, [])


@pytest.mark.parametrize(("free", "left"), [(175, 3), (100, 2), (0, 1), (-100, None)])
def test_on_a_full_disk_the_oldest_make_room_but_only_if_that_is_enough(
    settings, tmp_path, monkeypatch, free, left
):
    """The next backup needs 125 bytes, and a twentieth of the disk is left for play."""
    settings.BACKUP_DIR = settings.DATA_DIR = tmp_path
    monkeypatch.setattr(shutil, "disk_usage", lambda _: namedtuple("Disk", "total free")(1000, free))
    for hours in range(3):
        folder.path_for("ab", "cd", NOW - timedelta(hours=hours)).write_bytes(bytes(100))
    before = folder.backups("ab", NOW)
    if left:
        rotation.make_room(before.copy())
    else:
        with pytest.raises(CannotProceed, match="is full"):
            rotation.make_room(before.copy())
    assert folder.backups("ab", NOW) == before[:left]
