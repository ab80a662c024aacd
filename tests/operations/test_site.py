"""Static files, headers, health and metrics, from the running server."""

import asyncio
import http.client
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import requests
from django.template.loader import render_to_string
from django.utils import translation

from shutbox import static
from tests.support.processes import wait_until
from tests.support.server import shared_env


def first_stylesheet(server):
    return re.search(r'href="(/static/[^"]+\.css)"', requests.get(server.url + "/admin/login/").text)[1]


def test_a_static_file_is_compressed_and_kept_for_ever_under_its_edition(server):
    answer = requests.get(server.url + first_stylesheet(server))
    assert answer.headers["Content-Encoding"] == "gzip"
    assert answer.headers["Content-Type"].startswith("text/css")
    assert "immutable" in answer.headers["Cache-Control"]


def test_our_scripts_are_served_without_their_comments_on_the_same_lines(server):
    source = b'/**\n * Why.\n */\n  // How.\nget("http://a/*");\n/** @type {A} */ (a).b; /* c */\n'
    assert static.without_comments(source) == b"\n" * 4 + source[source.index(b"get") :]
    assert "@import" not in requests.get(f"{server.url}/static/js/table/store.js").text
    assert "/**" in requests.get(f"{server.url}/static/vendor/noble-hashes/hmac.js").text


@pytest.mark.parametrize("edition", ["", "v0000000000/"])
def test_under_any_other_edition_it_must_be_checked_each_time(server, edition):
    url = f"{server.url}/static/{edition}admin/css/base.css"
    answer = requests.get(url)
    assert answer.headers["Cache-Control"] == "no-cache"
    assert requests.get(url, headers={"If-None-Match": answer.headers["ETag"]}).status_code == 304


@pytest.mark.parametrize(
    "path",
    ["../../secret-key", "admin/../../../secret-key", "%2e%2e/%2e%2e/secret-key", "admin", "%00", "x" * 999],
)
def test_only_static_files_are_served_as_static_files(server, path):
    first_stylesheet(server)
    with closing(http.client.HTTPConnection("127.0.0.1", server.port)) as connection:
        connection.request("GET", f"/static/{path}")
        assert connection.getresponse().status == 404


def test_serving_a_static_file_looks_at_no_other(monkeypatch):
    files, sent = static.StaticFiles(None), asyncio.Queue()
    path = f"/static/{static.edition()}/admin/css/base.css"
    monkeypatch.setattr(static, "_listing", lambda: pytest.fail("The files were walked."))
    asyncio.run(files({"type": "http", "method": "GET", "path": path, "headers": []}, None, sent.put))
    assert (b"Cache-Control", static.FOR_EVER) in sent.get_nowait()["headers"]


def test_an_edit_in_a_checkout_makes_a_new_edition(settings, tmp_path):
    before = static.edition()
    settings.SOURCE_DIR = tmp_path
    script = tmp_path / "frontend" / "static" / "table.js"
    script.parent.mkdir(parents=True)
    script.write_text("one")
    first = wait_until(lambda: static.edition() != before and static.edition())
    script.write_text("two")
    assert wait_until(lambda: static.edition() != first)


def test_static_files_are_served_even_if_their_cache_cannot_be_written(start_server):
    server = start_server()
    (server.data_dir / "static-cache").write_text("in the way")
    assert "body" in requests.get(server.url + first_stylesheet(server)).text


def test_pages_are_compressed_unless_another_site_could_be_measuring_them(server):
    url = server.url + "/admin/login/"
    assert requests.get(url).headers["Content-Encoding"] == "gzip"
    assert "Content-Encoding" not in requests.get(url, headers={"Sec-Fetch-Site": "cross-site"}).headers


def test_pages_forbid_whatever_they_do_not_name(server):
    policy = requests.get(server.url).headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


def test_metrics_are_off_until_there_is_a_token_and_then_need_it(server, start_server):
    assert requests.get(server.url + "/metrics").status_code == 404
    url = start_server(SHUTBOX_METRICS_TOKEN="sesame").url + "/metrics"
    assert requests.get(url).status_code == 401
    assert requests.get(url, headers={"Authorization": "Bearer barley"}).status_code == 401
    text = requests.get(url, headers={"Authorization": "Bearer sesame"}).text
    assert 'shutbox_http_requests_total{status="401"} 2.0' in text


def test_a_public_url_shuts_out_other_hosts_and_works_behind_a_proxy_that_was_not_named(start_server):
    server = start_server(SHUTBOX_PUBLIC_URL="https://pub.test")
    url = server.url + "/admin/login/"
    foreign = requests.get(server.url + "/api/v1/odds", headers={"Host": "other.test"}, allow_redirects=False)
    assert foreign.status_code == 400
    assert requests.get(url, allow_redirects=False).headers["Location"] == "https://pub.test/admin/login/"
    page = requests.get(url, headers={"Host": "pub.test"}, allow_redirects=False)
    assert page.status_code == 200
    assert "Secure" in page.headers["Set-Cookie"]
    assert "SHUTBOX_TRUSTED_PROXIES is not set" in server.log


def test_health_and_pages_follow_the_database_away_and_back(start_server, postgres, shared_redis):
    server = start_server(shared_env(postgres.create_database(), shared_redis))

    def health(_=None):
        return requests.get(server.url + "/healthz").status_code

    with ThreadPoolExecutor(40) as crowd:
        assert set(crowd.map(health, range(120))) == {200}
    postgres.restart()
    assert health() == 200, "a pool full of dead connections costs no request"
    postgres.stop()
    assert health() == 503
    assert requests.get(server.url + "/livez").ok
    page = requests.get(server.url + "/admin/", cookies={"sessionid": "x" * 32})
    assert (page.status_code, page.headers["Retry-After"]) == (503, "2")
    assert "try again" in page.text
    postgres.start()
    wait_until(lambda: health() == 200)


def test_an_admin_login_is_made_from_the_command_line(server):
    weak = server.run("admin", "landlord", input="1234\n")
    assert (weak.returncode, "too short" in weak.stderr) == (1, True)
    assert server.run("admin", "landlord", input="nine tiles down\n").returncode == 0
    visitor = requests.Session()
    url = server.url + "/admin/login/?next=/admin/"
    form = {"csrfmiddlewaretoken": visitor.get(url).cookies["csrftoken"], "username": "landlord"}
    assert "Site administration" in visitor.post(url, form | {"password": "nine tiles down"}).text


def test_the_page_for_an_outage_reads_from_the_right_in_arabic():
    with translation.override("ar"):
        assert '<html lang="ar" dir="rtl">' in render_to_string("503.html")
