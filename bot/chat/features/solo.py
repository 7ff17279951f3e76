"""Moving between a private game and the channel's."""

from dataclasses import replace

from bot.chat.features.guess import play_word
from bot.chat.features.start import again
from bot.chat.features.undo import undo
from bot.chat.live import boards
from bot.chat.routing.context import Context
from bot.chat.routing.menus import FINISHED_BOARD, OPEN_BOARD, is_private
from bot.chat.routing.registry import button, refusal
from bot.chat.sending.responder import Expect
from bot.render.message import Message, Tone
from bot.service.model.refusals import GameOver, UnderWayBesidePrivate, WhichGame
from engine.text import sentences, tr


@OPEN_BOARD.offers(tr("Channel's game"), 92, when=is_private)
@FINISHED_BOARD.offers(tr("Channel's game"), 92, when=is_private)
@button("to_channel", Expect.PRIVATE)
async def to_the_channel(context: Context) -> None:
    view = await context.service.turns.leave_private(replace(context.request, match=None))
    note = tr("`/guess` now plays the channel's game.")
    if view:
        await context.send(boards.board(view, note, view.private_look))
    else:
        await context.send(Message(sentences(note, tr("None is open: `/absurdle start` opens one.")), private=True))


@refusal(UnderWayBesidePrivate)
def with_the_way_back(refused: UnderWayBesidePrivate) -> Message:
    return Message(refused.text, True, (to_the_channel.button(tr("Channel's game")),))


@refusal(GameOver)
def with_the_ways_on(refused: GameOver) -> Message:
    match = refused.match
    offered = (
        (match.can_be_reopened, undo.button(tr("Undo"), match.id, match.newest_turn)),
        (match.mode.offers_again, again.button(tr("Play again"), match.id, tone=Tone.PRIMARY)),
        (match.is_private, to_the_channel.button(tr("Channel's game"))),
    )
    return Message(refused.text, True, tuple(each for applies, each in offered if applies))


@refusal(WhichGame)
def which_game(refused: WhichGame) -> Message:
    buttons = [
        play_word.button(label, match.id, match.newest_turn, refused.word, Tone.PRIMARY)
        for label, match in ((tr("On my own board"), refused.private), (tr("In the channel"), refused.shared))
        if not match.outcome
    ]
    return Message(refused.text, True, tuple(buttons))
