"""Close a round when its timer comes due, and play its best entry."""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from dataclasses import replace

from bot.service.crowd import rules
from bot.service.matches.repository import Repository, change_of
from bot.service.matches.turns import Turns
from bot.service.model.match import Ask, Match
from bot.store.entries import Entry
from bot.store.live import BOARD
from bot.store.store import Store
from bot.store.values import Entrant, Timer

FindBarred = Callable[[int, list[int]], Awaitable[Collection[int]]]  # given the barred role and players, best first


class Rounds:
    def __init__(self, matches: Repository, store: Store, turns: Turns, clock: Callable[[], float]) -> None:
        self._matches, self._store, self._turns, self._clock = matches, store, turns, clock

    async def close(self, timer: Timer, find_barred: FindBarred) -> float | None:
        """Play the round's turn if it is due. Otherwise return when it will be.

        One commit plays the turn and uses up the timer. Entries that arrive meanwhile queue, and go in the next round.
        """
        if not (saved := await self._store.matches.read(timer.subject, light=True)):
            return None
        async with self._matches.alone(saved.key):
            view = await self._matches.read(timer.subject, None)
            if not view or not view.match.closes_at or view.match.closes_at > timer.at:
                return view.match.closes_at if view else None
            match, entries = view.match, await self._store.entries.sealed(timer.subject)
            judged = await asyncio.to_thread(rules.judge, match, entries)
            while (role := view.settings.barred_role) and (
                barred := await find_barred(role, [e.player for e in judged])
            ):
                judged = await asyncio.to_thread(rules.judge, match, [e for e in judged if e.player not in barred])
            closed = replace(match, closes_at=None)
            if judged and judged[0].place:
                closed = await self._play(closed, judged)
            closed = replace(closed, entrants=_tallied(closed, judged))
            await self._store.entries.close(timer, change_of(view, closed), judged)
        return None

    async def of_player(self, match: Match, player: int) -> tuple[str | None, Entry | None]:
        return await self._store.entries.of_player(match.id, player)

    async def show_if_behind(self, match: Match) -> None:
        """Try again to post a round's turn that could not be posted. Call this once there is a token to post with."""
        live = await self._store.live.read(BOARD, match.id)
        if live and (live.message is None or live.edition < match.newest_round):
            await self._store.live.mark_stale(BOARD, match.id)

    async def _play(self, match: Match, judged: list[Entry]) -> Match:
        best = judged[0]
        played = await self._turns.with_guess(match, best.word, best.player, self._clock)
        turn = played.turns[-1]._replace(sharers=sum(each.word == best.word for each in judged), entries=len(judged))
        had_help = played.assisted or bool(match.asked_by(Ask.SOLVER) & match.guessers)
        return replace(played, turns=(*match.turns, turn), assisted=had_help)


def _tallied(match: Match, judged: list[Entry]) -> tuple[Entrant, ...]:
    """Add a round's entries to their players' sums."""
    entries = {each.player: each for each in judged}

    def tallied(old: Entrant, entry: Entry) -> Entrant:
        is_finder = match.won and entry.word == match.turns[-1].guess  # who is paid, whatever their other words were
        helped = old.words + 1 if is_finder else old.helped + entry.helped
        return old._replace(merit=old.merit + entry.merit, words=old.words + 1, helped=helped)

    return tuple(tallied(each, entries[each.player]) if each.player in entries else each for each in match.entrants)
