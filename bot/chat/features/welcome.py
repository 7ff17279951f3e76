"""The one message that greets a server."""

from bot.chat.context import Context
from bot.chat.features.help import how_to_play
from bot.chat.features.settings import set_up
from bot.chat.features.show import board
from bot.chat.features.start import open_game
from bot.chat.registry import button
from bot.render.message import Message, Tone, lines
from bot.service.modes.base import Options
from bot.service.refusals import GameUnderWay


def welcome() -> Message:
    text = lines(
        "**Absurdle** is Wordle with no secret word: I dodge every guess until you corner me. A whole channel plays "
        "one board together.",
        "-# I speak only when asked, and ping nobody. Set up is for managers.",
    )
    buttons = (play.button("Play", tone=Tone.PRIMARY), how_to_play.button("How to play"), set_up.button("Set up"))
    return Message(text, buttons=buttons)


@button("play")
async def play(context: Context) -> None:
    try:
        await open_game(context, Options())
    except GameUnderWay:
        await context.service.turns.leave_private(context.request)
        await board(context)
