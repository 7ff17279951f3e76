"""Help with a puzzle from elsewhere."""

from discord.app_commands import choices, describe

from bot.chat.context import Context
from bot.chat.options import LENGTH, Length, named
from bot.chat.registry import command
from bot.chat.responder import Expect
from bot.render import coaching
from bot.service.coaching.solving import Question
from engine.goals import Goal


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
    await context.send(coaching.solved(await context.service.coach.solve(context.request, question)))
