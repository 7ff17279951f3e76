"""Buttons and the guess form.

They are routed from the raw interaction, by id. discord.py's own views and modals live in memory: a form that is
open during a restart would get no answer, and a view that times out can unregister others.
"""

from typing import Any, cast

import discord

from bot.chat.dispatch import Dispatcher
from bot.chat.play import Play
from bot.chat.responder import Expect, Responder
from bot.render import board as render
from bot.render import pages, prompts
from bot.render.message import Action, Press
from bot.service.app import Service

_PUBLIC = (Action.ANYWAY, Action.HINT, Action.RANDOM, Action.UNDO, Action.GIVE_UP, Action.AGAIN)
_IN_PLACE = (
    Action.AGREE_HINT,
    Action.VOTE,
    Action.PAGE,
    Action.ASK_GIVE_UP,
    Action.CANCEL,
    Action.ASK_ERASE,
    Action.ERASE,
)


class Buttons:
    def __init__(self, dispatcher: Dispatcher, play: Play, service: Service) -> None:
        self._dispatcher, self._play, self._service = dispatcher, play, service

    async def route(self, interaction: discord.Interaction) -> None:
        data = cast(dict[str, Any], interaction.data)
        press = Press.read(data.get("custom_id", ""))
        if press is None:
            await self._dispatcher.serve(
                interaction, lambda responder: responder.send(pages.OUT_OF_DATE), Expect.PRIVATE
            )
        elif interaction.type is discord.InteractionType.modal_submit:
            await self._dispatcher.serve(
                interaction,
                lambda responder: self._play.guess(responder, _typed(data), seen=press.number),
                game=press.game,
            )
        else:
            expect = (
                Expect.IN_PLACE if press.action in _IN_PLACE else Expect.message(private=press.action not in _PUBLIC)
            )
            await self._dispatcher.serve(
                interaction, lambda responder: self._act(responder, press), expect, press.game or None
            )

    async def _act(self, responder: Responder, press: Press) -> None:  # noqa: C901 - one short case for each button
        play, service, request = self._play, self._service, responder.request
        match press.action:
            case Action.GUESS:
                await responder.open_form(_form(press, (await service.turns.show_open(request)).match.length))
            case Action.ANYWAY:
                await play.guess(responder, press.word, seen=press.number)
            case Action.HINT | Action.AGREE_HINT:
                await play.hint(responder, on_request=press.action is Action.AGREE_HINT)
            case Action.MORE:
                await responder.send(prompts.more((await service.turns.show_open(request)).match, seen=press.number))
            case Action.RANDOM:
                await play.random(responder)
            case Action.UNDO:
                await play.undo(responder, seen=press.number)
            case Action.WHOLE:
                await play.board(responder, whole=True)
            case Action.PAGE:
                await responder.replace(render.whole(await service.turns.show(request), press.number))
            case Action.ASK_GIVE_UP:
                await responder.replace(prompts.confirm_give_up((await service.turns.show_open(request)).match))
            case Action.GIVE_UP | Action.VOTE:
                await play.give_up(responder, on_vote=press.action is Action.VOTE)
            case Action.CANCEL:
                await responder.replace(prompts.CANCELLED)
            case Action.REVIEW:
                await play.review(responder, private=True)
            case Action.AGAIN:
                await play.start(responder, await service.starting.like(request))
            case Action.EXPORT:
                await responder.send(pages.export(await service.players.export(request)))
            case Action.ASK_ERASE:
                await responder.replace(pages.CONFIRM_ERASE)
            case Action.ERASE:
                await service.players.erase(request)
                await responder.replace(pages.ERASED)


def _form(press: Press, length: int) -> discord.ui.Modal:
    form = discord.ui.Modal(title="Absurdle", custom_id=str(press))
    box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(custom_id="word", max_length=100)
    form.add_item(discord.ui.Label(text=f"Your guess ({length} letters)", component=box))
    form.stop()
    return form


def _typed(data: dict[str, Any]) -> str:
    row = data["components"][0]
    return str((row.get("component") or row["components"][0])["value"])
