"""What the board says once its game is over."""

from bot.render import phrases
from bot.render.message import lines, listed, mention
from bot.service.matches.match import Board
from bot.service.rankings import points
from bot.service.settings.preferences import Look
from engine import Outcome
from engine.spelling import counted
from engine.wordfiles import definition

_NAMED_PLAYERS = 10
_MARKDOWN = str.maketrans({mark: "\\" + mark for mark in "\\*_~|"} | {"`": "'"})


def ending(board: Board, look: Look, share_rows: int) -> str:
    game = board.game
    meant = meaning(board)
    shares = [f"{mention(player)} {share:.0%}" for player, share in points.work(board).items()]
    return lines(
        f"**{phrases.heading(board)}** {phrases.verdict(board, look)}",
        f"> {meant.translate(_MARKDOWN)}" if meant else None,
        f"Share of the work: {listed(shares, _NAMED_PLAYERS)}" if shares else None,
        _daily(board),
        None if game.rules.seed is None else f"Play this word elsewhere: `{_replay(board)}`",
        _unranked(board),
        None if game.outcome is Outcome.GAVE_UP else f"```\n{phrases.share(board, look, share_rows)}\n```",
    )


def meaning(board: Board) -> str | None:
    word = None if board.lost_target else board.game.word
    entry = definition(word) if word else None
    return f"{word} ({entry[0]}): {entry[1]}" if entry else None


def _replay(board: Board) -> str:
    rules = board.game.rules
    return f"/absurdle start length:{rules.length} opponent:fixed seed:{rules.seed}" + " hard:True" * rules.hard


def _daily(board: Board) -> str | None:
    if board.day and board.game.outcome is Outcome.GAVE_UP:
        how = ", as an assisted game" * bool(board.stored.assisted)
        return f"`/absurdle daily` tries it again{how}. Any win on the day keeps the streak."
    if not (score := board.daily_score):
        return None
    result = phrases.golf(score.guesses, score.par) + (", assisted" if score.assisted else "")
    if score.game != board.id:
        result = f"{phrases.golf(len(board.players), score.par)}, but the first win stands: {result}"
    return f"Daily score: {result}. Streak: {counted(score.streak, 'day')}."


def _unranked(board: Board) -> str | None:
    stored = board.stored
    if board.game.outcome is not Outcome.WON or stored.ranked:
        return None
    if stored.assisted:
        return "-# Not ranked: this game had help."
    return "-# Not ranked: " + ("the seed was typed." if stored.seed_typed else "this line has won here before.")
