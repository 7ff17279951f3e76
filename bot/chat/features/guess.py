"""Guessing: by command, by form, by button and at random."""

from collections.abc import Callable
from dataclasses import replace

from bot.chat.features.crowd import acknowledge
from bot.chat.features.give_up import recount
from bot.chat.features.race import point_to_race
from bot.chat.routing.context import Context
from bot.chat.routing.menus import MORE, OPEN_BOARD
from bot.chat.routing.options import describe
from bot.chat.routing.registry import button, command, form, refusal
from bot.chat.sending.responder import Expect
from bot.render import board as render
from bot.render.message import Form, Message, TextField, Tone, small
from bot.service.model.match import Ask, Entered, MatchView
from bot.service.model.refusals import Mistyped, NoGame, WouldLose
from engine.text import Text, as_is, tr


@form("guess", Expect.MATCH, focuses=True)
@command("guess", tr("Play a word in this channel's game of Absurdle, or in your own"), Expect.MATCH)
@describe(word=tr("Your guess"))
async def guess(context: Context, word: str) -> None:
    try:
        result = await context.service.turns.guess(context.request, word, _sealed(context))
    except NoGame:
        if await point_to_race(context):
            return
        raise
    await _answer(context, result)


@OPEN_BOARD.offers(tr("Guess"), 10, Tone.PRIMARY)
@button("guess", Expect.PRIVATE, focuses=True)
async def ask_for_a_word(context: Context) -> None:
    view = await context.service.turns.show_open(context.request)
    match = view.match
    box = TextField("word", tr("Your guess ({length} letters)", length=match.length))
    await context.responder.open_form(
        Form(as_is("Absurdle"), guess.press(match.id, context.seen or 0), (box,), render.reminder(view))
    )


@button("word", Expect.MATCH, focuses=True)
async def play_word(context: Context) -> None:
    """Play the word in the button's id, as if it had just been typed."""
    assert context.press
    await _answer(context, await context.service.turns.guess(context.request, context.press.word, _sealed(context)))


@refusal(Mistyped)
def offer_corrections(refused: Mistyped) -> Message:
    match = refused.match
    buttons = (
        play_word.button(as_is(match.upper(word)), match.id, word=word, tone=Tone.PRIMARY)
        for word in refused.corrections
    )
    return Message(refused.text, True, tuple(buttons))


@button("play_target", Expect.MATCH, focuses=True)
async def play_target(context: Context) -> None:
    await play_word.handler(replace(context, request=replace(context.request, confirmed=True)))


@MORE.offers(tr("Random"), 10, when=lambda view: view.match.mode.offers_random)
@button("random", Expect.MATCH, focuses=True)
@command("absurdle random", tr("Play a random word"), Expect.MATCH)
async def random(context: Context) -> None:
    note = tr("{player} played a random word.", player=context.who)
    if context.request.key and context.request.key.player:
        note = tr("You played a random word.")
    await _answer(context, await context.service.turns.random(context.request, _sealed(context)), small(note))


def _sealed(context: Context) -> Callable[[], None]:
    """Defer in private until the returned function is called, since a public deferral shows the command's word."""
    if context.request.key and context.request.key.player:
        return lambda: None
    context.responder.expect(Expect.PRIVATE)
    return lambda: context.responder.expect(Expect.PUBLIC)


async def _answer(context: Context, result: MatchView | Entered, note: Text | None = None) -> None:
    if isinstance(result, Entered):
        await acknowledge(context, result)
        return
    await context.post_board(result, note)
    if result.match.prompt(Ask.GIVE_UP):
        await recount(context, result.match)


@refusal(WouldLose)
def ask_before_losing(refused: WouldLose) -> Message:
    match, label = refused.match, tr("Play {word} anyway", word=refused.match.upper(refused.word))
    anyway = play_target.button(label, match.id, word=refused.word, tone=Tone.DANGER)
    return Message(refused.text, True, (ask_for_a_word.button(tr("Guess again"), match.id, match.newest_turn), anyway))
