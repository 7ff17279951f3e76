"""What the board says once its match is over."""

from bot.render import phrases
from bot.render.markup import mention
from bot.render.message import lines
from bot.service.matches.match import Match, MatchView
from bot.service.rankings import points
from bot.service.settings.preferences import Look
from engine.spelling import listed

_NAMED_PLAYERS = 5
_MARKDOWN = str.maketrans({mark: "\\" + mark for mark in "\\*_~|"} | {"`": "'"})


def ending(view: MatchView, look: Look) -> str:
    match = view.match
    meant = phrases.meaning(match)
    return lines(
        f"**{phrases.heading(match)}** {phrases.verdict(match, look)}",
        f"> {meant.translate(_MARKDOWN)}" if meant else None,
        _credit(match),
        view.postscript,
        _unranked(match),
    )


def _credit(match: Match) -> str | None:
    """Only a shared win has any. The last word narrows nothing down, so its player is named for finding it."""
    work = points.work(match)
    if not match.won or len(work) < 2:
        return None
    shares = [f"{mention(player)} {share:.0%}" for player, share in work.items() if share > 0.005]
    shares = shares if len(shares) > 1 else [mention(next(iter(work)))]
    return f"Found by {mention(match.players[-1])}. Narrowed down by {listed(shares, _NAMED_PLAYERS)}."


def _unranked(match: Match) -> str | None:
    if not match.won or match.ranked:
        return None
    return f"-# Not ranked: {match.mode.why_unranked(match) or 'this line has won here before'}."
