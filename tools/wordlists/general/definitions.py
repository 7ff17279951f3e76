"""Choose one short definition for each answer, from a Wiktionary's senses."""

from collections.abc import Mapping
from collections.abc import Set as AbstractSet

from tools.wordlists.general.language import Language
from tools.wordlists.general.senses import is_good, shortened


def define(language: Language, answers: Mapping[str, str], unfit: AbstractSet[str]) -> dict[str, tuple[str, str]]:
    """Return each folded answer's first sense, if that is fit to show. `unfit` words may not appear in it."""
    found = {}
    for word, spelling in answers.items():
        entries = [language.glosses[each] for each in _headwords(spelling, language) if each in language.glosses]
        if entries and is_good(word, sense := shortened(entries[0][0]), language.description, unfit):
            found[word] = "", sense  # the source gives no part of speech
    return found


def _headwords(spelling: str, language: Language) -> list[str]:
    """Where nouns have capitals, put the likelier of the two spellings first."""
    if not language.description.answers.capital_nouns:
        return [spelling]
    is_noun = language.cased_lemma(spelling) != spelling
    return [spelling.title(), spelling] if is_noun else [spelling, spelling.title()]
