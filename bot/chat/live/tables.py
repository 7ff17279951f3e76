"""Keep members who have left, or are barred, off a table.

Without a privileged intent, Discord does not announce either. So the rows that are about to be shown are checked, and
only those whose player has not been seen lately need a look-up, which their name would need anyway.
"""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from bot.chat.sending.responder import Outbox
from bot.service.app import Service

T = TypeVar("T")
_SEEN_SECONDS, _SEEN_SECONDS_WITH_A_BAR = 48 * 3600, 600
_ATTEMPTS = 3


async def vetted(
    service: Service,
    outbox: Outbox,
    server: int | None,
    read: Callable[[], Awaitable[T]],
    shown: Callable[[T], list[int]],
) -> T:
    """Read a table, and read it again if any of the players that it would show has had to be hidden."""
    table = await read()
    for _ in range(_ATTEMPTS):
        if not (server and (players := shown(table))):
            break
        role = await service.moderation.barred_role(server)
        members = await outbox.members(server, players, _SEEN_SECONDS_WITH_A_BAR if role else _SEEN_SECONDS)
        if not await service.moderation.hide_outsiders(server, role, members):
            break
        table = await read()
    return table
