"""The bot in its own direct messages, and as an app that a user has installed."""

import pytest

from tests.known_lines import played, winning_line
from tests.loopback import ADMIN, MEMBER, USE_EXTERNAL_APPS, guild_id
from tests.room import code, needs_manager, outcome, record, rows, settings_on, votes, words
from tests.saved import at_rest

PLACES = {
    "a direct message": {"dm": True, "user": 41},
    "a direct message, through the user's own install": {"dm": True, "user": 42, "user_installed": True},
    "a group": {"group_dm": True, "user": 43},
    "a server without the bot": {"guild": guild_id(44), "user_installed": True, "user": 44},
}


@pytest.mark.needs("coach")
async def test_every_command_is_offered_in_servers_direct_messages_and_groups_and_to_user_installs(bot):
    assert sorted(bot.fake.commands) == ["Solve this", "absurdle", "giveup", "guess"]
    for command in bot.fake.commands.values():
        assert (sorted(command["contexts"]), sorted(command["integration_types"])) == ([0, 1, 2], [0, 1])


@pytest.mark.parametrize("where", PLACES.values(), ids=PLACES)
async def test_a_whole_game_is_played_with_pictures_and_buttons_and_counted_in(room, where):
    fake, (first, *rest) = room.fake, winning_line("crane")
    await fake.slash("absurdle settings", {"style": "picture", "threads": True}, permissions=ADMIN, **where)
    opening = await fake.slash("absurdle start", **where)
    board = await fake.submit_modal(await fake.press("Guess", opening, **where), first)
    assert rows(board) == [(first, played(first).turns[0].marks, f"<@{where['user']}>")]
    for word in rest:
        board = await fake.slash("guess", {"word": word}, **where)
    assert not board.ephemeral
    assert outcome(board) == "won"
    assert list(board.files) == ["board.png"]
    await fake.until(lambda: [m.id for m in fake.public(board.channel) if m.buttons] == [board.message.id])
    assert record(await fake.slash("absurdle stats", **where)) == (1, 1, 1)


async def test_each_direct_message_has_a_game_and_settings_of_its_own(room):
    fake = room.fake
    assert settings_on(await fake.slash("absurdle settings", {"length": 6}, dm=True, user=45))["length"] == "6"
    for user, word in ((45, "planet"), (46, "crane")):
        await fake.slash("absurdle start", dm=True, user=user)
        assert words(await fake.slash("guess", {"word": word}, dm=True, user=user)) == [word]
    assert outcome(await fake.slash("giveup", dm=True, user=45)) == "given up"
    assert words(await fake.slash("guess", {"word": "moist"}, dm=True, user=46)) == ["crane", "moist"]
    assert code(await room.guess("moist", user=46)) == "no_game"


async def test_a_group_shares_a_board_and_nobody_in_it_is_a_moderator(room):
    fake, group = room.fake, {"group_dm": True, "channel": 47}
    await fake.slash("absurdle start", {"pace": "instant"}, **group)
    for user, word in enumerate(("crane", "moist", "pudgy"), 1):
        board = await fake.slash("guess", {"word": word}, user=user, **group)
    assert [player for _, _, player in rows(board)] == ["<@1>", "<@2>", "<@3>"]
    vote = await fake.slash("giveup", user=1, **group)
    assert votes(vote) == (1, 2)
    passed = await fake.press("Vote to give up", vote, user=2)
    assert outcome(await passed.next_followup()) == "given up"


async def test_in_a_server_without_the_bot_settings_still_need_manage_server(room):
    refusal = await room.fake.slash("absurdle settings", {"length": 6}, guild=guild_id(48), user_installed=True)
    assert needs_manager(refusal)


async def test_where_external_apps_may_only_answer_in_private_a_game_can_still_be_played(room):
    fake = room.fake
    where = {"guild": guild_id(49), "user_installed": True, "permissions": MEMBER & ~USE_EXTERNAL_APPS}
    opening = await fake.slash("absurdle start", **where)
    await fake.submit_modal(await fake.press("Guess", opening, **where), "crane")
    board = await fake.slash("guess", {"word": "moist"}, **where)
    assert board.ephemeral
    assert words(board) == ["crane", "moist"]
    assert fake.public(board.channel) == []


async def test_where_the_bot_is_not_a_member_it_never_tries_to_edit_through_the_channel(bot, room):
    """Discord counts each 403 towards a block of the host's address."""
    fake, where = room.fake, {"guild": guild_id(50), "user_installed": True}
    await fake.slash("absurdle start", **where)
    await at_rest(room)
    await bot.restart()
    first = await fake.slash("guess", {"word": "crane"}, **where)
    assert words(await fake.slash("guess", {"word": "moist"}, **where)) == ["crane", "moist"]
    await fake.until(lambda: not fake.current(first).buttons)
    assert not fake.refused


async def test_a_board_that_discord_forced_to_be_private_is_not_the_channels(room):
    fake, where = room.fake, {"guild": guild_id(51), "user_installed": True}
    muted = where | {"permissions": MEMBER & ~USE_EXTERNAL_APPS}
    public = await fake.slash("absurdle start", user=1, **where)
    theirs = await fake.slash("guess", {"word": "crane"}, user=2, **muted)
    others = await fake.slash("guess", {"word": "moist"}, user=3, **muted)
    await at_rest(room)
    assert all(fake.current(board) == board.message for board in (public, theirs, others))
    await fake.slash("guess", {"word": "pudgy"}, user=1, **where)
    await fake.until(lambda: not fake.current(public).buttons)
    assert all(fake.current(board) == board.message for board in (theirs, others))


async def test_a_press_by_someone_other_than_the_installer_leads_to_no_edit_through_the_channel(bot, room):
    fake, where = room.fake, {"guild": guild_id(52), "user_installed": True}
    fake.set_app_permissions(MEMBER, **where)
    opening = await fake.slash("absurdle start", user=1, **where)
    await at_rest(room)
    await bot.restart()
    form = await fake.press("Guess", opening, user=2)
    assert form.event["authorizing_integration_owners"] == {"1": "1"}
    first = await fake.submit_modal(form, "crane")
    await fake.submit_modal(await fake.press("Guess", first, user=3), "moist")
    await fake.until(lambda: not fake.current(first).buttons)
    assert not fake.refused
