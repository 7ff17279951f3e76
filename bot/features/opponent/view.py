"""What the board says when a player is the opponent, and what that player sees in private."""

from bot.core.match import Match, MatchView
from bot.core.settings import Look, Style
from bot.features.opponent.modes import Dodging, SetWord, is_present, replies
from bot.features.opponent.rules import REPLY_SECONDS, deadline
from bot.features.opponent.store import MISSED
from bot.features.play.wording import Wording, named
from bot.views.markup import mention
from bot.views.message import heading, lines, small
from bot.views.tiles import examples, marks_in, spoken
from engine.position import Bucket
from engine.rules import FIXED_GUESSES
from engine.text import Text, as_is, joined, sentences, tr, tr_n

_EXAMPLES = 3
_UNSCORED = tr("Not ranked: a player was the opponent.")

INTRODUCTION = tr(
    "You are the opponent. After each guess you have {seconds} seconds to choose a reply. "
    "**My replies**, on the board, shows your choices.",
    seconds=REPLY_SECONDS,
)
TOO_LATE = tr("That guess has had its reply already.")
WAITING = tr("Waiting for the next guess.")


class SetWordWording(Wording, mode=SetWord.name):
    unscored = _UNSCORED

    def opponent_tags(self) -> list[Text | None]:
        return [tr("a player's word")]

    def invitation(self) -> Text:
        player = mention(self.match.starter)
        return tr("{player} has picked a word. You have {most} guesses.", player=player, most=FIXED_GUESSES)

    def postscript(self, view: MatchView) -> Text:
        return tr("{player} picked the word.", player=mention(self.match.starter))


class DodgingWording(Wording, mode=Dodging.name):
    unscored = _UNSCORED

    def opponent_tags(self) -> list[Text | None]:
        return [tr("a player dodges")]

    def invitation(self) -> Text:
        return tr("{player} has no word in mind, and chooses each reply. Corner them.", player=self._opponent)

    def remark(self) -> Text:
        match = self.match
        if not is_present(match):
            return tr("The opponent is away, so I am replying for them.")
        if not match.has_guesses:
            return self.invitation()
        if match.asked_by(MISSED) and match.turns and _had_a_choice(match):
            return tr("{player} ran out of time, so I replied for them.", player=self._opponent)
        return tr_n(
            "{player} is down to {n} word.", "{player} is down to {n} words.", match.counts[-1], player=self._opponent
        )

    def status(self) -> Text | None:
        if not (pending := self.match.pending):
            return None
        return lines(
            as_is("`{}` {}", self.match.upper(pending.guess), named(pending)),
            tr(
                "**{player} is choosing a reply**, and has {seconds} seconds.",
                player=self._opponent,
                seconds=REPLY_SECONDS,
            ),
        )

    def postscript(self, view: MatchView) -> Text | None:
        match = self.match
        if not match.turns:
            return None
        held_out = tr_n(
            "{player} held out for {n} guess.",
            "{player} held out for {n} guesses.",
            len(match.turns),
            player=self._opponent,
        )
        given_away = [(turn.passed_over or turn.remaining) - turn.remaining for turn in match.turns]
        if all(turn.passed_over is None for turn in match.turns):
            return tr("{player} chose none of the replies.", player=self._opponent)
        if not any(given_away):
            return sentences(held_out, tr("Every reply kept as many words as it could."))
        turn = match.turns[at := given_away.index(max(given_away))]
        costliest = tr(
            "They gave away the most at guess {number}, {word}: they kept {kept}, and could have kept {most}.",
            number=at + 1,
            word=match.upper(turn.guess),
            kept=turn.remaining,
            most=turn.passed_over or 0,
        )
        return sentences(held_out, costliest)

    @property
    def _opponent(self) -> Text | str:
        return mention(self.match.starter)


def _had_a_choice(match: Match) -> bool:
    return len(replies(match.game.position(len(match.turns) - 1), match.turns[-1].guess)) > 1


def question(match: Match, now: float) -> Text:
    seconds = max(1, round(deadline(match) - now))
    return lines(
        heading(tr("Your reply to {word}", word=match.upper(match.guesses[-1].guess))),
        small(tr_n("I reply for you in {n} second.", "I reply for you in {n} seconds.", seconds)),
    )


def kept_by(match: Match, reply: Bucket, look: Look) -> Text:
    """Say what a reply keeps. Its button has the squares, which a screen reader's view also gets in words."""
    marks = spoken(match.upper(match.guesses[-1].guess), reply.marks) if look.style is Style.WORDS else None
    count = tr_n("**{n} word**", "**{n} words**", len(reply))
    return lines(marks, small(joined(" · ", [count, " ".join(examples(match.lexicon, reply, _EXAMPLES))])))


def replied(match: Match, look: Look) -> Text:
    turn, word = match.turns[-1], match.upper(match.turns[-1].guess)
    left = tr_n("{n} word fits", "{n} words fit", turn.remaining)
    return as_is("{} `{}` · {}", marks_in(look, word, turn.marks), word, left)
