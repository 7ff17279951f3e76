"""Choose one short definition for each answer, from a Wiktionary's senses."""

import re
from collections.abc import Mapping
from collections.abc import Set as AbstractSet

from tools.wordlists.languages.language import Language

LONGEST = 160
_SHORTEST_CUT = 15
_LEFTOVERS = re.compile(r"[\[\]{}<>=_*|]|\.\.\.|…")  # of the wiki's markup


def define(language: Language, answers: Mapping[str, str], unfit: AbstractSet[str]) -> dict[str, str]:
    """Return each folded answer's first fit sense. `unfit` words may not appear in one."""
    description, fold = language.description, language.alphabet.fold
    refused = re.compile(f"{description.not_a_definition}|{description.name_definition}")

    def is_fit(sense: str) -> bool:
        words = map(fold, re.findall(r"\w+", sense.lower()))
        return len(sense) > 2 and not (refused.search(sense) or _LEFTOVERS.search(sense)) and unfit.isdisjoint(words)

    found = {}
    for word, spelling in answers.items():
        first_senses = (language.glosses.get(headword, [])[:2] for headword in _headwords(spelling, language))
        if sense := next(filter(is_fit, (_shortened(each) for senses in first_senses for each in senses)), None):
            found[word] = sense
    return found


def _headwords(spelling: str, language: Language) -> list[str]:
    """Where nouns have capitals, put the likelier of the two spellings first."""
    if not language.description.answers.capital_nouns:
        return [spelling]
    is_noun = language.cased_lemma(spelling) != spelling
    return [spelling.title(), spelling] if is_noun else [spelling, spelling.title()]


def _shortened(sense: str) -> str:
    """Cut a long sense at the end of a clause. Return nothing if that cannot be done."""
    if len(sense := sense.strip().rstrip(".:;, ")) <= LONGEST:
        return sense
    for pattern in (r"\. |; | ; |: | : ", r" \(|, "):
        heads = [sense[: found.start()].rstrip() for found in re.finditer(pattern, sense)]
        if whole := [h for h in heads if _SHORTEST_CUT <= len(h) <= LONGEST and h.count("(") == h.count(")")]:
            return whole[0]
    return ""
