"""Giving up, alone or by a vote."""

from contextlib import suppress

from bot.chat.live import Drawing, changing, live_message
from bot.chat.outbox import Outbox
from bot.chat.registry import BUTTONS, CONFIRMED, Context, button, cancel, command, refusal
from bot.chat.responder import Expect
from bot.chat.scheduler import Next
from bot.core.app import App
from bot.core.errors import Unavailable
from bot.core.match import Match
from bot.core.refusals import NeedsConfirming
from bot.core.request import Timer
from bot.core.timers import Live, forget_live
from bot.features.play import rules
from bot.features.play.boards import EDIT_SECONDS, MORE, post_board, post_petition
from bot.features.play.rules import GIVE_UP, Petition
from bot.views.message import Message, Tone, small
from engine.text import Text, sentences, tr

ENDS_IT_FOR_ALL = tr("Give up? That ends the game for everyone here, or opens a vote if others are playing.")


@button("give_up", Expect.MATCH)
@command("giveup", tr("End this channel's game of Absurdle, or vote to"), Expect.MATCH)
async def give_up(context: Context) -> None:
    result = await rules.give_up(context.app, context.request)
    if not isinstance(result, Petition):
        await post_board(context, result, None if result.match.is_private else _ended_by(context))
    elif result.is_new:
        await post_petition(
            context, result, _tally(result.match, tr("{player} would like to give up.", player=context.who))
        )
    else:  # the channel hears of it once
        await context.send(Message(_tally(result.match).text, private=True))


@button("vote", Expect.IN_PLACE)
async def vote(context: Context) -> None:
    async with changing(context.app, GIVE_UP, context.subject):
        result = await rules.give_up(context.app, context.request)
        if isinstance(result, Petition):
            await context.replace(_tally(result.match))
            return
        with suppress(Unavailable):  # at worst the vote is said to have closed
            await context.app.write(forget_live, GIVE_UP, context.subject)
    await context.replace(Message(tr("The vote to give up has passed.")))
    await post_board(context, result, _ended_by(context))


@MORE.offers(tr("Give up"), 90, Tone.DANGER)
@button("ask_give_up", Expect.IN_PLACE)
async def ask_first(context: Context) -> None:
    match = (await rules.show_open(context.app, context.request)).match
    question = ENDS_IT_FOR_ALL
    if match.is_private:
        question = tr("Give up? This is your one try.") if match.key.puzzle else tr("Give up? That ends your own game.")
    buttons = (give_up.button(tr("Yes, give up"), match.id, tone=Tone.DANGER), cancel.button(tr("Keep playing")))
    await context.replace(Message(question, True, buttons).as_question())


@live_message(GIVE_UP)
async def draw(app: App, outbox: Outbox, live: Live, timer: Timer) -> Drawing | Next:
    if not (view := await app.matches.read(live.subject)):
        return Next()
    if view.match.outcome:
        return Drawing(Message(tr("The game is over, so the vote to give up has closed.")), is_last=True)
    return Drawing(_tally(view.match), Next(rest=EDIT_SECONDS))


@refusal(NeedsConfirming)
def ask_to_confirm(refused: NeedsConfirming) -> Message:
    yes = BUTTONS[refused.what].button(
        tr("Go ahead"), refused.match.id, refused.match.newest_turn, CONFIRMED, Tone.DANGER
    )
    return Message(refused.text, True, (yes, cancel.button(tr("Never mind"))))


def _ended_by(context: Context) -> Text | None:
    return small(tr("Ended by {player}.", player=context.who))


def _tally(match: Match, opening: Text | None = None) -> Message:
    votes, needed = rules.votes_to_give_up(match)
    text = sentences(
        opening or tr("A vote to give up is open."),
        tr("Votes: {votes} of {needed} needed. Only players who have guessed count.", votes=votes, needed=needed),
    )
    return Message(text, buttons=(vote.button(tr("Vote to give up"), match.id, tone=Tone.DANGER),))
