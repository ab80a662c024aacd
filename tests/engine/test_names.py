"""Which names count as the same, and how soon a huge one is refused."""

import unicodedata

import pytest

from games.engine import names
from games.engine.errors import Invalid
from games.identity import codes


@pytest.mark.parametrize(
    ("plain", "others"),
    [
        ("O'Neil", [f"O{mark}Neil" for mark in "`\u00b4\u02bb\u02bc\u2018\u2019\u2032\uff07\uff40\ua78c"]),
        ("Mary-Jo", [f"Mary{mark}Jo" for mark in "\u2010\u2011\u2012\u2013\u2014\u2212\ufe63\uff0d"]),
        ('Al "Ace"', ["Al \u201cAce\u201d", "Al \u201eAce\u201c", "Al ''Ace''", "Al \u2033Ace\u2033"]),
        ("J.R...", ["J\u2024R\u2026", "J\u00b7R...", "J\u3002R\u2026"]),
        ("A/B!", ["A\u2044B\u01c3", "A\u2215B\uff01"]),
    ],
)
def test_punctuation_that_looks_alike_makes_the_same_name(plain, others):
    assert {names.likeness(other) for other in others} == {names.likeness(plain)}
    assert [names.clean_name(other) for other in others] == others


def test_names_that_look_different_stay_apart():
    different = ["O'Neil", "ONeil", "O-Neil", "O.Neil", "\u00d3Neil", "\u30eb\u30fc", "\u30eb-"]
    assert len(set(map(names.likeness, different))) == len(different)


@pytest.fixture
def normalised(monkeypatch):
    """The length of each text that is normalised."""
    lengths, real = [], unicodedata.normalize
    monkeypatch.setattr(
        unicodedata, "normalize", lambda form, text: lengths.append(len(text)) or real(form, text)
    )
    return lengths


@pytest.mark.parametrize("clean", [names.clean_name, names.clean_note, names.clean_unit])
def test_a_pile_of_combining_marks_is_refused_before_it_is_normalised(clean, normalised):
    with pytest.raises(Invalid, match="at most"):
        clean("a" + "\u0301\u0323" * 15_000)
    assert normalised == []


def test_only_the_start_of_a_huge_code_is_normalised(normalised):
    assert codes.normalise("abc 234" + "\u0301\u0323" * 15_000) == "ABC234"
    assert normalised == [codes.MOST_TYPED]


def test_the_longest_name_fits_however_it_is_composed_or_padded():
    name = "\u1f82" * names.MAX_NAME
    assert names.clean_name(" " * 500 + unicodedata.normalize("NFD", name) + "\n" * 500) == name
