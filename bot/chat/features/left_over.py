"""Closing a game that has been left, to open the one that was asked for."""

from bot.chat.features.show import show_in_private
from bot.chat.features.start import open_game
from bot.chat.routing.context import Context
from bot.chat.routing.registry import button, refusal
from bot.render.message import Message, Tone, small
from bot.service.model.options import Options
from bot.service.model.refusals import LeftOver
from bot.service.model.settings import Pace
from engine import Opponent
from engine.rules import LENGTHS
from engine.text import tr


@refusal(LeftOver)
def offer_to_close(refused: LeftOver) -> Message:
    wanted = _packed(refused.wanted) if refused.wanted else ""
    close = close_and_start.button(tr("Close it, and start a game"), refused.match.id, word=wanted, tone=Tone.PRIMARY)
    return Message(refused.text, True, (close, show_in_private.button(tr("Show the board"))))


@button("close_game")
async def close_and_start(context: Context) -> None:
    closed = await context.service.turns.close_left_over(context.request)
    note = tr("{player} closed the game that was open here.", player=context.who)
    try:
        await open_game(context, _unpacked(context), small(note))
    finally:
        await context.prompts.close_all(context.responder.place, closed)


def _packed(options: Options) -> str:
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


def _unpacked(context: Context) -> Options:
    assert context.press
    if not context.press.word:
        return Options()
    mode, length, opponent, hard, language, pace, seed, target = context.press.word.split("_")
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
