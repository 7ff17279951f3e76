"""Every kind of board fits Discord's limits, at its longest, in every language."""

import io
from dataclasses import replace

import pytest
import pytest_asyncio
from PIL import Image

from bot.core.app import App
from bot.core.request import Request
from bot.core.settings import Look, Pace, Palette, Settings, Style
from bot.core.solver import SolverPool
from bot.core.wordlists import WordLists
from bot.features.play import boards as posting
from bot.features.play import rules, starting
from bot.features.play import view as render
from bot.features.play.modes import Options
from bot.views.catalogues import translated, translator
from bot.views.markup import fits
from engine.text import IN_ENGLISH, tr
from tests.known_lines import never_answers

LONG_ID = 2**63 - 1000


@pytest_asyncio.fixture(scope="module", params=[4, 6, 11])
async def boards(request):
    """The boards of a game of 45 guesses and a win, each by a player of its own with the longest of ids."""
    moves = (Request(id=LONG_ID + n, player=LONG_ID + n, channel=1, server=1, at=n) for n in range(99))
    async with App.open(None, WordLists(None), SolverPool()) as app:
        first, words = next(moves), never_answers(45, request.param)
        shown = [
            await starting.begin(
                app,
                first,
                await starting.plan(
                    await starting.set_up(app, first, Options(length=request.param, pace=Pace.INSTANT))
                ),
            )
        ]
        while not shown[-1].match.game.outcome:
            shown.append(
                await rules.guess(app, next(moves), words.pop() if words else shown[-1].match.game.candidates[0])
            )
    return shown


@pytest.mark.parametrize("to", [translator(code) for code in sorted(translated())], ids=lambda to: to.language)
@pytest.mark.parametrize("style", Style)
def test_a_board_fits_a_message_and_always_holds_its_newest_word(boards, style, to):
    for shown in boards[1:] if to is IN_ENGLISH else boards[-2:]:
        message = posting.board_message(
            replace(shown, settings=Settings(style=style)), tr("{player} played a random word.", player=f"<@{LONG_ID}>")
        )
        texts = [message.text, *([message.attachment.text_without] if message.attachment else [])]
        assert all(
            fits(text) and shown.match.turns[-1].guess in text.lower() for text in (each.say(to) for each in texts)
        )
        assert not message.attachment or len(message.attachment.alt.say(to)) <= 1024
        assert all(len(str(button.press)) <= 100 for button in message.buttons)


@pytest.mark.parametrize("to", [translator(code) for code in sorted(translated())], ids=lambda to: to.language)
@pytest.mark.parametrize("style", Style)
def test_the_pages_of_the_whole_board_fit_and_hold_every_row(boards, style, to):
    shown = replace(boards[-1], personal_look=Look(style))
    pages = {render.whole(shown, page).text.say(to) for page in range(render.pages(shown))}
    assert all(map(fits, pages))
    assert all(sum(f"<@{player}>" in page for page in pages) == 1 for player in shown.match.players)


def test_a_picture_stops_growing_with_the_game(boards):
    def size(shown):
        picture = render.board(shown, private_look=Look(Style.PICTURE, Palette.CONTRAST)).attachment.make(
            {}, IN_ENGLISH
        )
        return Image.open(io.BytesIO(picture)).size

    assert size(boards[20]) == size(boards[40])
    assert size(boards[5])[1] < size(boards[20])[1]
