"""Opening a game, and closing one that has been left in its way."""

from dataclasses import replace

from bot.chat.options import HARD, LANGUAGE, LENGTH, Length, Range, choices, describe
from bot.chat.registry import Context, button, command, refusal
from bot.chat.responder import Expect
from bot.core.refusals import Finished, NoGame, NoOpenGame, WrongChannel
from bot.core.settings import LANGUAGES, OFFERS, OPPONENTS, PACES, Pace
from bot.features.play import rules, starting
from bot.features.play import view as render
from bot.features.play.boards import ACKNOWLEDGE, FINISHED_BOARD, board_message, post_board, take_over_board
from bot.features.play.commands.show import show_board, show_in_private, to_the_channel, undo
from bot.features.play.modes import Challenge, Options
from bot.features.play.rules import Held
from bot.features.play.starting import GameUnderWay, LeftOver
from bot.features.play.wording import wording_of
from bot.views.message import Button, Message, Press, Tone, small
from engine import Opponent
from engine.rules import LENGTHS, MAX_SEED
from engine.text import Text, tr

Seed = Range[int, 0, MAX_SEED]
_SOLO = tr("Play alone, on a board that only you can see")


@command("absurdle start", tr("Open a game for this channel, or one of your own"), private_with=("seed", "solo"))
@describe(
    length=LENGTH,
    opponent=tr("Classic keeps the most words, perfect looks ahead, fixed has a secret word"),
    hard=HARD,
    seed=tr("Play the fixed opponent's word from another game"),
    solo=_SOLO,
    language=LANGUAGE,
    pace=OFFERS["pace"].description,
)
@choices(opponent=OPPONENTS, language=LANGUAGES, pace=PACES)
async def start(
    context: Context,
    length: Length | None = None,
    opponent: str | None = None,
    hard: bool | None = None,
    seed: Seed | None = None,
    solo: bool = False,
    language: str | None = None,
    pace: str | None = None,
) -> None:
    chosen = Opponent(opponent) if opponent else None
    await open_game(
        context, Options(length=length, opponent=chosen, hard=hard, seed=seed, solo=solo, language=language, pace=pace)
    )


@command("absurdle challenge", tr("Corner the opponent into one particular word"), private_with=("solo",))
@describe(
    target=tr("The word to force; leave it out and I pick one"), length=LENGTH, hard=HARD, solo=_SOLO, language=LANGUAGE
)
@choices(language=LANGUAGES)
async def challenge(
    context: Context,
    target: str | None = None,
    length: Length | None = None,
    hard: bool | None = None,
    solo: bool = False,
    language: str | None = None,
) -> None:
    await open_game(
        context, Options(mode=Challenge.name, target=target, length=length, hard=hard, solo=solo, language=language)
    )


@FINISHED_BOARD.offers(tr("Play again"), 20, Tone.PRIMARY, when=lambda view: view.match.mode.offers_again)
@button("again", Expect.MATCH)
async def again(context: Context) -> None:
    await open_game(context, await starting.like(context.app, context.request))


@button("start_with")
async def start_with(context: Context) -> None:
    await open_game(context, Options(length=len(context.word)), first_word=context.word)


async def open_game(context: Context, options: Options, note: Text | None = None, first_word: str = "") -> None:
    app, request, place = context.app, context.request, context.responder.place
    with app.matches.opening(request):
        setup = await starting.set_up(app, request, replace(options, may_post=not context.outbox.obstacle(place)))
        if context.expect is Expect.MATCH:
            context.expect_match(private=bool(setup.request.key and setup.request.key.player))
        plan = await starting.plan(setup)
        if plan.match.seed_typed and not plan.match.is_private:
            # Discord shows everyone the options of a command whose first answer is public.
            await context.send(Message(tr("Only you can see that seed until the game ends."), private=True))
        started, name = wording_of(plan.match).announcement()
        if thread := plan.in_thread and await context.responder.open_thread(Message(started), name):
            request, place = replace(request, channel=thread, parent=request.channel), place._replace(channel=thread)
        view = await starting.begin(app, request, plan, is_last_step=not first_word)
    played = await rules.guess(app, replace(request, key=view.match.key), first_word) if first_word else view
    view = view if isinstance(played, Held) else played
    if thread:
        await take_over_board(
            context, view, await context.outbox.post(place, board_message(view), f"{view.match.id:x}"), place
        )
    elif plan.is_new or plan.match.key.puzzle:
        await post_board(context, view, note)
    else:
        await post_board(context, view, tr("You have a game of your own here already. `/giveup` ends it."))
    if isinstance(played, Held):
        for hook in ACKNOWLEDGE:
            await hook(context, played)


@button("play")
async def play(context: Context) -> None:
    try:
        await open_game(context, Options())
    except LeftOver:
        raise
    except GameUnderWay:
        await rules.leave_private(context.app, context.request)
        await show_board(context)


@refusal(NoGame)
@refusal(NoOpenGame)
def offer_to_play(refused: NoGame) -> Message:
    way_in = play.button(tr("Play"), tone=Tone.PRIMARY)
    if not isinstance(refused, NoOpenGame):
        return Message(refused.text, True, (way_in,))
    if refused.word:
        way_in = start_with.button(tr("Start with {word}", word=refused.shown), word=refused.word, tone=Tone.PRIMARY)
    return Message(render.no_game(refused), True, (way_in,))


@refusal(WrongChannel)
def link_to_a_channel(refused: WrongChannel) -> Message:
    places = ", ".join(f"<#{channel}>" for channel in refused.channels)
    link = Button(
        tr("Go there"), Press("link"), url=f"https://discord.com/channels/{refused.server}/{refused.channels[0]}"
    )
    return Message(tr("This server plays Absurdle in {channels}.", channels=places), True, (link,))


@refusal(Finished)
def with_the_ways_on(refused: Finished) -> Message:
    match = refused.match
    offered = (
        (match.can_be_reopened, undo.button(tr("Undo"), match.id, match.newest_turn)),
        (match.mode.offers_again, again.button(tr("Play again"), match.id, tone=Tone.PRIMARY)),
        (match.is_private, to_the_channel.button(tr("Channel's game"))),
    )
    return Message(refused.text, True, tuple(each for applies, each in offered if applies))


@refusal(LeftOver)
def offer_to_close(refused: LeftOver) -> Message:
    wanted = packed(refused.wanted) if refused.wanted else ""
    close = close_and_start.button(tr("Close it, and start a game"), refused.match.id, word=wanted, tone=Tone.PRIMARY)
    return Message(refused.text, True, (close, show_in_private.button(tr("Show the board"))))


@button("close_game")
async def close_and_start(context: Context) -> None:
    await rules.close_left_over(context.app, context.request)
    note = tr("{player} closed the game that was open here.", player=context.who)
    await open_game(context, unpacked(context), small(note))


def packed(options: Options) -> str:
    """Write a shared game's options for a button's id. A target that is too long to be valid is cut short to fit."""
    opponent, hard = options.opponent and options.opponent[0], options.hard is not None and str(int(options.hard))
    target = "".join(filter(str.isalpha, options.target or ""))[: LENGTHS[-1] + 1]
    values = (
        options.mode,
        options.length,
        opponent,
        hard or None,
        options.language,
        options.pace,
        "f" if options.fresh else options.seed,
        target,
    )
    return "_".join("" if each is None else str(each) for each in values)


def unpacked(context: Context) -> Options:
    if not context.word:
        return Options()
    mode, length, opponent, hard, language, pace, seed, target = context.word.split("_")
    return Options(
        mode=mode or None,
        length=int(length) if length else None,
        opponent=next((each for each in Opponent if each[0] == opponent), None),
        hard=hard == "1" if hard else None,
        language=language or None,
        pace=pace if pace in tuple(Pace) else None,
        seed=int(seed) if seed.isdigit() else None,
        fresh=seed == "f",
        target=target or None,
    )
