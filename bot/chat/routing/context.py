"""What a feature's handler is given."""

from dataclasses import dataclass

from bot.chat.live.boards import BoardPoster, board
from bot.chat.live.prompts import Prompts
from bot.chat.sending.responder import Outbox, Place, Responder
from bot.render.markup import mention
from bot.render.message import Message, Press
from bot.service.app import Service
from bot.service.model.match import MatchView
from bot.service.model.request import Request
from bot.service.settings.obstacles import Obstacle
from engine.text import Text


@dataclass(frozen=True, slots=True)
class Context:
    request: Request
    responder: Responder
    service: Service
    boards: BoardPoster
    prompts: Prompts
    outbox: Outbox
    press: Press | None = None  # None for a command

    @property
    def seen(self) -> int | None:
        """The newest turn on the message whose button was pressed."""
        return self.press.number if self.press else None

    @property
    def who(self) -> Text | str:
        return mention(self.request.player)

    def obstacle_in(self, channel: int) -> Obstacle | None:
        """What keeps the bot from posting by itself in a channel of this server."""
        return self.outbox.obstacle(Place(channel, self.request.server))

    async def send(self, message: Message) -> int | None:
        return await self.responder.send(message)

    async def replace(self, message: Message) -> None:
        await self.responder.replace(message)

    async def post_board(self, view: MatchView, note: Text | None = None) -> None:
        if view.match.is_private:
            in_place = self.responder.in_place and self.request.game == view.match.id
            await (self.replace if in_place else self.send)(board(view, note, view.private_look))
            return
        try:
            await self.boards.post(self.responder, view, note)
        finally:
            if view.match.outcome:
                await self.prompts.close_all(self.responder, view.match)
