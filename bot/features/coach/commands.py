"""Hints and agreeing to one, reviews, the reason for a reply, and help with a puzzle from elsewhere."""

import re
from contextlib import suppress
from dataclasses import replace

from bot.chat.live import Drawing, changing, live_message
from bot.chat.options import LANGUAGE, LENGTH, Length, choices, describe
from bot.chat.outbox import Outbox
from bot.chat.registry import Action, Context, button, cancel, command, form
from bot.chat.responder import Expect
from bot.chat.scheduler import Next
from bot.core.app import App
from bot.core.errors import Unavailable
from bot.core.match import MatchView
from bot.core.questions import Question
from bot.core.request import Timer
from bot.core.settings import LANGUAGES, Choices
from bot.core.timers import Live, forget_live
from bot.features.coach import rules
from bot.features.coach import view as render
from bot.features.coach.rules import AboutAGame, HintsOff
from bot.features.coach.store import HINT
from bot.features.play.boards import FINISHED_BOARD, MORE, OPEN_BOARD, post_petition
from bot.features.play.rules import Petition, show
from bot.views.message import Button, Form, Message, TextField, Tone, lines
from bot.views.tiles import bucket_table
from engine import Opponent
from engine.refusals import BadClues, NotAllowed
from engine.rules import Goal
from engine.text import Text, sentences, tr

_TURNED_OFF = Message(tr("This server has turned off hints and the solver."))

_NOT_YOU = Message(tr("You have asked already, so the yes must come from someone else."), private=True)
_CLUES = re.compile(r"`([\w= ]+)`")
_HOW_TO_PASTE = tr("A whole board, or a shared grid with the words that you guessed, in order.")
_GOALS: Choices = {goal: goal.value for goal in Goal}


@OPEN_BOARD.offers(tr("Hint"), 20, when=lambda view: view.settings.hints and view.match.mode.offers_hints)
@button("hint", Expect.MATCH, focuses=True)
@command("absurdle hint", tr("A nudge, then a good guess. The game will not be ranked"), Expect.MATCH)
async def hint(context: Context) -> None:
    result = await rules.hint(context.app, context.request)
    await (_ask(context, result) if isinstance(result, Petition) else context.send(render.hint(result)))


@button("agree_hint", Expect.IN_PLACE)
async def agree(context: Context) -> None:
    """The hint takes the place of the request for it."""
    async with changing(context.app, HINT, context.subject):
        try:
            result = await rules.hint(context.app, context.request)
        except HintsOff:
            await context.replace(_TURNED_OFF)
            return
        if isinstance(result, Petition):
            await context.send(_NOT_YOU)
        elif (answer := render.hint(result)).private:
            await context.send(answer)
        else:
            await context.replace(answer)
            with suppress(Unavailable):  # at worst the hint is replaced by a note that it was given
                await context.app.write(forget_live, HINT, context.subject)


@live_message(HINT)
async def draw_request(app: App, outbox: Outbox, live: Live, timer: Timer) -> Drawing | Next:
    if not (view := await app.matches.read(live.subject, light=True)):
        return Next()
    if view.match.hint_step:
        return Drawing(Message(tr("A hint has been given.")), is_last=True)
    if view.match.outcome:
        return Drawing(Message(tr("The game is over, so the request for a hint has closed.")), is_last=True)
    return Next() if view.settings.hints else Drawing(_TURNED_OFF, is_last=True)


async def _ask(context: Context, vote: Petition) -> None:
    if not vote.is_new:
        await context.send(_NOT_YOU)
        return
    text = sentences(
        tr("{player} would like a hint.", player=context.who),
        tr("That takes this game out of the rankings."),
        tr("A second player must agree."),
    )
    yes = agree.button(tr("Agree to a hint"), vote.match.id, tone=Tone.PRIMARY)
    await post_petition(context, vote, Message(text, buttons=(yes,)))


@FINISHED_BOARD.offers(tr("Review"), 10, when=lambda view: view.match.has_guesses)
@button("review", Expect.PRIVATE)
@command("absurdle review", tr("See how well the last game here was played"), Expect.MATCH)
async def review(context: Context) -> None:
    reviewed = await rules.review(context.app, context.request)
    await context.send(render.review(reviewed, private=context.press is not None or reviewed.view.match.is_private))


def _can_explain(view: MatchView) -> bool:
    """In a scored try, the table would be help, so it waits for the end."""
    match = view.match
    is_scored = match.key.puzzle and not match.outcome
    return bool(match.turns) and match.rules.opponent is not Opponent.FIXED and not is_scored


@FINISHED_BOARD.offers(tr("Why?"), 40, when=lambda view: view.match.key.puzzle and _can_explain(view))
@MORE.offers(tr("Why?"), 5, when=_can_explain)
@button("why", Expect.PRIVATE)
async def why(context: Context) -> None:
    await context.send(await _page(context, None))


@button("why_page", Expect.IN_PLACE)
async def turn_page(context: Context) -> None:
    await context.replace(await _page(context, context.number))


async def _page(context: Context, number: int | None) -> Message:
    view = await show(context.app, context.request)
    match = view.match
    if not _can_explain(view):
        raise NotAllowed(tr("There is no reply to explain in this game just now."))
    last = max(1, len(match.turns) - 1) if match.won else len(match.turns)
    number = min(number or last, last)
    steps = ((tr("Earlier"), number - 1), (tr("Later"), number + 1))
    buttons = tuple(turn_page.button(label, match.id, to) for label, to in steps if 1 <= to <= last)
    return Message(bucket_table(match.game, number, view.private_look), True, buttons)


@command("absurdle solve", tr("Private help with a word puzzle from elsewhere"), Expect.PRIVATE)
@describe(
    clues=tr("Each guess with its marks, such as: roate=10100 slick:BBYBB"),
    length=LENGTH,
    goal=tr("What to rank by. The usual, likely, weighs every word by how common it is"),
    hard=tr("Suggest only guesses that fit the clues"),
    all_words=tr("Count rare words as possible answers too"),
    language=LANGUAGE,
)
@choices(goal=_GOALS, language=LANGUAGES)
async def solve(
    context: Context,
    clues: str = "",
    length: Length | None = None,
    goal: str = Goal.LIKELY.value,
    hard: bool = False,
    all_words: bool = False,
    language: str | None = None,
) -> None:
    await _answer(
        context,
        Question(clues=clues, length=length, goal=Goal(goal), hard=hard, all_words=all_words, language=language),
    )


@button("paste", Expect.PRIVATE)
async def ask_for_a_paste(context: Context) -> None:
    assert context.press
    box = TextField("clues", tr("Your guesses and their rows"), _HOW_TO_PASTE, paragraph=True)
    await context.responder.open_form(Form(tr("Paste clues"), replace(context.press, action=pasted.name), (box,)))


@form("paste", Expect.PRIVATE)
async def pasted(context: Context, clues: str) -> None:
    await _answer(context, _carried(context, clues))


@button("solve", Expect.IN_PLACE)
async def anyway(context: Context) -> None:
    assert context.responder.pressed
    question = _carried(context, " ".join(_CLUES.findall(context.responder.pressed.text)))
    await context.replace(render.solved(await rules.solve(context.app, context.request, question, confirmed=True)))


async def _answer(context: Context, question: Question) -> None:
    paste = _carrying(ask_for_a_paste, tr("Paste clues"), question)
    try:
        solved = await rules.solve(context.app, context.request, question)
    except AboutAGame as refused:
        # The clues are too long for a button's id, so its press reads them from this message.
        text = lines(
            f"`{' '.join(map(str, refused.clues))}`", render.about_a_game(refused.matches, context.request.player)
        )
        message = Message(
            text, True, (_carrying(anyway, tr("Solve it anyway"), question), cancel.button(tr("Never mind")))
        )
    except BadClues as refused:
        message = Message(refused.text, True, (paste,))
    else:
        message = render.solved(solved)
        if not solved.solution.puzzle.clues:
            message = replace(message, buttons=(*message.buttons, paste))
    await context.send(message)


def _carrying(action: Action, label: Text, question: Question) -> Button:
    """Make a button whose id holds every option but the clues."""
    number = 4 * (question.length or 0) + 2 * question.all_words + question.hard
    return action.button(label, number=number, word="_".join(filter(None, (question.goal, question.language))))


def _carried(context: Context, clues: str) -> Question:
    length, flags = divmod(context.number, 4)
    all_words, hard = map(bool, divmod(flags, 2))
    goal, _, language = context.word.partition("_")
    asked = Question(clues=clues, length=length or None, goal=Goal(goal), hard=hard, all_words=all_words)
    return replace(asked, language=language if language in LANGUAGES else None)
