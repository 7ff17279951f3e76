from tests.e2e.conftest import bot, room

__all__ = ["bot", "room"]
