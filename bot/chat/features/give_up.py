"""Giving up, and voting to."""

from dataclasses import replace

from bot.chat.features.cancel import ask_to_confirm, cancel
from bot.chat.features.race import stop_button
from bot.chat.routing.context import Context
from bot.chat.routing.menus import MORE
from bot.chat.routing.registry import button, command
from bot.chat.sending.responder import Expect
from bot.render.message import Message, Tone, lines, small
from bot.service.matches.group_rules import Petition, count_votes
from bot.service.model.match import Ask, Match
from bot.service.model.refusals import NeedsConfirming, NoGame
from bot.service.races.races import may_run
from bot.store.races import SavedRace
from engine.text import Text, sentences, tr


@button("give_up", Expect.MATCH)
@command("giveup", tr("End this channel's game of Absurdle, or vote to"), Expect.MATCH)
async def give_up(context: Context) -> None:
    request, turns = context.request, context.service.turns
    race = None if context.press else await context.service.races.under_way(request)
    try:
        if race and may_run(request, race) and not (request.key and request.key.player):
            question = tr("Give up? That ends the game for everyone here, or opens a vote if others are playing.")
            raise NeedsConfirming(question, (await turns.show_open(request)).match, "give_up")
        result = await turns.give_up(request)
    except (NoGame, NeedsConfirming) as refused:
        if race is None:
            raise
        await context.send(_about_the_race(refused, race, may_stop=may_run(request, race)).as_question())
        return
    if not isinstance(result, Petition):
        await context.post_board(result, None if result.match.is_private else _ended_by(context))
    elif result.fresh:
        await context.prompts.open(context.responder, result.match, Ask.GIVE_UP, _tally(context, result))
    else:  # the channel hears of it once
        tally = _tally(context, result)
        await context.send(Message(tally.text, private=True))
        await context.prompts.update(context.responder.place, result.match, Ask.GIVE_UP, tally)


@button("vote", Expect.IN_PLACE)
async def vote(context: Context) -> None:
    result = await context.service.turns.give_up(context.request)
    if isinstance(result, Petition):
        await context.replace(_tally(context, result))
        await context.prompts.update(context.responder.place, result.match, Ask.GIVE_UP, None)
        return
    await context.replace(Message(tr("The vote to give up has passed.")))
    match = await context.prompts.close(context.responder.place, result.match, Ask.GIVE_UP, None)
    await context.post_board(replace(result, match=match), _ended_by(context))


@MORE.offers(tr("Give up"), 90, Tone.DANGER)
@button("ask_give_up", Expect.IN_PLACE)
async def ask_first(context: Context) -> None:
    match = (await context.service.turns.show_open(context.request)).match
    question = tr("Give up? That ends the game for everyone here, or opens a vote if others are playing.")
    if match.is_private:
        question = tr("Give up? This is your one try.") if match.key.round else tr("Give up? That ends your own game.")
    buttons = (give_up.button(tr("Yes, give up"), match.id, tone=Tone.DANGER), cancel.button(tr("Keep playing")))
    await context.replace(Message(question, True, buttons).as_question())


async def recount(context: Context, match: Match) -> None:
    """Update an open vote to give up. A player's first guess can change how many votes count and are needed."""
    if not match.outcome and match.players.count(context.request.player) == 1:
        await context.prompts.update(context.responder.place, match, Ask.GIVE_UP, _tally(context, count_votes(match)))


def _about_the_race(refused: NoGame | NeedsConfirming, race: SavedRace, *, may_stop: bool) -> Message:
    """Answer `/giveup` where a race is open, and it ended no game. Any game that it may have meant is asked about."""
    own_try = ask_to_confirm(refused) if isinstance(refused, NeedsConfirming) else None
    if not may_stop:
        return own_try or Message(tr("A race is under way here. Only its host or a moderator can stop it."), True)
    offer = tr("A race is under way here. Stop ends it for everyone.")
    if own_try is None:
        return Message(offer, True, (stop_button(race),))
    return Message(lines(own_try.text, offer), True, (*own_try.buttons, stop_button(race)))


def _ended_by(context: Context) -> Text | None:
    return small(tr("Ended by {player}.", player=context.who))


def _tally(context: Context, asked: Petition) -> Message:
    text = sentences(
        tr("{player} would like to give up.", player=context.who) if asked.fresh else tr("A vote to give up is open."),
        tr(
            "Votes: {votes} of {needed} needed. Only players who have guessed count.",
            votes=asked.votes,
            needed=asked.needed,
        ),
    )
    return Message(text, buttons=(vote.button(tr("Vote to give up"), asked.match.id, tone=Tone.DANGER),))
