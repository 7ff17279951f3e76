"""Stats and leaderboards, and a manager's actions on them: remove a player's points, start a season, undo either."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from bot.chat.options import UserId, choices, describe
from bot.chat.outbox import Outbox
from bot.chat.registry import BEFORE, Context, button, cancel, command, form
from bot.chat.responder import Expect
from bot.core.app import App
from bot.core.match import Category
from bot.core.settings import settings_in
from bot.features.rankings import rules, store
from bot.features.rankings import view as render
from bot.features.rankings.rules import Period
from bot.features.rankings.store import Reset
from bot.views.markup import mention
from bot.views.message import Form, Message, PlayerField, Tone, lines
from engine.text import Text, as_is, sentences, tr

T = TypeVar("T")

_SEEN_SECONDS, _SEEN_SECONDS_WITH_A_BAR = 48 * 3600, 600
_ATTEMPTS = 3

_UNDOABLE = 10  # the newest resets; undoing one brings an older one into the list
_NO_GAME_LOST = tr("No game is deleted, and you can undo it.")


@command("absurdle stats", tr("A player's record in this server"), Expect.PRIVATE)
@describe(player=tr("Whose; yours if left out"))
async def stats(context: Context, player: UserId | None = None) -> None:
    figures = await rules.stats_of(context.app, context.request, player or context.request.player)
    await context.send(render.player(figures))


@command("absurdle leaderboard", tr("This server's best players"))
@describe(period=tr("This week if left out"), games=tr("All of them if left out"))
@choices(
    period={**render.PERIODS, Period.WEEK: tr("week"), Period.MONTH: tr("month")},
    games=render.KINDS,
)
async def leaderboard(context: Context, period: str = Period.WEEK.value, games: str | None = None) -> None:
    app, request = context.app, context.request
    read = partial(rules.leaderboard, app, request, Period(period), Category(games) if games else None)
    board = await vetted(
        app,
        context.outbox,
        request.server,
        read,
        lambda board: [each.player for each in board.standings[: render.TOP]],
    )
    buttons = (manage.button(tr("Manage")),) if request.manager else ()
    await context.send(replace(render.leaderboard(board, request.player), buttons=buttons))


@BEFORE
async def note_seen(context: Context) -> None:
    await rules.note_seen(context.app, context.request)


async def vetted(
    app: App,
    outbox: Outbox,
    server: int | None,
    read: Callable[[], Awaitable[T]],
    shown: Callable[[T], list[int]],
) -> T:
    """Read a table, and read it again if any player that it would show has left or is barred.

    Without a privileged intent, Discord announces neither. So the rows that are about to be shown are checked, and only
    those whose player has not been seen lately need a look-up, which their name would need anyway.
    """
    table = await read()
    for _ in range(_ATTEMPTS):
        if not (server and (players := shown(table))):
            break
        role = (await app.read(settings_in, server)).barred_role
        members = await outbox.roles(server, players, _SEEN_SECONDS_WITH_A_BAR if role else _SEEN_SECONDS)
        if not (
            outsiders := {
                each: not_in for each, roles in members.items() if (not_in := roles is None) or role in (roles or ())
            }
        ):
            break
        await app.write(store.hide, server, outsiders)
        table = await read()
    return table


@button("manage", Expect.PRIVATE)
async def manage(context: Context) -> None:
    await context.send(await _menu(context, None))


@button("pick_player", Expect.PRIVATE)
async def pick_player(context: Context) -> None:
    await rules.resets(context.app, context.request)
    field = PlayerField("player", tr("Player"))
    await context.responder.open_form(Form(tr("Remove a player's points"), ask_to_remove.press(), (field,)))


@form("pick_player", Expect.PRIVATE)
async def ask_to_remove(context: Context, player: list[str]) -> None:
    question = tr("Take all the points of {player} off this server's tables?", player=mention(int(player[0])))
    await context.send(_asking(question, int(player[0])))


@button("ask_season", Expect.IN_PLACE)
async def ask_for_a_season(context: Context) -> None:
    await context.replace(_asking(tr("Start a new season? Everyone here starts again from no points."), 0))


@button("reset", Expect.IN_PLACE, of_match=False)
async def reset(context: Context) -> None:
    await rules.reset(context.app, context.request, context.subject or None)
    await context.replace(await _menu(context, tr("Done.")))


@button("undo_reset", Expect.IN_PLACE, of_match=False)
async def undo(context: Context) -> None:
    await rules.undo(context.app, context.request, context.subject)
    await context.replace(await _menu(context, tr("Undone: those points count again.")))


def _asking(question: Text, player: int) -> Message:
    buttons = reset.button(tr("Go ahead"), player, tone=Tone.DANGER), cancel.button(tr("Never mind"))
    return Message(sentences(question, _NO_GAME_LOST), True, buttons)


async def _menu(context: Context, note: Text | None) -> Message:
    resets = list(enumerate((await rules.resets(context.app, context.request))[:_UNDOABLE], 1))
    rows = [as_is("`{}` {} · {}", number, _described(each), f"<t:{each.at:.0f}:d>") for number, each in resets]
    buttons = (
        pick_player.button(tr("Remove a player's points")),
        ask_for_a_season.button(tr("Start a new season")),
        *(undo.button(tr("Undo {number}", number=number), each.id) for number, each in resets),
    )
    return Message(lines(note, tr("**Manage the leaderboard**"), *rows), True, buttons)


def _described(each: Reset) -> Text:
    return tr("Points of {player} removed", player=mention(each.player)) if each.player else tr("New season")
