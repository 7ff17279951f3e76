"""Short phrases that several features share."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from math import ceil

from bot.core.settings import Look, Settings, Style
from bot.views.markup import tile_row
from bot.views.message import lines, small
from engine import Lexicon, Opponent
from engine.languages import Language
from engine.lexicon import MASK
from engine.puzzle import Puzzle
from engine.text import Text, Translator, Value, as_is, joined, said, tr, tr_n

HARD_MODE = tr("hard mode")

_WORDS_OF_A_LINE, _BAR_WIDTH = 8, 10


def against_par(over: int) -> Text:
    if over < 0:
        return tr_n("{n} under par", "{n} under par", -over)
    # Translators: a score in golf. It stands alone, as in "That is {score}."
    return tr_n("{n} over par", "{n} over par", over) if over else tr("par")


def letters(length: int) -> Text:
    return tr_n("{n} letter", "{n} letters", length)


def language_tag(language: Language) -> Text:
    """Name a language, unless the reader is reading in it."""
    return Text(lambda to: "" if to.language == language.code else language.name)


def words_tags(lexicon: Lexicon) -> list[Text | None]:
    return [language_tag(lexicon.language), tr("server's words") if lexicon.base is not None else None]


def duration(seconds: float) -> Text | str:
    minutes, rest = divmod(round(max(0, seconds)), 60)
    if minutes >= 60:
        return tr("{hours} h {minutes} min", hours=minutes // 60, minutes=minutes % 60)
    return f"{minutes}:{rest:02}"


def guesses_and_time(guesses: int, seconds: float, *, had_help: bool) -> Text:
    time = duration(seconds)
    if had_help:
        return tr("{guesses} in {time} with help", guesses=guesses, time=time)
    # Translators: a number of guesses and a time, as in "4 in 1:32".
    return tr("{guesses} in {time}", guesses=guesses, time=time)


def line_of(guesses: Sequence[str], lexicon: Lexicon, settings: Settings, most: int = _WORDS_OF_A_LINE) -> str:
    """Write guesses that were typed in private, with any crude one masked."""
    words = [MASK * len(word) if lexicon.is_crude(word, settings.language) else lexicon.upper(word) for word in guesses]
    return " ".join(words if len(words) <= most else [*words[: most - 2], "…", words[-1]])


def described(puzzle: Puzzle) -> Text:
    rules = puzzle.rules
    kinds = (
        HARD_MODE if rules.hard else None,
        tr("a challenge") if rules.target else None,
        tr("the perfect opponent") if rules.opponent is Opponent.PERFECT else None,
    )
    return joined(", ", [letters(rules.length), *kinds, tr("par {par}", par=puzzle.par)])


def sample(look: Look) -> Text | None:
    """Return a sample row of lettered tiles, if that is the style. Sending it starts the tiles' upload."""
    if look.style is not Style.TILES:
        return None
    return lines(
        tile_row("TILES", "21012", look.palette),
        small(tr("If that row has no letters in its squares yet, boards will in a few minutes.")),
    )


def columns(rows: Sequence[tuple[Sequence[Value], Text | str]], caption: Text | None = None) -> list[Text]:
    """Write a table. Each row's figures come first, in one code span of fixed width, so no name can move them."""

    @cache
    def aligned(to: Translator) -> list[str]:
        cells = [[said(cell, to) for cell in figures] for figures, _ in rows]
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        # Discord trims ordinary spaces at the ends of a code span, and a browser collapses them.
        return ["\u00a0\u00a0".join(map(str.rjust, row, widths, "\u00a0" * len(row))) for row in cells]

    table = [as_is("`{}` {}", Text(lambda to, at=at: aligned(to)[at]), name) for at, (_, name) in enumerate(rows)]  # type: ignore[misc]
    return [as_is("-# {}", caption), *table] if caption and table else table


def bars(counts: Mapping[str, int]) -> list[Text]:
    """Draw a bar chart in text."""
    scale = min(1, _BAR_WIDTH / max(counts.values()))
    return columns([([label], joined(" ", ["█" * ceil(n * scale), as_is("{}", n)])) for label, n in counts.items()])


def spread(guesses: Counter[int], most: int) -> dict[str, int]:
    """Count wins by their guesses, in at most `most` bars. The last gathers the longer wins."""
    fewest, longest = min(guesses, default=0), max(guesses, default=-1)
    last = min(longest, fewest + most - 1)
    gathered = {f"{last}+" if last < longest else str(last): sum(n for each, n in guesses.items() if each >= last)}
    return {str(each): guesses[each] for each in range(fewest, last)} | gathered if guesses else {}
