"""The coach's commands and buttons. Importing each module registers them."""

from bot.features.coach.commands import games, solve

__all__ = ["games", "solve"]
