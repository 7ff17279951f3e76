"""Help with a puzzle from elsewhere: typed, pasted, or read from a message."""

from contextlib import suppress
from dataclasses import replace

from cachetools import TTLCache

from bot.chat.options import LANGUAGE, LENGTH, Length, choices, describe
from bot.chat.registry import Action, Context, Target, button, cancel, command, form, message_command
from bot.chat.responder import Expect
from bot.core.match import Match, PlayedTurn
from bot.core.questions import Question
from bot.core.request import Key
from bot.core.settings import LANGUAGES, Choices
from bot.features.coach import rules
from bot.features.coach import view as render
from bot.features.coach.rules import AboutAGame
from bot.views.message import Button, Form, Message, Press, TextField, Tone, lines
from engine.alphabet import A_TO_Z, Alphabet
from engine.clues.reading import MAX_CLUES, Clue, has_marks, read_clues, rows_alone
from engine.refusals import BadClues
from engine.rules import Goal
from engine.text import Text, tr

_HOW_TO_PASTE = tr("A whole board, or a shared grid with the words that you guessed, in order.")


_GOALS: Choices = {goal: goal.value for goal in Goal}
_HOW_TO_MARK = tr("The word and its marks, such as CRANE=01002: 0 for grey, 1 for yellow, 2 for green.")
_FORM_LIMIT = 4000
# A refused paste is users' text, and may be longer than a message. So it waits here for Edit, by its interaction.
_refused: TTLCache[int, str] = TTLCache(2000, 15 * 60)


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


@message_command(tr("Solve this"))
async def solve_this(context: Context, target: Target) -> None:
    question = Question(clues=target.text, goal=Goal.LIKELY)
    if target.is_ours and (shown := await _game_in(context, target)):
        match, turns = shown
        clues, rules_ = " ".join(f"{turn.guess}={turn.marks}" for turn in turns[-MAX_CLUES:]), match.rules
        question = replace(question, clues=clues, length=rules_.length, hard=rules_.hard, language=match.language)
        question = replace(question, all_words=rules_.secret is not None)
    elif target.is_ours and (found := render.clues_in(target.text)):
        question = replace(question, clues="\n".join(found))
    elif rows := rows_alone(target.text):
        await rules.require_solver(context.app, context.request)
        read = " ".join(each.word for each in _readable(target.text, A_TO_Z))[:100]
        words = TextField("more", tr("The words that were guessed, in order"), value=read or None)
        await context.responder.open_form(Form(tr("Solve this"), _carrying(pasted, question), (words, _box(rows))))
        return
    elif not has_marks(target.text):
        raise BadClues(
            tr("I find no clues in that message. If they are in a picture, type them into `/absurdle solve`.")
        )
    await _answer(context, question)


async def _game_in(context: Context, target: Target) -> tuple[Match, list[PlayedTurn]] | None:
    """Find the game behind one of the bot's messages, and its turns at that time. A message may show only some.

    Buttons name their game. A board that has shrunk has none, so its row is looked for in the channel's game.
    """
    request, matches = context.request, context.app.matches
    if target.presses:
        view, seen = await matches.read(target.presses[0].subject, light=True), target.presses[0].number
        if not view or view.match.key.player not in (None, request.player):
            return None
        return view.match, [turn for turn in view.match.turns if turn.id <= seen or not seen]
    if match := (await matches.load(replace(request, key=Key(request.channel)), light=True)).match:
        shown = [(each.guess, each.marks) for each in _readable(target.text, match.lexicon.alphabet)]
        for played, turn in enumerate(match.turns, 1):
            if shown == [(turn.guess, turn.marks)]:
                return match, list(match.turns[:played])
    return None


def _readable(text: str, alphabet: Alphabet) -> list[Clue]:
    with suppress(BadClues):
        return read_clues(text, alphabet)
    return []


@button("paste", Expect.PRIVATE, of_match=False)
async def edit(context: Context) -> None:
    await _open_form(context, tr("Paste clues"))


@button("add_row", Expect.PRIVATE)
async def add_row(context: Context) -> None:
    await _open_form(context, tr("Add a row"), TextField("more", tr("The new row"), _HOW_TO_MARK, is_optional=True))


@form("paste", Expect.PRIVATE)
async def pasted(context: Context, clues: str, more: str = "") -> None:
    context.expect_private()
    await _answer(context, _carried(context, f"{clues}\n{more}".strip()))


@button("solve", Expect.IN_PLACE)
async def anyway(context: Context) -> None:
    request = replace(context.request, confirmed=True)
    await _answer(replace(context, request=request), _carried(context, _shown_clues(context)))


@button("solve_in_full", Expect.IN_PLACE)
async def details(context: Context) -> None:
    await _answer(context, _carried(context, _shown_clues(context)), in_full=True)


async def _answer(context: Context, question: Question, *, in_full: bool = False) -> None:
    request, look = context.request, (await context.app.matches.load(context.request, light=True)).private_look
    buttons = [Button(tr("Paste clues"), _carrying(edit, question), Tone.PRIMARY)]
    try:
        solved = await rules.solve(context.app, request, question)
    except AboutAGame as refused:
        message = Message(
            lines(render.clue_rows(refused.clues, look), render.about_a_game(refused.matches, request.player)), True
        )
        buttons = [Button(tr("Solve it anyway"), _carrying(anyway, question)), cancel.button(tr("Never mind"))]
    except BadClues as refused:
        _refused[request.id] = question.clues
        message = Message(refused.text, True)
        buttons = [Button(tr("Edit"), replace(_carrying(edit, question), subject=request.id), Tone.PRIMARY)]
    else:
        message = render.solved(solved, look, in_full=in_full)
        if solved.solution.puzzle.clues:
            buttons = [
                Button(tr("Add a row"), _carrying(add_row, question), Tone.PRIMARY),
                Button(tr("Edit"), _carrying(edit, question)),
            ]
        if solved.is_won:
            buttons = buttons[1:]
        elif not in_full:
            buttons.append(Button(tr("Details"), _carrying(details, question)))
    await context.show(replace(message, buttons=tuple(buttons)))


async def _open_form(context: Context, title: Text, *more: TextField) -> None:
    box = _box(_refused.get(context.subject, "") if context.subject else _shown_clues(context))
    await context.responder.open_form(Form(title, pasted.press(0, context.number, context.word), (box, *more)))


def _box(text: str) -> TextField:
    value = text.encode("utf-16-le", "replace")[: 2 * _FORM_LIMIT].decode(
        "utf-16-le", "ignore"
    )  # the limit is in UTF-16
    return TextField("clues", tr("Your guesses and their rows"), _HOW_TO_PASTE, value=value or None, paragraph=True)


def _shown_clues(context: Context) -> str:
    return "\n".join(render.clues_in(context.responder.pressed.text if context.responder.pressed else ""))


def _carrying(action: Action, question: Question) -> Press:
    """Make an id that holds every option but the clues."""
    number = 4 * (question.length or 0) + 2 * question.all_words + question.hard
    return action.press(number=number, word="_".join(filter(None, (question.goal, question.language))))


def _carried(context: Context, clues: str) -> Question:
    length, flags = divmod(context.number, 4)
    all_words, hard = map(bool, divmod(flags, 2))
    goal, _, language = context.word.partition("_")
    asked = Question(clues=clues, length=length or None, goal=Goal(goal), hard=hard, all_words=all_words)
    return replace(asked, language=language if language in LANGUAGES else None)
