"""What slash commands and buttons both do: ask the service, and show the result."""

import logging
from dataclasses import replace

import discord

from bot.chat.boards import Boards
from bot.chat.visit import UNDELIVERED, Visit
from bot.render import board as render
from bot.render import coaching, prompts
from bot.render.message import Message, mention
from bot.service.app import Service
from bot.service.crowd import Vote
from bot.service.starting import Options, Plan

log = logging.getLogger(__name__)


class Play:
    def __init__(self, service: Service, boards: Boards) -> None:
        self._service, self._boards = service, boards

    async def start(self, visit: Visit, options: Options) -> None:
        starting, move = self._service.starting, visit.move
        plan = await starting.plan(move, options)
        if plan.seed_typed:  # Discord shows everyone the options of a command whose first answer is public
            await visit.send(Message("Only you can see that seed until the game ends.", private=True))
        if plan.in_thread and await self._start_in_thread(visit, plan):
            return
        await self._boards.post(visit, await starting.begin(move, plan))

    async def guess(self, visit: Visit, word: str, seen: int | None = None) -> None:
        await self._boards.post(visit, await self._service.games.guess(visit.move, word, seen))

    async def random(self, visit: Visit) -> None:
        board = await self._service.games.random(visit.move)
        await self._boards.post(visit, board, f"-# {mention(visit.move.player)} played a random word.")

    async def undo(self, visit: Visit, seen: int | None = None) -> None:
        undone = await self._service.games.undo(visit.move, seen)
        await self._boards.post(
            visit, undone.board, f"{mention(visit.move.player)} took back `{undone.turn.guess.upper()}`."
        )

    async def give_up(self, visit: Visit, *, on_vote: bool = False) -> None:
        result = await self._service.games.give_up(visit.move)
        if isinstance(result, Vote):
            await (visit.replace if on_vote else visit.send)(prompts.vote(result, in_place=on_vote))
            return
        if on_vote:
            await visit.replace(Message("The vote to give up has passed."))
        await self._boards.post(visit, result, f"-# Ended by {mention(visit.move.player)}.")

    async def hint(self, visit: Visit, *, on_request: bool = False) -> None:
        result = await self._service.coach.hint(visit.move)
        message = prompts.vote(result, in_place=False) if isinstance(result, Vote) else coaching.hint(result)
        await (visit.replace if on_request and not message.private else visit.send)(message)

    async def review(self, visit: Visit, *, private: bool) -> None:
        await visit.send(coaching.review(await self._service.coach.review(visit.move), private=private))

    async def board(self, visit: Visit, *, whole: bool) -> None:
        board = await self._service.games.board(visit.move)
        if whole:
            await visit.send(render.whole(board))
        elif board.own_look:
            await visit.send(render.board(board, own=board.own_look))
        else:
            await self._boards.post(visit, board)

    async def _start_in_thread(self, visit: Visit, plan: Plan) -> bool:
        """False if no thread can be made, and the game should be played where it was asked for."""
        interaction, move = visit.interaction, visit.move
        channel, may = interaction.channel, interaction.app_permissions
        if not (isinstance(channel, discord.TextChannel) and interaction.is_guild_integration()):
            return False
        if not (may.create_public_threads and may.send_messages_in_threads):
            return False
        what = "the daily Absurdle" if plan.day else "a game of Absurdle"
        message = await visit.send(Message(f"{mention(move.player)} started {what}."))
        if message is None:
            return False
        try:
            name = f"Absurdle daily {plan.day}" if plan.day else "Absurdle"
            thread = await channel.get_partial_message(message).create_thread(name=name, auto_archive_duration=1440)
        except UNDELIVERED as error:
            log.warning("Could not open a thread: channel=%d code=%s", move.channel, getattr(error, "code", None))
            return False
        board = await self._service.starting.begin(replace(move, channel=thread.id, parent=move.channel), plan)
        await self._boards.post_in_thread(thread, board, may_attach=may.attach_files)
        return True
