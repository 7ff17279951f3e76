"""Find the well-known words that are in their dictionary form. Frequencies are hundredths on the Zipf scale."""

import re

from tools.wordlists.description import VerbLookalikes
from tools.wordlists.general.language import Language

# A verb is used mostly in its other forms, so its infinitive is rarer than the verb.
_VERB_ALLOWANCE = 20
_PLURAL_LAG = 120
_DOUBTFUL_PLURAL_LAG = 85
_ENGLISH_LEAD = 90


def find_answers(language: Language) -> set[str]:
    """Return the spellings that look fit to be answers, before the labels correct them."""
    return {
        spelling
        for spelling in language.spellings
        if _is_known(spelling, language) and is_dictionary_form(spelling, language) and _is_native(spelling, language)
    }


def is_dictionary_form(spelling: str, language: Language) -> bool:
    """Say whether a spelling is used mainly as a headword, and not as a form of some other word."""
    grammar, is_headword = language.description.answers, spelling in language.lexicon.forms
    lemma, lookalikes = language.lemma(spelling), grammar.verb_lookalikes
    if lookalikes is None:
        may_be_a_noun = not grammar.capital_nouns or language.lemma(spelling.title()) == spelling
        is_own_word = lemma == spelling or (may_be_a_noun and _has_plural(spelling, language))
        return is_headword and is_own_word and not _is_listed_inflection(spelling, language)
    if lemma == spelling:
        return (is_headword and spelling not in language.inflections) or _is_countable(spelling, language, lookalikes)
    is_verb_form = lemma is not None and lemma.endswith(lookalikes.infinitives)
    return (
        is_verb_form and _is_countable(spelling, language, lookalikes) and not spelling.endswith(lookalikes.participles)
    )


def _is_known(spelling: str, language: Language) -> bool:
    grammar = language.description.answers
    allowance = _VERB_ALLOWANCE if spelling.endswith(grammar.verb_endings) else 0
    allowance = max(allowance, round(100 * grammar.rarer.get(len(language.spellings[spelling]), 0)))
    return language.frequencies.of(spelling) >= round(100 * grammar.least_zipf) - allowance


def _is_native(spelling: str, language: Language) -> bool:
    """A name or a stray English word can pass for a rare headword, but it does not bring that word's plural along."""
    if language.english.of(spelling) > language.frequencies.of(spelling) + _ENGLISH_LEAD:
        return False
    is_suspect = spelling in language.lexicon.names or language.is_international(spelling)
    return not is_suspect or _has_plural(spelling, language)


def _is_listed_inflection(spelling: str, language: Language) -> bool:
    """Tables may list a declined adjective as a noun and a participle as an adjective, and know many rare verbs."""
    signs, forms, frequencies = (
        language.description.answers.listed_inflections,
        language.lexicon.forms,
        language.frequencies,
    )
    if signs is None or spelling not in language.inflections:
        return False
    if spelling.endswith(signs.declined[0]):
        stem = spelling.removesuffix(signs.declined[0])
        return spelling in forms.get(stem, ()) and frequencies.of(spelling + signs.declined[1]) > 0
    if spelling.endswith(signs.verb[0]):
        # ZWIEBELN is a verb, but ZWIEBELT is hardly met, so its uses are the plural's.
        conjugated = [form for form in forms[spelling] if form.endswith(signs.verb[1])]
        least = frequencies.of(spelling) - _PLURAL_LAG
        return bool(conjugated) and all(frequencies.of(form) < least for form in conjugated)
    return bool(re.fullmatch(signs.participle, spelling))


def _is_countable(spelling: str, language: Language, lookalikes: VerbLookalikes) -> bool:
    forms = language.lexicon.forms
    if spelling not in forms:
        masculines = (spelling[:-1] + ending for ending in lookalikes.masculines if spelling.endswith("a"))
        if not spelling.endswith(lookalikes.unlisted) or any(spelling in forms.get(each, ()) for each in masculines):
            return False
    is_doubtful = spelling.endswith(lookalikes.doubtful) and spelling in language.inflections
    return _has_plural(spelling, language, _DOUBTFUL_PLURAL_LAG if is_doubtful else _PLURAL_LAG)


def _has_plural(spelling: str, language: Language, lag: int = _PLURAL_LAG) -> bool:
    least = max(language.frequencies.of(spelling) - lag, 1)
    return any(language.frequencies.of(plural) >= least for plural in _plurals(spelling, language))


def _plurals(spelling: str, language: Language) -> set[str]:
    """Return what a plural could look like, real words or not."""
    rules = language.description.answers.plurals
    if not rules:  # A form in -s does not count, since names have one too.
        return language.lexicon.forms.get(spelling, set()) - {spelling, spelling + "s"}
    bare = language.alphabet.fold(spelling)  # a syllable more moves the stress, which can take an accent off
    return {re.sub(end, plural, bare if plural == "es" else spelling) for end, plural in rules} - {spelling}
