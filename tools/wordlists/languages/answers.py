"""Find the well-known words that are in their dictionary form. Frequencies are hundredths on the Zipf scale."""

import re

from tools.wordlists.languages.language import Language

# German spreads its uses over more words, so a word as well known is rarer there.
_KNOWN = {"es": 310, "fr": 310, "de": 300, "pt": 310}
# Five letters is the usual game, so it reaches further down. Every such answer has been read.
_FIVE_LETTER_ALLOWANCE = 30
# A verb is used mostly in its other forms, so its infinitive is rarer than the verb.
_VERB_ALLOWANCE = 20
_INFINITIVE_ENDINGS = {"es": ("ar", "er", "ir"), "fr": ("er", "ir"), "de": (), "pt": ("ar", "er", "ir")}
_PLURAL_LAG = 120
_DOUBTFUL_PLURAL_LAG = 85
_ENGLISH_LEAD = 90
_GERMAN_PARTICIPLE = re.compile(r"(be|ent|er|ge|um|über|ver|zer).+t|.+iert")
_IBERIAN_PLURALS = (("z$", "ces"), ("l$", "is"), ("m$", "ns"), ("ão$", "ões"))


def find_answers(language: Language) -> set[str]:
    """Return the spellings that look fit to be answers, before the labels correct them."""
    return {
        spelling
        for spelling in language.spellings
        if _is_known(spelling, language) and is_dictionary_form(spelling, language) and _is_native(spelling, language)
    }


def is_dictionary_form(spelling: str, language: Language) -> bool:
    """Say whether a spelling is used mainly as a headword, and not as a form of some other word."""
    is_headword = spelling in language.lexicon.forms
    lemma = language.lemma(spelling)
    if language.code == "de":
        is_noun = language.lemma(spelling.title()) == spelling and _has_plural(spelling, language)
        return is_headword and (lemma == spelling or is_noun) and not _is_german_inflection(spelling, language)
    if lemma == spelling:
        return (is_headword and spelling not in language.inflections) or _is_countable(spelling, language)
    # A noun that is spelt like a form of a verb, such as CONTA, has a plural in use. So has a participle.
    is_verb_form = lemma is not None and lemma.endswith(("r", "re"))
    return is_verb_form and _is_countable(spelling, language) and not _is_participle(spelling, language)


def _is_known(spelling: str, language: Language) -> bool:
    allowance = _VERB_ALLOWANCE if spelling.endswith(_INFINITIVE_ENDINGS[language.code]) else 0
    if len(language.spellings[spelling]) == 5:
        allowance = _FIVE_LETTER_ALLOWANCE
    return language.frequencies.of(spelling) >= _KNOWN[language.code] - allowance


def _is_native(spelling: str, language: Language) -> bool:
    """A name or a stray English word can pass for a rare headword, but it does not bring that word's plural along."""
    if language.english.of(spelling) > language.frequencies.of(spelling) + _ENGLISH_LEAD:
        return False
    is_suspect = spelling in language.lexicon.names or language.is_international(spelling)
    return not is_suspect or _has_plural(spelling, language)


def _is_german_inflection(spelling: str, language: Language) -> bool:
    """The tables list a declined adjective as a noun and a participle as an adjective, and know many rare verbs."""
    if spelling not in language.inflections:
        return False
    if spelling.endswith("e"):
        return spelling in language.lexicon.forms.get(spelling[:-1], ()) and language.frequencies.of(spelling + "m") > 0
    if spelling.endswith("n"):
        # ZWIEBELN is a verb, but ZWIEBELT is hardly met, so its uses are the plural's.
        conjugated = [form for form in language.lexicon.forms[spelling] if form.endswith("t")]
        least = language.frequencies.of(spelling) - _PLURAL_LAG
        return bool(conjugated) and all(language.frequencies.of(form) < least for form in conjugated)
    return bool(_GERMAN_PARTICIPLE.fullmatch(spelling))


def _is_countable(spelling: str, language: Language) -> bool:
    # Only the Portuguese dictionary leaves out a noun that a verb already spells.
    if spelling not in language.lexicon.forms and not (language.code == "pt" and spelling.endswith(("a", "e", "o"))):
        return False
    # In Spanish and Portuguese, the S after an A or an E may make a verb's second person and not a plural.
    is_doubtful = language.code != "fr" and spelling.endswith(("a", "e")) and spelling in language.inflections
    lag = _DOUBTFUL_PLURAL_LAG if is_doubtful else _PLURAL_LAG
    return _has_plural(spelling, language, lag) and not _is_feminine(spelling, language)


def _is_feminine(spelling: str, language: Language) -> bool:
    if language.code == "fr" or not spelling.endswith("a") or spelling in language.lexicon.forms:
        return False
    return any(spelling in language.lexicon.forms.get(spelling[:-1] + ending, ()) for ending in ("o", ""))


def _is_participle(spelling: str, language: Language) -> bool:
    endings = ("é", "ée", "i", "ie", "u", "ue", "ant") if language.code == "fr" else ("do", "da")
    return spelling.endswith(endings)


def _has_plural(spelling: str, language: Language, lag: int = _PLURAL_LAG) -> bool:
    least = max(language.frequencies.of(spelling) - lag, 1)
    return any(language.frequencies.of(plural) >= least for plural in _plurals(spelling, language))


def _plurals(spelling: str, language: Language) -> set[str]:
    """Return what a plural could look like, real words or not."""
    if language.code == "de":
        # A name takes an S too.
        return language.lexicon.forms.get(spelling, set()) - {spelling, spelling + "s"}
    if language.code == "fr":
        return {spelling + "s", spelling + "x", re.sub("al$", "aux", spelling)} - {spelling}
    by_rule = {re.sub(ending, plural, spelling) for ending, plural in _IBERIAN_PLURALS}
    return {spelling + "s", language.alphabet.fold(spelling) + "es", *by_rule} - {spelling}
