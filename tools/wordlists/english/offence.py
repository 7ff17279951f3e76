"""Find the slurs and the crude words."""

from collections.abc import Set as AbstractSet

from tools.wordlists.english.inflections import comparatives, plurals, regular_forms
from tools.wordlists.labels import Labels
from tools.wordlists.levels import match_patterns


def find_slurs(vocabulary: AbstractSet[str], labels: Labels) -> set[str]:
    """Return the labelled slurs, and those of their plurals that are words."""
    slurs = match_patterns(labels.slurs, vocabulary)
    return slurs | (vocabulary & {form for word in slurs for form in plurals(word)})


def find_crude(vocabulary: AbstractSet[str], profanities: AbstractSet[str], labels: Labels) -> set[str]:
    """Return the profanities and the labelled crude words, with their inflections."""
    stems = (profanities | match_patterns(labels.crude, vocabulary)) - labels.innocent
    forms = {form for stem in stems for form in regular_forms(stem)}
    forms |= {form for stem in stems if stem.endswith("y") for form in comparatives(stem)}
    return set(stems) | ((forms & vocabulary) - labels.innocent)


def with_inflections(entries: AbstractSet[str], vocabulary: AbstractSet[str]) -> set[str]:
    """Return the entries, the words that match those with a *, and their forms with -s, -ed and -ing."""
    stems = match_patterns(entries, vocabulary)
    return stems | {form for stem in stems for form in regular_forms(stem)}
