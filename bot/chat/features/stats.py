"""Stats and leaderboards."""

from discord.app_commands import choices, describe

from bot.chat.context import Context
from bot.chat.options import UserId, named
from bot.chat.registry import command
from bot.chat.responder import Expect
from bot.render import stats as render
from bot.service.rankings.stats import Period
from bot.store.values import Kind


@command("absurdle stats", "A player's record in this server", Expect.PRIVATE)
@describe(player="Whose; yours if left out")
async def stats(context: Context, player: UserId | None = None) -> None:
    figures = await context.service.stats.of_player(context.request, player or context.request.player)
    await context.send(render.player(figures))


@command("absurdle leaderboard", "This server's best players")
@describe(period="This week if left out", games="All of them if left out")
@choices(
    period=named({Period.WEEK: "week", Period.LAST_WEEK: "last week", Period.MONTH: "month", Period.ALL: "all time"}),
    games=named(render.KINDS),
)
async def leaderboard(context: Context, period: str = Period.WEEK.value, games: str | None = None) -> None:
    board = await context.service.stats.leaderboard(context.request, Period(period), Kind(games) if games else None)
    await context.send(render.leaderboard(board))
