"""What the board says once its match is over."""

from bot.render import phrases
from bot.render.message import lines, mention
from bot.service.matches.match import Match, MatchView
from bot.service.rankings import points
from bot.service.settings.preferences import Look
from engine import Outcome
from engine.spelling import listed

_NAMED_PLAYERS = 10
_MARKDOWN = str.maketrans({mark: "\\" + mark for mark in "\\*_~|"} | {"`": "'"})


def ending(view: MatchView, look: Look, share_rows: int) -> str:
    match = view.match
    meant = phrases.meaning(match)
    shares = [f"{mention(player)} {share:.0%}" for player, share in points.work(match).items()]
    return lines(
        f"**{phrases.heading(match)}** {phrases.verdict(match, look)}",
        f"> {meant.translate(_MARKDOWN)}" if meant else None,
        f"Share of the work: {listed(shares, _NAMED_PLAYERS)}" if shares else None,
        view.postscript,
        _unranked(match),
        None if match.outcome is Outcome.GAVE_UP else f"```\n{phrases.share(match, look, share_rows)}\n```",
    )


def _unranked(match: Match) -> str | None:
    if not match.won or match.ranked:
        return None
    return f"-# Not ranked: {match.mode.why_unranked(match) or 'this line has won here before'}."
