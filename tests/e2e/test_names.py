"""Players are named in plain text, from memory or from a bounded number of lookups."""

from bot.chat.members import LOOKUPS_PER_MESSAGE
from tests.known_lines import never_answers
from tests.room import Room
from tests.saved import at_rest


async def test_a_board_has_each_players_name_in_that_server_without_a_lookup_and_none_is_stored(bot, room):
    people, elsewhere = room.fake.people, Room.new(room.fake)
    people.global_names[11], people.nicknames[room.guild, 11] = "Adelheid", "Queen_of *Words*"
    for each in (room, elsewhere):
        await each.start(user=11)
    assert "`CRANE` Queen\\_of \\*Words\\*\n" in (await room.play("crane", user=11)).text
    assert "`CRANE` Adelheid\n" in (await elsewhere.play("crane", user=11)).text
    assert people.lookups == []
    await at_rest(room)
    assert not any(b"Adelheid" in file.read_bytes() for file in bot.folder.iterdir())
    assert "Adelheid" not in bot.log


async def test_after_a_restart_names_are_looked_up_once_and_only_so_many_for_a_message(bot):
    room, people, players = Room.new(bot.fake), bot.fake.people, range(100, 120)
    people.nicknames[room.guild, 100] = "Nick"
    people.departed.add((room.guild, 101))
    await room.settings(shrink_boards=False)
    await room.start()
    for player, word in zip(players, never_answers(20), strict=True):
        await room.play(word, user=player)
    await bot.restart()
    people.lookups.clear()

    first = await room.board(whole=True)
    assert len(people.lookups) <= LOOKUPS_PER_MESSAGE + 1  # one who has left takes a second request
    assert "<@119>" in first.text
    await room.board(whole=True)
    await bot.fake.until(lambda: len(people.lookups) == 21)
    last = await room.board(whole=True)
    assert all(name in last.text for name in ("Nick", "user101", "user119"))
    assert len(people.lookups) == 21


async def test_a_lookup_that_is_slow_or_fails_leaves_a_mention_and_is_not_repeated(bot):
    room = Room.new(bot.fake)
    bot.fake.fail("GET", "/members/201", 429, retry_after=60)
    failing = bot.fake.fail("GET", "/members/202", 403, 50001, times=5)
    for _ in range(2):
        assert "<@202>" in (await room.absurdle("stats", player=202)).text
    assert failing.times == 4
    assert "<@201>" in (await room.absurdle("stats", player=201)).text
    assert not bot.fake.pings


async def test_commands_in_the_bots_text_can_be_tapped(room):
    ids = {name: command["id"] for name, command in room.fake.commands.items()}
    text = (await room.absurdle("help")).text
    assert f"</absurdle start:{ids['absurdle']}> opens" in text
    assert f"</guess:{ids['guess']}> plays" in text
    assert f"</absurdle start:{ids['absurdle']}>" in (await room.guess("crane")).text
