"""How the store fails."""


class CannotOpen(Exception):
    """The database cannot be used at all. The message is one line, for the host."""


class Damaged(CannotOpen):
    """The message says how to restore it."""


class Unavailable(Exception):
    """The disk is full or failing, or another process holds the lock. Nothing was changed, and it may pass."""


class OutOfOrder(Unavailable):
    """It will not pass, since the database is damaged."""


class Conflict(Exception):
    """The game changed after it was read. Nothing was written: read it again."""


class Erased(Exception):
    """The player has erased their data since this request was sent. Nothing was written."""
