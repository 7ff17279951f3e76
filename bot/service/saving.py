"""What a player is told when the database cannot be used."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from bot.service.model.refusals import NotSaved
from bot.store.errors import Erased, OutOfOrder, Unavailable
from engine.text import Text, sentences, tr

log = logging.getLogger(__name__)
UNCHANGED = tr("Nothing was changed.")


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
