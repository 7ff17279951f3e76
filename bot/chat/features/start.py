"""Opening a game."""

from dataclasses import replace

from discord.app_commands import Range

from bot.chat.features.crowd import acknowledge
from bot.chat.routing.context import Context
from bot.chat.routing.menus import FINISHED_BOARD
from bot.chat.routing.options import HARD, LANGUAGE, LENGTH, Length, choices, describe
from bot.chat.routing.registry import button, command, refusal
from bot.chat.sending.responder import Expect
from bot.render.message import Button, Message, Press, Tone
from bot.render.modes import wording_of
from bot.service.model.match import Entered
from bot.service.model.options import Options
from bot.service.model.refusals import NoGameForWord, WrongChannel
from bot.service.model.settings import LANGUAGES, OPPONENTS, OPTIONS, PACES
from bot.service.modes.challenge import Challenge
from engine import Opponent
from engine.rules import MAX_SEED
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
    pace=OPTIONS["pace"].description,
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
    await open_game(context, await context.service.starting.like(context.request))


@refusal(NoGameForWord)
def offer_to_start(refused: NoGameForWord) -> Message:
    label = tr("Start with {word}", word=refused.shown)
    return Message(refused.text, True, (start_with.button(label, word=refused.word, tone=Tone.PRIMARY),))


@button("start_with")
async def start_with(context: Context) -> None:
    assert context.press
    await open_game(context, Options(length=len(context.press.word)), first_word=context.press.word)


@refusal(WrongChannel)
def link_to_a_channel(refused: WrongChannel) -> Message:
    return Message(refused.text, True, (go_there(refused.server, refused.channel),))


def go_there(server: int, channel: int) -> Button:
    return Button(tr("Go there"), Press("link"), url=f"https://discord.com/channels/{server}/{channel}")


async def open_game(context: Context, options: Options, note: Text | None = None, first_word: str = "") -> None:
    service, request, place = context.service, context.request, context.responder.place
    with service.matches.opening(request):
        setup = await service.starting.set_up(request, replace(options, may_post=not context.outbox.obstacle(place)))
        if context.expect is Expect.MATCH:
            context.expect_match(private=bool(setup.request.key and setup.request.key.player))
        plan = await service.starting.plan(setup)
        if plan.match.seed_typed and not plan.match.is_private:
            # Discord shows everyone the options of a command whose first answer is public.
            await context.send(Message(tr("Only you can see that seed until the game ends."), private=True))
        started, name = wording_of(plan.match).announcement()
        if thread := plan.in_thread and await context.responder.open_thread(Message(started), name):
            request, place = replace(request, channel=thread, parent=request.channel), place._replace(channel=thread)
        view = await service.starting.begin(request, plan, is_last_step=not first_word)
    played = await service.turns.guess(replace(request, key=view.match.key), first_word) if first_word else view
    view = view if isinstance(played, Entered) else played
    if thread:
        await context.boards.post_in_thread(view, place)
    elif plan.is_new or plan.match.key.round:
        await context.post_board(view, note)
    else:
        await context.post_board(view, tr("You have a game of your own here already. `/giveup` ends it."))
    if isinstance(played, Entered):
        await acknowledge(context, played)
