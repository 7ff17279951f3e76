"""A mode that is written as docs/development.md shows needs no other code."""

import re

import pytest

from bot.core.match import MODES
from bot.core.request import Request
from bot.features.play import modes, rules, starting, wording
from bot.features.play.view import title
from engine import Refusal, Rules
from tests.in_process import local_bot


async def test_the_manuals_new_mode_is_played_stored_and_played_again(tmp_path, pytestconfig, request):
    manual = (pytestconfig.rootpath / "docs" / "development.md").read_text("utf-8")
    for name, module in (("Marathon", modes), ("MarathonWording", wording)):
        exec(re.search(rf"class {name}\(.*?(?=```)", manual, re.DOTALL)[0], vars(module) | {"Rules": Rules})
    request.addfinalizer(lambda: MODES.pop("marathon"))
    first, guess, undo, again = (
        Request(id=n, player=1, channel=1, at=n, match=1 if n > 1 else None) for n in range(1, 5)
    )
    async with local_bot(tmp_path) as bot:
        app = bot.app
        await starting.begin(
            app, first, await starting.plan(await starting.set_up(app, first, modes.Options(mode="marathon")))
        )
        match = (await rules.guess(app, guess, "information")).match
        assert (str(title(match)), match.rules.length, match.rules.hard) == (
            "**Absurdle** · marathon · 11 letters · hard mode",
            11,
            True,
        )
        with pytest.raises(Refusal, match="has no undo"):
            await rules.undo(app, undo)
        assert (await starting.like(app, again)).mode == "marathon"
