"""What the board says once its match is over."""

from bot.render import crowd, phrases
from bot.render.markup import mention
from bot.render.message import lines, small
from bot.render.modes import wording_of
from bot.service.model.match import Match, MatchView
from bot.service.model.settings import Look
from bot.service.rankings import points
from bot.store.values import Unranked
from engine.languages import ENGLISH
from engine.text import Text, as_is, listed, percent, sentences, tr, tr_n

_NAMED_PLAYERS = 5
_UNRANKED = {
    Unranked.RULES: tr("Not ranked: this game had help."),
    Unranked.REPEAT: tr("Not ranked: this line has won here before."),
    Unranked.SHOWN: tr("Not ranked: I have shown this line here, in a hint or a review."),
    Unranked.ENOUGH: tr("Not ranked: you have played the day's {most} ranked games alone.", most=points.GAMES_ALONE),
    Unranked.PAID: tr("Not ranked: the channel daily pays only for the day's first win."),
    Unranked.OTHER_LANGUAGE: tr("Not ranked: you have played today's personal daily here in another language."),
}
_MARKDOWN = str.maketrans({mark: "\\" + mark for mark in "\\*_~|"} | {"`": "'"})


def ending(view: MatchView, look: Look) -> Text:
    match = view.match
    meant = phrases.meaning(match)
    return lines(
        as_is("**{}** {}", wording_of(match).heading(), wording_of(match).verdict(look)),
        f"> {meant.translate(_MARKDOWN)}" if meant else None,
        crowd.leaders(match) if match.entrants else _credit(match),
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
    return sentences(_best_possible(match), _paid(match, sorted(gains, key=lambda each: -each[1])))


def _best_possible(match: Match) -> Text:
    """Claim that par is the best possible only where that is proved, with rare words allowed."""
    par = match.mode.par(match)
    is_plain = (match.mode_name, match.length, match.hard, match.language) == ("classic", 5, False, ENGLISH)
    if len(match.turns) >= par and (is_plain or (match.mode.shares_help and match.par_proved)):
        return tr_n("The best possible is {n} guess.", "The best possible is {n} guesses.", par)
    return tr_n("A very good game takes {n} guess.", "A very good game takes {n} guesses.", par)


def _paid(match: Match, gains: list[tuple[int, float]]) -> Text | None:
    """Say what the win added to each player's total, which the day's other wins may have reduced."""
    amounts = {round(gain) for _, gain in gains}
    worth = round(points.worth(len(match.turns), match.mode.par(match)))
    halved = None if amounts == {worth} else tr("Each further win of a day counts half as much as the one before.")
    if len(amounts) > 1:
        each = [as_is("{} +{}", mention(player), round(gain)) for player, gain in gains]
        return sentences(tr("Points: {players}.", players=listed(each, _NAMED_PLAYERS)), halved)
    if not gains:
        return None
    players, [amount] = listed([mention(player) for player, _ in gains], _NAMED_PLAYERS), amounts
    paid = tr_n("{players} get {n} point each.", "{players} get {n} points each.", amount, players=players)
    if match.is_private:
        paid = tr_n("You get {n} point.", "You get {n} points.", amount)
    elif len(gains) == 1:
        paid = tr_n("{player} gets {n} point.", "{player} gets {n} points.", amount, player=players)
    return sentences(paid, halved)


def _why_unranked(match: Match, unranked: Unranked) -> Text:
    if not match.mode.is_scored(match):
        return tr("Not ranked: its day is over.")
    if match.has_uploaded_words:
        return tr("Not ranked: this game has the server's own words.")
    return tr("Not ranked: the seed was typed.") if match.seed_typed and not match.assisted else _UNRANKED[unranked]
