"""What a player is told when the database cannot be used."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from bot.service.model.refusals import NotSaved
from bot.store.errors import Erased, OutOfOrder, Unavailable
from engine.text import Text, sentences, tr

log = logging.getLogger(__name__)
UNCHANGED = tr("Nothing was changed.")


@contextmanager
def saving(consequence: Text = UNCHANGED) -> Iterator[None]:
    """Turn a full disk, a held lock or an erasure into a refusal."""
    try:
        yield
    except Erased:
        why = tr("Data was being erased just then. Send it again if you still want to.")
        raise NotSaved(sentences(consequence, why)) from None
    except Unavailable as error:
        log.error("The database is unavailable: %s", error)
        why = tr("I cannot save anything just now. Try again in a moment.")
        if isinstance(error, OutOfOrder):
            why = tr("My saved games are damaged, so I am stopping until my host restores them.")
        raise NotSaved(sentences(consequence, why)) from error
