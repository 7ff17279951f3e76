"""The one message that greets a server, and how to play, a page at a time."""

from collections.abc import Sequence

from bot.chat.registry import WELCOME, Context, button, command
from bot.chat.responder import Expect
from bot.features.help.view import help_pages
from bot.features.play.boards import OPEN_BOARD
from bot.features.play.commands.start import play
from bot.features.settings.commands import set_up
from bot.views.message import Accent, Message, Picker, Tone, lines, small
from engine.text import tr


@OPEN_BOARD.offers(tr("How to play"), 95, when=lambda view: not view.match.has_guesses)
@button("help", Expect.PRIVATE)
@command("absurdle help", tr("How to play"), Expect.PRIVATE)
async def how_to_play(context: Context) -> None:
    await context.send(await _page(context, 0))


@button("help_page", Expect.IN_PLACE)
async def turn_page(context: Context, picked: Sequence[str] = ()) -> None:
    await context.replace(await _page(context, int(picked[0]) if picked else context.number))


async def _page(context: Context, number: int) -> Message:
    snapshot = await context.app.matches.load(context.request)
    pages = help_pages(snapshot.private_look, snapshot.settings.language)
    number = min(number, len(pages) - 1)
    topics = Picker(tr("Topic"), turn_page.press(word="topic"), dict(enumerate(name for name, _ in pages)), [number])
    return Message(pages[number][1], True, accent=Accent.PAGE, controls=(topics,))


@WELCOME
def welcome() -> Message:
    text = lines(
        "## Absurdle",
        tr("Wordle with no secret word: I dodge every guess until you corner me."),
        tr("The whole channel plays one board."),
        small(tr("I post and ping only when asked to. Set up is for managers.")),
    )
    buttons = (
        play.button(tr("Play"), tone=Tone.PRIMARY),
        how_to_play.button(tr("How to play")),
        set_up.button(tr("Set up")),
    )
    return Message(text, buttons=buttons, accent=Accent.PAGE)
