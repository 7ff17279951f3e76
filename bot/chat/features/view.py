"""A player's own private view of the board."""

from bot.chat.live import boards
from bot.chat.routing.context import Context
from bot.chat.routing.options import choices, describe
from bot.chat.routing.registry import command
from bot.chat.sending.responder import Expect
from bot.render import board as render
from bot.render.message import Message, lines, small
from bot.service.model.settings import PALETTES, STYLES, Look, Palette, Style
from engine.text import Text, tr


@command("absurdle view", tr("Choose your own private view of the board"), Expect.PRIVATE)
@describe(
    style=tr("Plain words suit a screen reader"),
    palette=tr("The tiles' colours"),
    reset=tr("Go back to the server's view"),
)
@choices(style=STYLES, palette=PALETTES)
async def view(context: Context, style: str | None = None, palette: str | None = None, reset: bool = False) -> None:
    chosen = Style(style) if style else None, Palette(palette) if palette else None
    snapshot = await context.service.players.choose_view(context.request, *chosen, reset=reset)
    look, note = snapshot.personal_look, _describe(snapshot.personal_look)
    sample = render.sample(look) if look else None
    if snapshot.match and look:
        shown = await context.service.matches.summarised(snapshot.view(), context.request)
        await context.send(boards.board(shown, lines(small(note), None if snapshot.match.turns else sample), look))
    else:
        await context.send(Message(lines(note, sample), private=True))


def _describe(look: Look | None) -> Text:
    if look is None:
        return tr("You see boards as the server shows them. Choose a `style` or a `palette` for a private view.")
    return tr(
        "Your view: {style}, {palette} colours. You get it in private after each of your guesses, and from "
        "`/absurdle board`.",
        style=STYLES[look.style],
        palette=PALETTES[look.palette],
    )
