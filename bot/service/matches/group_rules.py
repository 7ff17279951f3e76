"""The rules that keep one player from spoiling a shared game."""

from dataclasses import dataclass
from math import ceil

from bot.service.model.match import Ask, Match
from bot.service.model.refusals import Stale
from bot.service.model.request import Request
from engine.refusals import NotAllowed
from engine.text import tr

IDLE_SECONDS = 60 * 60


@dataclass(frozen=True, slots=True)
class Petition:
    """A request to give up, or for a hint, that needs more players to agree."""

    kind: Ask
    match: Match
    votes: int  # those that count
    needed: int

    @property
    def fresh(self) -> bool:
        """Whether its public prompt has yet to be posted."""
        return not self.match.prompt(self.kind)


def require_undo(request: Request, match: Match, seen: int | None) -> None:
    if not match.has_guesses:
        raise NotAllowed(tr("There is no guess of yours to take back."))
    last = match.turns[-1]
    played_since = last.player != request.player and last.at > request.at
    has_moved_on = played_since if seen is None else last.id != seen
    if has_moved_on:
        raise Stale(tr("The board has moved on, so nothing was taken back. Look at the newest one first."))
    if last.sharers and not request.moderator:
        raise NotAllowed(tr("That word won a round, so only a moderator can take it back."))
    if last.player != request.player and not request.moderator:
        raise NotAllowed(
            tr("Only the player of {word}, or a moderator, can take it back.", word=match.upper(last.guess))
        )


def is_idle(request: Request, match: Match) -> bool:
    return request.at - match.active_at >= IDLE_SECONDS


def vote_to_give_up(request: Request, match: Match) -> Petition | None:
    """Return the state of the vote, or None if the game may end now."""
    if request.moderator or is_idle(request, match):
        return None
    if request.player == match.starter and match.guessers <= {request.player}:
        return None
    if not match.guessers:
        raise NotAllowed(
            tr(
                "Nobody has guessed, so nobody can vote. Until this game has been idle for an hour, "
                "only its starter or a moderator can end it."
            )
        )
    vote = count_votes(match.with_ask(Ask.GIVE_UP, request.player))
    return None if vote.votes >= vote.needed else vote


def count_votes(match: Match) -> Petition:
    needed = 2 if len(match.guessers) == 2 else ceil(len(match.guessers) / 2)
    return Petition(Ask.GIVE_UP, match, len(match.asked_by(Ask.GIVE_UP) & match.guessers), needed)


def vote_for_hint(request: Request, match: Match) -> Petition | None:
    """Return the state of the vote, or None if a hint is agreed or nobody else has played within the hour."""
    if match.hint_step:
        return None
    if not (request.player in match.guessers if match.guessers else request.player == match.starter):
        raise NotAllowed(tr("A hint costs this game's players their points, so only they can ask for one."))
    others = {player for player, at in match.last_moves.items() if request.at - at < IDLE_SECONDS} - {request.player}
    has_agreed = match.asked_by(Ask.HINT) & match.guessers - {request.player}
    return Petition(Ask.HINT, match, 1, 2) if others and not has_agreed else None
