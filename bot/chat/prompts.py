"""The one public message that asks a channel for votes, or for a yes to a hint. It never outlasts its question."""

from bot.chat.responder import Outbox, Responder
from bot.render.message import Message
from bot.service.matches.match import Ask, Match
from bot.service.matches.repository import Repository

_MOOT = {
    Ask.GIVE_UP: Message("The game is over, so the vote to give up has closed."),
    Ask.HINT: Message("The game is over, so the request for a hint has closed."),
}


class Prompts:
    def __init__(self, outbox: Outbox, matches: Repository) -> None:
        self._outbox, self._matches = outbox, matches

    async def open(self, responder: Responder, match: Match, kind: Ask, message: Message) -> None:
        sent = await responder.send(message)
        if sent and not await self._matches.note_prompt(match, kind, sent):  # it ended while that was on its way
            await self._outbox.edit(responder.place, sent, _MOOT[kind])

    async def update(self, responder: Responder, match: Match, kind: Ask, message: Message) -> None:
        if id_ := match.prompt(kind):
            await self._outbox.edit(responder.place, id_, message)

    async def close(self, responder: Responder, match: Match, kind: Ask, message: Message | None) -> None:
        """With no `message`, its own button has already replaced it."""
        if match.prompt(kind):
            await self._matches.note_prompt(match, kind, None)
            if message:
                await self.update(responder, match, kind, message)

    async def close_all(self, responder: Responder, match: Match) -> None:
        for kind, message in _MOOT.items():
            await self.close(responder, match, kind, message)
