"""The lint that keeps colour literals in the palette."""

import re
import subprocess

from tests.support.processes import ROOT, find_program

FILES = {
    "base.css": ":root { --ink: #123 } a { color: #456 }",
    "page.css": """#fade { color: var(--ink); background: transparent; white-space: nowrap }
        a { --own: #789; color: red; fill: rgb(1, 2, 3); stroke: hsl(var(--hue), 50%, 50%) }""",
}


def test_it_names_each_literal_outside_the_palette_and_no_other(tmp_path):
    (folder := tmp_path / "static" / "css").mkdir(parents=True)
    for name, text in FILES.items():
        (folder / name).write_text(text, encoding="utf-8")
    lint = [find_program("node"), ROOT / "tests/lint/colours.mjs", tmp_path]
    result = subprocess.run(lint, cwd=folder, capture_output=True, text=True, check=False)

    assert result.returncode == 1
    assert re.findall(r"(?m)^(.+) is not from", result.stderr) == [
        "base.css:1: #456",
        "page.css:2: #789",
        "page.css:2: red",
        "page.css:2: rgb(1,2,3)",
    ]
