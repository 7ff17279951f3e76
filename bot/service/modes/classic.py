"""The plain game: the opponent keeps the largest bucket."""

from bot.service.modes.base import Mode


class Classic(Mode):
    name = "classic"
