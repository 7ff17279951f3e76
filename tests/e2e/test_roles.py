"""Roles and departures, which the real process learns from interactions and look-ups."""

from tests.known_lines import winning_line
from tests.room import refusal


async def test_a_barred_role_is_read_from_the_interaction(room):
    await room.start()
    assert "<@&555>" in (await room.settings(barred_role=555)).text
    room.fake.people.roles[room.guild, 2] = [555]
    assert "barred" in refusal(await room.guess("crane", user=2))


async def test_a_member_who_has_left_is_looked_up_once_and_a_member_who_was_just_seen_is_not(bot, room):
    await room.start()
    for number, word in enumerate(winning_line("crane")):
        await room.guess(word, user=1 + number % 2)
    await bot.restart()
    room.fake.people.departed.add((room.guild, 2))
    before = len(room.fake.people.lookups)
    for _ in range(2):
        text = (await room.absurdle("leaderboard")).text
        assert ("user1" in text, "user2" in text) == (True, False)
    assert [path.rpartition("/")[2] for path in room.fake.people.lookups[before:] if "members" in path] == ["2"]
