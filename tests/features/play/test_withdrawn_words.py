"""The bot counts a withdrawn word, and names it only when it is the last one left."""

import random
import re

import pytest

from engine import Lexicon
from tests.room import refusal


@pytest.mark.needs("coach")
async def test_solve_masks_a_withdrawn_answer_until_it_is_the_only_one(room):
    text = refusal(await room.absurdle("solve", clues="spool=22220"))
    assert "3 answers left: SPOOF, ••••• and SPOON." in text
    assert "SPOOK" not in text
    assert "1 answer left: TUBBY." in refusal(await room.absurdle("solve", clues="hubby=02222"))


async def test_a_challenge_does_not_draw_a_withdrawn_target(room, monkeypatch):
    monkeypatch.setattr(random.SystemRandom, "choices", lambda _, words, k: [w for w in words if w >= "spook"][:k])
    assert "SPOOL" in (await room.absurdle("challenge")).text


@pytest.mark.needs("coach")
async def test_remarks_why_and_giving_up_name_no_withdrawn_word(room, monkeypatch):
    monkeypatch.setattr(Lexicon, "may_volunteer", lambda _, word: word >= "n")
    await room.start()
    board = await room.play("trace", "sound")
    why = await room.fake.press("Why?", await room.fake.press("More", board))
    named = {
        word.lower() for shown in (board, why, await room.give_up()) for word in re.findall(r"[A-Z]{5}", shown.text)
    }
    assert len(named) > 5
    assert min(named) >= "n"
