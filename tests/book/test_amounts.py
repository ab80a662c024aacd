import re

import pytest
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from games.book.units import Unit
from games.engine.errors import Invalid
from games.protocol.amounts import read_amount

LANGUAGES = st.sampled_from(["en-gb", "de", "fr", "es", "nl", "ar"])


@pytest.mark.parametrize(
    ("typed", "unit", "decimals", "language", "amount"),
    [
        ("50p", "£", 2, "en", 50),
        ("5 P", "£", 2, "en", 5),
        ("150p", "£", 2, "en", 150),
        ("50p", "£", 3, "en", 500),
        ("20 Cent", "€", 2, "de", 20),
        ("1.125", "KD", 3, "en", 1125),
        ("1,125", "KD", 3, "de", 1125),
        ("1.125", "KD", 3, "xx", 1125),
        ("\u0661\u066b\u0661\u0662\u0665", "KD", 3, "ar", 1125),
        ("\u0665\u0660", "points", 0, "ar", 50),
        ("\u0665\u0660", "£", 2, "en", 5000),
        ("1\u202f234,56\xa0€", "€", 2, "fr", 123456),
    ],
)
def test_amounts_are_read_as_people_type_them(typed, unit, decimals, language, amount):
    assert read_amount(typed, unit, decimals, language) == amount


@pytest.mark.parametrize(("typed", "unit", "decimals"), [("50p", "€", 2), ("50p", "£", 0), ("1.5p", "£", 2)])
def test_pence_are_taken_only_where_they_mean_something(typed, unit, decimals):
    with pytest.raises(Invalid):
        read_amount(typed, unit, decimals)


@given(st.from_regex(r"[1-9][0-9]{0,2}[.,][0-9]{3}", fullmatch=True), st.integers(0, 3), LANGUAGES)
def test_the_advice_on_an_ambiguous_amount_can_be_followed(typed, decimals, language):
    try:
        read_amount(typed, "£", decimals, language)
        advice = []
    except Invalid as refusal:
        advice = re.search(r"Type (\S+) or (\S+),", str(refusal)).groups()
    assert advice or decimals == 3
    assert len({read_amount(each, "£", decimals, language) for each in advice}) == len(advice)


@given(st.integers(0, 10**12), st.integers(0, 3), LANGUAGES)
def test_what_a_form_suggests_is_read_back_unchanged(amount, decimals, language):
    with translation.override(language):
        typed = Unit("€", decimals).typed(amount)
    assert read_amount(typed, "€", decimals, language) == amount


@pytest.mark.parametrize(("language", "shown"), [("en-gb", "−€1,234.50"), ("de", "−1.234,50\xa0€")])
def test_amounts_are_shown_in_the_readers_way(language, shown):
    with translation.override(language):
        assert Unit("€", 2).show(-123450) == shown
