"""What slash commands and buttons both do: ask the service, and show the result."""

import logging
from dataclasses import replace

import discord

from bot.chat.posting import BoardPoster
from bot.chat.responder import UNDELIVERED, Responder
from bot.render import board as render
from bot.render import coaching, prompts
from bot.render.message import Message, mention
from bot.service.app import Service
from bot.service.matches.group_rules import Vote
from bot.service.matches.starting import Plan
from bot.service.modes.base import Options

log = logging.getLogger(__name__)


class Play:
    def __init__(self, service: Service, boards: BoardPoster) -> None:
        self._service, self._boards = service, boards

    async def start(self, responder: Responder, options: Options) -> None:
        starting, request = self._service.starting, responder.request
        plan = await starting.plan(request, options)
        if plan.match.seed_typed:  # Discord shows everyone the options of a command whose first answer is public
            await responder.send(Message("Only you can see that seed until the game ends.", private=True))
        if plan.in_thread and await self._start_in_thread(responder, plan):
            return
        await self._boards.post(responder, await starting.begin(request, plan))

    async def guess(self, responder: Responder, word: str, seen: int | None = None) -> None:
        await self._boards.post(responder, await self._service.turns.guess(responder.request, word, seen))

    async def random(self, responder: Responder) -> None:
        board = await self._service.turns.random(responder.request)
        await self._boards.post(responder, board, f"-# {mention(responder.request.player)} played a random word.")

    async def undo(self, responder: Responder, seen: int | None = None) -> None:
        undone = await self._service.turns.undo(responder.request, seen)
        await self._boards.post(
            responder, undone.view, f"{mention(responder.request.player)} took back `{undone.guess.upper()}`."
        )

    async def give_up(self, responder: Responder, *, on_vote: bool = False) -> None:
        result = await self._service.turns.give_up(responder.request)
        if isinstance(result, Vote):
            await (responder.replace if on_vote else responder.send)(prompts.vote(result, in_place=on_vote))
            return
        if on_vote:
            await responder.replace(Message("The vote to give up has passed."))
        await self._boards.post(responder, result, f"-# Ended by {mention(responder.request.player)}.")

    async def hint(self, responder: Responder, *, on_request: bool = False) -> None:
        result = await self._service.coach.hint(responder.request)
        message = prompts.vote(result, in_place=False) if isinstance(result, Vote) else coaching.hint(result)
        await (responder.replace if on_request and not message.private else responder.send)(message)

    async def review(self, responder: Responder, *, private: bool) -> None:
        await responder.send(coaching.review(await self._service.coach.review(responder.request), private=private))

    async def board(self, responder: Responder, *, whole: bool) -> None:
        board = await self._service.turns.show(responder.request)
        if whole:
            await responder.send(render.whole(board))
        elif board.own_look:
            await responder.send(render.board(board, own=board.own_look))
        else:
            await self._boards.post(responder, board)

    async def _start_in_thread(self, responder: Responder, plan: Plan) -> bool:
        """False if no thread can be made, and the game should be played where it was asked for."""
        interaction, request = responder.interaction, responder.request
        channel, may = interaction.channel, interaction.app_permissions
        if not (isinstance(channel, discord.TextChannel) and interaction.is_guild_integration()):
            return False
        if not (may.create_public_threads and may.send_messages_in_threads):
            return False
        what, name = plan.match.mode.announcement(plan.match)
        message = await responder.send(Message(f"{mention(request.player)} started {what}."))
        if message is None:
            return False
        try:
            thread = await channel.get_partial_message(message).create_thread(name=name, auto_archive_duration=1440)
        except UNDELIVERED as error:
            log.warning("Could not open a thread: channel=%d code=%s", request.channel, getattr(error, "code", None))
            return False
        board = await self._service.starting.begin(replace(request, channel=thread.id, parent=request.channel), plan)
        await self._boards.post_in_thread(thread, board, may_attach=may.attach_files)
        return True
