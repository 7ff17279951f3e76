"""Relate words to their plurals, tenses and comparatives."""

import re
from collections.abc import Set as AbstractSet

from lemminflect import getAllLemmas  # type: ignore[import-untyped, import-not-found, unused-ignore]


def plural(word: str) -> str:
    """Return the regular plural, which is also a verb's third person."""
    if re.search(r"(s|x|z|ch|sh)$", word):
        return word + "es"
    if re.search(r"[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + "s"


def regular_forms(word: str) -> set[str]:
    """Return what the spelling rules make of a word with -s, -ed and -ing, real words or not."""
    forms = {plural(word), *_suffixed(word, "ed"), *_suffixed(word, "ing")}
    if word.endswith("o"):
        forms.add(word + "es")
    if word.endswith("man"):
        forms.add(word[:-3] + "men")
    return forms


def comparatives(word: str) -> set[str]:
    """Return what the spelling rules make of a word with -er and -est, real words or not."""
    return _suffixed(word, "er") | _suffixed(word, "est")


def inflected(words: AbstractSet[str], stems: AbstractSet[str]) -> set[str]:
    """Return those of `words` that are plurals or regular inflections.

    Irregular verb forms such as BEGAN stay: they do not give away their last letters as -S and -ED do.
    """
    regular = {form for stem in stems for form in regular_forms(stem)}
    return {word for word in words if _is_inflected(word, looks_regular=word in regular)}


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
