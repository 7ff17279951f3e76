"""Read the published word lists from their unpacked packages."""

import errno
import gzip
import hashlib
import json
import os
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

import msgpack

AMERICAN = ("english", "american")
_PLAIN_WORD = re.compile(r"[a-z]+")
_CUSS_ENTRY = re.compile(r"^\s+'?([a-z]+)'?: ([012]),?$", re.MULTILINE)
_SUREST_CUSS_RATING = "2"
_SCOWL_LISTS = "usr/share/dict/scowl"
_WORDFREQ_SHA256 = "dffae8066b78dce0a6667cf5f58e567054f902674667090a7ac8a8a44628b05c"


class SourceError(ValueError):
    """A source is not the version that the lists are built from."""


@dataclass(frozen=True)
class Sources:
    """The folders that the six source packages are unpacked in."""

    letterpress: Path
    cuss: Path
    naughty_words: Path
    scowl: Path
    wordnet: Path
    wordfreq: Path

    def letterpress_words(self) -> set[str]:
        """Return the Letterpress game's list, which has no names or abbreviations."""
        return _plain(json.loads((self.letterpress / "index.json").read_bytes()))

    def scowl_words(self, size: int, spellings: tuple[str, ...] = AMERICAN) -> set[str]:
        """Return SCOWL's words up to a size: 10 holds the commonest, 70 a large dictionary."""
        folder = self.scowl / _SCOWL_LISTS
        words: set[str] = set()
        for spelling in spellings:
            files = list(folder.glob(f"{spelling}-words.*"))
            if not files:
                raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), str(folder / f"{spelling}-words.*"))
            for file in files:
                if int(file.suffix[1:]) <= size:
                    words |= _plain(_without_accents(file.read_text(encoding="utf-8")).split())
        return words

    def scowl_names(self, size: int) -> set[str]:
        """Return SCOWL's names, abbreviations and contractions up to a size, in lower case and without apostrophes."""
        names: set[str] = set()
        for kind in ("proper-names", "upper", "abbreviations", "contractions"):
            for file in (self.scowl / _SCOWL_LISTS).glob(f"*-{kind}.*"):
                if int(file.suffix[1:]) <= size:
                    names |= _plain(_without_accents(file.read_text(encoding="utf-8")).lower().replace("'", "").split())
        return names

    def profanities(self) -> set[str]:
        """Return what `naughty-words` lists and what `cuss` is surest of, false alarms included."""
        ratings = _CUSS_ENTRY.findall((self.cuss / "index.js").read_text(encoding="utf-8"))
        naughty = _plain(json.loads((self.naughty_words / "en.json").read_bytes()))
        return naughty | {word for word, rating in ratings if rating == _SUREST_CUSS_RATING}

    def wordnet_folder(self) -> Path:
        """Return the folder of WordNet's database files."""
        return self.wordnet / "usr/share/wordnet"

    def frequencies(self, language: str = "en") -> dict[str, int]:
        """Return how often each word is used, in hundredths on the Zipf scale: 300 is once in a million words."""
        file = self.wordfreq / f"wordfreq/data/large_{language}.msgpack.gz"
        packed = file.read_bytes()
        if language == "en" and hashlib.sha256(packed).hexdigest() != _WORDFREQ_SHA256:
            message = f"{file}: not the English list of wordfreq 3.1.1"
            raise SourceError(message)
        _header, *bins = msgpack.unpackb(gzip.decompress(packed))
        return {word: 900 - centibels for centibels, words in enumerate(bins) for word in words}

    def notices(self) -> dict[str, Path]:
        """Return each source's licence notice, under the name it ships with."""
        return {
            "an-array-of-english-words.txt": self.letterpress / "license",
            "cuss.txt": self.cuss / "license",
            "naughty-words.txt": self.naughty_words / "LICENSE",
            "scowl.txt": self.scowl / "usr/share/doc/scowl/copyright",
            "wordfreq.txt": self.wordfreq / "wordfreq-3.1.1.dist-info/METADATA",
            "wordnet.txt": self.wordnet / "usr/share/doc/wordnet-base/copyright",
        }


def _plain(words: list[str]) -> set[str]:
    return {word for word in words if _PLAIN_WORD.fullmatch(word)}


def _without_accents(text: str) -> str:
    return re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
