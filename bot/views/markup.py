"""What a view leaves for the moment of sending, and whether the result fits in a message.

A view writes a player with `mention`, a command as a code span, and a row of lettered tiles with `tile_row`.
`finish` turns those into a name, a command that can be tapped, and emoji, as far as each is known.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from bot.core.settings import Palette
from bot.views import names
from bot.views.tiles import squares
from engine.text import Text, Translator, tr

MOST_UNITS = 2000
MOST_NODES = 199  # the client draws no further, and says nothing
ONE_LINE_LENGTH = 6  # longer rows would wrap on a phone, so their word and player go on a line of their own
_NAME_SIZES = ((20, 2), (14, 0), (10, 0), (6, 0))  # characters and emoji; the last never costs more than a mention

_EMOJI_A = 0x1F1E6 - ord("A")  # Two of these side by side would be a flag, so a zero-width space parts them.
_LONGEST_ID = "9" * 20
_MENTION = re.compile(r"<@(\d+)>")
_COMMAND = re.compile(r"`/(([a-z]+)(?: [a-z]+)?)`")
_TILE_ROW = re.compile(r"<tiles:(\w+):(\w+):([012]+)>")
_NODE = re.compile(rf"\\.|(`[^`]+`|<[@#/:t][^>]*>|^-# |^> |^\#+ |{names.EMOJI.pattern})|(\*\*?)", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Known:
    names: Mapping[int, str] = field(default_factory=dict)
    commands: Mapping[str, int] = field(default_factory=dict)  # each one's id, by its first word
    tiles: Mapping[str, int] = field(default_factory=dict)  # each emoji's id, by its `tile_name`


def mention(player: int | None) -> Text | str:
    return tr("someone") if player is None else f"<@{player}>"


def moment(at: float, *, with_seconds: bool = False) -> str:
    """Write a time in each reader's own zone. The countdown freezes on phones, so the time of day follows it."""
    return f"<t:{at:.0f}:R> (<t:{at:.0f}:{'T' if with_seconds else 't'}>)"


def square_row(word: str, marks: str, palette: Palette) -> str:
    """Write a row as far as where the player's name goes. The word is in capitals."""
    return f"{squares(marks, palette)}{_gap(word)}`{word}` "


def letter_row(word: str) -> str:
    """Spell a word so that it lines up with its squares. Only an emoji is as wide as a square on every client."""
    return "".join(f"{chr(ord(each) + _EMOJI_A)}\u200b" if each.isascii() else f"\u2005{each}\u2005" for each in word)


def tile_row(word: str, marks: str, palette: Palette) -> str:
    return f"<tiles:{palette}:{word}:{marks}>"


def tile_name(capital: str, mark: str, palette: str) -> str:
    """Name a tile's emoji. The name counts towards a message's length, and uploaded emoji are found by it."""
    letter = capital.lower() if capital.isascii() else f"u{ord(capital):x}"
    return f"{letter}{mark}{palette[0]}"


def mentioned(text: str) -> list[int]:
    return list(dict.fromkeys(map(int, _MENTION.findall(text))))


def tile_palettes(text: str) -> set[Palette]:
    return {Palette(found[0]) for found in _TILE_ROW.findall(text)}


def finish(text: str, known: Known) -> str:
    """Names are shortened until the text fits, so any text that `fits` still does."""
    text = _COMMAND.sub(lambda m: f"</{m[1]}:{known.commands[m[2]]}>" if m[2] in known.commands else m[0], text)
    text = _with_tiles(text, known.tiles)
    for most, emoji in _NAME_SIZES:
        shown = {player: names.shown(name, most, emoji) for player, name in known.names.items()}
        if _within_limits(named := _with_names(text, shown)):
            break
    return named


def fits(text: str) -> bool:
    """Whether a text would fit in a message, with the longest ids that there can be."""
    growth = (len(_LONGEST_ID) + 2) * (text.count("<") + text.count("`/"))
    if 2 * len(text) + growth <= MOST_UNITS and _most_nodes(text) <= MOST_NODES and "<tiles:" not in text:
        return True
    text = _MENTION.sub(f"<@{_LONGEST_ID}>", _COMMAND.sub(rf"</\1:{_LONGEST_ID}>", text))
    return _within_limits(_TILE_ROW.sub(_widest_row, text))


def fitted(write: Callable[[int], Text], most: int) -> Text:
    """Return `write(n)` for the largest n, up to `most`, that fits in a message in the reader's language."""

    def say(to: Translator) -> str:
        for number in range(most, 1, -1):
            if fits(text := write(number).say(to)):
                return text
        return write(1).say(to)

    return Text(say)


def _widest_row(found: re.Match[str]) -> str:
    return "".join(f"<:{tile_name(capital, '0', found[1])}:{_LONGEST_ID}>" for capital in found[2]) + "`A`"


def _within_limits(text: str) -> bool:
    """Length is in UTF-16 units, the stricter way to count. Two runs of asterisks make one node."""
    if len(text.encode("utf-16-le")) > 2 * MOST_UNITS:
        return False
    return (
        _most_nodes(text) <= MOST_NODES
        or sum(1 if whole else 0.5 if half else 0 for whole, half in _NODE.findall(text)) <= MOST_NODES
    )


def _most_nodes(text: str) -> int:
    """A quick bound: each node begins with one of a few marks, or a line, or is a character beyond ASCII."""
    return len(text) - len(text.encode("ascii", "ignore")) + sum(map(text.count, "`<*\n")) + 1


def _with_names(text: str, shown: Mapping[int, str]) -> str:
    return _MENTION.sub(lambda found: shown.get(int(found[1])) or found[0], text)


def _with_tiles(text: str, tiles: Mapping[str, int]) -> str:
    """Squares stand in for all the rows, unless every tile is there."""
    if "<tiles:" not in text:
        return text
    rows = {
        found: [tile_name(letter, mark, found[1]) for letter, mark in zip(found[2], found[3], strict=True)]
        for found in _TILE_ROW.finditer(text)
    }
    complete = all(name in tiles for row in rows.values() for name in row)
    for found, row in rows.items():
        if complete:
            drawn = "".join(f"<:{name}:{tiles[name]}>" for name in row) + _gap(found[2])
        else:
            drawn = square_row(found[2], found[3], Palette(found[1]))
        text = text.replace(found[0], drawn)
    return text


def _gap(word: str) -> str:
    return " " if len(word) <= ONE_LINE_LENGTH else "\n"
