"""The two games in which the starter is the opponent. Neither is ranked."""

from dataclasses import replace
from sqlite3 import Connection

from bot.core.library import made_ready
from bot.core.match import Match
from bot.core.request import Key
from bot.features.opponent import store
from bot.features.opponent.store import AWAY
from bot.features.play.modes import Options, PlayMode, Setup
from bot.features.play.rules import CRUDE
from engine import Game, Lexicon, Opponent, Refusal, Rules
from engine.marks import GREEN
from engine.position import Bucket, Position
from engine.refusals import BadOptions, NotAllowed
from engine.spelling import with_pairs_joined
from engine.text import sentences, tr

MOST_REPLIES = 5


class AgainstAPlayer(PlayMode):
    starter_is_opponent = True
    offers_undo = offers_again = False

    async def key(self, setup: Setup) -> Key:
        if setup.options.solo or setup.request.is_alone:
            raise BadOptions(tr("You can be the opponent only where others can guess: in a channel, without `solo`."))
        return Key(setup.request.channel)

    def is_scored(self, match: Match) -> bool:
        return False

    def again(self, match: Match) -> Options:
        return replace(super().again(match), mode=Dodging.name, fresh=False)


class SetWord(AgainstAPlayer):
    """The fixed opponent's game, with the word in `Options.target`. Any valid word can be it."""

    name = "secret"

    async def open(self, setup: Setup) -> Match:
        try:
            game = await _as_a_guess(setup, setup.options.target or "")
        except Refusal as refusal:
            raise BadOptions(sentences(tr("That cannot be your word."), refusal.text)) from None
        lexicon, word = game.lexicon, game.turns[0].guess
        if setup.settings.clean_words and lexicon.is_crude(word, setup.settings.language):
            raise NotAllowed(CRUDE)
        await made_ready(lambda: lexicon.widened)
        return setup.match(
            self, Rules(length=len(word), opponent=Opponent.FIXED, hard=setup.hard, secret=word), lexicon
        )


async def _as_a_guess(setup: Setup, typed: str) -> Game:
    """Play a word in a scratch game of its own length, so that it is read and refused just as a guess is."""

    async def lexicon(length: int) -> Lexicon:
        return await (setup if setup.own and length in setup.own.counts else replace(setup, own=None)).lexicon(length)

    alphabet, lengths = setup.app.lists.alphabet(setup.language), setup.app.lists.lengths(setup.language)
    word = alphabet.fold(typed)
    shorter = with_pairs_joined(word, alphabet.letters) if len(word) <= 2 * max(lengths) else ()  # KUECHE is KÜCHE
    valid = [each for each in (word, *shorter) if len(each) in lengths and each in await lexicon(len(each))]
    word = valid[0] if valid else word
    game = Game(lexicon=await lexicon(len(word)))
    game.guess(word)
    return game


class Dodging(AgainstAPlayer):
    """The classic game, in which the starter chooses each reply. The classic reply stands if they do not."""

    name = "dodging"

    def replies_later(self, match: Match, guess: str) -> bool:
        return is_present(match) and len(replies(match.game.position(), guess)) > 1

    def saved(self, db: Connection, old: Match | None, new: Match) -> None:
        if old:
            store.note_change(db, old, new)


def is_present(match: Match) -> bool:
    return match.starter is not None and not match.asked_by(AWAY)


def replies(position: Position, guess: str) -> list[Bucket]:
    """Return the true replies that keep the most words, the largest first. The one that loses is left out."""
    largest = position.buckets(guess, most=MOST_REPLIES + 1)
    return [each for each in largest if set(each.marks) != {GREEN}][:MOST_REPLIES]
