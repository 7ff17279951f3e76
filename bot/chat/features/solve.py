"""Help with a puzzle from elsewhere."""

import re

from discord.app_commands import choices, describe

from bot.chat.context import Context
from bot.chat.features.cancel import cancel
from bot.chat.options import LENGTH, Length, named
from bot.chat.registry import button, command
from bot.chat.responder import Expect
from bot.render import coaching
from bot.render.message import Message, lines
from bot.service.coaching.solving import Question
from bot.service.refusals import AboutAGame
from engine.goals import Goal

_CLUES = re.compile(r"`([A-Z012= ]+)`")


@command("absurdle solve", "Private help with a word puzzle from elsewhere", Expect.PRIVATE)
@describe(
    clues="Each guess with its marks, such as: roate=10100 slick:BBYBB",
    length=LENGTH,
    goal="Rank by the worst case, by information, or by exact search",
    hard="Suggest only guesses that fit the clues",
    all_words="Count rare words as possible answers too",
)
@choices(goal=named({goal: goal.value for goal in Goal}))
async def solve(
    context: Context,
    clues: str = "",
    length: Length | None = None,
    goal: str = Goal.MINIMAX.value,
    hard: bool = False,
    all_words: bool = False,
) -> None:
    question = Question(clues=clues, length=length, goal=Goal(goal), hard=hard, all_words=all_words)
    try:
        await context.send(coaching.solved(await context.service.coach.solve(context.request, question)))
    except AboutAGame as refused:
        # The clues are too long for a button's id, so its press reads them from this message.
        text = lines(f"`{' '.join(map(str, refused.clues))}`", str(refused))
        yes = anyway.button("Solve it anyway", number=2 * all_words + hard, word=goal)
        await context.send(Message(text, True, (yes, cancel.button("Never mind"))))


@button("solve", Expect.IN_PLACE)
async def anyway(context: Context) -> None:
    assert context.press
    all_words, hard = map(bool, divmod(context.press.number, 2))
    clues = " ".join(_CLUES.findall(context.responder.pressed_text))
    question = Question(clues=clues, goal=Goal(context.press.word), hard=hard, all_words=all_words)
    await context.replace(coaching.solved(await context.service.coach.solve(context.request, question, confirmed=True)))
