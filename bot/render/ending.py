"""What the board says once its match is over."""

from bot.render import phrases, voting
from bot.render.markup import mention
from bot.render.message import lines, small
from bot.render.modes import wording_of
from bot.service.model.match import Match, MatchView
from bot.service.model.settings import Look
from bot.service.rankings import points
from bot.store.values import Unranked
from engine.text import Text, as_is, listed, percent, sentences, tr, tr_n

_NAMED_PLAYERS = 5
_UNRANKED = {
    Unranked.RULES: tr("Not ranked: this game had help."),
    Unranked.REPEAT: tr("Not ranked: this line has won here before."),
    Unranked.SHOWN: tr("Not ranked: I have shown this line here, in a hint or a review."),
    Unranked.ENOUGH: tr("Not ranked: you have played the day's {most} ranked games alone.", most=points.GAMES_ALONE),
    Unranked.PAID: tr("Not ranked: the channel's daily pays only for the day's first win."),
    Unranked.OTHER_LANGUAGE: tr("Not ranked: you have played today's daily here in another language."),
}
_MARKDOWN = str.maketrans({mark: "\\" + mark for mark in "\\*_~|"} | {"`": "'"})


def ending(view: MatchView, look: Look) -> Text:
    match = view.match
    meant = phrases.meaning(match)
    return lines(
        as_is("**{}** {}", wording_of(match).heading(), wording_of(match).verdict(look)),
        f"> {meant.translate(_MARKDOWN)}" if meant else None,
        voting.leaders(match) if match.vote_seconds else _credit(match),
        small(_points(match)),
        wording_of(match).postscript(view),
    )


def _credit(match: Match) -> Text | None:
    """Credit the players of a shared win. The last word rules nothing out, so its player is named separately."""
    work = points.work(match)
    if not match.won or len(work) < 2:
        return None
    shares = [as_is("{} {}", mention(player), percent(share)) for player, share in work.items() if share > 0.005]
    return tr(
        "Found by {player}. Narrowed down by {players}.",
        player=mention(match.players[-1]),
        players=listed(shares, _NAMED_PLAYERS) if len(shares) > 1 else mention(next(iter(work))),
    )


def _points(match: Match) -> Text | None:
    unranked, gains = match.payout
    if not match.won:
        return None
    if unranked:
        may_yet_count = unranked is Unranked.ENOUGH and match.key.round
        later = tr("It will count if someone else joins this race.") if may_yet_count else None
        return sentences(_why_unranked(match, unranked), later)
    par = match.mode.par(match)
    worth = round(points.worth(len(match.turns), par))
    if any(round(gain) != worth for _, gain in gains):
        return sentences(_reduced(match, par), tr("Each further win of a day counts half as much as the one before."))
    if len(match.guessers) == 1:
        return tr_n("Par {par}: worth {n} point.", "Par {par}: worth {n} points.", worth, par=par)
    return tr_n(
        "Par {par}: worth {n} point each, for a real part.",
        "Par {par}: worth {n} points each, for a real part.",
        worth,
        par=par,
    )


def _why_unranked(match: Match, unranked: Unranked) -> Text:
    if not match.mode.is_scored(match):
        return tr("Not ranked: its day is over.")
    if match.has_uploaded_words:
        return tr("Not ranked: this game has the server's own words.")
    return tr("Not ranked: the seed was typed.") if match.seed_typed and not match.assisted else _UNRANKED[unranked]


def _reduced(match: Match, par: int) -> Text:
    """Say what a win added to each player's total, where the day's other wins made that less than its worth."""
    gains = sorted(match.payout.gains, key=lambda each: -each[1])
    if len(match.guessers) == 1:
        return tr_n("Par {par}: this adds {n} point.", "Par {par}: this adds {n} points.", round(gains[0][1]), par=par)
    each = [as_is("{} +{}", mention(player), round(gain)) for player, gain in gains]
    return tr("Par {par}. Points: {players}.", par=par, players=listed(each, _NAMED_PLAYERS))
