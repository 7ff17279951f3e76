"""The commands and buttons of a game. Importing each module registers them."""

from bot.features.play.commands import give_up, guess, show, start

__all__ = ["give_up", "guess", "show", "start"]
