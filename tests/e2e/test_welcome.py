"""The one message that greets a server."""

from tests.loopback import ADMIN, APP_PERMISSIONS, SEND_MESSAGES, guild_id
from tests.room import Room, needs_manager, refusal, words
from tests.saved import at_rest

MUTED = APP_PERMISSIONS & ~SEND_MESSAGES


async def welcomed(fake, number):
    fake.add_guild(guild_id(number), {number: APP_PERMISSIONS})
    room = Room(fake, guild_id(number), number)
    [welcome] = await fake.until(room.public)
    return room, welcome


async def test_a_newcomer_plays_from_the_welcome_and_a_second_one_joins_that_game(room):
    room, welcome = await welcomed(room.fake, 10)
    assert list(welcome.buttons) == ["Play", "How to play", "Set up"]
    assert "no secret word" in refusal(await room.fake.press("How to play", welcome))
    board = await room.fake.press("Play", welcome)
    await room.fake.submit_modal(await room.fake.press("Guess", board), "crane")
    assert words(await room.fake.press("Play", welcome, user=2)) == ["crane"]


async def test_only_a_manager_gets_the_set_up_form(room):
    room, welcome = await welcomed(room.fake, 11)
    assert needs_manager(await room.fake.press("Set up", welcome))
    form = await room.fake.press("Set up", welcome, permissions=ADMIN)
    page = await room.fake.submit_modal(
        form, {"channels": [11], "time_zone": "Tokyo", "switches": ["threads", "clean_words"]}
    )
    assert "Hints: off. A thread for each game: on. Time zone: Asia/Tokyo. Channels for games: <#11>." in page.text


async def test_it_goes_to_the_channel_for_greetings_or_the_first_that_allows_it_or_nowhere(room):
    fake = room.fake
    fake.add_guild(guild_id(20), {20: MUTED, 21: 0})
    fake.add_guild(guild_id(22), {22: APP_PERMISSIONS, 23: APP_PERMISSIONS}, system_channel=23)
    fake.add_guild(guild_id(24), {24: MUTED, 25: APP_PERMISSIONS, 26: APP_PERMISSIONS}, system_channel=24)
    await fake.until(lambda: fake.public(23) and fake.public(25))
    await at_rest(room)
    assert [channel for channel in range(20, 27) if fake.public(channel)] == [23, 25]


async def test_it_is_posted_once_through_restarts_and_returns_and_to_a_server_that_came_while_the_bot_was_away(
    bot, room
):
    fake = room.fake
    first, _ = await welcomed(fake, 30)
    fake.remove_guild(first.guild)
    fake.add_guild(first.guild)
    await at_rest(room)
    await bot.kill()
    fake.add_guild(guild_id(31), {31: APP_PERMISSIONS})
    await bot.start()
    await fake.until(lambda: fake.public(31))
    await at_rest(room)
    assert [len(each) for each in (first.public(), fake.public(31), room.public())] == [1, 1, 0]


async def test_a_welcome_that_fails_is_tried_again_and_is_not_doubled(room):
    fake = room.fake
    fake.fail("POST", "/channels/40/", 503)
    lost = fake.fail("POST", "/channels/41/", 503, applied=True)
    for number in (41, 40):
        fake.add_guild(guild_id(number), {number: APP_PERMISSIONS})
    await fake.until(lambda: fake.public(40))
    await at_rest(room)
    assert (lost.times, len(fake.public(40)), len(fake.public(41))) == (0, 1, 1)


async def test_no_field_of_the_set_up_form_relies_on_the_librarys_default_for_required(room):
    form = await room.fake.press("Set up", await room.settings(), permissions=ADMIN)
    assert {row["component"]["custom_id"]: row["component"]["required"] for row in form.modal["components"]} == {
        "channels": False,
        "morning": True,
        "time_zone": True,
        "language": True,
        "switches": False,
    }
