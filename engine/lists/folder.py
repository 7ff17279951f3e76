"""Read a host's word lists from a folder or a single file. Problems that are not errors are logged."""

import logging
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from engine.alphabet import MAX_LETTERS, Alphabet
from engine.languages import Language, language_of
from engine.lists import reading
from engine.lists.rows import encoding_of
from engine.lists.sifting import Sifted, Unfit, alphabet_for, alphabet_for_mixed, merge_warning, sift
from engine.refusals import BadList, WordListError
from engine.rules import LENGTHS
from engine.spelling import WRAPPING, composed

log = logging.getLogger(__name__)

MAX_BYTES = 8 << 20
MAX_ANSWERS, MAX_GUESSES = 50_000, 200_000  # of one length
ALPHABET = "alphabet.txt"

_SUFFIXES = ("txt", "json", "csv", "tsv", "dic", "xlsx")  # of two files for one length, the first here is read
_NAME = re.compile(rf"(answers|guesses)(?:-(\d+))?\.({'|'.join(_SUFFIXES)})")
_WHY = {
    Unfit.NOT_A_WORD: "with a space, a digit or a sign",
    Unfit.OTHER_LETTERS: "with letters outside the alphabet",
    Unfit.LENGTH: "not of 4 to 11 letters",
}


@dataclass(frozen=True)
class _File:
    path: Path
    length: int | None  # the length in the file's name, if it has one

    def read(self, language: Language, letters: str) -> reading.Listing:
        data, most = _bytes_of(self.path), MAX_GUESSES if self.path.name.startswith("guesses") else MAX_ANSWERS
        if self.length and data.count(b"\n") > 2 * most and len(set(data.lower().splitlines()[: 8 * most])) > 2 * most:
            raise _too_many(self.path, most)  # Refuse now, since parsing the file would take seconds.
        try:
            listing = reading.read(data, self.path.name, language, self.length, letters)
        except BadList as refusal:
            raise WordListError(f"{self.path}: {refusal}") from None
        if listing.chosen == []:
            columns = "; ".join(f"{at + 1}: {', '.join(cells[:3])[:40]}" for at, cells in listing.columns.items())
            raise WordListError(f"{self.path}: which column has the words is unclear ({columns}). Keep only that one.")
        return listing


class WordFolder:
    def __init__(self, path: Path, language: str) -> None:
        self.path, self._usual = path, language_of(language).alphabet
        self._files, self._language = _files_at(path), language_of(language)
        self._listings: dict[_File, reading.Listing] = {}
        self._sifted: dict[tuple[_File, Alphabet], Sifted] = {}
        self._said: set[str] = set()

    @property
    def has_lists(self) -> bool:
        return bool(self._files)

    @cached_property
    def lengths(self) -> list[int]:
        """Return the word lengths that have answers. Raise `WordListError` if there are none."""
        lengths = {length for kind, length in self._files if kind == "answers" and length}
        if mixed := self._files.get(("answers", None)):
            lengths |= set(map(len, self._sift(mixed, self._alphabet([mixed])).spellings))
            if not lengths:
                raise WordListError(f"The word list {mixed.path} has no words of 4 to 11 letters in it.")
        for (kind, length), file in self._files.items():
            if kind == "guesses" and length and length not in lengths and file.path.suffix == ".txt":
                raise WordListError(f"{self.path} has {file.path.name} but no answers-{length}.txt.")
        if not lengths:
            raise WordListError(
                f"{self.path} has no word lists: it needs answers.txt, or answers-N.txt for an N from 4 to 11."
            )
        return sorted(lengths)

    def read(self, length: int) -> tuple[dict[str, str], list[str], Alphabet]:
        """Return the answers of this length with their spellings, the further guesses, and their alphabet."""
        own, further = (self._files.get((k, length)) or self._files.get((k, None)) for k in ("answers", "guesses"))
        if own is None:
            raise WordListError(f"Cannot read the word list {self.path / f'answers-{length}.txt'}: it is not there.")
        if further and own.path.name == f"answers-{length}.txt" and further.path.name != f"guesses-{length}.txt":
            way = f"beside {own.path.name}, the guesses are in guesses-{length}.txt, in any form"
            self._say(logging.WARNING, f"{further.path} is not read: {way}.")
            further = None
        alphabet = self._alphabet([own, further] if further else [own])
        answers = self._sift(own, alphabet).of_length(length)
        guesses = self._sift(further, alphabet).of_length(length) if further else {}
        if not answers:
            raise WordListError(f"The word list {own.path} has no words of {length} letters in it.")
        if len(answers) > MAX_ANSWERS:
            raise _too_many(own.path, MAX_ANSWERS)
        if further and len(guesses) > MAX_GUESSES:
            raise _too_many(further.path, MAX_GUESSES)
        if further:
            merged = {guesses[w]: answers[w] for w in answers if guesses.get(w, answers[w]) != answers[w]}
            self._say_merged(further, merged)
        return answers, list(guesses), alphabet

    def _listing(self, file: _File) -> reading.Listing:
        if file not in self._listings:
            self._listings[file] = file.read(self._language, self._declared.letters if self._declared else "")
        return self._listings[file]

    def _alphabet(self, files: list[_File]) -> Alphabet:
        if self._declared:
            return self._declared
        entries = [entry for file in files for entry in self._listing(file).entries]
        try:
            if any(file.length is None for file in files):
                found = alphabet_for_mixed(entries, self._usual)
            else:
                found = alphabet_for(entries, files[0].length, self._usual)
        except WordListError as error:
            raise WordListError(f"{files[0].path}: {error}") from None
        if found != self._usual:
            self._say(
                logging.INFO, f"{files[0].path}: with no {ALPHABET}, its letters are taken to be {found.letters}."
            )
        return found

    @cached_property
    def _declared(self) -> Alphabet | None:
        file = (self.path if self.path.is_dir() else self.path.parent) / ALPHABET
        return _read_alphabet(file, self._language) if file.exists() else None

    def _sift(self, file: _File, alphabet: Alphabet) -> Sifted:
        if (file, alphabet) not in self._sifted:
            sifted = sift(self._listing(file).entries, alphabet, [file.length] if file.length else LENGTHS)
            self._account_for(file, sifted, alphabet)
            self._sifted[file, alphabet] = sifted
        return self._sifted[file, alphabet]

    def _account_for(self, file: _File, sifted: Sifted, alphabet: Alphabet) -> None:
        if file.length and sifted.left_out:
            entry, reason = next(iter(sifted.left_out.items()))
            raise _unfit(file, entry, self._listing(file).entries[entry], reason, alphabet)
        if sifted.left_out:
            why = "; ".join(f"{len(e):,} {_WHY[r]}, such as {e[0][:40]!r}" for r, e in sifted.reasons().items())
            count = f"{len(sifted.left_out):,} of its {len(self._listing(file).entries):,} entries"
            self._say(logging.WARNING, f"{file.path}: left out {count}: {why}.")
        if passed_over := self._listing(file).passed_over:
            some = ", ".join(repr(text[:20]) for text in passed_over[:5])
            self._say(logging.INFO, f"{file.path}: passed over as headings or other columns: {some}.")
        self._say_merged(file, sifted.merged)

    def _say_merged(self, file: _File, merged: dict[str, str]) -> None:
        if merged:
            self._say(logging.WARNING, f"{file.path}: {merge_warning(merged)}")

    def _say(self, level: int, note: str) -> None:
        if note not in self._said:
            self._said.add(note)
            log.log(level, "%s", note)


def _files_at(path: Path) -> dict[tuple[str, int | None], _File]:
    if path.is_file():
        named = _NAME.fullmatch(path.name)
        length = int(named[2]) if named and named[2] and int(named[2]) in LENGTHS else None
        return {("answers", length): _File(path, length)}
    try:
        names = [found for each in path.iterdir() if (found := _NAME.fullmatch(each.name))]
    except OSError as error:
        raise WordListError(f"Cannot read the word lists at {path}: {error.strerror}.") from None
    files: dict[tuple[str, int | None], _File] = {}
    for name in sorted(names, key=lambda name: _SUFFIXES.index(name[3])):
        if (length := int(name[2]) if name[2] else None) in (None, *LENGTHS):
            files.setdefault((name[1], length), _File(path / name[0], length))
    return files


def _bytes_of(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise WordListError(f"Cannot read the word list {path}: {error.strerror}.") from None
    if len(data) > MAX_BYTES:
        raise WordListError(f"The word list {path} is larger than {MAX_BYTES >> 20} MB.")
    return data


def _read_alphabet(path: Path, language: Language) -> Alphabet:
    data = _bytes_of(path)
    text = data.decode(encoding_of(data, language.code_page) or "utf-8", "replace").replace("\ufeff", "")
    lines = [composed(line).partition("#")[0] for line in text.splitlines()]
    casing, rows = Alphabet(("ı" * ("İ" in "".join(lines)),)), [""]
    seen: set[str] = set()
    for number, line in enumerate(lines, 1):
        row = casing.lower(re.sub(rf"[{re.escape(WRAPPING)},;]", "", line))
        if row and not row.isalpha():
            raise WordListError(f"{path}, line {number}: {line[:40]!r} is not a row of letters.")
        rows.append("".join(letter for letter in dict.fromkeys(row) if letter not in seen))
        seen.update(row)
    if not 2 <= (size := len("".join(rows))) <= MAX_LETTERS:
        raise WordListError(f"{path} has {size:,} letters, and an alphabet has 2 to {MAX_LETTERS}.")
    return Alphabet.of_rows(["".join(rows)] if max(map(len, rows)) == 1 else rows)


def _unfit(file: _File, entry: str, line: int, why: Unfit, alphabet: Alphabet) -> WordListError:
    letters = "A to Z" if alphabet.is_a_to_z else f"from {alphabet.letters}"
    mixed = file.path.name.replace(f"-{file.length}", "")
    way = f"To mix lengths, and have such entries left out, rename the file {mixed}."
    if why is Unfit.OTHER_LETTERS:
        way = f"To use other letters, list them all in {ALPHABET}."
    problem = f"{entry[:40]!r} is not a word of {file.length} letters, {letters}"
    return WordListError(f"{file.path}, line {line}: {problem}. {way}")


def _too_many(path: Path, most: int) -> WordListError:
    limits = f"{MAX_ANSWERS:,} answers and {MAX_GUESSES:,} further guesses"
    return WordListError(f"The word list {path} has over {most:,} words of one length. The limits are {limits}.")
