"""Turn a player's options into a new match."""

from dataclasses import dataclass, replace

from bot.service.coaching.solver_pool import SolverPool
from bot.service.matches.match import Match, MatchView
from bot.service.matches.repository import Repository
from bot.service.matches.snapshot import Snapshot
from bot.service.modes import MODES
from bot.service.modes.base import Options, Setup
from bot.service.refusals import GameUnderWay, Stale
from bot.service.request import Request


@dataclass(frozen=True, slots=True)
class Plan:
    """A match that is ready to begin."""

    match: Match
    in_thread: bool


class Starting:
    def __init__(self, matches: Repository, solver: SolverPool) -> None:
        self._matches, self._solver = matches, solver

    async def plan(self, request: Request, options: Options) -> Plan:
        """Everything that can refuse a match, and nothing that changes one."""
        snapshot = await self._matches.load(request)
        snapshot.require_allowed()
        _require_free(snapshot)
        setup = Setup(request, options, snapshot.settings, self._matches.lists, self._solver)
        return Plan(await MODES[options.mode or setup.opponent].open(setup), snapshot.opens_threads)

    async def begin(self, request: Request, plan: Plan) -> MatchView:
        """In the request's channel, which may be a thread that was made since the plan."""

        async def decide(snapshot: Snapshot) -> MatchView:
            _require_free(snapshot)
            match = replace(plan.match, key=request.key)
            if await match.mode.had_help_elsewhere(match, self._matches.store):
                match = match.with_help()
            await self._matches.create(match)
            return snapshot.view(match)

        view = await self._matches.change(request, decide, "No game was started")
        if view.match.mode.searches_for_replies:
            self._solver.warm_up(view.match.lexicon)
        return view

    async def like(self, request: Request) -> Options:
        """The options for another match like the one that a button belongs to."""
        snapshot = await self._matches.load(request, match=request.game)
        if (match := snapshot.match) is None:
            raise Stale("That game is no longer stored. `/absurdle start` opens a new one.")
        return match.mode.again(match, snapshot.settings.day(request.at))


def _require_free(snapshot: Snapshot) -> None:
    if snapshot.has_open_match:
        raise GameUnderWay(
            "A game is under way here. `/guess` to join in, `/absurdle board` to see it, `/giveup` to end it."
        )
