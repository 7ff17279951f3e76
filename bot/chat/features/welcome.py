"""The one message that greets a server."""

from bot.chat.features.help import how_to_play
from bot.chat.features.settings import set_up
from bot.chat.features.show import board
from bot.chat.features.start import open_game
from bot.chat.routing.context import Context
from bot.chat.routing.registry import button, refusal
from bot.render.message import Message, Tone, lines, small
from bot.service.model.options import Options
from bot.service.model.refusals import GameUnderWay, LeftOver, NoGame
from engine.text import tr


def welcome() -> Message:
    text = lines(
        tr(
            "**Absurdle** is Wordle with no secret word: I dodge every guess until you corner me. A whole channel "
            "plays one board together."
        ),
        tr("Come back for `/absurdle daily`, or try `/absurdle race`."),
        small(tr("I post and ping only when asked to. Set up is for managers.")),
    )
    buttons = (
        play.button(tr("Play"), tone=Tone.PRIMARY),
        how_to_play.button(tr("How to play")),
        set_up.button(tr("Set up")),
    )
    return Message(text, buttons=buttons)


@button("play")
async def play(context: Context) -> None:
    try:
        await open_game(context, Options())
    except LeftOver:
        raise
    except GameUnderWay:
        await context.service.turns.leave_private(context.request)
        await board(context)


@refusal(NoGame)
def offer_to_play(refused: NoGame) -> Message:
    return Message(refused.text, True, (play.button(tr("Play"), tone=Tone.PRIMARY),))
