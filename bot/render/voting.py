"""What a game by vote adds to a board, and what its players are told in private."""

from dataclasses import replace
from math import ceil

from bot.render.markup import fitted, mention
from bot.render.message import Button, Message, Press, lines, small
from bot.service.model.match import Match
from bot.service.model.settings import ROUNDS
from bot.service.rankings.places import with_places
from bot.service.voting.voting import Chosen, Late
from bot.store.values import Voter
from bot.store.votes import SHORT_SECONDS, Ballot, Choice
from engine.text import Text, as_is, sentences, tr, tr_n

CHOOSE = "choose"  # the action in the id of a proposal's button
_LEADERS, _CHOICES = 5, 25


def votes(number: int) -> Text:
    return tr_n("{n} vote", "{n} votes", number)


def best_idea(match: Match, ballot: Ballot) -> Text | None:
    """Name the last round's best proposal, if it had a rival."""
    if len(ballot.last_round) < 2:
        return None
    played = match.turns[-1].guess
    best = min(ballot.last_round, key=lambda each: (each.worst or 0, each.word != played))
    word, player = match.upper(best.word), mention(best.player)
    if best.worst == match.counts[-2]:  # none of them ruled anything out
        return None
    if best.word == played:
        return tr("`{word}` was the best of {ideas} ideas.", word=word, ideas=len(ballot.last_round))
    if not best.worst:
        return tr("Someone had the word last round, and was outvoted.")
    return tr_n(
        "Best idea last round: `{word}` by {player}, leaving {n} word at worst.",
        "Best idea last round: `{word}` by {player}, leaving {n} words at worst.",
        best.worst,
        word=word,
        player=player,
    )


def status(match: Match, ballot: Ballot) -> Text:
    if ballot.closes_at is None or not ballot.proposals:
        return tr("**Propose a word** with `/guess`. Voting then lasts {time}.", time=ROUNDS[match.vote_seconds])
    left = min(ceil(ballot.closes_at - ballot.read_at), match.vote_seconds)
    if ballot.closed or left <= 0:
        when = tr("Voting has closed.")
    elif match.vote_seconds <= SHORT_SECONDS:  # a relative timestamp would freeze on phones
        when = tr_n("Closes in {n} second.", "Closes in {n} seconds.", left)
    else:
        when = tr("Closes at {time}.", time=f"<t:{ballot.closes_at:.0f}:t>")
    voted = tr_n("{n} has voted.", "{n} have voted.", sum(each.votes for each in ballot.proposals))
    hidden = sum(each.slot is None for each in ballot.proposals)
    more = (
        tr_n("{n} more word can be backed by typing it.", "{n} more words can be backed by typing them.", hidden)
        if hidden
        else None
    )
    return sentences(as_is("**{} {}**", voted, when), more)


def buttons(match: Match, ballot: Ballot) -> tuple[Button, ...]:
    """Make a button for each leading word. A blank one holds the place of a word that was withdrawn."""
    by_slot, found = {each.slot: each for each in ballot.proposals if each.slot is not None}, []
    for slot in range(max(by_slot, default=-1) + 1):
        if each := by_slot.get(slot):
            label = as_is("{} {}", match.upper(each.word), each.votes)
            found.append(Button(label, Press(CHOOSE, match.id, match.newest_turn, each.word)))
        else:
            found.append(Button(as_is("·"), Press(CHOOSE, match.id, slot), disabled=True))
    return (*found[:-1], replace(found[-1], ends_row=True)) if found else ()


def leaders(match: Match) -> Text | None:
    rows = [
        as_is("`{}` {} · {}", place, mention(each.player), round(each.total))
        for place, each in _placed(match)[:_LEADERS]
    ]
    heading = tr_n("**Best ideas** · {n} player", "**Best ideas** · {n} players", len(match.voters))
    return lines(heading, *rows) if len(rows) > 1 and match.has_guesses else None


def chosen(word: str, result: Chosen) -> Message:
    last = result.last_round
    score = tr("Last round you scored {score} of 100.", score=round(last.score or 0)) if last else None
    return Message(sentences(tr("You back {word}.", word=word), score), private=True)


def late(word: str, result: Late) -> Text:
    played = tr("The vote chose {word}.", word=result.match.upper(result.played)) if result.played else None
    return sentences(
        tr("That round has closed, so your {word} was not counted.", word=word),
        played,
        tr("That game is over.") if result.match.outcome else None,
    )


def personal_scores(match: Match, player: int, choices: list[Choice]) -> Message:
    """Show a player their choice and score in each round, and their place."""
    scored = [each for each in choices if each.score is not None]
    place = next(((place, each) for place, each in _placed(match) if each.player == player), None)
    if place is None or not (scored or place[1].total):
        return Message(tr("You have no score in this game. Each round that you choose in is scored."), private=True)
    total = tr(
        "**Your ideas:** {total} in all, place {place} of {players}.",
        total=round(place[1].total),
        place=place[0],
        players=len(match.voters),
    )
    rows = [as_is("`{}` `{}` {}", str(each.number), match.upper(each.word), round(each.score or 0)) for each in scored]
    how = tr(
        "A round's best idea scores 100, and one that rules out nothing scores 0. "
        "A win pays those with half of the leader's total, or four fifths if, before the last word, "
        "they never backed the word played."
    )
    return Message(fitted(lambda most: lines(total, *rows[-most:], small(how)), _CHOICES), private=True)


def _placed(match: Match) -> list[tuple[int, Voter]]:
    return list(with_places(sorted(match.voters, key=lambda each: -each.total), lambda each: round(each.total)))
