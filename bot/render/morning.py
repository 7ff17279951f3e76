"""The morning post. It shows no letter of a puzzle that can still be scored."""

from collections.abc import Sequence
from datetime import date

from bot.render.markup import mention
from bot.render.message import lines, small
from bot.render.tables import day_table, described, line_of
from bot.service.dailies.mornings import Post
from bot.store.scores import Standing
from engine.text import Text, listed, tr, tr_n

_TODAY, _YESTERDAY = 10, 3
_WINNERS = 10  # named, of those who share first place


def morning_heading(day: date) -> Text:
    return Text(lambda to: f"**Absurdle** · {to.weekday_and_date(day)}")


def morning(post: Post) -> Text:
    best = post.best
    return lines(
        morning_heading(post.day),
        tr("Today: {puzzle}. You get one try, on a board that only you can see.", puzzle=described(post.puzzle)),
        day_table(tr("So far"), post.table, _TODAY) or small(tr("Nobody has played yet.")),
        day_table(
            tr("Yesterday, par {par}", par=best.par or 0) if best else tr("Yesterday"), post.yesterday, _YESTERDAY
        ),
        tr("Best line: ||{words}||", words=line_of(best)) if best and not post.secret_until else None,
        _weeks_winners(post.weeks_winners),
    )


def named_in(post: Post) -> list[int]:
    return [each.player for each in post.weeks_winners[:_WINNERS]] + [
        each.player for each in (*post.yesterday[:_YESTERDAY], *post.table[:_TODAY])
    ]


def _weeks_winners(winners: Sequence[Standing]) -> Text | None:
    if not winners:
        return None
    points, named = round(winners[0].points), listed([mention(each.player) for each in winners], _WINNERS)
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
