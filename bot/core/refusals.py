"""The refusals that several features share. Those that follow from the rules of the game are in `engine.refusals`."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from bot.core.errors import Erased, OutOfOrder, Unavailable
from bot.core.match import Match
from engine import Refusal
from engine.refusals import NotAllowed
from engine.text import Text, sentences, tr

log = logging.getLogger(__name__)

UNCHANGED = tr("Nothing was changed.")


class NoGame(Refusal):
    code = "no_game"


class Stale(Refusal):
    """A button from a game, or a turn, that is no longer the newest."""

    code = "stale"


class Busy(Refusal):
    code = "busy"


class NotSaved(Refusal):
    code = "not_saved"


class NeedsConfirming(Refusal):
    """An action has a cost that the player may not know of. `what` names the button that goes ahead with it."""

    code = "needs_confirming"

    def __init__(self, warning: Text, match: Match, what: str) -> None:
        super().__init__(warning)
        self.match, self.what = match, what


class NoOpenGame(NoGame):
    """A channel has no game to play in. Its view words this, since it names a player."""

    def __init__(self, last: Match | None, *, has_just_ended: bool, is_in_threads: bool) -> None:
        super().__init__(tr("There is no game here. `/absurdle start` opens one."))
        self.last, self.has_just_ended, self.is_in_threads = last, has_just_ended, is_in_threads
        self.word = self.shown = ""  # a valid word that was typed, and the same in capitals


class Finished(NoGame):
    """The game that the player's commands go to is a private one that has ended, or a lost challenge."""

    def __init__(self, text: Text, match: Match) -> None:
        super().__init__(text)
        self.match = match


class WrongChannel(NotAllowed):
    def __init__(self, server: int, channels: tuple[int, ...]) -> None:
        super().__init__()
        self.server, self.channels = server, channels


def not_saved(error: Erased | Unavailable, consequence: Text = UNCHANGED) -> NotSaved:
    """Turn a full disk, a held lock or an erasure into a refusal. The dispatcher does this for any that reaches it."""
    if isinstance(error, Erased):
        return NotSaved(
            sentences(consequence, tr("Data was being erased just then. Send it again if you still want to."))
        )
    log.error("The database is unavailable: %s", error)
    why = tr("I cannot save anything just now. Try again in a moment.")
    if isinstance(error, OutOfOrder):
        why = tr("My saved games are damaged, so I am stopping until my host restores them.")
    return NotSaved(sentences(consequence, why))


@contextmanager
def saving(consequence: Text) -> Iterator[None]:
    """Name what was not done, in the refusal for any such error inside the block."""
    try:
        yield
    except (Erased, Unavailable) as error:
        raise not_saved(error, consequence) from error
