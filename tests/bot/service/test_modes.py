"""A mode that is written as docs/development.md shows needs no other code."""

import re

import pytest

from bot.render.board import title
from bot.render.modes import base as wording
from bot.service.model.request import Request
from bot.service.modes import MODES, base
from engine import Refusal, Rules
from tests.in_process import local_bot


async def test_the_manuals_new_mode_is_played_stored_and_played_again(tmp_path, pytestconfig, request):
    manual = (pytestconfig.rootpath / "docs" / "development.md").read_text("utf-8")
    for name, module in (("Marathon", base), ("MarathonWording", wording)):
        exec(re.search(rf"class {name}\(.*?(?=```)", manual, re.DOTALL)[0], vars(module) | {"Rules": Rules})
    request.addfinalizer(lambda: MODES.pop("marathon"))
    first, guess, undo, again = (
        Request(id=n, player=1, channel=1, at=n, match=1 if n > 1 else None) for n in range(1, 5)
    )
    async with local_bot(tmp_path) as bot:
        starting, turns = bot.service.starting, bot.service.turns
        await starting.begin(first, await starting.plan(await starting.set_up(first, base.Options(mode="marathon"))))
        match = (await turns.guess(guess, "information")).match
        assert (str(title(match)), match.length, match.hard) == (
            "**Absurdle** · marathon · 11 letters · hard mode",
            11,
            True,
        )
        with pytest.raises(Refusal, match="has no undo"):
            await turns.undo(undo)
        assert (await starting.like(again)).mode == "marathon"
