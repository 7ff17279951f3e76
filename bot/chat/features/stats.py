"""Stats and leaderboards."""

from dataclasses import replace
from functools import partial

from bot.chat.features.resets import manage
from bot.chat.live.tables import vetted
from bot.chat.routing.context import Context
from bot.chat.routing.options import UserId, choices, describe
from bot.chat.routing.registry import command
from bot.chat.sending.responder import Expect
from bot.render import stats as render
from bot.service.rankings.stats import Period
from bot.store.values import Kind
from engine.text import tr


@command("absurdle stats", tr("A player's record in this server"), Expect.PRIVATE)
@describe(player=tr("Whose; yours if left out"))
async def stats(context: Context, player: UserId | None = None) -> None:
    figures = await context.service.stats.of_player(context.request, player or context.request.player)
    await context.send(render.player(figures))


@command("absurdle leaderboard", tr("This server's best players"))
@describe(period=tr("This week if left out"), games=tr("All of them if left out"))
@choices(
    period={**render.PERIODS, Period.WEEK: tr("week"), Period.MONTH: tr("month")},
    games=render.KINDS,
)
async def leaderboard(context: Context, period: str = Period.WEEK.value, games: str | None = None) -> None:
    service, request = context.service, context.request
    read = partial(service.stats.leaderboard, request, Period(period), Kind(games) if games else None)
    board = await vetted(
        service,
        context.outbox,
        request.server,
        read,
        lambda board: [each.player for each in board.standings[: render.TOP]],
    )
    buttons = (manage.button(tr("Manage")),) if request.manager else ()
    await context.send(replace(render.leaderboard(board, request.player), buttons=buttons))
