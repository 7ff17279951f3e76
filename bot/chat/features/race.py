"""Races: the one public message, and each racer's way in."""

from discord.app_commands import Range

from bot.chat.features.start import open_game
from bot.chat.live.scheduler import Scheduler
from bot.chat.routing.context import Context
from bot.chat.routing.options import HARD, LANGUAGE, LENGTH, Length, choices, describe
from bot.chat.routing.registry import button, command, job
from bot.chat.sending.responder import Expect, Place
from bot.render import rounds as render
from bot.render.message import Message, Tone
from bot.service.model.settings import LANGUAGES
from bot.service.modes.base import Options
from bot.service.modes.race import Race
from bot.service.races.races import MINUTES, USUAL_MINUTES, RaceView
from engine.text import tr

Minutes = Range[int, MINUTES[0], MINUTES[-1]]
EDITS_PER_SECOND = 10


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
    races, request, place = context.service.races, context.request, context.responder.place
    view = await races.open(
        request, length, hard, minutes, language, reachable=place.reachable, may_attach=place.may_attach
    )
    if view.race.id != request.id:
        join = play.button(tr("Play"), view.race.id, tone=Tone.PRIMARY)
        await context.send(Message(tr("A race is under way here already."), True, (join,)))
    elif sent := await context.send(_message(view)):
        await races.note_message(view.race, sent)


@button("race", Expect.PRIVATE)
async def play(context: Context) -> None:
    await open_game(context, Options(mode=Race.name, round=context.request.game or 0))


@button("race_update", Expect.IN_PLACE)
async def update(context: Context) -> None:
    """Where the bot is only a user's app, it can edit the message for 15 minutes, and not after a restart."""
    await context.replace(_message(await context.service.races.settle(context.request.game or 0, context.request.at)))


@button("rematch")
async def rematch(context: Context) -> None:
    last = await context.service.races.view(context.request.game or 0)
    await race(context, last.puzzle.rules.length, last.puzzle.rules.hard, last.race.minutes, last.lexicon.language.code)


@job
async def tend_races(scheduler: Scheduler) -> None:
    races = await scheduler.service.races.to_tend()
    scheduler.start(_tend, (each.id for each in races if scheduler.is_ours(each.server)), EDITS_PER_SECOND)


async def _tend(scheduler: Scheduler, id_: int) -> None:
    view = await scheduler.service.races.settle(id_)
    state = view.race
    place = Place(state.channel, state.server, state.reachable, state.may_attach)
    if not state.message or await scheduler.outbox.edit(place, state.message, _message(view)):
        await scheduler.service.races.note_shown(view)


def _message(view: RaceView) -> Message:
    id_, text = view.race.id, render.race(view)
    if not view.race.closed:
        by_hand = (update.button(tr("Update"), id_),) * (not view.race.reachable)
        return Message(text, buttons=(play.button(tr("Play"), id_, tone=Tone.PRIMARY), *by_hand))
    return Message(
        text, buttons=(rematch.button(tr("Rematch"), id_, tone=Tone.PRIMARY),), attachment=render.race_file(view)
    )
