"""Turn labelled words and patterns into all the folded words that they stand for."""

from collections.abc import Set as AbstractSet

from tools.wordlists.general.language import Language
from tools.wordlists.levels import match_patterns


def with_inflections(entries: AbstractSet[str], language: Language, words: AbstractSet[str]) -> set[str]:
    """Return the entries, the `words` that match those with a *, and their inflections.

    A form that is also a form of an unlisted headword is left out, unless it is a plain plural.
    """
    fold, forms = language.alphabet.fold, language.lexicon.forms
    stems = {entry for entry in entries if "*" not in entry}
    found = match_patterns(set(map(fold, entries)), words)
    inflections = {form for stem in stems for form in forms.get(stem, ())}
    shared = {form for headword, own in forms.items() if headword not in stems for form in own & inflections}
    found |= {fold(form) for form in inflections - shared}
    ending = language.description.plural_after_consonant
    found |= words & {fold(stem) + ("s" if stem[-1] in "aeiou" else ending) for stem in stems}
    return set(filter(language.alphabet.is_playable, found))
