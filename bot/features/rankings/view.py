"""Stats and leaderboards."""

from collections import Counter, defaultdict

from bot.core.match import Category
from bot.core.settings import Choices
from bot.features.rankings.rules import Leaderboard, Period, PlayerStats, by_points
from bot.features.rankings.store import Tally, Wins
from bot.views.markup import mention
from bot.views.message import Accent, Attachment, Message, blocks, heading, lines, small
from bot.views.phrases import bars, columns, language_tag, letters, spread
from engine.languages import language_of
from engine.text import Text, Translator, as_is, decimal, joined, sentences, tr, tr_n

ONLY_THE_BEST = tr("Each day, your daily and your best other win count.")

TOP, _RECORDS, _BARS = 10, 3, 6
PERIODS: Choices = {
    Period.WEEK: tr("this week"),
    Period.LAST_WEEK: tr("last week"),
    Period.MONTH: tr("this month"),
    Period.ALL: tr("all time"),
}
KINDS: Choices = {
    Category.DAILY: tr("dailies"),
    Category.RACE: tr("races"),
    Category.CHANNEL: tr("the channel's games"),
}
_RECORD_NAMES: Choices = {
    "classic": tr("Classic"),
    "perfect": tr("Perfect"),
    "fixed": tr("Fixed"),
    "challenge": tr("Challenge"),
}


def player(stats: PlayerStats) -> Message:
    streak, guesses = stats.streak, Counter[int]()
    for each in stats.wins:
        guesses[each.guesses] += each.number
    days = tr_n(
        "Daily streak: {n} day (best {best}).",
        "Daily streak: {n} days (best {best}).",
        streak.current,
        best=streak.best,
    )
    top = lines(
        heading(tr("Stats · {player}", player=mention(stats.player))), _place(stats), days, small(_played(stats.tally))
    )
    if not (guesses or streak.recent):
        return Message(top, True, accent=Accent.PAGE)
    counts, title = spread(guesses, _BARS), tr("Ranked wins, by their guesses")
    records = lines(_average(stats.against_par), *_records(stats.wins)) if guesses else None

    def draw(_: object, to: Translator) -> bytes:
        from bot.features.rankings.pictures import draw_stats

        return draw_stats(counts, streak, stats.look.palette, to)

    said_aloud = joined(", ", [as_is("{} ({})", *each) for each in counts.items()])
    alt = sentences(tr("Bar chart."), as_is("{}: {}.", title, said_aloud) if guesses else None, days)
    without = blocks(top, lines(title, *bars(counts)) if guesses else None, records)
    return Message(
        blocks(top, records), True, attachment=Attachment("stats.png", draw, alt, without), accent=Accent.PAGE
    )


def leaderboard(board: Leaderboard, player: int) -> Message:
    """List the leaders, and `player` wherever they stand."""
    shown = [
        (place, each)
        for row, (place, each) in enumerate(by_points(board.standings))
        if row < TOP or each.player == player
    ]
    rows = columns([([place, each.points], mention(each.player)) for place, each in shown], tr("Place, points, player"))
    season = tr("Points count from the season that began on {day}.", day=board.season) if board.season else None
    title = joined(" · ", [tr("Leaderboard"), KINDS[board.kind] if board.kind else None, PERIODS[board.period]])
    table = rows or [tr("No ranked wins yet. `/absurdle start` opens a game.")]
    played = _played(board.tally) if rows or not board.tally.ranked else None
    text = blocks(lines(heading(title), *table), lines(small(played), small(sentences(season, ONLY_THE_BEST))))
    return Message(text, not board.public, accent=Accent.PAGE)


def _played(tally: Tally) -> Text:
    played = tr_n("{n} game played", "{n} games played", tally.played)
    # Translators: this counts games.
    won = tr_n("{n} won", "{n} won", tally.won)
    return as_is("{}, {}, {}.", played, won, tr_n("{n} ranked win", "{n} ranked wins", tally.ranked))


def _place(stats: PlayerStats) -> Text | None:
    for place, standing in by_points(stats.standings):
        if standing.player == stats.player:
            return tr_n(
                "{n} point: place {place} of {players} here.",
                "{n} points: place {place} of {players} here.",
                standing.points,
                place=place,
                players=len(stats.standings),
            )
    return None


def _average(against_par: Counter[int]) -> Text:
    average = sum(over * number for over, number in against_par.items()) / against_par.total()
    if abs(average) < 0.05:
        return tr("Ranked wins average par.")
    if average < 0:
        return tr("Ranked wins average {guesses} under par.", guesses=decimal(-average, 1))
    return tr("Ranked wins average {guesses} over par.", guesses=decimal(average, 1))


def _records(wins: list[Wins]) -> list[Text | None]:
    """Give the records for the kinds of game that the player has won most."""
    kinds: dict[object, list[Wins]] = defaultdict(list)
    for each in wins:
        kinds[each.variety, each.length, each.hard, each.language].append(each)
    most_won = sorted(kinds.values(), key=lambda found: -sum(each.number for each in found))
    rest = len(kinds) - _RECORDS
    others = tr_n("and {n} other kind of game", "and {n} other kinds of game", rest) if rest > 0 else None
    return [*(small(_record(found)) for found in most_won[:_RECORDS]), small(others)]


def _record(wins: list[Wins]) -> Text:
    kind, language = wins[0], language_tag(language_of(wins[0].language))
    name = [
        _RECORD_NAMES.get(kind.variety, kind.variety),
        letters(kind.length),
        language,
        tr("hard") if kind.hard else None,
    ]
    return tr_n(
        "{kind}: best {best}, {n} win",
        "{kind}: best {best}, {n} wins",
        sum(each.number for each in wins),
        kind=joined(", ", name),
        best=min(each.guesses for each in wins),
    )
