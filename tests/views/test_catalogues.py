"""Every catalogue has every message, with what the code fills in."""

import re
from collections import Counter
from datetime import date
from functools import cache
from itertools import product
from string import Formatter

import pytest
from babel import Locale
from babel.messages import Catalog

from bot.chat.client import Client
from bot.chat.options import Descriptions
from bot.config import Config
from bot.core.app import App
from bot.core.solver import SolverPool
from bot.core.wordlists import WordLists
from bot.views.catalogues import Catalogue, translated, translator
from engine.clues.reading import read_clues
from engine.languages import codes, language_of
from engine.text import decimal, listed, percent, tr_n
from tests.loopback.limits import check_tree
from tools import catalogues

TRANSLATED = sorted(translated() - {"en"})
template = cache(catalogues.template)


def forms(strings):
    return [strings] if isinstance(strings, str) else list(strings)


def placeholders(text):
    return {(name, spec, conversion) for _, name, spec, conversion in Formatter().parse(text) if name is not None}


def markup(text):
    """Commands and options, which are never translated, and the marks that must pair up."""
    return Counter(re.findall(r"`[^`]*`|/giveup|\*\*|\|\|", text))


def faults(catalogue):
    found = [f"no longer used: {message.id}" for message in catalogue if message.id and message.id not in template()]
    for wanted in filter(lambda message: message.id, template()):
        message, english = catalogue.get(wanted.id), forms(wanted.id)
        own = forms(message.string) if message and not message.fuzzy else [""]
        if not all(own) or len(own) != (catalogue.num_plurals if wanted.pluralizable else 1):
            found.append(f"missing: {english[0]}")
            continue
        optional = {("n", "", None)} if wanted.pluralizable else set()  # a form for one number need not give it
        for text in own:
            if placeholders(text) | optional != placeholders(english[-1]) | optional:
                found.append(f"placeholders: {text}")
            if markup(text) != markup(english[-1]):
                found.append(f"markup: {text}")
        if placeholders(own[-1]) != placeholders(english[-1]):
            found.append(f"placeholders: {own[-1]}")
    return found


def test_every_language_with_words_has_messages():
    assert set(codes()) <= translated()


@pytest.mark.parametrize("language", TRANSLATED)
@pytest.mark.needs("race", "daily", "crowd", "coach")
def test_a_catalogue_is_whole(language):
    assert faults(catalogues.read(language)) == []


@pytest.mark.parametrize(
    ("text", "fault"),
    [("", "missing"), ("{palabra} no", "placeholders"), ("no", "placeholders"), ("`/adivina` {word}", "markup")],
)
def test_a_fault_in_a_catalogue_is_found(text, fault):
    catalogue = Catalog("de")
    for message in filter(lambda message: message.id, template()):
        catalogue.add(message.id, text if message.id == "{word} is not in the word list." else message.id)
    assert {found.partition(":")[0] for found in faults(catalogue)} == {fault}


@pytest.mark.needs("race", "coach")
async def test_the_commands_are_described_in_every_language_within_discords_limits():
    async with App.open(None, WordLists(None), SolverPool()) as app, Client(app, Config()) as client:
        descriptions = Descriptions()
        tree = [await each.get_translated_payload(client.tree, descriptions) for each in client.tree.get_commands()]
    check_tree(tree)
    nodes = [*tree]
    for node in nodes:
        nodes += node.get("options", [])
        assert not node.get("name_localizations") or node["name"] == "Solve this"
        assert {"es-ES", "es-419", "fr", "de", "pt-BR", "it", "nl", "pl"} <= (
            node.get("description_localizations") or node["name_localizations"]
        ).keys()
    assert len(nodes) > 70


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", ["12,740", "3.50", "25%", "2026-12-25", "Friday 25 December", "A, B and C"]),
        ("de", ["12.740", "3,50", "25\xa0%", "25.12.2026", "Freitag, 25. Dezember", "A, B und C"]),
        ("fr", ["12\u202f740", "3,50", "25\xa0%", "25/12/2026", "vendredi 25 décembre", "A, B et C"]),
    ],
)
def test_numbers_dates_and_lists_are_the_languages_own(language, expected):
    to, day = translator(language), date(2026, 12, 25)
    numbers = [text.say(to) for text in (decimal(12740), decimal(3.5, 2), percent(0.25))]
    assert [*numbers, to.day(day), to.weekday_and_date(day), listed("ABC", 3).say(to)] == expected


@pytest.mark.parametrize("language", TRANSLATED)
def test_plurals_follow_the_languages_rule(language):
    to, rule = Catalogue(language), Locale.parse(language).plural_form
    said = {n: tr_n("{n} letter", "{n} letters", n).say(to).removeprefix(str(n)) for n in (0, 1, 2, 5)}
    assert {n: text == said[1] for n, text in said.items()} == {
        n: rule(n) == "one" and (language, n) != ("pt", 0)
        for n in said  # Brazilians write "0 dias"
    }


@pytest.mark.parametrize("language", sorted(translated() - {"en"}))
def test_no_remark_of_the_opponent_makes_a_pasted_board_unreadable(language):
    remarks = [each for each in catalogues.read(language) if any("remarks" in path for path, _ in each.locations)]
    forms = [form for each in remarks for form in (each.string if each.pluralizable else [each.string])]
    assert len(forms) > 15
    alphabet = language_of(language).alphabet
    for form, length in product(forms, range(4, 9)):
        guess, other = "ABCDEFGH"[:length], "HGFEDCBA"[:length]
        remark = form.format(word=other, n=2, kept=12, other=11)
        board = f"**Absurdle**\n{'⬜' * length} `{guess}` <@1>\n> *{remark}*"
        assert [clue.guess for clue in read_clues(board, alphabet)] == [guess.lower()], board
