"""Keep a server's tables to its members in good standing, and let a manager reset points."""

from collections.abc import Collection, Mapping

from bot.service.model.request import Request
from bot.service.model.settings import Settings
from bot.service.rankings.stats import Period, stored_period
from bot.store.errors import AlreadyDone, Conflict
from bot.store.moderation import Reset
from bot.store.store import Store
from engine.refusals import NotAllowed
from engine.text import tr

Members = Mapping[int, Collection[int] | None]  # each player's roles, or None if they have left the server


class Moderation:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def barred_role(self, server: int) -> int | None:
        return Settings.of(await self._store.scopes.settings(server)).barred_role

    async def hide_outsiders(self, server: int, barred_role: int | None, members: Members) -> bool:
        """Hide those who have left or are barred, until they next play here. Return whether there were any."""
        outsiders = {
            player: roles is None for player, roles in members.items() if roles is None or barred_role in roles
        }
        if outsiders:
            await self._store.moderation.hide(server, outsiders)
        return bool(outsiders)

    async def resets(self, request: Request) -> list[Reset]:
        _require_manager(request)
        return await self._store.moderation.resets(request.scope)

    async def reset(self, request: Request, player: int | None) -> None:
        """Take a player's points off this server's tables, or with None everyone's. No game is deleted."""
        _require_manager(request)
        today = Settings.of(await self._store.scopes.settings(request.scope)).day(request.at)
        try:
            has_points = await self._store.moderation.reset(
                request, request.scope, player, [stored_period(each, today) for each in Period]
            )
        except Conflict:
            raise AlreadyDone from None
        if not has_points:
            raise NotAllowed(tr("There are no points to remove."))

    async def undo(self, request: Request, reset: int) -> None:
        _require_manager(request)
        await self._store.moderation.undo_reset(request.scope, reset)


def _require_manager(request: Request) -> None:
    if not request.manager:
        raise NotAllowed(tr("Changing the leaderboard needs the Manage Server permission."))
