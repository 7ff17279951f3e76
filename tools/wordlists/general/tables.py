"""Spell out the words in JSON tables of nouns, verbs and adjectives."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path

from tools.wordlists.general.lexicon import Lexicon

_ENDINGS = ("", "e", "em", "en", "er", "es")


def read_table(file: Path, lexicon: Lexicon) -> None:
    """Add each headword with every word under it. One with a capital is a name."""
    for headword, table in json.loads(file.read_bytes()).items():
        if headword.islower():
            lexicon.forms[headword] |= {headword, *_forms(table)}
        else:
            lexicon.names.add(headword.lower())


def read_german(nouns: Path, verbs: Path, adjectives: Path, lexicon: Lexicon, is_used: Callable[[str], bool]) -> None:
    """Add german-pos-dict's tables. The forms that they lack are made by rule, and kept if `is_used` has met them."""
    for noun, table in json.loads(nouns.read_bytes()).items():
        if noun.istitle():
            lexicon.forms[noun.lower()] |= {noun.lower(), *_forms(table)}
    for verb, table in json.loads(verbs.read_bytes()).items():
        participles = _forms([table.get("PA1"), {"PA2": table.get("PA2")}])
        by_rule = {verb.removesuffix("en")} | {stem + ending for stem in participles for ending in _ENDINGS}
        lexicon.forms[verb] |= {verb, *_forms(table), *filter(is_used, by_rule)}
    for adjective, table in json.loads(adjectives.read_bytes()).items():
        by_rule = {adjective + degree + ending for degree in ("er", "st", "est") for ending in _ENDINGS}
        lexicon.forms[adjective.lower()] |= {adjective.lower(), *_forms(table), *filter(is_used, by_rule)}


def _forms(table: object) -> Iterator[str]:
    match table:
        case str() if len(table) > 1:  # A single letter is a gender.
            yield table.lower()
        case dict():
            for name, cell in table.items():
                if name != "PA2" and isinstance(cell, list):
                    # A separable verb, such as ["nehme", "mit"], is one word at the end of a clause.
                    yield "".join(reversed(cell))
                else:
                    yield from _forms(cell)
        case list():
            for cell in table:
                yield from _forms(cell)
