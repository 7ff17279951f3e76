"""The plain game: the opponent keeps the largest bucket."""

from bot.service.modes.base import BaseMode


class Classic(BaseMode):
    name = "classic"
