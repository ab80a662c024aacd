"""The shipped translations are whole, current and compiled."""

import io
import re
from gettext import GNUTranslations

import pytest
from babel.messages.mofile import write_mo

from tests.support.messages import DOMAINS, SHIPPED, catalogue, copy_source, forms, make_messages, path_of

PLACEHOLDER, MARKUP = re.compile(r"%\(\w+\)\w|\{\w*\}"), re.compile(r"<[^>]*>")

pytestmark = [pytest.mark.parametrize("domain", DOMAINS)]
by_language = pytest.mark.parametrize("language", SHIPPED)


def keys(*where):
    return {(message.context, message.id) for message in catalogue(*where) if message.id}


@pytest.fixture(scope="module")
def gathered(tmp_path_factory):
    copy = copy_source(tmp_path_factory.mktemp("gathered"))
    make_messages(copy, "it")
    return copy


@by_language
def test_the_messages_are_those_in_the_source(gathered, language, domain):
    assert keys(language, domain) == keys("it", domain, gathered), "Run `make messages`."


@by_language
def test_every_message_is_translated_with_its_placeholders_and_markup(language, domain):
    messages = catalogue(language, domain)
    for message in filter(lambda message: message.id, messages):
        english, translated = forms(message.id), forms(message.string)
        assert all(translated), message
        assert not message.fuzzy, message
        assert len(translated) == (messages.num_plurals if message.pluralizable else 1), message
        # The forms for one or two may spell the number out.
        assert set(PLACEHOLDER.findall(translated[-1])) == set(PLACEHOLDER.findall(english[-1])), message
        for form in translated:
            assert set(PLACEHOLDER.findall(form)) <= set(PLACEHOLDER.findall(" ".join(english))), message
            assert sorted(MARKUP.findall(form)) == sorted(MARKUP.findall(english[-1])), message


@by_language
def test_the_compiled_catalogue_is_the_written_one(language, domain):
    def sayings(compiled):
        return GNUTranslations(io.BytesIO(compiled))._catalog | {"": None}

    fresh = io.BytesIO()
    write_mo(fresh, catalogue(language, domain))
    assert sayings(path_of(language, domain).with_suffix(".mo").read_bytes()) == sayings(fresh.getvalue())
