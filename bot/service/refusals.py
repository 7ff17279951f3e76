"""The service's own refusals. The engine has those that come from the rules."""

from bot.service.matches.match import Match, MatchView
from engine import Refusal
from engine.clues import Clue
from engine.spelling import listed


class NoGame(Refusal):
    code = "no_game"


class GameUnderWay(Refusal):
    code = "game_under_way"


class OwnGameOver(NoGame):
    """The player's commands still go to a private game that has just ended."""


class UnderWayBesideOwn(GameUnderWay):
    """The channel has a game, and the player who asked for one has been playing in private."""


class LeftOver(GameUnderWay):
    """An earlier day's daily is in the way of today's."""

    def __init__(self, match: Match) -> None:
        super().__init__(f"The daily of {match.day} is still open here.")
        self.match = match


class WhichGame(Refusal):
    """A typed guess that may have been meant for the channel's game, or for the player's own."""

    code = "which_game"

    def __init__(self, own: Match, channels: Match, word: str) -> None:
        why = "Your own game is over" if own.outcome else "Your own game has been idle for a while"
        super().__init__(f"{why}, so {word.upper()} has not been played. Where should it go?")
        self.own, self.channels, self.word = own, channels, word


class NeedsConfirming(Refusal):
    """`what` would cost more than the player can see. It names the button that does it."""

    code = "needs_confirming"

    def __init__(self, warning: str, match: Match, what: str) -> None:
        super().__init__(warning)
        self.match, self.what = match, what


class AboutAGame(Refusal):
    """Clues for the solver that fit a game which is open."""

    code = "about_a_game"

    def __init__(self, clues: list[Clue], matches: list[Match], player: int) -> None:
        places = ["your own game" if each.is_private else f"the game in <#{each.key.channel}>" for each in matches]
        only_if = "" if any(each.involves(player) for each in matches) else ", if you guess in it"
        cost = f"Solving them takes {'it' if len(places) == 1 else 'those'} out of the rankings{only_if}."
        super().__init__(f"These clues fit {listed(list(dict.fromkeys(places)), 3)}. {cost}")
        self.clues = clues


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
