"""What can go wrong with the database."""


class CannotOpen(Exception):
    """The database cannot be used at all. The message is one line, for the host."""


class Damaged(CannotOpen):
    """The database is damaged or lost. The message says how to restore it."""


class Unavailable(Exception):
    """The disk is full or failing, or another process holds the lock. Nothing was changed, and a retry may work."""


class OutOfOrder(Unavailable):
    """A query was refused because the database is damaged. No retry will work."""


class Conflict(Exception):
    """A row changed, appeared or went after it was read. Nothing was written, so read it again."""


class AlreadyDone(Exception):
    """This interaction has been delivered, and has acted, before. It needs no answer."""


class Erased(Exception):
    """The player has erased their data since this request was sent. Nothing was written."""
