"""Turn a list's entries into words, and account for every one that does not become a word of its own."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from engine.alphabet import A_TO_Z, MAX_LETTERS, Alphabet
from engine.refusals import WordListError
from engine.rules import LENGTHS
from engine.spelling import WRAPPING, composed, normalise


class Unfit(Enum):
    NOT_A_WORD = auto()  # it has a space, a digit or a sign
    OTHER_LETTERS = auto()
    LENGTH = auto()
    SLUR = auto()


@dataclass(slots=True)
class Sifted:
    spellings: dict[str, str] = field(default_factory=dict)  # by the folded word
    left_out: dict[str, Unfit] = field(default_factory=dict)  # by the entry
    merged: dict[str, str] = field(default_factory=dict)  # a spelling, and the earlier one that folds like it

    def of_length(self, length: int) -> dict[str, str]:
        return {word: spelling for word, spelling in self.spellings.items() if len(word) == length}

    def reasons(self) -> dict[Unfit, list[str]]:
        grouped = {reason: [entry for entry, why in self.left_out.items() if why is reason] for reason in Unfit}
        return {reason: entries for reason, entries in grouped.items() if entries}


def sift(entries: Iterable[str], alphabet: Alphabet, lengths: Collection[int]) -> Sifted:
    sifted = Sifted()
    for entry in entries:
        word = alphabet.fold(entry, punctuation="")  # in a list, `approx.` is an abbreviation
        if not alphabet.spells(word):
            sifted.left_out[entry] = Unfit.OTHER_LETTERS if word.isalpha() else Unfit.NOT_A_WORD
        elif len(word) not in lengths:
            sifted.left_out[entry] = Unfit.LENGTH
        else:
            spelling = word if entry.isascii() else _spelling(entry, alphabet, word)
            if (earlier := sifted.spellings.setdefault(word, spelling)) != spelling:
                sifted.merged[spelling] = earlier
    return sifted


def merge_warning(merged: dict[str, str]) -> str:
    pairs = "; ".join(f"{first} and {second}" for second, first in list(merged.items())[:5])
    more = f"; and {len(merged) - 5:,} more" if len(merged) > 5 else ""
    return (
        f"these are played as one word: {pairs}{more}. To keep a letter apart, list it with the others in alphabet.txt."
    )


def alphabet_for(entries: Sequence[str], length: int | None = None, usual: Alphabet = A_TO_Z) -> Alphabet:
    """The `usual` one, unless the words cannot be folded into it: then it is taken from them.

    With no `length`, they are taken to have one between them.
    """
    beyond = [word for entry in entries if not entry.isascii() and (word := composed(entry).strip(WRAPPING)).isalpha()]
    if not beyond:
        return usual
    if length is None:
        folded = {len(word) if usual.spells(word) else 0 for word in (usual.fold(e, "") for e in entries)}
        if len(folded) == 1 and folded <= set(LENGTHS):
            return usual
    elif all(len(word) != length or _folds_to(word, usual, length) for word in beyond):
        return usual
    return _found_in(entries)


def alphabet_for_mixed(entries: Sequence[str], usual: Alphabet) -> Alphabet:
    """Choose the alphabet for a list of mixed lengths: `usual`, unless most of the words are in another script."""
    words = [word for entry in entries[:: 1 + len(entries) // 2000] if (word := normalise(entry, "")).isalpha()]
    return _found_in(entries) if 2 * sum(not usual.spells(word) for word in words) > len(words) else usual


def _folds_to(word: str, alphabet: Alphabet, length: int) -> bool:
    folded = alphabet.fold(word)
    return len(folded) == length and alphabet.spells(folded)


def _found_in(entries: Sequence[str]) -> Alphabet:
    alphabet = Alphabet.found_in(entries)
    if len(alphabet.letters) > MAX_LETTERS:
        raise WordListError(
            f"The words use {len(alphabet.letters):,} letters, and an alphabet has {MAX_LETTERS} at most. "
            "List the letters to tell apart in alphabet.txt."
        )
    return alphabet


def _spelling(entry: str, alphabet: Alphabet, word: str) -> str:
    spelling = alphabet.lower(composed(entry).strip(WRAPPING)).replace("i\u0307", "İ")  # which has no small letter
    return spelling if spelling.isalpha() else word
