"""Games by vote: backing a word, the round's timer, and the board that keeps the count."""

from dataclasses import replace
from functools import partial

from bot.chat.features.start import open_game
from bot.chat.live import boards
from bot.chat.live.messages import Drawing, live_message
from bot.chat.live.prompts import Prompts
from bot.chat.live.scheduler import Next, job
from bot.chat.routing.context import Context
from bot.chat.routing.menus import FINISHED_BOARD, MORE
from bot.chat.routing.registry import BUTTONS, button
from bot.chat.sending.responder import Expect, Outbox
from bot.render import voting as render
from bot.render.message import Message, Tone
from bot.service.app import Service
from bot.service.model.match import MatchView, Pending
from bot.service.modes.challenge import Challenge
from bot.service.voting.voting import Late
from bot.store.live import Live
from bot.store.values import Timer
from bot.store.votes import SHORT_SECONDS, VOTE
from engine.text import tr

# Discord allows about five edits in five seconds, and three in six for a message over an hour old.
EDIT_SECONDS, OLD_EDIT_SECONDS = 1.2, 2.1
COUNTDOWN_SECONDS = 5
_REPLY_SECONDS = 2  # a closed round's board is not edited for this long, since that would hold up its turn
_CROWD = 4  # players, at which an ordinary game suggests a vote


async def propose(context: Context, pending: Pending, seen: int | None) -> None:
    """Count a word as the player's choice. A press on the board gets no message, which would push the board away."""
    responder, match = context.responder, pending.view.match
    if not responder.in_place:
        responder.expect(Expect.PRIVATE)
    result = await context.service.voting.choose(context.request, pending, seen, responder.place)
    word = match.upper(pending.word)
    if isinstance(result, Late):
        again = BUTTONS["word"].button(tr("Propose {word}", word=word), match.id, word=pending.word, tone=Tone.PRIMARY)
        is_playable = not result.match.outcome and result.played != pending.word
        await context.send(Message(render.late(word, result), True, (again,) if is_playable else ()))
    elif responder.in_place and responder.pressed and not responder.pressed.is_private:
        await responder.acknowledge()
    else:
        await context.send(render.chosen(word, result))
    responder.lend_token(match.id)
    await context.service.voting.show_if_behind(match)


@button(render.CHOOSE, Expect.IN_PLACE, focuses=True)
async def back(context: Context) -> None:
    assert context.press
    pending = await context.service.turns.guess(context.request, context.press.word, context.seen)
    assert isinstance(pending, Pending)
    await propose(context, pending, context.seen)


@MORE.offers(tr("My scores"), 25, when=lambda view: view.match.vote_seconds and view.match.has_guesses)
@button("scores", Expect.PRIVATE)
async def my_scores(context: Context) -> None:
    await send_scores(context, await context.service.turns.show(context.request))


async def send_scores(context: Context, view: MatchView) -> None:
    choices = await context.service.voting.choices(context.request, view)
    await context.send(render.personal_scores(view.match, context.request.player, choices))


def _was_crowded(view: MatchView) -> bool:
    return not view.match.vote_seconds and len(view.match.guessers) >= _CROWD


@FINISHED_BOARD.offers(tr("Play again by vote"), 5, Tone.PRIMARY, when=_was_crowded)
@button("again_by_vote")
async def again_by_vote(context: Context) -> None:
    options = await context.service.starting.like(context.request)
    mode = None if options.mode == Challenge.name else options.mode
    await open_game(context, replace(options, mode=mode, target=None, vote=None, together=True))


@job(VOTE)
async def close_round(service: Service, outbox: Outbox, timer: Timer) -> Next:
    return Next(await service.voting.close_round(timer))


@live_message(VOTE)
async def draw(service: Service, outbox: Outbox, live: Live, timer: Timer) -> Drawing | Next:
    view = await service.matches.read(live.subject, timer)
    if not (view and view.ballot):
        return Next()
    match, closes_at, again_at = view.match, view.ballot.closes_at, None
    is_shown = view.ballot.edition <= live.edition
    if is_shown and closes_at and not match.outcome and closes_at <= timer.at < closes_at + _REPLY_SECONDS:
        return Next(closes_at + _REPLY_SECONDS)
    is_short = match.vote_seconds <= SHORT_SECONDS
    if (
        is_short
        and closes_at
        and not match.outcome
        and (steps := int((closes_at - timer.at - 1) // COUNTDOWN_SECONDS)) > 0
    ):
        again_at = closes_at - steps * COUNTDOWN_SECONDS
    is_old = not is_short or timer.at - match.active_at > 3000
    return Drawing(
        boards.board(view),
        Next(again_at, OLD_EDIT_SECONDS if is_old else EDIT_SECONDS),
        view.ballot.edition,
        repost=not match.outcome,
        keeps_files=True,
        previous=boards.shrunk_edition(view, live.edition),
        after_post=partial(Prompts(outbox, service.matches).close_all, live.place, match) if match.outcome else None,
    )
