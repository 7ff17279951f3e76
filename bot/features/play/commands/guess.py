"""Guessing: by command, by form, by button and at random."""

from collections.abc import Callable
from dataclasses import replace

from bot.chat.options import describe
from bot.chat.registry import Context, button, command, form, refusal
from bot.chat.responder import Expect
from bot.core.match import MatchView
from bot.features.play import rules
from bot.features.play import view as render
from bot.features.play.boards import ACKNOWLEDGE, MORE, OPEN_BOARD, post_board
from bot.features.play.rules import Held, Mistyped, WhichGame, WouldLose
from bot.views.message import Form, Message, TextField, Tone, small
from engine.text import Text, as_is, tr


@form("guess", Expect.MATCH, focuses=True)
@command("guess", tr("Play a word in this channel's game of Absurdle, or in your own"), Expect.MATCH)
@describe(word=tr("Your guess"))
async def guess(context: Context, word: str) -> None:
    await _answer(context, await rules.guess(context.app, context.request, word, _sealed(context)))


@OPEN_BOARD.offers(tr("Guess"), 10, Tone.PRIMARY)
@button("guess", Expect.PRIVATE, focuses=True)
async def ask_for_a_word(context: Context) -> None:
    view = await rules.show_open(context.app, context.request, to_guess=True)
    match = view.match
    box = TextField("word", tr("Your guess ({length} letters)", length=match.rules.length))
    await context.responder.open_form(
        Form(as_is("Absurdle"), guess.press(match.id, context.number), (box,), render.reminder(view))
    )


@button("word", Expect.MATCH, focuses=True)
async def play_word(context: Context) -> None:
    """Play the word in the button's id, as if it had just been typed."""
    await _answer(context, await rules.guess(context.app, context.request, context.word, _sealed(context)))


@refusal(Mistyped)
def offer_corrections(refused: Mistyped) -> Message:
    match = refused.match
    buttons = (
        play_word.button(as_is(match.upper(word)), match.id, word=word, tone=Tone.PRIMARY)
        for word in refused.corrections
    )
    return Message(render.mistyped(refused), True, tuple(buttons))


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
    await _answer(context, await rules.random(context.app, context.request, _sealed(context)), small(note))


def _sealed(context: Context) -> Callable[[], None]:
    """Defer in private until the returned function is called, since a public deferral shows the command's word."""
    if context.request.key and context.request.key.player:
        return lambda: None
    context.responder.expect(Expect.PRIVATE)
    return lambda: context.responder.expect(Expect.PUBLIC)


async def _answer(context: Context, result: MatchView | Held, note: Text | None = None) -> None:
    if isinstance(result, Held):
        for hook in ACKNOWLEDGE:
            await hook(context, result)
    else:
        await post_board(context, result, note)


@refusal(WouldLose)
def ask_before_losing(refused: WouldLose) -> Message:
    match, label = refused.match, tr("Play {word} anyway", word=refused.match.upper(refused.word))
    anyway = play_target.button(label, match.id, word=refused.word, tone=Tone.DANGER)
    return Message(refused.text, True, (ask_for_a_word.button(tr("Guess again"), match.id, match.newest_turn), anyway))


@refusal(WhichGame)
def which_game(refused: WhichGame) -> Message:
    buttons = [
        play_word.button(label, match.id, match.newest_turn, refused.word, Tone.PRIMARY)
        for label, match in ((tr("On my own board"), refused.private), (tr("In the channel"), refused.shared))
        if not match.outcome
    ]
    return Message(refused.text, True, tuple(buttons))
