import pytest
from django.apps import apps
from django.contrib.admin.utils import quote
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from games import limits, models
from games.engine.table.timing import ClocksHeld
from games.identity import credentials
from games.models.appraisals import Appraisal
from games.models.tables import PersonalLink, RecoveryKey
from games.storage import outages, rows, store
from tests.book.scribe import Scribe

MODELS = list(apps.get_app_config("games").get_models())
DIGEST, PASS = "d1" * 32, "a-pass-to-a-seat"


@pytest.fixture
def pub(db):
    pub = Scribe("Ann", "Bob", real_dice=False, stakes={"round": 5})
    pub.play_game()
    pub.start()
    pub.move()
    pub.row.commits.update(reply=PASS)
    pub.import_results(b"date,name,score,team\n2026-03-13,Ann,3,Reds")
    round_ = pub.command("p1", "name_table", name="The Crown").games.first().rounds.first()
    models.TakenDown.objects.create(id="t", round=round_, ref="p1", by="p2", score=3)
    models.Reopening.objects.create(id="o", game=round_.game, round=round_, by="p1", entries=0)
    models.Intervention.objects.create(id="v", game=round_.game, round=1, by="p1", act="stand_in", ref="p2")
    outages.beat(2, ClocksHeld(1, 2))
    Appraisal.objects.create(id="a", seat=round_.game.seats.first(), decisions=0, at_stake=0, given_up=0)
    models.Alarm.objects.update_or_create(id=pub.id, table=pub.row)
    store.save_snapshot(pub.id, pub.stored)
    rows.insert(credentials.NewKeys.for_phone(DIGEST).rows(pub.id, credentials.Grant("p1", 1)))
    RecoveryKey.objects.create(digest=DIGEST, table=pub.row, number=1)
    PersonalLink.objects.create(phone=DIGEST, digest=DIGEST, taken_by=DIGEST, expires_at=pub.row.opened_at)
    return pub


def address(model, page, *row):
    return reverse(f"admin:games_{model._meta.model_name}_{page}", args=[quote(each.pk) for each in row])


def worth_opening(model):
    return (model.objects.exclude(seed="") if model is models.Commit else model.objects.all()).order_by(
        "-pk"
    )[:3]


def test_no_page_shows_a_live_seed_or_a_key(admin_client, pub):
    for model in MODELS:
        listed = admin_client.get(address(model, "changelist"), {"q": pub.code.lower()})
        assert listed.context["cl"].result_count == model.objects.count() > 0
        shown = [] if model in (models.Key, RecoveryKey, PersonalLink) else worth_opening(model)
        for page in [listed, *(admin_client.get(address(model, "change", row)) for row in shown)]:
            assert page.status_code == 200
            assert not [secret for secret in (pub.stored.seed, DIGEST, PASS) if secret in page.text]


@pytest.mark.parametrize(
    ("model", "lookup"),
    [
        (models.Commit, "seed__startswith"),
        (models.Table, "snapshot__contains"),
        (models.Key, "digest__gt"),
        (models.Key, "id__contains"),
        (models.Game, "table__snapshot__contains"),
    ],
)
def test_a_list_cannot_be_filtered_by_a_secret(admin_client, model, lookup):
    assert admin_client.get(address(model, "changelist"), {lookup: "0"}).status_code == 400


def test_nothing_can_be_added_changed_or_deleted(admin_client, pub):
    for model in MODELS:
        row = model.objects.first()
        for page in (address(model, "add"), address(model, "change", row), address(model, "delete", row)):
            assert admin_client.post(page, {"post": "yes"}).status_code == 403


def test_a_deleted_table_is_still_listed(admin_client, pub):
    models.Table.objects.update(deleted_at=pub.row.opened_at)
    assert pub.code in admin_client.get(address(models.Table, "changelist")).text


def test_a_table_links_to_its_own_entries(admin_client, pub):
    link = f"{address(models.LedgerEntry, 'changelist')}?table={pub.id}"
    assert link in admin_client.get(address(models.Table, "change", pub.row)).text
    assert admin_client.get(link).context["cl"].result_count == pub.table.entries
    assert admin_client.get(link + "&kind__exact=win").context["cl"].result_count == 1


def test_longer_lists_take_no_more_queries(admin_client, pub):
    def queries():
        assert pub.row
        with CaptureQueriesContext(connection) as made:
            for model in MODELS:
                admin_client.get(address(model, "changelist"))
        return len(made)

    before = queries()
    for _ in range(5):
        pub.play_game()
    assert queries() == before


def test_an_address_that_guesses_passwords_is_refused_even_the_right_one(client, admin_user, settings):
    settings.RATE_LIMITS = True
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    admin_user.set_password("right")
    admin_user.save()

    def log_in(password, address="192.0.2.1"):
        form = {"username": admin_user.username, "password": password, "next": "/admin/"}
        return client.post(reverse("admin:login"), form, REMOTE_ADDR=address)

    for _ in range(limits.GUESSES.burst):
        assert "enter the correct username and password" in log_in("wrong").text
    assert "Too many wrong tries" in log_in("right").text
    assert log_in("right", address="192.0.2.2").url == "/admin/"
