"""Short phrases that several features share."""

from collections.abc import Sequence

from bot.core.settings import Look, Settings, Style
from bot.views.markup import tile_row
from bot.views.message import lines, small
from engine import Lexicon, Opponent
from engine.languages import Language
from engine.lexicon import MASK
from engine.puzzle import Puzzle
from engine.text import Text, joined, tr, tr_n

HARD_MODE = tr("hard mode")

_WORDS_OF_A_LINE = 8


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
