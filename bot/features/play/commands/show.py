"""Seeing the board again, in any look or whole; the More menu; and the way from a private game to the channel's."""

from dataclasses import replace

from bot.chat.options import choices, describe
from bot.chat.registry import Context, button, command, refusal
from bot.chat.responder import Expect
from bot.core.match import MatchView
from bot.core.refusals import NoGame, Stale
from bot.core.settings import PALETTES, STYLES, Look, Palette, Style
from bot.features.play import rules
from bot.features.play import view as render
from bot.features.play.boards import FINISHED_BOARD, MORE, OPEN_BOARD, board_message, post_board
from bot.features.play.starting import GameUnderWay, UnderWayBesidePrivate
from bot.features.play.view import ROWS
from bot.features.play.wording import share
from bot.features.settings.rules import choose_view
from bot.views.markup import fitted
from bot.views.message import Accent, Message, Picker, Tone, lines, small
from bot.views.phrases import sample
from engine import Outcome
from engine.text import Text, sentences, tr


@command("absurdle board", tr("Show the board again"), Expect.MATCH, private_with=("whole",))
@describe(whole=tr("Every row, in private"))
async def show_board(context: Context, whole: bool = False) -> None:
    view = await rules.show(context.app, context.request)
    if whole:
        await context.send(_page(view, 0))
    elif (view.personal_look or view.settings.barred_role in context.request.roles) and not view.match.is_private:
        await context.send(board_message(view, look=view.private_look))
    else:
        await post_board(context, view)


@OPEN_BOARD.offers(tr("More"), 90)
@button("more", Expect.PRIVATE, focuses=True)
async def more(context: Context) -> None:
    """Undo is tied to the turn on the board that was pressed, not to whatever is newest by now."""
    view = await rules.show_open(context.app, context.request)
    buttons = MORE.buttons(view, context.seen)
    if view.match.newest_round == view.match.newest_turn and not context.request.moderator:
        buttons = tuple(each for each in buttons if each.press.action != undo.name)
    has_undo = any(each.press.action == undo.name for each in buttons)
    warning = tr("Undo takes the game out of the rankings.") if has_undo else None
    await context.send(Message(sentences(tr("More for this game."), warning), True, buttons))


@MORE.offers(tr("Whole board"), 30)
@button("whole", Expect.PRIVATE)
async def whole_board(context: Context) -> None:
    await show_board(context, whole=True)


@MORE.offers(tr("In words"), 35)
@button("in_words", Expect.IN_PLACE)
async def in_words(context: Context) -> None:
    """Show the newest board for a screen reader, with a button that brings it up to date."""
    view = await rules.show(context.app, context.request)
    copy = board_message(view, look=replace(view.private_look, style=Style.WORDS))
    await context.replace(replace(copy, buttons=(*copy.buttons, in_words.button(tr("Update"), view.match.id))))


@button("show", Expect.PRIVATE)
async def show_in_private(context: Context) -> None:
    view = await rules.leave_private(context.app, context.request)
    if view is None:
        raise NoGame(tr("There is no game here. `/absurdle start` opens one."))
    await context.send(board_message(view, look=view.private_look))


@button("page", Expect.IN_PLACE)
async def turn_page(context: Context) -> None:
    await context.replace(_page(await rules.show(context.app, context.request), context.number))


def _page(view: MatchView, page: int) -> Message:
    pages = range(render.pages(view))
    page = min(page, pages[-1])
    return replace(render.whole(view, page), buttons=turn_page.paging(view.match.id, page, pages))


@refusal(GameUnderWay)
def offer_the_board(refused: GameUnderWay) -> Message:
    return Message(refused.text, True, (show_in_private.button(tr("Show the board"), tone=Tone.PRIMARY),))


@FINISHED_BOARD.offers(tr("Undo"), 30, when=lambda view: view.match.can_be_reopened)
@MORE.offers(tr("Undo"), 20, when=lambda view: view.match.mode.offers_undo and view.match.has_guesses)
@button("undo", Expect.MATCH, focuses=True)
@command("absurdle undo", tr("Take back the last guess. The game will not be ranked"), Expect.MATCH)
async def undo(context: Context) -> None:
    undone = await rules.undo(context.app, context.request, context.seen)
    word = undone.view.match.upper(undone.guess)
    shared = tr("{player} took back `{word}`.", player=context.who, word=word)
    await post_board(
        context, undone.view, tr("You took back `{word}`.", word=word) if undone.view.match.is_private else shared
    )


@OPEN_BOARD.offers(tr("Channel's game"), 92, when=lambda view: view.match.is_private)
@FINISHED_BOARD.offers(tr("Channel's game"), 92, when=lambda view: view.match.is_private)
@button("to_channel", Expect.PRIVATE)
async def to_the_channel(context: Context) -> None:
    view = await rules.leave_private(context.app, replace(context.request, match=None))
    note = tr("`/guess` now plays the channel's game.")
    if view:
        await context.send(board_message(view, note, view.private_look))
    else:
        await context.send(Message(sentences(note, tr("None is open: `/absurdle start` opens one.")), private=True))


@refusal(UnderWayBesidePrivate)
def with_the_way_back(refused: UnderWayBesidePrivate) -> Message:
    return Message(refused.text, True, (to_the_channel.button(tr("Channel's game")),))


@FINISHED_BOARD.offers(tr("Share"), 15, when=lambda view: view.match.outcome is not Outcome.GAVE_UP)
@button("share", Expect.PRIVATE)
async def share_grid(context: Context) -> None:
    """The grid is the whole message, since a phone copies a message whole."""
    view = await rules.show(context.app, context.request)
    if not view.match.outcome:
        raise Stale(tr("That game has been reopened, so there is nothing to share yet."))
    await context.send(Message(fitted(lambda rows: share(view.match, view.private_look, rows), ROWS), True))


@MORE.offers(tr("Style"), 40)
@OPEN_BOARD.offers(tr("Style"), 94, when=lambda view: not (view.match.has_guesses or view.match.is_private))
@button("view", Expect.PRIVATE)
@command("absurdle view", tr("Choose your own private view of the board"), Expect.PRIVATE)
@describe(
    style=tr("Plain words suit a screen reader"),
    palette=tr("The tiles' colours"),
    reset=tr("Go back to the server's view"),
)
@choices(style=STYLES, palette=PALETTES)
async def own_view(context: Context, style: str | None = None, palette: str | None = None, reset: bool = False) -> None:
    chosen = Style(style) if style else None, Palette(palette) if palette else None
    snapshot = await choose_view(context.app, context.request, *chosen, reset=reset)
    look, note, seen = snapshot.personal_look, _describe(snapshot.personal_look), snapshot.private_look
    tiles = sample(look) if look else None
    message = Message(lines(note, tiles), True, accent=Accent.PAGE)
    if snapshot.match and look:
        shown = await context.app.matches.detailed(snapshot.view(), context.request)
        message = board_message(shown, lines(small(note), None if snapshot.match.turns else tiles), look)
    pickers = (
        Picker(tr("Style"), pick_view.press(word="style"), STYLES, [seen.style]),
        Picker(tr("Colours"), pick_view.press(word="palette"), PALETTES, [seen.palette]),
    )
    back = [leave_view.button(tr("Use the server's"))] if look else []
    message = replace(message, controls=pickers, buttons=(*message.buttons, *back))
    await context.show(message)


@button("pick_view", Expect.IN_PLACE)
async def pick_view(context: Context, picked: list[str]) -> None:
    await own_view.handler(context, **{context.word: picked[0]})


@button("leave_view", Expect.IN_PLACE)
async def leave_view(context: Context) -> None:
    await own_view.handler(context, reset=True)


def _describe(look: Look | None) -> Text:
    if look is None:
        return tr(
            "You see boards as the server shows them. Choose your own view: lettered tiles, a picture or plain words."
        )
    return tr(
        "Your view: {style}, {palette} colours. You get it in private after each of your guesses, and from "
        "`/absurdle board`.",
        style=STYLES[look.style],
        palette=PALETTES[look.palette],
    )
