"""Spell out the words of a Hunspell dictionary, which lists stems and the affixes that each takes."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from spylls.hunspell import Dictionary
from spylls.hunspell.data.aff import Affix

from tools.wordlists.description import Sources
from tools.wordlists.general.lexicon import Lexicon

# A form can be shorter than its stem: ADIANTAR gives ADIANTE.
_STEM_ALLOWANCE = 3
_ROMAN_NUMERAL = re.compile("m*(c[md]|d?c{0,3})(x[cl]|l?x{0,3})(i[xv]|v?i{0,3})")


def read_hunspell(path: Path, sources: Sources, lengths: range, common: Iterable[str], lexicon: Lexicon) -> None:
    """Add single words, with one suffix at most. A stem with a prefix counts as a headword of its own.

    Compounds cannot be spelt out, so those among the `common` words are found by checking each.
    """
    dictionary = Dictionary.from_files(str(path))
    aff = dictionary.aff
    not_words = {aff.FORBIDDENWORD, aff.ONLYINCOMPOUND}

    def fitting(affixes: dict[str, list[Affix]], flags: Iterable[str], stem: str) -> Iterator[Affix]:
        for affix in (affix for flag in flags for affix in affixes.get(flag, ())):
            if (
                (not affix.add or affix.add.isalpha())
                and not not_words & affix.flags
                and affix.cond_regexp.search(stem)
            ):
                yield affix

    def inflected(stem: str, flags: Iterable[str]) -> set[str]:
        suffixes = (each for each in fitting(aff.SFX, flags, stem) if stem.endswith(each.strip))
        return {stem, *(stem.removesuffix(each.strip) + each.add for each in suffixes)}

    def written(word: str) -> str:
        return str(aff.OCONV(word)) if aff.OCONV else word

    allowed = {entry.stem for entry in dictionary.dic.words if aff.FORBIDDENWORD not in entry.flags}
    forbidden = {entry.stem for entry in dictionary.dic.words if entry.stem not in allowed}
    for entry in dictionary.dic.words:
        stem = entry.stem
        if not stem.isalpha() or len(stem) > lengths[-1] + _STEM_ALLOWANCE or not_words & entry.flags:
            continue
        if not stem.islower():
            lexicon.names.add(written(stem).lower())
            if flags := sources.everyday_capitals & entry.flags:
                lexicon.further.update(written(form).lower() for form in inflected(stem, flags))
            continue
        prefixes = fitting(aff.PFX, entry.flags, stem) if sources.takes_prefixes else ()
        prefixed = [each.add + stem[len(each.strip) :] for each in prefixes if each.add and stem.startswith(each.strip)]
        for headword in (stem, *prefixed):
            forms = map(written, inflected(headword, entry.flags) - forbidden)
            lexicon.forms[written(headword)] |= {f for f in forms if len(f) <= lengths[-1] + 1 and f.islower()}
    if sources.has_compounds:
        unknown = {word for word in common if len(word) in lengths} - lexicon.spellings() - lexicon.names
        lexicon.further.update(filter(dictionary.lookup, unknown))


def spell_check(path: Path, spellings: Iterable[str]) -> set[str]:
    """Return the spellings that the dictionary accepts as they are written, apart from Roman numerals."""
    dictionary = Dictionary.from_files(str(path))
    return {each for each in spellings if dictionary.lookup(each) and not _ROMAN_NUMERAL.fullmatch(each)}
