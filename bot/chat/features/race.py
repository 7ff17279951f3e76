"""Races: the one public message, and each racer's way in."""

from discord.app_commands import Range

from bot.chat.features.start import open_game
from bot.chat.live.messages import Drawing, live_message
from bot.chat.live.scheduler import Next, job
from bot.chat.routing.context import Context
from bot.chat.routing.options import HARD, LANGUAGE, LENGTH, Length, choices, describe
from bot.chat.routing.registry import button, command
from bot.chat.sending.responder import Expect, Outbox
from bot.render import races as render
from bot.render.message import Message, Tone
from bot.service.app import Service
from bot.service.model.settings import LANGUAGES
from bot.service.modes.base import Options
from bot.service.modes.race import RaceTry
from bot.service.races.races import MINUTES, USUAL_MINUTES, RaceView
from bot.store.live import Live
from bot.store.races import RACE
from bot.store.values import Place, Timer
from engine.text import tr

Minutes = Range[int, MINUTES[0], MINUTES[-1]]
EDIT_SECONDS = 2.5  # half the rate that Discord allows a channel


@command("absurdle race", tr("Race your friends: the same opening for all, each on a private board"))
@describe(
    length=LENGTH,
    hard=HARD,
    minutes=tr("How long it stays open; {minutes} if left out", minutes=USUAL_MINUTES),
    language=LANGUAGE,
)
@choices(language=LANGUAGES)
async def race(
    context: Context,
    length: Length | None = None,
    hard: bool | None = None,
    minutes: Minutes = USUAL_MINUTES,
    language: str | None = None,
) -> None:
    options = Options(length=length, hard=hard, language=language)
    view = await context.service.races.open(context.request, options, minutes, context.responder.place)
    if view.race.id != context.request.id:
        join = play.button(tr("Play"), view.race.id, tone=Tone.PRIMARY)
        await context.send(Message(tr("A race is under way here already."), True, (join,)))
    elif sent := await context.send(_message(view, context.responder.place)):
        await context.service.races.note_message(view.race.id, sent)


@button("race", Expect.PRIVATE, of_match=False)
async def play(context: Context) -> None:
    if (pressed := context.responder.pressed) and not pressed.is_private:  # a kill may have lost the message's id
        await context.service.races.note_message(context.subject, pressed.id)
    await open_game(context, Options(mode=RaceTry.name, round=context.subject))


@button("race_update", Expect.IN_PLACE, of_match=False)
async def update(context: Context) -> None:
    """Redraw on request. As a user's app, the bot can edit the message only for 15 minutes, and not after a restart."""
    await context.replace(
        _message(await context.service.races.settle(context.subject, context.request.at), context.responder.place)
    )


@button("rematch", of_match=False)
async def rematch(context: Context) -> None:
    last = await context.service.races.view(context.subject)
    await race(context, last.puzzle.rules.length, last.puzzle.rules.hard, last.race.minutes, last.lexicon.language.code)


@job(RACE)
async def close_when_due(service: Service, outbox: Outbox, timer: Timer) -> Next:
    view = await service.races.settle(timer.subject, timer.at)
    return Next(None if view.race.closed else view.closes_at)


@live_message(RACE)
async def draw(service: Service, outbox: Outbox, live: Live, timer: Timer) -> Drawing:
    view = await service.races.settle(live.subject, timer.at)
    return Drawing(_message(view, live.place), Next(rest=EDIT_SECONDS), repost=bool(view.race.closed and view.placed))


def _message(view: RaceView, place: Place) -> Message:
    id_, text = view.race.id, render.race(view)
    if not view.race.closed:
        by_hand = () if place.reachable else (update.button(tr("Update"), id_),)
        return Message(text, buttons=(play.button(tr("Play"), id_, tone=Tone.PRIMARY), *by_hand))
    return Message(
        text, buttons=(rematch.button(tr("Rematch"), id_, tone=Tone.PRIMARY),), attachment=render.race_file(view)
    )
