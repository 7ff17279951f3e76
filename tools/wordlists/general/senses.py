"""Shorten a Wiktionary's sense, and say whether it is good enough to show."""

import re
from collections.abc import Set as AbstractSet

from tools.wordlists.description import Description

LONGEST = 160
_SHORTEST_CUT = 15
_CLAUSE_END = re.compile(r"(?<=\w{4})\. (?=[A-ZÀ-Ý—])| ?; ")  # a shorter word before a stop may be an abbreviation
_LEFTOVERS = re.compile(r"[\[\]{}<>=_*|#→]|\.\.\.|…|&\w+;|\([ ,)]| [,)]|,,|—$")  # of the wiki's markup
_SHORTEST_STEM = 4


def shortened(sense: str) -> str:
    """Cut a long sense where a clause ends, or else return nothing. A comma, colon or bracket may be in mid-clause."""
    if len(sense := sense.strip().rstrip(".:;, ")) <= LONGEST:
        return sense
    heads = (sense[: found.start()] for found in _CLAUSE_END.finditer(sense))
    return next((head for head in heads if _SHORTEST_CUT <= len(head) <= LONGEST and _is_balanced(head)), "")


def is_good(word: str, sense: str, description: Description, unfit: AbstractSet[str]) -> bool:
    """Say whether a sense is whole, clean, and explains the folded word. `unfit` words may not appear in it."""
    if _LEFTOVERS.search(sense) or not _is_balanced(sense):
        return False
    if any(re.search(refused, sense) for refused in (description.not_a_definition, description.name_definition)):
        return False
    words = set(map(description.alphabet.fold, re.findall(r"\w+", sense.lower())))
    telling = words.difference(description.empty_words.split())
    return unfit.isdisjoint(words) and not all(_is_akin(word, each) for each in telling)


def _is_balanced(text: str) -> bool:
    return all(text.count(opening) == text.count(closing) for opening, closing in ("()", "«»", "„“"))


def _is_akin(word: str, other: str) -> bool:
    """Say whether two words differ only in their endings, as RECUL and RECULER do."""
    return other.startswith(word[: max(_SHORTEST_STEM, min(len(word), len(other)) - 2)])
