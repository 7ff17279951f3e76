"""Find the words in use that the dictionaries lack: loanwords, new words and slang. They are guesses, never answers."""

import re
from functools import cache

from engine.languages import ENGLISH, language_of
from tools.wordlists.general.language import Language

# Frequencies are hundredths on the Zipf scale.
_RAREST_LOAN, _RAREST_OBSCURE_LOAN = 200, 280
_KNOWN_IN_ENGLISH = 4  # a grade of commonness
_RAREST_NATIVE, _NATIVE_LEAD = 220, 200  # the lead is over its use in English
_QUOTED = 110  # English that is only quoted, such as WHICH, is at least this much rarer than it is at home


def find_extra_guesses(language: Language) -> dict[str, str]:
    """Return each such spelling with its folded word. A second source must vouch that it is not only a name."""
    known = set(language.spellings.values())
    unknown = {each: word for each, word in language.playable(set(language.in_use())).items() if word not in known}
    checks = (_is_allowed, _has_a_pronoun, _is_defined, _has_a_lemma, _is_borrowed, _is_plainly_native)
    return {each: word for each, word in unknown.items() if any(check(each, language) for check in checks)}


@cache
def _english_grades(lengths: range) -> dict[str, int]:
    """The shipped English words, which have no names or slurs, each with its grade of commonness."""
    english, grades = language_of(ENGLISH), dict[str, int]()
    for length in lengths:
        grades |= dict.fromkeys(english.words(f"guesses-{length}.txt"), 0) | english.commonness(length)
    return grades


def _is_allowed(spelling: str, language: Language) -> bool:
    return spelling in language.lexicon.further


def _has_a_pronoun(spelling: str, language: Language) -> bool:
    found = re.fullmatch(language.description.verb_with_pronoun, spelling)
    return bool(found and found[1] in language.verb_forms) and not language.is_international(spelling)


def _is_defined(spelling: str, language: Language) -> bool:
    """Where nouns have no capitals, a name's spelling owes its uses to the name, whatever rare sense it has."""
    if language.description.answers.capital_nouns:
        senses = [*language.glosses.get(spelling, ()), *language.glosses.get(spelling.title(), ())[:1]]
    else:
        is_name = spelling in language.lexicon.names or spelling.title() in language.glosses
        senses = [] if is_name else language.glosses.get(spelling, [])
    return any(not re.search(language.description.name_definition, sense) for sense in senses)


def _has_a_lemma(spelling: str, language: Language) -> bool:
    """A name's lemma has a capital. Where every noun's has, a form counts if its lemma is a word."""
    lemma = language.cased_lemma(spelling)
    if not lemma or _is_quoted(spelling, language):
        return False
    return lemma.islower() or (language.description.answers.capital_nouns and _is_defined(lemma.lower(), language))


def _is_borrowed(spelling: str, language: Language) -> bool:
    """A word that is obscure in English, such as GRAAL, counts only if it is well used and not only as a name."""
    grade = _english_grades(language.alphabet.lengths).get(language.alphabet.fold(spelling))
    frequency = language.frequencies.of(spelling)
    if grade is None or _is_quoted(spelling, language):
        return False
    if grade >= _KNOWN_IN_ENGLISH:
        return frequency >= _RAREST_LOAN
    return frequency >= _RAREST_OBSCURE_LOAN and (
        spelling not in language.lexicon.names or spelling in language.glosses
    )


def _is_plainly_native(spelling: str, language: Language) -> bool:
    """The last resort, where no source can vouch for whole classes of words. It lets some local names through."""
    has_no_other_way = language.description.sources.is_incomplete and not language.glosses
    least = max(_RAREST_NATIVE, language.english.of(spelling) + _NATIVE_LEAD)
    return has_no_other_way and language.frequencies.of(spelling) >= least


def _is_quoted(spelling: str, language: Language) -> bool:
    return language.frequencies.of(spelling) <= language.english.of(spelling) - _QUOTED
