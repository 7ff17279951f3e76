"""Display names, which are users' text, made fit to show."""

import re
import unicodedata
from functools import lru_cache

EMOJI = re.compile("[\U0001f000-\U0001faff\u2194-\u21aa\u2300-\u23ff\u25aa-\u27bf\u2b00-\u2bff\u20e3©®‼⁉™ℹⓂ⤴⤵〰〽㊗㊙]")

_BLANKS = "\u115f\u1160\u3164\uffa0\u2800"  # letters and symbols that draw nothing
_JOINERS = "\u200c\u200d"  # Persian and Indic spelling needs them
_MOST_MARKS = 3  # on one letter: a pile of them would cover the rows above
_BREAK = "\u200b"
# A break after these keeps a link, an emoji's name or @everyone from forming.
_ESCAPES = str.maketrans({mark: "\\" + mark for mark in "\\*_~|`<>[]#-+"} | {mark: mark + _BREAK for mark in "@:./"})


@lru_cache(maxsize=4096)
def shown(name: str, most: int, emoji: int) -> str:
    return inert(visible(name, most, emoji))


def visible(name: str, most: int, emoji: int) -> str:
    """Cut a name to one line of `most` characters and `emoji` emoji, without control or direction marks."""
    if name.isascii() and name.isprintable():
        return _shortened(" ".join(name.split()), most)
    kept, marks = "", 0
    for character in unicodedata.normalize("NFC", name[:128]):
        kind = unicodedata.category(character)
        marks = marks + 1 if kind[0] == "M" else 0
        if character.isspace() or character in _BLANKS:
            kept += " "
        elif EMOJI.match(character):
            kept += character * (emoji > 0)
            emoji -= 1
        elif (kind[0] != "C" or character in _JOINERS) and marks <= _MOST_MARKS:
            kept += character
    return _shortened(" ".join(kept.split()).strip(_JOINERS + "\ufe0f "), most)


def inert(name: str) -> str:
    """Escape markdown. A right-to-left name is isolated, so that it cannot reorder its row."""
    escaped = name.translate(_ESCAPES)
    return f"\u2068{escaped}\u2069" if is_right_to_left(name) else escaped


def is_right_to_left(name: str) -> bool:
    return not name.isascii() and any(unicodedata.bidirectional(each) in ("R", "AL", "AN") for each in name)


def _shortened(name: str, most: int) -> str:
    return name if len(name) <= most else name[: most - 1].rstrip() + "…"
