"""The lint that holds the front end to its oldest browsers."""

import re
import subprocess

from tests.support.processes import ROOT, find_program

FILES = {
    "templates/frontend/base.html": "",
    "templates/frontend/screen.html": "{% static 'screen.js' %} {% static 'screen.css' %}",
    "static/screen.js": 'import "./shared.js";',
    "static/shared.js": "export const last = [1].at(-1), ours = { findLast() {} }.findLast();",
    "static/phone.js": """import "preact";
        await [1].at(-1);
        [1].findLast(Boolean);
        document.body.checkVisibility();""",
    "static/screen.css": ":is(a) { color: red }",
    "static/phone.css": """:is(a) { height: 1vh; height: 1dvh; -webkit-user-select: none; user-select: none }
        a:has(b) { height: 1dvh }
        a { user-select: none; b { color: red } }
        @supports (height: 1dvh) { a { height: 1dvh } }""",
}


def test_it_names_each_feature_that_a_browser_lacks_and_no_other(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    lint = [find_program("node"), ROOT / "tests/lint/floor.mjs", tmp_path]
    result = subprocess.run(lint, cwd=tmp_path / "static", capture_output=True, text=True, check=False)

    assert result.returncode == 1
    assert set(re.findall(r"(?m)^(\S+): \S+\.(\S+) is missing", result.stderr)) == {
        ("shared.js:1", "at"),
        ("phone.js:1", "importmap"),
        ("phone.js:2", "top_level"),
        ("phone.js:3", "findLast"),
        ("phone.js:4", "checkVisibility"),
        ("screen.css:1", "is"),
        ("phone.css:2", "has"),
        ("phone.css:2", "viewport_percentage_units_dynamic"),
        ("phone.css:3", "user-select"),
        ("phone.css:3", "nesting"),
    }
