"""Stats and leaderboards."""

from collections import Counter, defaultdict

from bot.core.match import Category
from bot.core.settings import Choices
from bot.features.rankings.rules import Leaderboard, Period, PlayerStats, by_points
from bot.features.rankings.store import Tally, Wins
from bot.views.markup import mention
from bot.views.message import Attachment, Message, lines, small
from bot.views.phrases import language_tag, letters
from engine.languages import language_of
from engine.text import Text, Translator, as_is, decimal, joined, said, sentences, tr, tr_n

ONLY_THE_BEST = tr("Each day, your daily and your best other win count.")

TOP, _RECORDS, _LAST_BAR = 10, 8, 4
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
    streak, against_par = stats.streak, stats.against_par
    days = tr_n(
        "Daily streak: {n} day (best {best}).",
        "Daily streak: {n} days (best {best}).",
        streak.current,
        best=streak.best,
    )
    text = lines(tr("**Stats** · {player}", player=mention(stats.player)), _played(stats.tally), _place(stats), days)
    if against_par:
        text = lines(text, _average(against_par), *_records(stats.wins))
    elif not streak.recent:
        return Message(text, private=True)
    bars: list[tuple[Text | str, int]] = [
        # Translators: "under", "par" and "more" label the bars of a chart of wins against par. Eight letters fit.
        (tr("under"), sum(number for over, number in against_par.items() if over < 0)),
        (tr("par"), against_par[0]),
        *((f"+{over}", against_par[over]) for over in range(1, _LAST_BAR)),
        (tr("more"), sum(number for over, number in against_par.items() if over >= _LAST_BAR)),
    ]
    spread = joined(", ", [as_is("{} ({})", name, number) for name, number in bars if number])
    spread = tr("Ranked wins against par: {wins}.", wins=spread if against_par else 0)

    def draw(_: object, to: Translator) -> bytes:
        from bot.features.rankings.pictures import draw_stats

        return draw_stats({said(name, to): n for name, n in bars if against_par}, streak, stats.look.palette, to)

    alt = sentences(tr("Bar chart."), spread, days)
    return Message(text, True, attachment=Attachment("stats.png", draw, alt, lines(text, spread)))


def leaderboard(board: Leaderboard, player: int) -> Message:
    """List the leaders, and `player` wherever they stand."""
    rows = [
        as_is("`{}` {} · **{}**", f"{place:>2}", mention(each.player), decimal(each.points))
        for row, (place, each) in enumerate(by_points(board.standings))
        if row < TOP or each.player == player
    ]
    season = tr("Points count from the season that began on {day}.", day=board.season) if board.season else None
    text = lines(
        joined(" · ", [tr("**Leaderboard**"), KINDS[board.kind] if board.kind else None, PERIODS[board.period]]),
        *(rows or [tr("No ranked wins yet. `/absurdle start` opens a game.")]),
        _played(board.tally) if rows or not board.tally.ranked else None,
        small(sentences(season, ONLY_THE_BEST)),
    )
    return Message(text, not board.public)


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
