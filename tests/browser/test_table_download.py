"""The owner takes their table away as a file."""

from tests.support.pages import assert_fits, press
from tests.support.server import run_shutbox


def test_the_owner_downloads_a_file_that_another_server_imports(phones, tmp_path):
    ann = phones()
    code = ann.host("Ann")
    press(ann.page, "Host", "Table")
    with ann.page.expect_download() as download:
        ann.page.get_by_role("link", name="Download the table").click()
    assert_fits(ann.page)
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    assert file.name == f"{code}.shutbox-table"
    assert run_shutbox("table", "import", file, "--data-dir", tmp_path).stdout.endswith(f"\n{code}\n")
