"""Choosing a reply, and what happens when the opponent does not."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.core.app import App
from bot.core.match import Match, MatchView
from bot.core.repository import Snapshot
from bot.core.request import Request, Timer
from bot.features.opponent.modes import is_present, replies
from bot.features.opponent.store import AWAY, MISSED
from engine import Turn
from engine.refusals import NotAllowed
from engine.text import tr

REPLY_SECONDS = 30


async def press(app: App, request: Request, turn: int = 0, marks: str = "") -> tuple[MatchView, bool]:
    """Play `marks` if that `turn` is still pending, and say whether it was. Any press brings the opponent back."""

    async def decide(snapshot: Snapshot) -> tuple[MatchView, bool]:
        match = snapshot.open_match()
        if not match.is_opponent(request.player):
            raise NotAllowed(tr("Only this game's opponent can see its replies."))
        changed = replace(match, asks=match.asks - {(MISSED, request.player), (AWAY, request.player)})
        chosen = _turn(match, marks) if match.pending and match.pending.id == turn else None
        if chosen:
            changed = changed.with_reply(request.now, chosen)
        if changed == match:
            return snapshot.view(), False
        return await app.matches.commit(request, snapshot.view(), changed), chosen is not None

    return await app.matches.change(request, decide, light=True)


async def reply_if_due(app: App, timer: Timer, has_role: Callable[[int, int], Awaitable[bool]]) -> MatchView | None:
    """Play the classic reply if the opponent is out of time, barred or erased. Return the match if it still waits.

    The commit uses up the timer and names the revision that it read, so a reply is played once, whoever comes first.
    """
    if not (view := await app.matches.read(timer.subject, light=True)):
        return None
    role, opponent = view.settings.barred_role, view.match.starter
    is_barred = bool(role and opponent and await has_role(opponent, role))
    async with app.matches.alone(view.match.key):
        view = await app.matches.read(timer.subject, light=True)
        if not (view and (match := view.match).pending):
            return None
        if timer.at < deadline(match) and is_present(match) and not is_barred:
            return view
        changed = match.with_reply(app.clock())
        if match.starter:
            changed = changed.with_ask(AWAY if is_barred or match.asked_by(MISSED) else MISSED, match.starter)
        await app.matches.commit(timer, view, changed)
    return None


def deadline(match: Match) -> float:
    return match.guesses[-1].at + REPLY_SECONDS


def _turn(match: Match, marks: str) -> Turn | None:
    """Return the pending guess with these marks, if they are among those offered."""
    guess = match.guesses[-1].guess
    sizes = {each.marks: len(each) for each in replies(match.game.position(), guess)}
    if marks not in sizes:
        return None
    largest = max(sizes.values())
    return Turn(guess, marks, sizes[marks], passed_over=largest if largest > sizes[marks] else 0)
