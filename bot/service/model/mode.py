"""The rules that a way of playing sets for a stored match. The modes themselves are in `bot.service.modes`."""

from typing import ClassVar

from bot.store.values import Kind, SavedMatch
from engine import Opponent
from engine.rules import LENGTHS


class Mode:
    """The defaults are the plain game's, so a mode overrides only what sets it apart."""

    name: ClassVar[str]  # stored with each match, so it never changes
    opponent = Opponent.CLASSIC
    record_name = "classic"  # the mode under which stats list its wins
    pars = (5, 4, 4, 4, 3, 3, 3, 3)  # the English ones, from four letters; `tools.pars` has the method
    offers_undo = offers_random = offers_hints = offers_again = True

    def is_too_late(self, match: SavedMatch, at: float) -> bool:
        return False

    def is_scored(self, match: SavedMatch) -> bool:
        return True

    def kind(self, match: SavedMatch) -> Kind:
        """Return the leaderboard that the match counts on."""
        return Kind.SOLO if match.key.player else Kind.CHANNEL

    def par(self, match: SavedMatch) -> int:
        return match.par or self.usual_par(match.length)

    def usual_par(self, length: int) -> int:
        """Return the par of a match that has none of its own: an English one, or one from before languages had pars."""
        return self.pars[LENGTHS.index(length)]
