"""The rules that keep one player from spoiling a shared game."""

from dataclasses import dataclass
from enum import StrEnum
from math import ceil

from bot.service.matches.match import Board
from bot.service.refusals import Held, Stale
from bot.service.request import Request
from engine.refusals import NotAllowed
from engine.spelling import counted

BLIND_SECONDS = 3
TURN_SECONDS = 3 * 60
IDLE_SECONDS = 60 * 60


class Ask(StrEnum):
    GIVE_UP = "give_up"
    HINT = "hint"
    SOLVER = "solver"


@dataclass(frozen=True, slots=True)
class Vote:
    """A request that is waiting for more players. It is `fresh` if the channel has not been told of it yet."""

    kind: Ask
    game: int
    player: int
    votes: int
    needed: int
    fresh: bool


def require_turn(request: Request, board: Board) -> None:
    if board.settings.take_turns and board.players[-1:] == [request.player]:
        wait = board.stored.turns[-1].played_at + TURN_SECONDS - request.at
        if wait > 0:
            minutes = counted(min(ceil(wait / 60), TURN_SECONDS // 60), "minute")
            raise NotAllowed(f"Players take turns here. Let someone else guess, or go again in {minutes}.")


def hold_if_blind(request: Request, board: Board, word: str, seen: int | None) -> None:
    """`seen` is the newest turn that the player is known to have been shown."""
    if not (board.settings.hold_guesses or board.day) or not board.has_guesses:
        return
    last = board.stored.turns[-1]
    if last.player_id != request.player and last.id != seen and request.at - last.played_at < BLIND_SECONDS:
        raise Held(board, word)


def require_undo(request: Request, board: Board, seen: int | None) -> None:
    if not board.has_guesses:
        raise NotAllowed("There is no guess of yours to take back.")
    last = board.stored.turns[-1]
    if last.id != seen if seen is not None else last.player_id != request.player and last.played_at > request.at:
        raise Stale("The board has moved on, so nothing was taken back. Look at the newest one first.")
    if last.player_id != request.player and not request.moderator:
        raise NotAllowed(f"Only the player of {last.guess.upper()}, or a moderator, can take it back.")


def vote_to_give_up(request: Request, board: Board) -> Vote | None:
    """None when the game may end now."""
    stored = board.stored
    if request.moderator or request.at - stored.active_at >= IDLE_SECONDS:
        return None
    if request.player == stored.starter_id and board.guessers <= {request.player}:
        return None
    if not board.guessers:
        raise NotAllowed(
            "Nobody has guessed, so nobody can vote. Until this game has been idle for an hour, "
            "only its starter or a moderator can end it."
        )
    asked = board.requested_by(Ask.GIVE_UP)
    votes, needed = len((asked | {request.player}) & board.guessers), ceil(len(board.guessers) / 2)
    return None if votes >= needed else Vote(Ask.GIVE_UP, board.id, request.player, votes, needed, fresh=not asked)


def vote_for_hint(request: Request, board: Board) -> Vote | None:
    """None when the hint may be given: it was agreed before, or nobody else has guessed within the hour."""
    recent = {turn.player_id for turn in board.stored.turns if request.at - turn.played_at < IDLE_SECONDS}
    if not board.guessers and request.at - board.stored.started_at < IDLE_SECONDS:
        recent.add(board.stored.starter_id)
    others = recent - {request.player, None}
    if board.stored.hint_step or not others:
        return None
    asked = board.requested_by(Ask.HINT)
    askers = asked | {request.player}
    if len(askers) >= 2 and askers & (board.guessers | others):
        return None
    return Vote(Ask.HINT, board.id, request.player, 1, 2, fresh=not asked)
