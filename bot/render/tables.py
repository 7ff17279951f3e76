"""The rows that races, personal dailies and the morning post share."""

from collections.abc import Sequence

from bot.render.markup import mention
from bot.render.message import lines
from bot.render.modes.base import HARD_MODE, letters
from bot.service.model.match import Match
from bot.service.rankings.places import by_guesses_and_time
from bot.store.scores import Entry
from engine import Opponent
from engine.puzzle import Puzzle
from engine.text import Text, Value, as_is, joined, tr, tr_n

_WORDS_OF_A_LINE = 8


def guesses_and_time(guesses: int, seconds: float, *, had_help: bool) -> Text:
    minutes, rest = divmod(round(max(0, seconds)), 60)
    time: Value = f"{minutes}:{rest:02}"
    if minutes >= 60:
        time = tr("{hours} h {minutes} min", hours=minutes // 60, minutes=minutes % 60)
    if had_help:
        return tr("{guesses} in {time} with help", guesses=guesses, time=time)
    # Translators: a number of guesses and a time, as in "4 in 1:32".
    return tr("{guesses} in {time}", guesses=guesses, time=time)


def line_of(match: Match, most: int = _WORDS_OF_A_LINE, skip: int = 0) -> str:
    words = [match.lexicon.volunteered(turn.guess) for turn in match.turns[skip:]]
    return " ".join(words if len(words) <= most else [*words[: most - 2], "…", words[-1]])


def day_table(heading: Text, entries: Sequence[Entry], most: int, player: int | None = None) -> Text | None:
    """List the best `most` winners, and `player` wherever they stand. Players who failed are only counted."""
    solved = [entry for entry in entries if entry.won]
    rows = [
        as_is(
            "`{}` {} · {}", str(place), mention(e.player), guesses_and_time(e.guesses, e.seconds, had_help=not e.ranked)
        )
        for row, (place, e) in enumerate(by_guesses_and_time(solved))
        if row < most or e.player == player
    ]
    # Translators: these count players.
    counts = [tr_n("{n} played", "{n} played", len(entries)), tr_n("{n} solved", "{n} solved", len(solved))]
    title = as_is("**{}** · {}", heading, joined(", ", counts[: 1 + (len(solved) < len(entries))]))
    return lines(title, *rows) if entries else None


def described(puzzle: Puzzle) -> Text:
    rules = puzzle.rules
    kinds = (
        HARD_MODE if rules.hard else None,
        tr("a challenge") if rules.target else None,
        tr("the perfect opponent") if rules.opponent is Opponent.PERFECT else None,
    )
    return joined(", ", [letters(rules.length), *kinds, tr("par {par}", par=puzzle.par)])
