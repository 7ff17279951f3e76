"""Choose one short definition for each answer, from a Wiktionary's senses."""

import re
from collections.abc import Mapping
from collections.abc import Set as AbstractSet

from tools.wordlists.languages.language import Language

LONGEST = 160
_SHORTEST_CUT = 15
_LEFTOVERS = re.compile(r"[\[\]{}<>=_*|]|\.\.\.|…")  # of the wiki's markup


def define(language: Language, answers: Mapping[str, str], unfit: AbstractSet[str]) -> dict[str, str]:
    """Return each folded answer's first sense, if that is fit to show. `unfit` words may not appear in it."""
    description, fold = language.description, language.alphabet.fold
    refused = re.compile(f"{description.not_a_definition}|{description.name_definition}")

    def is_fit(sense: str) -> bool:
        words = map(fold, re.findall(r"\w+", sense.lower()))
        return len(sense) > 2 and not (refused.search(sense) or _LEFTOVERS.search(sense)) and unfit.isdisjoint(words)

    found = {}
    for word, spelling in answers.items():
        entries = [language.glosses[each] for each in _headwords(spelling, language) if each in language.glosses]
        if entries and is_fit(sense := _shortened(entries[0][0])):
            found[word] = sense
    return found


def _headwords(spelling: str, language: Language) -> list[str]:
    """Where nouns have capitals, put the likelier of the two spellings first."""
    if not language.description.answers.capital_nouns:
        return [spelling]
    is_noun = language.cased_lemma(spelling) != spelling
    return [spelling.title(), spelling] if is_noun else [spelling, spelling.title()]


def _shortened(sense: str) -> str:
    """Cut a long sense at the end of a clause, or else return nothing. A comma may just separate adjectives."""
    if len(sense := sense.strip().rstrip(".:;, ")) <= LONGEST:
        return sense
    for pattern in (r"\. |; | ; |: | : ", r" \("):
        heads = [sense[: found.start()].rstrip() for found in re.finditer(pattern, sense)]
        if whole := [h for h in heads if _SHORTEST_CUT <= len(h) <= LONGEST and h.count("(") == h.count(")")]:
            return whole[0]
    return ""
