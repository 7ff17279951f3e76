"""The service's refusals. Those that follow from the rules of the game are in `engine.refusals`."""

from bot.service.model.match import Match
from bot.service.model.options import Options
from engine import Refusal
from engine.clues import Clue
from engine.refusals import NotAllowed
from engine.text import Text, listed, sentences, tr, tr_n

NO_SLOW_PACE = tr(
    "Here I can only answer commands, so I could not post the turn after a slow round. Choose another `pace`."
)
UNRANKS_A_TRY = tr("That takes this try out of the rankings. A win would still keep your streak.")
CRUDE = tr("This server keeps crude words out of shared games. Try another word.")


class NoGame(Refusal):
    code = "no_game"


class NoGameForWord(NoGame):
    """A valid word that was typed where no game is open."""

    def __init__(self, text: Text, word: str, shown: str) -> None:
        super().__init__(text)
        self.word, self.shown = word, shown


class Mistyped(Refusal):
    """A guess that is not a word of its game, with any likely corrections. It keeps the engine's code."""

    def __init__(self, refusal: Refusal, note: Text | None, match: Match, corrections: list[str]) -> None:
        super().__init__(sentences(refusal.text, note))
        self.code, self.match, self.corrections = refusal.code, match, corrections


class WrongChannel(NotAllowed):
    def __init__(self, server: int, channels: tuple[int, ...]) -> None:
        places = ", ".join(f"<#{channel}>" for channel in channels)
        super().__init__(tr("This server plays Absurdle in {channels}.", channels=places))
        self.server, self.channel = server, channels[0]


class HintsOff(NotAllowed):
    pass


class GameUnderWay(Refusal):
    code = "game_under_way"


class GameOver(NoGame):
    """The game that the player's commands go to is a private one that has ended, or a lost challenge."""

    def __init__(self, text: Text, match: Match) -> None:
        super().__init__(text)
        self.match = match


class UnderWayBesidePrivate(GameUnderWay):
    """The channel has a game, and the player who asked for one has been playing in private."""


class LeftOver(GameUnderWay):
    """An idle game, which anyone may close, is in the way of the one that was `wanted`."""

    def __init__(self, match: Match, wanted: Options | None) -> None:
        super().__init__(tr("A game is under way here, but nobody has played for an hour."))
        self.match, self.wanted = match, wanted


class WonAlready(NotAllowed):
    def __init__(self, guesses: int) -> None:
        super().__init__(
            tr_n(
                "Today's opening has been won here, in {n} guess.",
                "Today's opening has been won here, in {n} guesses.",
                guesses,
            )
        )


class WhichGame(Refusal):
    """A typed guess that may have been meant for the channel's game, or for the player's own."""

    code = "which_game"

    def __init__(self, private: Match, shared: Match, word: str, shown: str) -> None:
        why = tr("The channel's game has moved since you played your own, so {word} has not been played.", word=shown)
        if private.outcome:
            why = tr("Your own game is over, so {word} has not been played.", word=shown)
        elif not private.key.round:
            why = tr("Your own game has been idle for a while, so {word} has not been played.", word=shown)
        super().__init__(sentences(why, tr("Where should it go?")))
        self.private, self.shared, self.word = private, shared, word


class WouldLose(Refusal):
    """The target of a scored challenge, guessed while the opponent would still rule it out."""

    code = "would_lose"

    def __init__(self, match: Match, word: str) -> None:
        super().__init__(
            tr(
                "{word} is the target. Other words still fit, so I would rule it out, and you would lose.",
                word=match.upper(word),
            )
        )
        self.match, self.word = match, word


class NeedsConfirming(Refusal):
    """An action has a cost that the player may not know of. `what` names the button that goes ahead with it."""

    code = "needs_confirming"

    def __init__(self, warning: Text, match: Match, what: str) -> None:
        super().__init__(warning)
        self.match, self.what = match, what


class AboutAGame(Refusal):
    """Clues for the solver that fit a game which is open."""

    code = "about_a_game"

    def __init__(self, clues: list[Clue], matches: list[Match], player: int) -> None:
        channels = list(dict.fromkeys(f"<#{each.key.channel}>" for each in matches if not each.is_private))
        shared = tr_n(
            "These clues fit the game in {channels}.",
            "These clues fit the games in {channels}.",
            len(channels),
            channels=listed(channels, 3),
        )
        private = tr("These clues fit your own game.") if any(each.is_private for each in matches) else None
        cost = tr_n(
            "Solving them takes it out of the rankings, if you guess in it.",
            "Solving them takes those out of the rankings, if you guess in them.",
            len(matches),
        )
        if any(each.involves(player) for each in matches):
            cost = tr_n(
                "Solving them takes it out of the rankings.",
                "Solving them takes those out of the rankings.",
                len(matches),
            )
        super().__init__(sentences(private, shared if channels else None, cost))
        self.clues = clues


class NoRoomForWords(Refusal):
    """The lists that a scope's stored games need have reached its quota."""

    code = "no_room"

    def __init__(self, upload: int, quota_kb: int) -> None:
        super().__init__(
            tr(
                "The earlier lists here have filled the {size} KB that I keep. To make room, I can delete the "
                "finished games that were played on them. They paid no points, but they will leave the stats.",
                size=quota_kb,
            )
        )
        self.upload = upload


class Stale(Refusal):
    """A button from a game, or a turn, that is no longer the newest."""

    code = "stale"


class Busy(Refusal):
    code = "busy"


class NotSaved(Refusal):
    code = "not_saved"
