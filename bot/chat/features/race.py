"""Races: the one public message, the racers' buttons and the host's."""

from dataclasses import replace

from discord.app_commands import Range

from bot.chat.features.cancel import cancel
from bot.chat.features.start import open_game
from bot.chat.live.messages import Drawing, live_message
from bot.chat.live.scheduler import Next, job
from bot.chat.routing.context import Context
from bot.chat.routing.menus import FINISHED_BOARD
from bot.chat.routing.options import HARD, LANGUAGE, LENGTH, Length, choices, describe
from bot.chat.routing.registry import button, command
from bot.chat.sending.responder import Expect, Outbox
from bot.render.message import Button, Message, Tone, lines
from bot.render.races import message as render
from bot.render.races import results
from bot.service.app import Service
from bot.service.model.match import MatchView
from bot.service.model.options import Options
from bot.service.model.settings import LANGUAGES
from bot.service.model.summaries import RoundState
from bot.service.modes.race import RaceTry
from bot.service.races.races import MINUTES, ROUNDS, USUAL_MINUTES, Format
from bot.service.races.standings import RaceView
from bot.store.live import Live
from bot.store.races import RACE, Phase, SavedRace
from bot.store.values import Place, Timer
from engine.text import sentences, tr

Minutes = Range[int, MINUTES[0], MINUTES[-1]]
Rounds = Range[int, ROUNDS[0], ROUNDS[-1]]
EDIT_SECONDS = 2.5  # half the rate that Discord allows a channel
_MY_PLACE = tr("My place")


@command("absurdle race", tr("Race your friends: the same opening for all, each on a private board"))
@describe(
    length=LENGTH,
    hard=HARD,
    minutes=tr("How long it stays open; {minutes} if left out", minutes=USUAL_MINUTES),
    language=LANGUAGE,
    lobby=tr("Gather players first, and start everyone together"),
    rounds=tr("Play a series in a lobby, with totals and a podium"),
)
@choices(language=LANGUAGES)
async def race(
    context: Context,
    length: Length | None = None,
    hard: bool | None = None,
    minutes: Minutes = USUAL_MINUTES,
    language: str | None = None,
    lobby: bool | None = None,
    rounds: Rounds = 1,
) -> None:
    options, place = Options(length=length, hard=hard, language=language), context.responder.place
    found = await context.service.races.open(context.request, options, Format(minutes, rounds, lobby), place)
    if found.id != context.request.id:
        await context.send(Message(tr("A race is under way here already."), True, (_way_in(found),)))
    elif sent := await context.send(_message(await context.service.races.view(found.id), place)):
        await context.service.races.note_message(found.id, sent)


@button("race", Expect.PRIVATE, of_match=False)
async def play(context: Context) -> None:
    if await _is_open(context):
        await open_game(context, Options(mode=RaceTry.name, race=context.subject))


@button("race_join", Expect.PRIVATE, of_match=False)
async def join(context: Context) -> None:
    if not await _is_open(context):
        return
    joined = await context.service.races.join(context.request, context.subject)
    buttons = (_play_button(joined),) if joined.is_running else ()
    await context.send(Message(sentences(tr("You are in."), render.next_step(joined)), True, buttons))


@button("race_leave", Expect.IN_PLACE, of_match=False)
async def leave(context: Context) -> None:
    if await _is_open(context):
        await context.service.races.leave(context.request, context.subject)
        await context.responder.acknowledge()


@button("race_start", Expect.IN_PLACE, of_match=False)
async def start(context: Context) -> None:
    if await _is_open(context):
        await context.service.races.start(context.request, context.subject)
        await context.responder.acknowledge()  # the message is about to be redrawn


@button("race_stop", Expect.IN_PLACE, of_match=False)
async def stop(context: Context) -> None:
    """On the race's message, it only asks. The same button in private goes ahead."""
    if not await _is_open(context):
        return
    if context.responder.pressed and context.responder.pressed.is_private:
        await context.service.races.stop(context.request, context.subject)
        await context.replace(Message(tr("**This race was stopped.**"), private=True))
        return
    race = await context.service.races.for_its_host(context.request, context.subject)
    buttons = (stop_button(race), cancel.button(tr("Never mind")))
    await context.send(Message(tr("A race is under way here. Stop ends it for everyone."), True, buttons))


@button("race_end_round", Expect.IN_PLACE, of_match=False)
async def end_round(context: Context) -> None:
    """On the race's message, it only asks. The same button in private goes ahead."""
    races, number = context.service.races, context.seen or 1
    if context.responder.pressed and context.responder.pressed.is_private:
        await races.end_round(context.request, context.subject, number)
        await context.replace(Message(tr("That round is over."), private=True))
        return
    await races.for_its_host(context.request, context.subject)
    yes = end_round.button(tr("End round"), context.subject, number, tone=Tone.DANGER)
    question = tr("End this round now? Whoever is still playing loses it.")
    await context.send(Message(question, True, (yes, cancel.button(tr("Never mind")))))


@button("race_place", Expect.PRIVATE, of_match=False)
async def my_place(context: Context) -> None:
    await _send_place(context, context.subject)


@FINISHED_BOARD.offers(_MY_PLACE, 5, Tone.PRIMARY, when=lambda view: view.match.mode_name == RaceTry.name)
@button("place", Expect.PRIVATE)
async def place_of_try(context: Context) -> None:
    await _send_place(context, await context.service.races.of_try(context.request))


def _has_next_round(view: MatchView) -> bool:
    return isinstance(view.summary, RoundState) and view.summary.has_next


@FINISHED_BOARD.offers(tr("Next round"), 4, Tone.PRIMARY, when=_has_next_round)
@button("next_round", Expect.PRIVATE)
async def next_round(context: Context) -> None:
    races = context.service.races
    race = await races.settle(await races.of_try(context.request), context.request.at)
    if race.is_running and not await races.has_finished(race, context.request.player):
        context = replace(context, request=replace(context.request, match=None))
        await open_game(context, Options(mode=RaceTry.name, race=race.id))
    else:
        await _send_place(context, race.id)


@button("race_update", Expect.IN_PLACE, of_match=False)
async def update(context: Context) -> None:
    """Redraw on request. As a user's app, the bot can edit the message only for 15 minutes, and not after a restart."""
    await context.service.races.settle(context.subject, context.request.at)
    await context.replace(_message(await context.service.races.view(context.subject), context.responder.place))


@button("rematch", of_match=False)
async def rematch(context: Context) -> None:
    last = await context.service.races.view(context.subject)
    rules, old = last.puzzle.rules, last.race
    await race(context, rules.length, rules.hard, old.minutes, last.lexicon.language.code, old.has_lobby, old.rounds)


@job(RACE)
async def keep_time(service: Service, outbox: Outbox, timer: Timer) -> Next:
    return Next(await service.races.keep_time(timer))


@live_message(RACE)
async def draw(service: Service, outbox: Outbox, live: Live, timer: Timer) -> Drawing | Next:
    race = await service.races.settle(live.subject, timer.at)
    is_waiting = race.phase in (Phase.COUNTDOWN, Phase.RESULTS) and not race.closed
    if is_waiting and 0 < race.ends_at - timer.at < EDIT_SECONDS:  # an edit now would hold up the one that shows Play
        return Next(race.ends_at)
    view = await service.races.view(race.id)
    has_results = bool(race.closed and (view.placed or view.totals))
    # Each later round of a series, and its podium, is a new message where the bot can post.
    edition = race.finished if race.is_running else race.rounds if race.closed and view.totals else 0
    edition = live.edition if outbox.obstacle(live.place) else max(edition, live.edition)
    earlier = tr("That round is over.") if race.closed else results.totals(view, 3)
    then = Next(rest=EDIT_SECONDS)
    return Drawing(_message(view, live.place), then, edition, repost=has_results, previous=Message(earlier))


def stop_button(race: SavedRace) -> Button:
    return stop.button(tr("Stop the race"), race.id, tone=Tone.DANGER)


async def point_to_race(context: Context) -> bool:
    """Answer a guess that has no board with the way into the channel's race. Return False if there is no such race."""
    open_race = None if context.press else await context.service.races.under_way(context.request)
    if open_race is None:
        return False
    if open_race.is_running and await context.service.races.has_finished(open_race, context.request.player):
        return False
    step = render.next_step(open_race) or tr("Press Play to open your board.")
    await context.send(Message(sentences(tr("A race is under way here already."), step), True, (_way_in(open_race),)))
    return True


async def _send_place(context: Context, id_: int) -> None:
    """Offer Play too, since in a busy channel the race's message scrolls away between rounds."""
    view = await context.service.races.view(id_)
    race, player = view.race, context.request.player
    has_more = race.finished + 1 < race.rounds or not any(each.player == player for each in view.tries)
    may_play = not race.closed and (has_more or not race.is_running)
    look = (await context.service.matches.load(context.request)).private_look
    leaders = render.progress(view, look, 5) if race.is_running else None
    text = lines(render.title(view), results.own_place(view, player), leaders, render.next_step(race))
    await context.send(Message(text, True, (_play_button(race),) if may_play else ()))


async def _is_open(context: Context) -> bool:
    """Use a press on the race's message to keep that message right. If the race is over, answer with its result."""
    races, responder = context.service.races, context.responder
    if not responder.pressed or responder.pressed.is_private:
        return True
    await races.note_message(context.subject, responder.pressed.id)  # a kill may have lost the message's id
    is_over = (await races.settle(context.subject, context.request.at)).closed
    if is_over or not responder.place.reachable:
        responder.expect(Expect.IN_PLACE)
    if is_over and responder.in_place:
        await context.replace(_message(await races.view(context.subject), responder.place))
        return False
    if not responder.place.reachable and responder.in_place:
        await responder.acknowledge()  # its token lets the bot edit the message for another 15 minutes
    return True


def _message(view: RaceView, place: Place) -> Message:
    by_hand = () if place.reachable or view.race.closed else (update.button(tr("Update"), view.race.id),)
    file = results.file(view, render.race(view, has_file=False))
    return Message(render.race(view), buttons=(*_buttons(view), *by_hand), attachment=file)


def _buttons(view: RaceView) -> tuple[Button, ...]:
    race, id_ = view.race, view.race.id
    is_over, is_running, number = race.closed, race.is_running, race.finished + 1
    offered = (
        (is_over, rematch.button(tr("Rematch"), id_, tone=Tone.PRIMARY)),
        (is_running, _play_button(race)),
        (
            not is_over and (not is_running or number < race.rounds),
            join.button(tr("Join"), id_, tone=Tone.SECONDARY if is_running else Tone.PRIMARY),
        ),
        (not is_over and race.phase is Phase.LOBBY, start.button(tr("Start"), id_)),
        (not is_over and race.phase is Phase.LOBBY and not race.finished, leave.button(tr("Leave"), id_)),
        (view.placed or view.totals, my_place.button(_MY_PLACE, id_)),
        (is_running and race.rounds > 1, end_round.button(tr("End round"), id_, number)),
        (not is_over, stop.button(tr("Stop"), id_, tone=Tone.DANGER)),
    )
    return tuple(each for applies, each in offered if applies)


def _play_button(race: SavedRace) -> Button:
    return play.button(tr("Play"), race.id, tone=Tone.PRIMARY)


def _way_in(race: SavedRace) -> Button:
    return _play_button(race) if race.is_running else join.button(tr("Join"), race.id, tone=Tone.PRIMARY)
