"""Races: the one public message, the racers' buttons and the host's."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from bot.chat.live import Drawing, live_message
from bot.chat.options import HARD, LANGUAGE, LENGTH, Length, Range, choices, describe
from bot.chat.outbox import Outbox
from bot.chat.registry import CONNECTED, Context, Handler, around, button, cancel, command
from bot.chat.responder import Expect
from bot.chat.scheduler import Next, job
from bot.core.app import App
from bot.core.errors import Unavailable
from bot.core.match import MatchView
from bot.core.refusals import NeedsConfirming, NoGame
from bot.core.request import Place, Timer
from bot.core.settings import LANGUAGES
from bot.core.timers import Live
from bot.features.play.boards import FINISHED_BOARD
from bot.features.play.commands.give_up import ENDS_IT_FOR_ALL, ask_to_confirm
from bot.features.play.commands.start import open_game
from bot.features.play.modes import Options
from bot.features.play.rules import show_open
from bot.features.race import results, rules, store
from bot.features.race import view as render
from bot.features.race.modes import RaceTry, RoundState
from bot.features.race.rules import MINUTES, ROUNDS, USUAL_MINUTES, Format, RaceView, may_run
from bot.features.race.store import RACE, Phase, Race
from bot.views.message import Accent, Button, Message, Tone, lines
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
    found = await rules.open_race(context.app, context.request, options, Format(minutes, rounds, lobby), place)
    if found.id != context.request.id:
        await context.send(Message(tr("A race is under way here already."), True, (_way_in(found),)))
    elif sent := await context.send(_message(await rules.race_view(context.app, found.id), place)):
        await rules.note_race_message(context.app, found.id, sent)


@button("race", Expect.PRIVATE, of_match=False)
async def play(context: Context) -> None:
    if await _is_open(context):
        await open_game(context, Options(mode=RaceTry.name, subject=context.subject))


@button("race_join", Expect.PRIVATE, of_match=False)
async def join(context: Context) -> None:
    if not await _is_open(context):
        return
    joined = await rules.join(context.app, context.request, context.subject)
    buttons = (_play_button(joined),) if joined.is_running else ()
    await context.send(Message(sentences(tr("You are in."), render.next_step(joined)), True, buttons))


@button("race_leave", Expect.IN_PLACE, of_match=False)
async def leave(context: Context) -> None:
    if await _is_open(context):
        await rules.leave(context.app, context.request, context.subject)
        await context.responder.acknowledge()


@button("race_start", Expect.IN_PLACE, of_match=False)
async def start(context: Context) -> None:
    if await _is_open(context):
        await rules.start(context.app, context.request, context.subject)
        await context.responder.acknowledge()  # the message is about to be redrawn


@button("race_stop", Expect.IN_PLACE, of_match=False)
async def stop(context: Context) -> None:
    """On the race's message, it only asks. The same button in private goes ahead."""
    if not await _is_open(context):
        return
    if context.responder.pressed and context.responder.pressed.is_private:
        await rules.cut_short(context.app, context.request, context.subject)
        await context.replace(Message(tr("**This race was stopped.**"), private=True))
        return
    race = await rules.for_its_host(context.app, context.request, context.subject)
    buttons = (stop_button(race), cancel.button(tr("Never mind")))
    await context.send(Message(tr("A race is under way here. Stop ends it for everyone."), True, buttons))


@button("race_end_round", Expect.IN_PLACE, of_match=False)
async def end_round(context: Context) -> None:
    """On the race's message, it only asks. The same button in private goes ahead."""
    app, number = context.app, context.seen or 1
    if context.responder.pressed and context.responder.pressed.is_private:
        await rules.cut_short(app, context.request, context.subject, number)
        await context.replace(Message(tr("That round is over."), private=True))
        return
    await rules.for_its_host(app, context.request, context.subject)
    yes = end_round.button(tr("End round"), context.subject, number, tone=Tone.DANGER)
    question = tr("End this round now? Whoever is still playing loses it.")
    await context.send(Message(question, True, (yes, cancel.button(tr("Never mind")))))


@button("race_place", Expect.PRIVATE, of_match=False)
async def my_place(context: Context) -> None:
    await _send_place(context, context.subject)


@FINISHED_BOARD.offers(_MY_PLACE, 5, Tone.PRIMARY, when=lambda view: isinstance(view.match.mode, RaceTry))
@button("place", Expect.PRIVATE)
async def place_of_try(context: Context) -> None:
    await _send_place(context, await rules.of_try(context.app, context.request))


def _has_next_round(view: MatchView) -> bool:
    return bool((state := view.detail(RoundState)) and state.has_next)


@FINISHED_BOARD.offers(tr("Next round"), 4, Tone.PRIMARY, when=_has_next_round)
@button("next_round", Expect.PRIVATE)
async def next_round(context: Context) -> None:
    app = context.app
    race = await rules.settle(app, await rules.of_try(app, context.request), context.request.at)
    if race.is_running and not await rules.is_finished_by(app, race, context.request.player):
        context = replace(context, request=replace(context.request, match=None))
        await open_game(context, Options(mode=RaceTry.name, subject=race.id))
    else:
        await _send_place(context, race.id)


@button("race_update", Expect.IN_PLACE, of_match=False)
async def update(context: Context) -> None:
    """Redraw on request. As a user's app, the bot can edit the message only for 15 minutes, and not after a restart."""
    await rules.settle(context.app, context.subject, context.request.at)
    await context.replace(_message(await rules.race_view(context.app, context.subject), context.responder.place))


@button("rematch", of_match=False)
async def rematch(context: Context) -> None:
    last = await rules.race_view(context.app, context.subject)
    played, old = last.puzzle.rules, last.race
    await race(context, played.length, played.hard, old.minutes, last.lexicon.language.code, old.has_lobby, old.rounds)


@job(RACE)
async def keep_time(app: App, outbox: Outbox, timer: Timer) -> Next:
    return Next(await rules.keep_time(app, timer))


@live_message(RACE)
async def draw(app: App, outbox: Outbox, live: Live, timer: Timer) -> Drawing | Next:
    race = await rules.settle(app, live.subject, timer.at)
    is_waiting = race.phase in (Phase.COUNTDOWN, Phase.RESULTS) and not race.closed
    if is_waiting and 0 < race.ends_at - timer.at < EDIT_SECONDS:  # an edit now would hold up the one that shows Play
        return Next(race.ends_at)
    view = await rules.race_view(app, race.id)
    has_results = bool(race.closed and (view.placed or view.totals))
    # Each later round of a series, and its podium, is a new message where the bot can post.
    edition = race.finished if race.is_running else race.rounds if race.closed and view.totals else 0
    edition = live.edition if outbox.obstacle(live.place) else max(edition, live.edition)
    earlier = tr("That round is over.") if race.closed else results.totals(view, 3)
    then = Next(rest=EDIT_SECONDS)
    return Drawing(_message(view, live.place), then, edition, repost=has_results, previous=Message(earlier))


@CONNECTED
async def resume(app: App, is_ours: Callable[[int], bool]) -> None:
    """Stop the time that the bot was down from counting."""
    with suppress(Unavailable):
        await app.write(store.resume, app.clock(), is_ours)


def stop_button(race: Race) -> Button:
    return stop.button(tr("Stop the race"), race.id, tone=Tone.DANGER)


async def _send_place(context: Context, id_: int) -> None:
    """Offer Play too, since in a busy channel the race's message scrolls away between rounds."""
    view = await rules.race_view(context.app, id_)
    race, player = view.race, context.request.player
    has_more = race.finished + 1 < race.rounds or not any(each.player == player for each in view.tries)
    may_play = not race.closed and (has_more or not race.is_running)
    look = (await context.app.matches.load(context.request)).private_look
    leaders = render.progress(view, look, 5) if race.is_running else None
    text = lines(render.title(view), results.own_place(view, player), leaders, render.next_step(race))
    await context.send(Message(text, True, (_play_button(race),) if may_play else (), accent=Accent.PAGE))


async def _is_open(context: Context) -> bool:
    """Use a press on the race's message to keep that message right. If the race is over, answer with its result."""
    app, responder = context.app, context.responder
    if not responder.pressed or responder.pressed.is_private:
        return True
    await rules.note_race_message(app, context.subject, responder.pressed.id)  # a kill may have lost the message's id
    is_over = (await rules.settle(app, context.subject, context.request.at)).closed
    if is_over or not responder.place.reachable:
        responder.expect(Expect.IN_PLACE)
    if is_over and responder.in_place:
        await context.replace(_message(await rules.race_view(app, context.subject), responder.place))
        return False
    if not responder.place.reachable and responder.in_place:
        await responder.acknowledge()  # its token lets the bot edit the message for another 15 minutes
    return True


def _message(view: RaceView, place: Place) -> Message:
    by_hand = () if place.reachable or view.race.closed else (update.button(tr("Update"), view.race.id),)
    accent = Accent.PLAYING if not view.race.closed else Accent.WON if view.placed or view.totals else Accent.OVER
    file = results.file(view, render.race(view, has_file=False))
    return Message(render.race(view), buttons=(*_buttons(view), *by_hand), attachment=file, accent=accent)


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


def _play_button(race: Race) -> Button:
    return play.button(tr("Play"), race.id, tone=Tone.PRIMARY)


def _way_in(race: Race) -> Button:
    return _play_button(race) if race.is_running else join.button(tr("Join"), race.id, tone=Tone.PRIMARY)


@around("/guess")
async def point_to_race(context: Context, handler: Handler) -> None:
    """Answer a guess that has no board with the way into the channel's race."""
    try:
        await handler(context)
    except NoGame:
        app, request = context.app, context.request
        race = await rules.under_way(app, request)
        if not race or (race.is_running and await rules.is_finished_by(app, race, request.player)):
            raise
        step = render.next_step(race) or tr("Press Play to open your board.")
        await context.send(Message(sentences(tr("A race is under way here already."), step), True, (_way_in(race),)))


@around("/giveup")
async def ask_about_the_race(context: Context, handler: Handler) -> None:
    """Where a race is open, its host may mean the race, so they are asked before any game is ended."""
    request, race = context.request, await rules.under_way(context.app, context.request)
    try:
        if race and may_run(request, race) and not (request.key and request.key.player):
            raise NeedsConfirming(ENDS_IT_FOR_ALL, (await show_open(context.app, request)).match, "give_up")
        await handler(context)
    except (NoGame, NeedsConfirming) as refused:
        if race is None:
            raise
        await context.send(_about_the_race(refused, race, may_stop=may_run(request, race)).as_question())


def _about_the_race(refused: NoGame | NeedsConfirming, race: Race, *, may_stop: bool) -> Message:
    """Answer `/giveup` where a race is open, and it ended no game. Any game that it may have meant is asked about."""
    own_try = ask_to_confirm(refused) if isinstance(refused, NeedsConfirming) else None
    if not may_stop:
        return own_try or Message(tr("A race is under way here. Only its host or a moderator can stop it."), True)
    offer = tr("A race is under way here. Stop ends it for everyone.")
    if own_try is None:
        return Message(offer, True, (stop_button(race),))
    return Message(lines(own_try.text, offer), True, (*own_try.buttons, stop_button(race)))
