"""A manager's actions on the leaderboard: remove a player's points, start a season, and undo either."""

from bot.chat.features.cancel import cancel
from bot.chat.routing.context import Context
from bot.chat.routing.registry import button, form
from bot.chat.sending.responder import Expect
from bot.render.markup import mention
from bot.render.message import Form, Message, PlayerField, Tone, lines
from bot.store.moderation import Reset
from engine.text import Text, as_is, sentences, tr

_UNDOABLE = 10  # the newest resets; undoing one brings an older one into the list
_NO_GAME_LOST = tr("No game is deleted, and you can undo it.")


@button("manage", Expect.PRIVATE)
async def manage(context: Context) -> None:
    await context.send(await _menu(context, None))


@button("pick_player", Expect.PRIVATE)
async def pick_player(context: Context) -> None:
    await context.service.moderation.resets(context.request)
    field = PlayerField("player", tr("Player"))
    await context.responder.open_form(Form(tr("Remove a player's points"), ask_to_remove.press(), (field,)))


@form("pick_player", Expect.PRIVATE)
async def ask_to_remove(context: Context, player: list[str]) -> None:
    question = tr("Take all the points of {player} off this server's tables?", player=mention(int(player[0])))
    await context.send(_asking(question, int(player[0])))


@button("ask_season", Expect.IN_PLACE)
async def ask_for_a_season(context: Context) -> None:
    await context.replace(_asking(tr("Start a new season? Everyone here starts again from no points."), 0))


@button("reset", Expect.IN_PLACE, of_match=False)
async def reset(context: Context) -> None:
    await context.service.moderation.reset(context.request, context.subject or None)
    await context.replace(await _menu(context, tr("Done.")))


@button("undo_reset", Expect.IN_PLACE, of_match=False)
async def undo(context: Context) -> None:
    await context.service.moderation.undo(context.request, context.subject)
    await context.replace(await _menu(context, tr("Undone: those points count again.")))


def _asking(question: Text, player: int) -> Message:
    buttons = reset.button(tr("Go ahead"), player, tone=Tone.DANGER), cancel.button(tr("Never mind"))
    return Message(sentences(question, _NO_GAME_LOST), True, buttons)


async def _menu(context: Context, note: Text | None) -> Message:
    resets = list(enumerate((await context.service.moderation.resets(context.request))[:_UNDOABLE], 1))
    rows = [as_is("`{}` {} · {}", number, _described(each), f"<t:{each.at:.0f}:d>") for number, each in resets]
    buttons = (
        pick_player.button(tr("Remove a player's points")),
        ask_for_a_season.button(tr("Start a new season")),
        *(undo.button(tr("Undo {number}", number=number), each.id) for number, each in resets),
    )
    return Message(lines(note, tr("**Manage the leaderboard**"), *rows), True, buttons)


def _described(each: Reset) -> Text:
    return tr("Points of {player} removed", player=mention(each.player)) if each.player else tr("New season")
