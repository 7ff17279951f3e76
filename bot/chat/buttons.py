"""Buttons and the guess form.

They are routed from the raw interaction, by id. discord.py's own views and modals live in memory: a form that is
open during a restart would get no answer, and a view that times out can unregister others.
"""

from typing import Any, cast

import discord

from bot.chat.door import Door
from bot.chat.play import Play
from bot.chat.visit import Expect, Visit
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
    def __init__(self, door: Door, play: Play, service: Service) -> None:
        self._door, self._play, self._service = door, play, service

    async def route(self, interaction: discord.Interaction) -> None:
        data = cast(dict[str, Any], interaction.data)
        press = Press.read(data.get("custom_id", ""))
        if press is None:
            await self._door.serve(interaction, lambda visit: visit.send(pages.OUT_OF_DATE), Expect.PRIVATE)
        elif interaction.type is discord.InteractionType.modal_submit:
            await self._door.serve(
                interaction, lambda visit: self._play.guess(visit, _typed(data), seen=press.number), game=press.game
            )
        else:
            expect = (
                Expect.IN_PLACE if press.action in _IN_PLACE else Expect.message(private=press.action not in _PUBLIC)
            )
            await self._door.serve(interaction, lambda visit: self._act(visit, press), expect, press.game or None)

    async def _act(self, visit: Visit, press: Press) -> None:  # noqa: C901 - one short case for each button
        play, service, move = self._play, self._service, visit.move
        match press.action:
            case Action.GUESS:
                await visit.open_form(_form(press, (await service.games.open_board(move)).game.rules.length))
            case Action.ANYWAY:
                await play.guess(visit, press.word, seen=press.number)
            case Action.HINT | Action.AGREE_HINT:
                await play.hint(visit, on_request=press.action is Action.AGREE_HINT)
            case Action.MORE:
                await visit.send(prompts.more(await service.games.open_board(move), seen=press.number))
            case Action.RANDOM:
                await play.random(visit)
            case Action.UNDO:
                await play.undo(visit, seen=press.number)
            case Action.WHOLE:
                await play.board(visit, whole=True)
            case Action.PAGE:
                await visit.replace(render.whole(await service.games.board(move), press.number))
            case Action.ASK_GIVE_UP:
                await visit.replace(prompts.confirm_give_up(await service.games.open_board(move)))
            case Action.GIVE_UP | Action.VOTE:
                await play.give_up(visit, on_vote=press.action is Action.VOTE)
            case Action.CANCEL:
                await visit.replace(prompts.CANCELLED)
            case Action.REVIEW:
                await play.review(visit, private=True)
            case Action.AGAIN:
                await play.start(visit, await service.starting.like(move))
            case Action.EXPORT:
                await visit.send(pages.export(await service.players.export(move)))
            case Action.ASK_ERASE:
                await visit.replace(pages.CONFIRM_ERASE)
            case Action.ERASE:
                await service.players.erase(move)
                await visit.replace(pages.ERASED)


def _form(press: Press, length: int) -> discord.ui.Modal:
    form = discord.ui.Modal(title="Absurdle", custom_id=str(press))
    box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(custom_id="word", max_length=100)
    form.add_item(discord.ui.Label(text=f"Your guess ({length} letters)", component=box))
    form.stop()
    return form


def _typed(data: dict[str, Any]) -> str:
    row = data["components"][0]
    return str((row.get("component") or row["components"][0])["value"])
