"""Rounds: acknowledging an entry, the timer that closes a round, and the board that keeps the count."""

import asyncio
from contextlib import suppress
from functools import partial
from math import inf

from cachetools import TTLCache

from bot.chat.live import boards
from bot.chat.live.messages import Drawing, live_message
from bot.chat.live.prompts import Prompts
from bot.chat.live.scheduler import Next, job
from bot.chat.routing.context import Context
from bot.chat.routing.menus import FINISHED_BOARD, OPEN_BOARD
from bot.chat.routing.registry import button
from bot.chat.sending.components import UNDELIVERED
from bot.chat.sending.responder import Expect, Outbox, Responder
from bot.render import crowd as render
from bot.render.board import newest_row
from bot.render.message import Message, lines
from bot.service.app import Service
from bot.service.crowd.rules import BLIND_SECONDS, ROUND_SECONDS
from bot.service.model.match import Entered, Match, MatchView
from bot.service.model.settings import Look
from bot.store.entries import CROWD
from bot.store.errors import Unavailable
from bot.store.live import BOARD, Live
from bot.store.values import Timer
from engine.text import tr

# Discord allows about five edits in five seconds, and three in six for a message over an hour old.
EDIT_SECONDS, OLD_EDIT_SECONDS = 1.2, 2.1
COUNTDOWN_SECONDS = 5
_LOOKED_UP = 3  # of a round's best entrants, to learn whether they have just been barred

# By match and player: entrants with a view of their own, such as a screen reader's, who are sent the round's turn.
# Each has the newest turn at the time of their entry.
_viewers: TTLCache[int, dict[int, tuple[Responder, Look, int]]] = TTLCache(10_000, 14 * 60)


async def acknowledge(context: Context, entered: Entered) -> None:
    """Tell a player that their word is entered. If a row came while they were typing, show it."""
    view, match, request, last = entered.view, entered.view.match, context.request, None
    with suppress(Unavailable):  # the entry is stored, so it must be acknowledged
        _, last = await context.service.rounds.of_player(match, request.player)
    text = render.entered(match, entered.word, request.now, last)
    is_unseen = context.seen not in (None, match.newest_turn)
    if match.has_guesses and (is_unseen or request.at - match.turns[-1].at < BLIND_SECONDS):
        text = lines(text, newest_row(match, view.private_look))
    await context.send(Message(text, private=True, alphabet=match.lexicon.alphabet))
    context.responder.lend_token(match.id)
    if view.private_look != view.settings.look:
        viewer = context.responder, view.private_look, match.newest_turn
        _viewers[match.id] = _viewers.get(match.id, {}) | {request.player: viewer}


def _has_had_rounds(view: MatchView) -> bool:
    return view.standings is not None


@OPEN_BOARD.offers(tr("My place"), 15, when=_has_had_rounds)
@FINISHED_BOARD.offers(tr("My place"), 5, when=_has_had_rounds)
@button("my_entry", Expect.PRIVATE)
async def my_place(context: Context) -> None:
    match, player = (await context.service.turns.show(context.request)).match, context.request.player
    await context.send(
        Message(render.own_place(match, player, *await context.service.rounds.of_player(match, player)), True)
    )
    await catch_up(context, match)


async def catch_up(context: Context, match: Match) -> None:
    """Post a round's turn that could not be posted before, with the token of a press that has been answered."""
    if match.newest_round:
        context.responder.lend_token(match.id)
        await context.service.rounds.show_if_behind(match)


@job(CROWD)
async def close_round(service: Service, outbox: Outbox, timer: Timer) -> Next:
    async def find_barred(role: int, players: list[int]) -> set[int]:
        members = await outbox.members(timer.server or 0, players[:_LOOKED_UP], ROUND_SECONDS / 4)
        known = {**await outbox.members(timer.server or 0, players, inf), **members}
        return {player for player, roles in known.items() if role in (roles or ())}

    return Next(await service.rounds.close(timer, find_barred))


@live_message(BOARD)
async def draw(service: Service, outbox: Outbox, live: Live, timer: Timer) -> Drawing | Next:
    if not (view := await service.matches.read(live.subject, timer, light=True)):
        return Next()
    match, again_at = view.match, None
    if match.outcome and live.message and match.newest_round <= live.edition:
        return Next()
    if match.newest_round <= live.edition < match.newest_turn and timer.at - match.turns[-1].at < BLIND_SECONDS:
        return Next(timer.at + EDIT_SECONDS / 2)  # the answer to a guess is about to become the board
    if match.closes_at and match.newest_round <= live.edition and live.message:
        if -EDIT_SECONDS < match.closes_at - timer.at < EDIT_SECONDS:  # an edit now would hold up the turn
            return Next(match.closes_at + EDIT_SECONDS)
        steps = min((match.closes_at - timer.at - 2) // COUNTDOWN_SECONDS, 60 // COUNTDOWN_SECONDS)
        again_at = match.closes_at - steps * COUNTDOWN_SECONDS if steps > 0 else None
    is_old = timer.at - (match.turns[-1].at if match.turns else match.started_at) > 3000
    return Drawing(
        boards.board(view),
        Next(again_at, OLD_EDIT_SECONDS if is_old else EDIT_SECONDS),
        max(match.newest_turn, live.edition),
        repost=True,
        keeps_files=True,
        previous=boards.shrunk(view, live.edition),
        after_post=partial(_after_turn, service, outbox, live, view),
    )


async def _after_turn(service: Service, outbox: Outbox, live: Live, view: MatchView) -> None:
    async def send(responder: Responder, look: Look) -> None:
        with suppress(*UNDELIVERED):
            await responder.send(boards.board(view, look=look))

    viewers = _viewers.get(view.match.id, {})
    behind = [viewers.pop(player) for player, (*_, seen) in list(viewers.items()) if seen < view.match.newest_turn]
    await asyncio.gather(*(send(responder, look) for responder, look, _ in behind))
    if view.match.outcome:
        await Prompts(outbox, service.matches).close_all(live.place, view.match)
