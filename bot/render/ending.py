"""What the board says once its match is over."""

from bot.render import phrases
from bot.render.markup import mention
from bot.render.message import lines
from bot.render.rounds import day_result
from bot.service.matches.match import Match, MatchView
from bot.service.rankings import points
from bot.service.rankings.day_result import DayResult
from bot.service.settings.preferences import Look
from bot.store.values import Unranked
from engine.spelling import counted, listed

_NAMED_PLAYERS = 5
_UNRANKED = {
    Unranked.RULES: "this game had help",
    Unranked.REPEAT: "this line has won here before",
    Unranked.SHOWN: "I have shown this line here, in a hint or a review",
    Unranked.ENOUGH: f"you have played the day's {points.GAMES_ALONE} ranked games alone",
    Unranked.PAID: "the channel's daily pays only for the day's first win",
}
_MARKDOWN = str.maketrans({mark: "\\" + mark for mark in "\\*_~|"} | {"`": "'"})


def ending(view: MatchView, look: Look) -> str:
    match = view.match
    meant = phrases.meaning(match)
    return lines(
        f"**{match.mode.heading(match)}** {phrases.verdict(match, look)}",
        f"> {meant.translate(_MARKDOWN)}" if meant else None,
        _credit(match),
        _points(match),
        day_result(view.postscript) if isinstance(view.postscript, DayResult) else view.postscript,
    )


def _credit(match: Match) -> str | None:
    """Only a shared win has any. The last word narrows nothing down, so its player is named for finding it."""
    work = points.work(match)
    if not match.won or len(work) < 2:
        return None
    shares = [f"{mention(player)} {share:.0%}" for player, share in work.items() if share > 0.005]
    shares = shares if len(shares) > 1 else [mention(next(iter(work)))]
    return f"Found by {mention(match.players[-1])}. Narrowed down by {listed(shares, _NAMED_PLAYERS)}."


def _points(match: Match) -> str | None:
    if not match.won:
        return None
    if match.unranked:
        return f"-# Not ranked: {match.mode.why_unranked(match) or _UNRANKED[match.unranked]}."
    par = match.mode.par(match)
    each = " each, for a real part" * (len(match.guessers) > 1)
    return f"-# Par {par}: worth {counted(round(points.worth(len(match.turns), par)), 'point')}{each}."
