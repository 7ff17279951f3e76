"""A player's own private view of the board."""

from discord.app_commands import choices, describe

from bot.chat import posting
from bot.chat.context import Context
from bot.chat.options import named
from bot.chat.registry import command
from bot.chat.responder import Expect
from bot.render import board as render
from bot.render.message import Message, lines
from bot.service.settings.preferences import PALETTES, STYLES, Look, Palette, Style


@command("absurdle view", "Choose your own private view of the board", Expect.PRIVATE)
@describe(style="Plain words suit a screen reader", palette="The tiles' colours", reset="Go back to the server's view")
@choices(style=named(STYLES), palette=named(PALETTES))
async def view(context: Context, style: str | None = None, palette: str | None = None, reset: bool = False) -> None:
    chosen = Style(style) if style else None, Palette(palette) if palette else None
    snapshot = await context.service.players.choose_view(context.request, *chosen, reset=reset)
    own, note = snapshot.own_look, _describe(snapshot.own_look)
    sample = render.sample(own) if own else None
    if snapshot.match and own:
        shown = await context.service.matches.view(snapshot, snapshot.match)
        await context.send(posting.board(shown, lines(f"-# {note}", None if snapshot.match.turns else sample), own))
    else:
        await context.send(Message(lines(note, sample), private=True))


def _describe(own: Look | None) -> str:
    if own is None:
        return "You see boards as the server shows them. Choose a `style` or a `palette` for a private view."
    return (
        f"Your view: {STYLES[own.style]}, {PALETTES[own.palette]} colours. You get it in private after each of your "
        "guesses, and from `/absurdle board`."
    )
