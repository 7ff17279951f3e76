"""The rows that races, dailies and the morning post share."""

from collections.abc import Sequence

from bot.render.markup import mention
from bot.render.message import lines
from bot.render.modes.base import HARD_MODE, letters
from bot.service.model.settings import Settings
from bot.service.rankings.places import by_guesses_and_time
from bot.store.scores import Entry
from engine import Lexicon, Opponent
from engine.lexicon import MASK
from engine.puzzle import Puzzle
from engine.text import Text, as_is, joined, tr, tr_n

_WORDS_OF_A_LINE = 8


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


def day_table(heading: Text, entries: Sequence[Entry], most: int, player: int | None = None) -> Text | None:
    """List the best `most` winners, and `player` wherever they stand. Other players who failed are only counted."""
    solved = sum(entry.won for entry in entries)
    return lines(turnout(heading, entries), *day_rows(entries, range(min(most, solved)), player)) if entries else None


def turnout(heading: Text, entries: Sequence[Entry]) -> Text:
    played, solved = len(entries), sum(entry.won for entry in entries)
    # Translators: these count players.
    counts = [tr_n("{n} played", "{n} played", played), tr_n("{n} solved", "{n} solved", solved)]
    return as_is("**{}** · {}", heading, joined(", ", counts if solved < played else counts[:1]))


def day_rows(entries: Sequence[Entry], rows: range, player: int | None) -> list[Text]:
    """Write some rows of a day's table, and the row of `player` wherever it is."""
    return [
        as_is(
            "`{}` {} · {}", str(place), mention(e.player), guesses_and_time(e.guesses, e.seconds, had_help=not e.ranked)
        )
        if e.won
        else as_is("`–` {} · {}", mention(e.player), tr("not solved"))
        for row, (place, e) in enumerate(by_guesses_and_time(entries))
        if row in rows or e.player == player
    ]


def described(puzzle: Puzzle) -> Text:
    rules = puzzle.rules
    kinds = (
        HARD_MODE if rules.hard else None,
        tr("a challenge") if rules.target else None,
        tr("the perfect opponent") if rules.opponent is Opponent.PERFECT else None,
    )
    return joined(", ", [letters(rules.length), *kinds, tr("par {par}", par=puzzle.par)])
