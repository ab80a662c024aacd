import codecs
import json
from pathlib import Path

import pytest

from games.engine.errors import Invalid
from games.protocol.verification import read_record, verify
from tests.support.server import run_shutbox

RELEASED = Path(__file__).parents[1] / "released" / "1"
TRUE_RECORD = RELEASED / "game.json"


@pytest.fixture
def record():
    return json.loads(TRUE_RECORD.read_text(encoding="utf-8"))


def first(record, kind):
    return next(event for event in record["events"] if event["type"] == kind)


def other_dice(event):
    event["dice"] = [face % 6 + 1 for face in event["dice"]]


CHANGES = {
    r"roll 1, .* has dice .* but the seed gives": lambda r: other_dice(first(r, "rolled")),
    r"\(shut, .* breaks the rules": lambda r: first(r, "shut").update(tiles=[1]),
    r"has score 99, but the rules give": lambda r: first(r, "turn_ended").update(score=99),
    r"\(round_ended\) has winners \[\]": lambda r: first(r, "round_ended").update(winners=[]),
    r"\(game_ended\) has winners": lambda r: first(r, "game_ended").update(winners=[]),
    r"\(paid_out\) has entries": lambda r: first(r, "paid_out")["entries"][0].update(amount=1),
    r"has player \"p9\"": lambda r: first(r, "shut").update(player="p9"),
    r"\(undone, .* no choice of tiles to undo": lambda r: r["events"].remove(first(r, "shut")),
    r"stops after event": lambda r: r["events"].pop(),
    r"stops after event 0": lambda r: r["events"].clear(),
    r"already over": lambda r: r["events"].append(first(r, "rolled")),
    r"begins with the start": lambda r: r["events"].pop(0),
    r"not the one that the commitment promised": lambda r: r.update(seed="ab" * 32),
    r"\"salts\" is not what the game started with": lambda r: r.update(salts=[]),
    r"no seed": lambda r: r.update(seed=None),
    r"\(staked\) has entries": lambda r: r["settings"]["stakes"].update(round=1),
    r"damaged at events\.\d+\.rolled\.n": lambda r: first(r, "rolled").update(n="one"),
    r"damaged at commitment": lambda r: r.pop("commitment"),
    r"this version of Shutbox reads": lambda r: r.update(format="shutbox-game/4"),
}


@pytest.mark.parametrize("says", CHANGES)
def test_the_first_fault_in_a_changed_record_is_named(record, says):
    CHANGES[says](record)
    with pytest.raises(Invalid, match=says):
        verify(read_record(json.dumps(record).encode()))


def test_no_event_can_be_dropped_unnoticed_unless_it_changed_nothing(record):
    for index, event in enumerate(record["events"]):
        if event["type"] not in ("hinted", "roster_changed"):
            shorter = record | {"events": record["events"][:index] + record["events"][index + 1 :]}
            with pytest.raises(Invalid):
                verify(read_record(json.dumps(shorter).encode()))


@pytest.mark.parametrize(
    "save",
    [
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp1252"),
        lambda text: json.dumps(json.loads(text, parse_int=float)).encode(),
    ],
)
def test_a_record_survives_an_editor(record, save):
    saved = read_record(save(json.dumps(record, indent="\t", sort_keys=True, ensure_ascii=False)))
    verify(saved)
    assert saved == read_record(TRUE_RECORD.read_bytes())


@pytest.mark.parametrize(
    "content", [b"", b"hello", b"[]", b'{"a": 1}', b"\x89PNG\r\n\x1a\n\0", b"[" * 100_000]
)
def test_a_file_that_is_no_record_is_called_so(content):
    with pytest.raises(Invalid, match="not a game record"):
        read_record(content)


def test_the_command_exits_with_zero_only_for_a_true_record(record, tmp_path):
    other_dice(first(record, "rolled"))
    (tmp_path / "changed.json").write_text(json.dumps(record))
    true, changed, absent = (
        run_shutbox("verify", path) for path in (TRUE_RECORD, tmp_path / "changed.json", tmp_path / "absent")
    )
    assert (true.returncode, changed.returncode, absent.returncode) == (0, 1, 1)
    assert "holds" in true.stdout
    assert "roll 1" in changed.stderr
    assert "Cannot read" in absent.stderr
