"""What rounds add to a board, and what an entrant is told in private."""

from math import ceil

from bot.core.match import Match, MatchView
from bot.core.settings import Pace
from bot.features.crowd.store import Entry, RoundNews
from bot.features.play.view import NEWS
from bot.features.rankings.rules import by_merit
from bot.views.markup import mention
from bot.views.message import lines, small
from engine.text import Text, as_is, listed, sentences, tr, tr_n


@NEWS
def _news(view: MatchView) -> tuple[Text | None, Text | None]:
    news = view.detail(RoundNews)
    return (_runners_up(view.match, news), _status(view.match, news)) if news else (None, None)


def _runners_up(match: Match, news: RoundNews) -> Text | None:
    named = [as_is("`{}` ({})", match.upper(each.word), mention(each.player)) for each in news.runners_up]
    return tr("Close behind: {words}.", words=listed(named, len(named))) if named else None


def _status(match: Match, news: RoundNews) -> Text | None:
    if match.closes_at and news.entered:
        entered = tr_n("{n} has entered.", "{n} have entered.", news.entered)
        return as_is("**{}**", sentences(entered, _when(match.closes_at, news.read_at)))
    if not news.was_wasted:
        return None
    if match.rules.target:
        return tr("**No entry kept the target and ruled out a word, so none was played.** Try again.")
    return tr("**No entry would have helped, so none was played.** Try a word that fits the clues.")


def entered(match: Match, word: str, now: float, last: Entry | None) -> Text:
    """Acknowledge an entry. A player's first says why it waits, and later ones say how the last did."""
    assert match.closes_at
    why = (
        tr("Others are guessing too, so everyone enters one word.")
        if match.pace == Pace.AUTO
        else tr("In this game everyone enters one word.")
    )
    sealed = tr("**{word} is entered.**", word=match.upper(word))
    if last:
        return sentences(sealed, _how_it_did(match, last))
    return sentences(sealed, why, _when(match.closes_at, now))


def own_place(match: Match, player: int, sealed: str | None, last: Entry | None) -> Text:
    order = by_merit(match)
    sealed = None if match.outcome else sealed
    if not (sealed or last):
        return tr("You have not entered a word. When several people guess at once, the best word is played.")
    return lines(
        tr("**{word} is entered.**", word=match.upper(sealed)) if sealed else None,
        _how_it_did(match, last) if last else None,
        tr("Over the game you are {place} of {players}.", place=order.index(player) + 1, players=len(order))
        if last and player in order
        else None,
        small(tr("The best word is the one that leaves the fewest at worst. Guess again to replace your entry."))
        if sealed
        else None,
    )


def _when(closes_at: float, now: float) -> Text:
    if closes_at - now > 60:
        return tr("The best is played at {time}.", time=f"<t:{closes_at:.0f}:t>")
    # A relative timestamp would freeze on phones.
    return tr_n(
        "The best is played in {n} second.", "The best is played in {n} seconds.", max(1, ceil(closes_at - now))
    )


def _how_it_did(match: Match, entry: Entry) -> Text:
    word = match.upper(entry.word)
    if any(turn.guess == entry.word for turn in match.guesses) and entry.place == 1:
        return tr("Your {word} was played.", word=word)
    if entry.place == 1:
        return tr("Your {word} tied for first place, and the earlier entry was played.", word=word)
    if entry.place is None:
        return tr("Your {word} would not have helped.", word=word)
    return tr_n(
        "Your {word} took place {place} of {entries}: at worst it left {n} word.",
        "Your {word} took place {place} of {entries}: at worst it left {n} words.",
        entry.worst,
        word=word,
        place=entry.place,
        entries=entry.rivals,
    )
