"""Each command's options reach their feature through discord.py. tests/promises presses each button."""

import io
import re

import pytest
from PIL import Image

from tests.known_lines import seed_for, winning_line
from tests.loopback import ADMIN
from tests.room import needs_manager, outcome, settings_on, title, words


@pytest.mark.needs("race", "daily", "coach")
async def test_every_command_is_answered(room):
    used = set()

    async def run(path, **options):
        used.add(path)
        return await room.slash(path, **options)

    opening = await run("absurdle start", length=6, opponent="perfect", hard=True)
    assert title(opening) == ["6 letters", "perfect opponent", "hard mode"]
    assert words(await run("guess", word="planet")) == ["planet"]
    question = await run("absurdle hint")
    assert "Hint:" in (await room.fake.press("Go ahead", question)).text
    await room.fake.until(lambda: not room.fake.current(question).buttons)
    assert len(words(await run("absurdle random"))) == 2
    assert words(await run("absurdle undo")) == ["planet"]
    assert (await run("absurdle board", whole=True)).ephemeral
    assert outcome(await run("giveup")) == "given up"
    assert (
        Image.open(
            io.BytesIO((await room.fake.press("The solver's game", await run("absurdle review"))).files["review.png"])
        ).format
        == "PNG"
    )
    assert title(await run("absurdle challenge", target="holly", hard=False)) == ["challenge HOLLY"]
    await room.give_up()
    assert title(await run("absurdle daily", solo=False))[0].startswith("opening of")
    assert "Absurdle race" in (await run("absurdle race", length=7, hard=True, minutes=2)).text
    assert "unscored" in title(await run("absurdle daily", solo=True, day="yesterday", user=82))
    assert "6 answers left" in (await run("absurdle solve", clues="catch=02222", goal="entropy", all_words=True)).text
    assert "Stats · user5" in (await run("absurdle stats", player=5)).text
    assert "all time" in (await run("absurdle leaderboard", period="all", games="race")).text
    assert "plain words" in (await run("absurdle view", style="words", palette="contrast", user=81)).text
    assert needs_manager(await run("absurdle settings", hard=True))
    assert needs_manager(await run("absurdle words"))
    assert "Your data" in (await run("absurdle privacy")).text
    assert "no secret word" in (await run("absurdle help")).text
    assert used == {
        "guess",
        "giveup",
        *(f"absurdle {each['name']}" for each in room.fake.commands["absurdle"]["options"]),
    }


async def test_channels_picked_for_the_settings_arrive_as_ids(room):
    other = room.next_door()
    await room.settings(allow_channel=room.channel)
    page = await room.settings(allow_channel=other.channel, disallow_channel=room.channel)
    assert settings_on(page)["channels"] == f"<#{other.channel}>"


async def test_a_typed_seed_is_never_in_a_public_first_answer(room):
    answer = await room.start(seed=seed_for("wedge"))
    assert answer.ephemeral
    assert not (await answer.next_followup()).ephemeral


async def test_a_picture_goes_up_with_its_alt_text(room):
    await room.settings(style="picture")
    await room.start()
    board = await room.play(*winning_line("crane"))
    assert re.search("CRANE: C absent", board.message["attachments"][0]["description"])


async def zones_offered(room, typed):
    where = {"guild": room.guild, "channel": room.channel, "permissions": ADMIN}
    return [
        choice["value"] for choice in await room.fake.autocomplete("absurdle settings", "time_zone", typed, **where)
    ]


async def test_time_zones_are_completed_from_part_of_a_citys_name(room):
    assert (await zones_offered(room, "new y"))[0] == "America/New_York"
    assert (await zones_offered(room, "LOND"))[0] == "Europe/London"
    assert "UTC" in await zones_offered(room, "")
    assert len(await zones_offered(room, "a")) == 25
    assert await zones_offered(room, "narnia") == []
