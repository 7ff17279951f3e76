"""What the board says once its match is over."""

from urllib.parse import quote

from bot.core.match import Match, MatchView
from bot.core.settings import Look
from bot.features.play.wording import last_word, meaning, named, wording_of
from bot.features.rankings.rules import by_merit, earners, work, worth
from bot.features.rankings.store import Payout, Unranked
from bot.features.rankings.view import ONLY_THE_BEST
from bot.views.markup import mention
from bot.views.message import headline, lines, small
from engine import Opponent
from engine.languages import ENGLISH
from engine.solver import book
from engine.text import Text, as_is, listed, percent, sentences, tr, tr_n

_NAMED_PLAYERS = 5
_UNRANKED = {
    Unranked.REPEAT: tr("Not ranked: this line has won here before."),
    Unranked.SHOWN: tr("Not ranked: I have shown this line here, in a hint or a review."),
}
_MARKDOWN = str.maketrans({mark: "\\" + mark for mark in "\\*_~|"} | {"`": "'"})


def result(view: MatchView, look: Look) -> Text:
    """Say how a match ended: its word, who found it, and how that compares with par."""
    match, wording, meant = view.match, wording_of(view.match), meaning(view.match)
    defined = small(sentences(meant and meant.translate(_MARKDOWN), _link(match))) if last_word(match) else None
    if not match.won:
        return lines(headline(wording.heading()), wording.verdict(look), defined)
    guesses = tr_n("In {n} guess", "In {n} guesses", len(match.turns))
    score = as_is("{}.", guesses) if match.has_uploaded_words else as_is("{}: **{}**.", guesses, wording.score())
    finder = None if match.is_private else tr("Found by {player}.", player=named(match.turns[-1]))
    word = headline(match.spelled(match.turns[-1].guess))
    return lines(word, sentences(as_is("**{}**", wording.heading()), finder, score), defined)


def small_print(view: MatchView) -> Text:
    match = view.match
    credit = _leaders(match) if match.entrants else _credit(match)
    notes = [_points(match, view.detail(Payout)), small(credit), small(_best(match))]
    return lines(*notes, wording_of(match).postscript(view))


def _link(match: Match) -> Text:
    """A search finds a German noun under its capital. The angle brackets keep Discord from adding a preview."""
    word = quote(match.lexicon.spelled(last_word(match) or ""))
    url = f"https://{match.language}.wiktionary.org/wiki/Special:Search/{word}"
    return as_is("[{}](<{}>)", tr("Wiktionary"), url)


def _credit(match: Match) -> Text | None:
    """Credit those who narrowed a shared win down."""
    bits = work(match)
    if not match.won or len(bits) < 2:
        return None
    shares = [as_is("{} {}", mention(player), percent(share)) for player, share in bits.items() if share > 0.005]
    players = listed(shares, _NAMED_PLAYERS) if len(shares) > 1 else mention(next(iter(bits)))
    return tr("Narrowed down by {players}.", players=players)


def _best(match: Match) -> Text | None:
    """Give the best possible, wherever that is proved."""
    best, in_any_words = _best_possible(match)
    if not best or (match.won and len(match.turns) < best):
        return None
    if in_any_words:
        return tr_n("The best possible is {n} guess.", "The best possible is {n} guesses.", best)
    return tr("Best possible in familiar words: {guesses}.", guesses=best)


def _best_possible(match: Match) -> tuple[int | None, bool]:
    """Return the proved shortest win, and whether the proof allowed rare words."""
    if match.given:
        return match.par if match.par_proved else None, wording_of(match).has_rare_words_in_par
    is_special = match.rules.hard or match.rules.target or match.mode.starter_is_opponent
    known = None if is_special else book.read().get(match.lexicon.id)
    if known and match.rules.opponent is Opponent.PERFECT and known.is_fewest:
        return known.needed, True
    is_plain = known and (match.rules.opponent, match.rules.length, match.language) == (Opponent.CLASSIC, 5, ENGLISH)
    return match.par if is_plain else None, True


def _points(match: Match, payout: Payout | None) -> Text | None:
    """Say what a win added to each player's total."""
    if not payout or payout.unranked:
        return _why_unranked(match, payout.unranked) if payout and payout.unranked else None
    gains = sorted(payout.gains, key=lambda each: -each[1])
    amounts = {round(gain) for _, gain in gains}
    is_full = amounts == {worth(len(match.turns), match.par)}
    capped = None if is_full and len(gains) == len(earners(match)) else ONLY_THE_BEST
    if len(amounts) > 1:
        each = [as_is("{} +{}", mention(player), round(gain)) for player, gain in gains]
        return sentences(tr("Points: {players}.", players=listed(each, _NAMED_PLAYERS)), capped)
    if not gains:
        return sentences(tr("It adds no points."), capped)
    players, [amount] = listed([mention(player) for player, _ in gains], _NAMED_PLAYERS), amounts
    paid = tr_n("{players} get {n} point each.", "{players} get {n} points each.", amount, players=players)
    if match.is_private:
        paid = tr_n("You get {n} point.", "You get {n} points.", amount)
    elif len(gains) == 1:
        paid = tr_n("{player} gets {n} point.", "{player} gets {n} points.", amount, player=players)
    return sentences(paid, capped)


def _why_unranked(match: Match, unranked: Unranked) -> Text:
    if not match.mode.is_scored(match):
        return wording_of(match).unscored
    if match.has_uploaded_words:
        return tr("Not ranked: this game has the server's own words.")
    if match.assisted:
        return tr("Not ranked: this game had help.")
    return tr("Not ranked: the seed was typed.") if match.seed_typed else _UNRANKED.get(unranked, tr("Not ranked."))


def _leaders(match: Match) -> Text | None:
    """Name those who did best over a game that had rounds."""
    best = [mention(player) for player in by_merit(match)[:_NAMED_PLAYERS]]
    return tr("Best over the game: {players}.", players=listed(best, _NAMED_PLAYERS)) if len(best) > 1 else None
