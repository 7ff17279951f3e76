"""Relate words to their plurals, tenses and comparatives."""

import re
from collections.abc import Set as AbstractSet

from lemminflect import getAllLemmas

_PARTS = {"NOUN": "noun", "VERB": "verb", "ADJ": "adjective", "ADV": "adverb"}


def plurals(word: str) -> set[str]:
    """Return the plurals that the spelling rules allow, which include a verb's third person."""
    if re.search(r"(s|x|z|ch|sh)$", word):
        return {word + "es"}
    if re.search(r"[^aeiou]y$", word):
        return {word[:-1] + "ies"}
    if word.endswith("o"):
        return {word + "s", word + "es"}
    if word.endswith("man"):
        return {word + "s", word[:-3] + "men"}
    return {word + "s"}


def regular_forms(word: str) -> set[str]:
    """Return what the spelling rules make of a word with -s, -ed and -ing, real words or not."""
    return plurals(word) | _suffixed(word, "ed") | _suffixed(word, "ing")


def comparatives(word: str) -> set[str]:
    """Return what the spelling rules make of a word with -er and -est, real words or not."""
    return _suffixed(word, "er") | _suffixed(word, "est")


def inflected(words: AbstractSet[str], stems: AbstractSet[str]) -> set[str]:
    """Return those of `words` that are plurals or regular inflections.

    Irregular verb forms such as BEGAN stay: they do not give away their last letters as -S and -ED do.
    """
    regular = {form for stem in stems for form in regular_forms(stem)}
    return {word for word in words if _is_inflected(word, looks_regular=word in regular)}


def parts_of_speech(word: str) -> set[str]:
    """Return the parts of speech in which a word is commonly a dictionary form, by WordNet's names for them."""
    return {_PARTS[part] for part, found in getAllLemmas(word).items() if word in found and part in _PARTS}


def infinitive(word: str) -> str | None:
    """Return BEGIN for BEGAN, and None for a word that is anything besides a form of another verb."""
    verbs = getAllLemmas(word).get("VERB")
    return str(verbs[0]) if verbs and not parts_of_speech(word) else None


def _is_inflected(word: str, *, looks_regular: bool) -> bool:
    lemmas: dict[str, tuple[str, ...]] = getAllLemmas(word)
    own = {part for part, found in lemmas.items() if word in found}
    borrowed = {part for part, found in lemmas.items() if set(found) - {word}}
    if word.endswith(("ss", "eed")) and own:
        return False
    if word.endswith(("s", "ed", "ing")):
        return bool(borrowed) or (looks_regular and not (own and word.endswith(("us", "ing"))))
    return not own and bool(borrowed - {"VERB", "AUX"})


def _suffixed(word: str, suffix: str) -> set[str]:
    if word.endswith("e"):
        return {word[:-1] + suffix}
    if re.search(r"[^aeiou]y$", word) and suffix != "ing":
        return {word[:-1] + "i" + suffix}
    if re.fullmatch(r"[^aeiou]*[aeiou][^aeiouwxy]", word):
        return {word + word[-1] + suffix}
    if re.search(r"[^aeiou][aeiou][^aeiouwxy]$", word):
        # In a longer word the doubling depends on the stress, which the spelling does not show.
        return {word + suffix, word + word[-1] + suffix}
    return {word + suffix}
