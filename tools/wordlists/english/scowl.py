"""Read SCOWL's lists, which are graded by size: 10 holds the commonest words, and 70 a large dictionary."""

import re
import unicodedata
from pathlib import Path

AMERICAN = ("english-words", "american-words")
WITH_BRITISH = (*AMERICAN, "british-words")
_NAMES = ("*-proper-names", "*-upper", "*-abbreviations", "*-contractions")


def read_words(folder: Path, size: int, kinds: tuple[str, ...] = AMERICAN) -> set[str]:
    """Return the words up to a size, without their accents."""
    return {word for word in _entries(folder, size, kinds) if word.isascii() and word.isalpha() and word.islower()}


def read_names(folder: Path, size: int) -> set[str]:
    """Return the names, abbreviations and contractions up to a size, in lower case and without apostrophes."""
    return {name.lower().replace("'", "") for name in _entries(folder, size, _NAMES)}


def _entries(folder: Path, size: int, kinds: tuple[str, ...]) -> list[str]:
    files = [file for file in folder.iterdir() if any(file.match(f"{kind}.*") for kind in kinds)]
    text = "\n".join(file.read_text("utf-8") for file in files if int(file.suffix[1:]) <= size)
    return re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFD", text)).split()
