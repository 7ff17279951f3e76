"""Menus, questions and votes."""

from bot.render.board import row
from bot.render.message import Action, Button, Message, Press, Tone, lines, mention
from bot.render.phrases import trail
from bot.service.matches.group_rules import Vote
from bot.service.matches.match import Ask, Match
from bot.service.refusals import Held
from bot.service.settings.preferences import Style
from engine import Refusal

CANCELLED = Message("Nothing was changed.", private=True)


def refusal(refused: Refusal) -> Message:
    if not isinstance(refused, Held):
        return Message(str(refused), private=True)
    match, look = refused.view.match, refused.view.private_look
    anyway = Button("Play anyway", Press(Action.ANYWAY, match.id, match.newest_turn, refused.word), Tone.PRIMARY)
    other = Button("Guess again", Press(Action.GUESS, match.id, match.newest_turn))
    newest = row(match, len(match.players) - 1, look)
    return Message(lines(str(refused), newest, trail(match, in_words=look.style is Style.WORDS)), True, (anyway, other))


def more(match: Match, seen: int) -> Message:
    """Undo is tied to the turn on the board that was pressed, not to whatever is newest by now."""
    offered = {
        ("Random", Action.RANDOM, Tone.SECONDARY): match.mode.offers_random,
        ("Undo", Action.UNDO, Tone.SECONDARY): match.mode.offers_undo and match.has_guesses,
        ("Whole board", Action.WHOLE, Tone.SECONDARY): True,
        ("Give up", Action.ASK_GIVE_UP, Tone.DANGER): True,
    }
    buttons = [
        Button(label, Press(action, match.id, seen), tone) for (label, action, tone), on in offered.items() if on
    ]
    undo = " Undo takes the game out of the rankings." if any(b.label == "Undo" for b in buttons) else ""
    return Message(f"More for this game.{undo}", True, tuple(buttons))


def confirm_give_up(match: Match) -> Message:
    yes, no = (
        Button("Yes, give up", Press(Action.GIVE_UP, match.id), Tone.DANGER),
        Button("Keep playing", Press(Action.CANCEL)),
    )
    return Message(
        "Give up? That ends the game for everyone here, or opens a vote if others are playing.", True, (yes, no)
    )


def vote(asked: Vote, *, in_place: bool) -> Message:
    """The channel hears of a request once. Later votes update that message, or are answered in private."""
    public = asked.fresh or in_place
    if asked.kind is Ask.HINT:
        who = mention(asked.player) if asked.fresh else "A player"
        text = f"{who} would like a hint. It takes this game out of the rankings, so a second player must agree."
        button = Button("Agree to a hint", Press(Action.AGREE_HINT, asked.game), Tone.PRIMARY)
    else:
        who = f"{mention(asked.player)} would like to give up." if asked.fresh else "A vote to give up is open."
        text = f"{who} Votes: {asked.votes} of {asked.needed} needed. Only players who have guessed count."
        button = Button("Vote to give up", Press(Action.VOTE, asked.game), Tone.DANGER)
    return Message(text, not public, (button,) if public else ())
