"""Help with a puzzle from elsewhere."""

import re
from dataclasses import replace

from bot.chat.features.cancel import cancel
from bot.chat.routing.context import Context
from bot.chat.routing.options import LANGUAGE, LENGTH, Length, choices, describe
from bot.chat.routing.registry import Action, button, command, form
from bot.chat.sending.responder import Expect
from bot.render import solving
from bot.render.message import Button, Form, Message, TextField, lines
from bot.service.coaching.solving import Question
from bot.service.model.refusals import AboutAGame
from bot.service.model.settings import LANGUAGES, Choices
from engine.goals import Goal
from engine.refusals import BadClues
from engine.text import Text, tr

_CLUES = re.compile(r"`([\w= ]+)`")
_HOW_TO_PASTE = tr("A whole board, or a shared grid with the words that you guessed, in order.")
_GOALS: Choices = {goal: goal.value for goal in Goal}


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
    await context.replace(solving.solved(await context.service.coach.solve(context.request, question, confirmed=True)))


async def _answer(context: Context, question: Question) -> None:
    paste = _carrying(ask_for_a_paste, tr("Paste clues"), question)
    try:
        solved = await context.service.coach.solve(context.request, question)
    except AboutAGame as refused:
        # The clues are too long for a button's id, so its press reads them from this message.
        text = lines(f"`{' '.join(map(str, refused.clues))}`", refused.text)
        message = Message(
            text, True, (_carrying(anyway, tr("Solve it anyway"), question), cancel.button(tr("Never mind")))
        )
    except BadClues as refused:
        message = Message(refused.text, True, (paste,))
    else:
        message = solving.solved(solved)
        if not solved.solution.puzzle.clues:
            message = replace(message, buttons=(*message.buttons, paste))
    await context.send(message)


def _carrying(action: Action, label: Text, question: Question) -> Button:
    """Make a button whose id holds every option but the clues."""
    number = 4 * (question.length or 0) + 2 * question.all_words + question.hard
    return action.button(label, number=number, word="_".join(filter(None, (question.goal, question.language))))


def _carried(context: Context, clues: str) -> Question:
    assert context.press
    length, flags = divmod(context.press.number, 4)
    all_words, hard = map(bool, divmod(flags, 2))
    goal, _, language = context.press.word.partition("_")
    asked = Question(clues=clues, length=length or None, goal=Goal(goal), hard=hard, all_words=all_words)
    return replace(asked, language=language if language in LANGUAGES else None)
