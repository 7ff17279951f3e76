"""Seeing the board again, all its rows, and the More menu."""

from dataclasses import replace

from bot.chat.features.crowd import catch_up
from bot.chat.features.undo import undo
from bot.chat.live import boards
from bot.chat.routing.context import Context
from bot.chat.routing.menus import MORE, OPEN_BOARD
from bot.chat.routing.options import describe
from bot.chat.routing.registry import button, command, refusal
from bot.chat.sending.responder import Expect
from bot.render import board as render
from bot.render.message import Message, Tone
from bot.service.model.match import MatchView
from bot.service.model.refusals import GameUnderWay, NoGame
from bot.service.model.settings import Style
from engine.text import sentences, tr


@command("absurdle board", tr("Show the board again"), Expect.MATCH, private_with=("whole",))
@describe(whole=tr("Every row, in private"))
async def board(context: Context, whole: bool = False) -> None:
    view = await context.service.turns.show(context.request)
    if whole:
        await context.send(_page(view, 0))
    elif (view.personal_look or view.settings.barred_role in context.request.roles) and not view.match.is_private:
        await context.send(boards.board(view, look=view.private_look))
    else:
        await context.post_board(view)


@OPEN_BOARD.offers(tr("More"), 90)
@button("more", Expect.PRIVATE, focuses=True)
async def more(context: Context) -> None:
    """Undo is tied to the turn on the board that was pressed, not to whatever is newest by now."""
    view = await context.service.turns.show_open(context.request)
    buttons = MORE.buttons(view, context.seen)
    if view.match.newest_round == view.match.newest_turn and not context.request.moderator:
        buttons = tuple(each for each in buttons if each.press.action != undo.name)
    has_undo = any(each.press.action == undo.name for each in buttons)
    warning = tr("Undo takes the game out of the rankings.") if has_undo else None
    await context.send(Message(sentences(tr("More for this game."), warning), True, buttons))
    await catch_up(context, view.match)


@MORE.offers(tr("Whole board"), 30)
@button("whole", Expect.PRIVATE)
async def whole_board(context: Context) -> None:
    await board(context, whole=True)


@MORE.offers(tr("In words"), 35)
@button("in_words", Expect.IN_PLACE)
async def in_words(context: Context) -> None:
    """Show the newest board for a screen reader, with a button that brings it up to date."""
    view = await context.service.turns.show(context.request)
    copy = boards.board(view, look=replace(view.private_look, style=Style.WORDS))
    await context.replace(replace(copy, buttons=(*copy.buttons, in_words.button(tr("Update"), view.match.id))))


@button("show", Expect.PRIVATE)
async def show_in_private(context: Context) -> None:
    view = await context.service.turns.leave_private(context.request)
    if view is None:
        raise NoGame(tr("There is no game here. `/absurdle start` opens one."))
    await context.send(boards.board(view, look=view.private_look))


@refusal(GameUnderWay)
def offer_the_board(refused: GameUnderWay) -> Message:
    return Message(refused.text, True, (show_in_private.button(tr("Show the board"), tone=Tone.PRIMARY),))


@button("page", Expect.IN_PLACE)
async def turn_page(context: Context) -> None:
    assert context.press
    await context.replace(_page(await context.service.turns.show(context.request), context.press.number))


def _page(view: MatchView, page: int) -> Message:
    pages = render.pages(view)
    page = min(page, pages - 1)
    steps = ((tr("Earlier"), page - 1), (tr("Later"), page + 1))
    buttons = tuple(turn_page.button(label, view.match.id, to) for label, to in steps if 0 <= to < pages)
    return replace(render.whole(view, page), buttons=buttons)
