"""The service's own refusals. The engine has those that come from the rules."""

from bot.service.matches.match import MatchView
from engine import Refusal


class NoGame(Refusal):
    code = "no_game"


class GameUnderWay(Refusal):
    code = "game_under_way"


class Stale(Refusal):
    """A button from a game, or a turn, that is no longer the newest."""

    code = "stale"


class Busy(Refusal):
    code = "busy"


class NotSaved(Refusal):
    code = "not_saved"


class Held(Refusal):
    """A guess that was typed before its player could have seen the newest row."""

    code = "held"

    def __init__(self, view: MatchView, word: str) -> None:
        super().__init__(f"Someone guessed just before you, so {word.upper()} has not been played.")
        self.view, self.word = view, word


class AlreadyDone(Exception):
    """This interaction has been delivered before. It needs no answer."""
