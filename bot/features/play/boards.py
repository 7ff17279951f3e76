"""Post boards with their buttons, and keep one full board for each match by shrinking the one before."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from cachetools import TTLCache

from bot.chat.live import Drawing, live_message, take_over
from bot.chat.members import UNDELIVERED
from bot.chat.outbox import Outbox
from bot.chat.registry import Action, Context
from bot.chat.responder import Responder
from bot.chat.scheduler import Next
from bot.core.app import App
from bot.core.errors import Unavailable
from bot.core.hooks import Hooks
from bot.core.match import MatchView
from bot.core.request import Place, Timer
from bot.core.settings import Look
from bot.core.timers import BOARD, Live
from bot.features.play import store
from bot.features.play import view as render
from bot.features.play.rules import Held, Petition
from bot.views.message import Button, Message, Press, Tone
from engine.text import Text, tr

# Discord allows about five edits in five seconds, and three in six for a message over an hour old.
EDIT_SECONDS, OLD_EDIT_SECONDS = 1.2, 2.1
_COUNT_EVERY = 5

_ANSWER_SECONDS = 5  # within which the answer to a guess becomes the board
_ASKED_ALREADY = Message(tr("That has just been asked: see the message beside this one."))

# These run once the guess of a player has been held back, to answer them.
ACKNOWLEDGE: Hooks[Callable[[Context, Held], Awaitable[None]]] = Hooks()
# By match and player: those with a view of their own, such as a screen reader's, who wait for the next turn.
# Each has the newest turn at the time of their guess.
_viewers: TTLCache[int, dict[int, tuple[Responder, Look, int]]] = TTLCache(10_000, 14 * 60)


class _Offer(NamedTuple):
    place: int
    label: Text
    action: Action
    tone: Tone
    when: Callable[[MatchView], object] | None


class Menu:
    """A row of buttons that belongs to a match. Each feature adds its own."""

    def __init__(self) -> None:
        self._entries: list[_Offer] = []

    def offers(
        self, label: Text, place: int, tone: Tone = Tone.SECONDARY, when: Callable[[MatchView], object] | None = None
    ) -> Callable[[Action], Action]:
        """Put a button on this menu, for the matches that satisfy `when`. Buttons are sorted by `place`."""

        def add(action: Action) -> Action:
            self._entries.append(_Offer(place, label, action, tone, when))
            self._entries.sort(key=lambda entry: entry.place)
            return action

        return add

    def buttons(self, view: MatchView, seen: int | None = None) -> tuple[Button, ...]:
        """Make the buttons. Each one's id holds the newest turn that whoever presses it has seen."""
        id_, turn = view.match.id, view.match.newest_turn if seen is None else seen
        offered = (entry for entry in self._entries if entry.when is None or entry.when(view))
        return tuple(Button(each.label, Press(each.action.name, id_, turn), each.tone) for each in offered)


OPEN_BOARD, FINISHED_BOARD, MORE = Menu(), Menu(), Menu()


def board_message(view: MatchView, note: Text | None = None, look: Look | None = None) -> Message:
    """Return the channel's board with its buttons, or a private copy if a `look` is given."""
    menu = FINISHED_BOARD if view.match.outcome else OPEN_BOARD
    return replace(render.board(view, note, look), buttons=menu.buttons(view))


def shrunk(view: MatchView, revision: int) -> Message:
    return Message(render.shrunk(view, revision or view.match.given))


async def post_board(context: Context, view: MatchView, note: Text | None = None) -> None:
    """Answer with a board. A board that Discord forces to be private does not become the channel's."""
    if view.match.is_private:
        in_place = context.responder.in_place and context.request.match == view.match.id
        await (context.replace if in_place else context.send)(board_message(view, note, view.private_look))
        return
    message = await context.send(board_message(view, note))
    try:
        if view.match.pending:
            send_next_turn(context, view)
        elif view.private_look != view.settings.look:
            await context.send(board_message(view, look=view.personal_look))
    finally:
        if message:
            await take_over_board(context, view, message, context.responder.place)


def send_next_turn(context: Context, view: MatchView) -> None:
    """Have the next turn sent in private to a player whose guess is waiting, if they have a view of their own."""
    if view.private_look != view.settings.look:
        viewer = context.responder, view.private_look, view.match.newest_turn
        _viewers[view.match.id] = _viewers.get(view.match.id, {}) | {context.request.player: viewer}


async def take_over_board(context: Context, view: MatchView, message: int, place: Place) -> None:
    match = view.match
    shrinks = view.settings.shrink_boards or match.entrants  # a countdown must not stay
    new = Live(BOARD, match.id, place, message, match.revision)
    await take_over(context.app, context.outbox, new, lambda old: shrunk(view, old.edition) if shrinks else None)
    if match.pending:  # its reply may have been drawn on the board before this one
        with suppress(Unavailable):
            await context.app.write(store.redraw_if_changed, BOARD, match)


async def post_petition(context: Context, petition: Petition, message: Message) -> None:
    if sent := await context.send(message):
        new = Live(petition.kind, petition.match.id, context.responder.place, sent)
        await take_over(context.app, context.outbox, new, lambda _: _ASKED_ALREADY)
        with suppress(Unavailable):
            await context.app.write(store.redraw_if_changed, petition.kind, petition.match)


@live_message(BOARD)
async def draw(app: App, outbox: Outbox, live: Live, timer: Timer) -> Drawing | Next:
    if not (view := await app.matches.read(live.subject, light=True)):
        return Next()
    match, again_at = view.match, None
    if match.outcome and live.message and match.newest_round <= live.edition:
        return Next()
    if match.newest_round <= live.edition < match.newest_turn and timer.at - match.turns[-1].at < _ANSWER_SECONDS:
        return Next(timer.at + EDIT_SECONDS / 2)  # the answer to a guess is about to become the board
    if match.closes_at and match.newest_round <= live.edition and live.message:
        if -EDIT_SECONDS < match.closes_at - timer.at < EDIT_SECONDS:  # an edit now would hold up the turn
            return Next(match.closes_at + EDIT_SECONDS)
        steps = min((match.closes_at - timer.at - 2) // _COUNT_EVERY, 60 // _COUNT_EVERY)
        again_at = match.closes_at - steps * _COUNT_EVERY if steps > 0 else None
    is_old = timer.at - (match.turns[-1].at if match.turns else match.started_at) > 3000
    view = await app.matches.detailed(view, timer)
    return Drawing(
        board_message(view),
        Next(again_at, OLD_EDIT_SECONDS if is_old else EDIT_SECONDS),
        max(match.newest_turn, live.edition),
        repost=True,
        previous=shrunk(view, live.edition),
        after=partial(_show_viewers, view),
    )


async def _show_viewers(view: MatchView) -> None:
    async def send(responder: Responder, look: Look) -> None:
        with suppress(*UNDELIVERED):
            await responder.send(board_message(view, look=look))

    viewers = _viewers.get(view.match.id, {})
    behind = [viewers.pop(player) for player, (*_, seen) in list(viewers.items()) if seen < view.match.newest_turn]
    await asyncio.gather(*(send(responder, look) for responder, look, _ in behind))
