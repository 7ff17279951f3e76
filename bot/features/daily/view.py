"""What is said in a daily, a day's table, and the morning post. None shows a letter that could still score."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from math import ceil

from bot.core.match import MatchView
from bot.features.daily.modes import GRACE_SECONDS, DayResult
from bot.features.daily.rules import Post
from bot.features.daily.store import MEND_DAYS, DayRow
from bot.features.play.wording import ASSISTED, Wording
from bot.features.rankings.rules import with_places
from bot.features.rankings.store import Standing
from bot.views.markup import mention, moment
from bot.views.message import blocks, heading, lines, small
from bot.views.phrases import bars, columns, described, duration, line_of, spread, words_tags
from engine.text import Text, Value, as_is, joined, listed, sentences, tr, tr_n

_UNSCORED = tr("unscored")
_TABLE_ROWS = 3

PAGE = 15  # rows of the whole table
_TODAY = 3
_WINNERS = 3  # named, of those who share the week's first place
_BEST = 5  # named, of those who share the day's best result
_BARS = 4


class OpeningWording(Wording, mode="opening"):
    has_rare_words_in_par = True

    def tags(self) -> list[Text | None]:
        return [tr("opening of {day}", day=self.match.day or ""), *super().tags()]


class DailyWording(Wording, mode="daily"):
    unscored = tr("Not ranked: its day is over.")

    def tags(self) -> list[Text | None]:
        day = tr("daily {day}", day=self.match.day or "")
        return [day, *super().tags(), None if self.match.due_at else _UNSCORED]

    def share_tags(self) -> list[Text | None]:
        """Leave out a challenge's target, since it gives the solution away."""
        match = self.match
        return [
            tr("daily {day}", day=match.day or ""),
            self.par_tag(),
            self.score() if match.won else None,
            *words_tags(match.lexicon),
            ASSISTED if match.assisted else None,
            None if match.mode.is_scored(match) else _UNSCORED,
        ]

    def invitation(self) -> Text:
        if self.match.rules.target:
            return sentences(Wording.invitation(self), super().invitation())
        return sentences(super().invitation(), tr("Today I look ahead.") if self.match.variety == "perfect" else None)

    def deadline(self, view: MatchView) -> Text | None:
        due_at = self.match.due_at
        return tr("The day ends {when}, your time.", when=moment(due_at - GRACE_SECONDS)) if due_at else None

    def postscript(self, view: MatchView) -> Text | None:
        match, result = self.match, view.detail(DayResult)
        if not result:
            return None
        is_alone = [entry.player for entry in result.table] == [match.key.player]
        opens = tr("The next one opens {when}.", when=moment(result.next_at or 0))
        return lines(
            tr_n("Your streak: {n} day.", "Your streak: {n} days.", result.streak),
            _mending(result),
            None if is_alone else day_table(tr("Today here"), result.table, _TABLE_ROWS, match.key.player),
            small(sentences(tr("You are the first here.") if is_alone else None, opens)) if result.next_at else None,
        )


def _mending(result: DayResult) -> Text | None:
    if result.has_mended:
        return tr("That mends your streak, which you can do once in {days} days.", days=MEND_DAYS)
    offer = tr_n(
        "You missed yesterday. Win it before today ends, and your streak is {n} day.",
        "You missed yesterday. Win it before today ends, and your streak is {n} days.",
        result.mendable,
    )
    return offer if result.mendable else None


def morning(post: Post) -> Text:
    role = post.settings.morning_role
    streak = tr_n("🔥 This server's streak: {n} day", "🔥 This server's streak: {n} days", post.streak)

    today = lines(
        heading(Text(lambda to: f"Absurdle · {to.weekday_and_date(post.day)}")),
        sentences(f"<@&{role}>" if role else None, tr("Today: {puzzle}.", puzzle=described(post.puzzle))),
        day_table(tr("So far"), post.table, _TODAY) or small(tr("Nobody has played yet.")),
    )
    news = lines(streak if post.streak else None, _weeks_winners(post.weeks_winners))
    return blocks(today, lines(*_yesterday(post)), news)


def named_in(post: Post) -> list[int]:
    entries = (*_best(post.yesterday)[:_BEST], *post.table[:_TODAY])
    return [each.player for each in post.weeks_winners[:_WINNERS]] + [each.player for each in entries]


def pages(entries: Sequence[DayRow]) -> int:
    return max(1, ceil(len(entries) / PAGE))


def whole_table(day: date, entries: Sequence[DayRow], page: int, player: int) -> Text:
    """Write one page of a day's table, with the row of `player` wherever it is."""
    where = tr("Page {page} of {pages}", page=page + 1, pages=pages(entries)) if len(entries) > PAGE else None
    title = turnout(Text(lambda to: to.weekday_and_date(day)), entries)
    return lines(title, *day_rows(entries, range(page * PAGE, (page + 1) * PAGE), player), small(where))


def _yesterday(post: Post) -> list[Text | None]:
    entries, best, match = post.yesterday, _best(post.yesterday), post.best
    if not entries:
        return []
    title = tr("Yesterday, par {par}", par=match.par) if match else tr("Yesterday")
    named = listed([mention(each.player) for each in best], _BEST)
    line = match and line_of([turn.guess for turn in match.turns], match.lexicon, post.settings)
    return [
        turnout(title, entries),
        *(_chart(entries) if len(entries) > 1 else ()),
        tr("🥇 **Best, in {guesses}:** {players}", guesses=best[0].guesses, players=named) if best else None,
        tr("Best line: ||{words}||", words=line) if line and not post.secret_until else None,
    ]


def _best(entries: Sequence[DayRow]) -> list[DayRow]:
    """Return those who won in the fewest guesses without help, the fastest first."""
    return [each for each in entries if each.ranked and each.guesses == entries[0].guesses]


def _chart(entries: Sequence[DayRow]) -> list[Text]:
    """Draw a bar for each number of guesses. X counts those who did not win."""
    counts = spread(Counter(each.guesses for each in entries if each.won), _BARS)
    return bars(counts | {"X": lost} if (lost := sum(not each.won for each in entries)) else counts)


def _weeks_winners(winners: Sequence[Standing]) -> Text | None:
    if not winners:
        return None
    points, named = winners[0].points, listed([mention(each.player) for each in winners], _WINNERS)
    if len(winners) > 1:
        return tr_n(
            "🏆 **Last week's winners:** {players}, with {n} point each",
            "🏆 **Last week's winners:** {players}, with {n} points each",
            points,
            players=named,
        )
    return tr_n(
        "🏆 **Last week's winner:** {player}, with {n} point",
        "🏆 **Last week's winner:** {player}, with {n} points",
        points,
        player=named,
    )


def day_table(title: Text, entries: Sequence[DayRow], most: int, player: int | None = None) -> Text | None:
    """List the best `most` winners, and `player` wherever they stand. Other players who failed are only counted."""
    solved = sum(entry.won for entry in entries)
    return lines(turnout(title, entries), *day_rows(entries, range(min(most, solved)), player)) if entries else None


def turnout(title: Text, entries: Sequence[DayRow]) -> Text:
    played, solved = len(entries), sum(entry.won for entry in entries)
    # Translators: these count players.
    counts = [tr_n("{n} played", "{n} played", played), tr_n("{n} solved", "{n} solved", solved)]
    return as_is("**{}** · {}", title, joined(", ", counts if solved < played else counts[:1]))


def day_rows(entries: Sequence[DayRow], rows: range, player: int | None) -> list[Text]:
    """Write some rows of a day's table, and the row of `player` wherever it is."""

    def row(place: int, each: DayRow) -> tuple[list[Value], Text]:
        aside = tr("not solved") if not each.won else None if each.ranked else tr("with help")
        figures: list[Value] = [place, each.guesses, duration(each.seconds)] if each.won else ["–", "–", "–"]
        return figures, joined(" · ", [mention(each.player), aside])

    placed = with_places(entries, lambda each: (each.ranked, each.won, each.guesses, round(each.seconds)))
    shown = [row(place, each) for at, (place, each) in enumerate(placed) if at in rows or each.player == player]
    return columns(shown, tr("Place, guesses, time, player"))
