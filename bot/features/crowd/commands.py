"""Rounds: acknowledging an entry, telling a player their place, and the timer that closes a round."""

from contextlib import suppress
from math import inf

from bot.chat.outbox import Outbox
from bot.chat.registry import Context, Handler, around, button
from bot.chat.responder import Expect
from bot.chat.scheduler import Next, job
from bot.core.app import App
from bot.core.errors import Unavailable
from bot.core.match import Match, MatchView
from bot.core.request import Timer
from bot.core.timers import BOARD, mark_stale, read_live
from bot.features.crowd import rules, store
from bot.features.crowd import view as render
from bot.features.crowd.rules import BLIND_SECONDS, ROUND_SECONDS
from bot.features.crowd.store import CROWD, RoundNews
from bot.features.play.boards import ACKNOWLEDGE, FINISHED_BOARD, OPEN_BOARD, send_next_turn
from bot.features.play.rules import Held, show
from bot.features.play.view import newest_row
from bot.views.message import Message, lines
from engine.text import tr

_LOOKED_UP = 3  # of a round's best entrants, to learn whether they have just been barred


@ACKNOWLEDGE
async def acknowledge(context: Context, entered: Held) -> None:
    """Tell a player that their word is entered. If a row came while they were typing, show it."""
    view, match, request, last = entered.view, entered.view.match, context.request, None
    with suppress(Unavailable):  # the entry is stored, so it must be acknowledged
        _, last = await context.app.read(store.of_player, match.id, request.player)
    text = render.entered(match, entered.word, request.now, last)
    is_unseen = context.seen not in (None, match.newest_turn)
    if match.has_guesses and (is_unseen or request.at - match.turns[-1].at < BLIND_SECONDS):
        text = lines(text, newest_row(match, view.private_look))
    await context.send(Message(text, private=True, alphabet=match.lexicon.alphabet))
    context.responder.lend_token(match.id)
    send_next_turn(context, view)


def _has_had_rounds(view: MatchView) -> bool:
    return view.detail(RoundNews) is not None


@OPEN_BOARD.offers(tr("My place"), 15, when=_has_had_rounds)
@FINISHED_BOARD.offers(tr("My place"), 5, when=_has_had_rounds)
@button("my_entry", Expect.PRIVATE)
async def my_place(context: Context) -> None:
    match, player = (await show(context.app, context.request)).match, context.request.player
    await context.send(
        Message(render.own_place(match, player, *await context.app.read(store.of_player, match.id, player)), True)
    )
    await _catch_up(context, match)


@job(CROWD)
async def close_round(app: App, outbox: Outbox, timer: Timer) -> Next:
    async def find_barred(role: int, players: list[int]) -> set[int]:
        members = await outbox.roles(timer.server or 0, players[:_LOOKED_UP], ROUND_SECONDS / 4)
        known = {**await outbox.roles(timer.server or 0, players, inf), **members}
        return {player for player, roles in known.items() if role in (roles or ())}

    return Next(await rules.close(app, timer, find_barred))


@around("more")
async def catch_up_after(context: Context, handler: Handler) -> None:
    await handler(context)
    if view := await context.app.matches.read(context.subject, light=True):
        await _catch_up(context, view.match)


async def _catch_up(context: Context, match: Match) -> None:
    """Post a round's turn that could not be posted before, with the token of a press that has been answered."""
    if match.newest_round:
        context.responder.lend_token(match.id)
        live = await context.app.read(read_live, BOARD, match.id)
        if live and (live.message is None or live.edition < match.newest_round):
            await context.app.write(mark_stale, BOARD, match.id)
