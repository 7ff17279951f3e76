"""The morning post, and a day's whole table. Neither shows a letter of a puzzle that can still be scored."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from math import ceil

from bot.render.markup import fitted, mention
from bot.render.message import lines, small
from bot.render.tables import day_rows, day_table, described, line_of, turnout
from bot.service.dailies.mornings import Post
from bot.store.scores import Entry, Standing
from engine.text import Text, as_is, joined, listed, sentences, tr, tr_n

PAGE = 20  # rows of the whole table
_TODAY = 3
_WINNERS = 10  # named, of those who share the week's first place
_BEST = 40  # named, of those who share the day's best result, if they fit
_BARS, _BAR_WIDTH = 4, 10


def morning(post: Post) -> Text:
    role = post.settings.morning_role
    streak = tr_n("🔥 This server's streak: {n} day", "🔥 This server's streak: {n} days", post.streak)

    def write(most: int) -> Text:
        story = lines(
            *_yesterday(post, most),
            streak if post.streak else None,
            _weeks_winners(post.weeks_winners),
        )
        today = lines(
            tr("Today: {puzzle}. You get one try, on a board that only you can see.", puzzle=described(post.puzzle)),
            day_table(tr("So far"), post.table, _TODAY) or small(tr("Nobody has played yet.")),
        )
        heading = sentences(
            Text(lambda to: f"**Absurdle** · {to.weekday_and_date(post.day)}"), f"<@&{role}>" if role else None
        )
        return joined("\n\n", [lines(heading, story), today])

    return fitted(write, _BEST)


def named_in(post: Post) -> list[int]:
    entries = (*_best(post.yesterday)[:_BEST], *post.table[:_TODAY])
    return [each.player for each in post.weeks_winners[:_WINNERS]] + [each.player for each in entries]


def pages(entries: Sequence[Entry]) -> int:
    return max(1, ceil(len(entries) / PAGE))


def whole_table(day: date, entries: Sequence[Entry], page: int, player: int) -> Text:
    """Write one page of a day's table, with the row of `player` wherever it is."""
    where = tr("Page {page} of {pages}", page=page + 1, pages=pages(entries)) if len(entries) > PAGE else None
    heading = turnout(Text(lambda to: to.weekday_and_date(day)), entries)
    return lines(heading, *day_rows(entries, range(page * PAGE, (page + 1) * PAGE), player), small(where))


def _yesterday(post: Post, most: int) -> list[Text | None]:
    entries, best, match = post.yesterday, _best(post.yesterday), post.best
    if not entries:
        return []
    heading = tr("Yesterday, par {par}", par=match.par or 0) if match else tr("Yesterday")
    named = listed([mention(each.player) for each in best], most)
    line = match and line_of([turn.guess for turn in match.turns], match.lexicon, post.settings)
    return [
        turnout(heading, entries),
        *(_chart(entries) if len(entries) > 1 else ()),
        tr("🥇 **Best, in {guesses}:** {players}", guesses=best[0].guesses, players=named) if best else None,
        tr("Best line: ||{words}||", words=line) if line and not post.secret_until else None,
    ]


def _best(entries: Sequence[Entry]) -> list[Entry]:
    """Return those who won in the fewest guesses without help, the fastest first."""
    return [each for each in entries if each.ranked and each.guesses == entries[0].guesses]


def _chart(entries: Sequence[Entry]) -> list[Text]:
    """Draw a bar for each number of guesses. The last gathers the longer wins, and X counts those who did not win."""
    guesses = [each.guesses for each in entries if each.won]
    fewest, most = min(guesses, default=0), max(guesses, default=-1)
    last = min(most, fewest + _BARS - 1)
    counts = Counter(min(each, last) for each in guesses)
    bars = {f"{each}+" if each == last < most else str(each): counts[each] for each in range(fewest, last + 1)}
    if len(guesses) < len(entries):
        bars["X"] = len(entries) - len(guesses)
    width, scale = max(map(len, bars)), min(1, _BAR_WIDTH / max(bars.values()))
    return [
        joined(" ", [f"`{label:<{width}}`", "█" * ceil(count * scale), as_is("{}", count)])
        for label, count in bars.items()
    ]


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
