"""`/absurdle settings`."""

import re

import pytest

from tests.loopback import ADMIN, MEMBER, MODERATOR
from tests.loopback.permissions import ADMINISTRATOR
from tests.room import Room, is_assisted, needs_manager, settings_on, words

DEFAULTS = {
    "language": "English",
    "length": "5",
    "opponent": "classic",
    "hard": "off",
    "style": "emoji",
    "palette": "standard",
    "channels": "all",
    "hints": "on",
    "pace": "auto: rounds when guesses collide",
    "shrink_boards": "on",
    "threads": "off",
    "time_zone": "UTC",
    "morning_post": "off",
    "morning_channel": "none",
    "morning_hour": "09:00",
    "morning_role": "none",
    "clean_words": "on",
    "barred_role": "none",
}


async def test_a_new_server_is_shown_the_defaults_in_private(room):
    assert (await room.all_settings()) == DEFAULTS


@pytest.mark.parametrize("permissions", [MEMBER, MODERATOR])
async def test_without_manage_server_nothing_can_be_changed_or_reset(room, permissions):
    await room.settings(length=6)
    for change in ({"length": 7}, {"reset": True}, {"allow_channel": room.channel}):
        refusal = await room.absurdle("settings", permissions=permissions, **change)
        assert refusal.ephemeral
        assert needs_manager(refusal)
    assert (await room.all_settings()) == DEFAULTS | {"length": "6"}


async def test_an_administrator_may_change_settings(room):
    assert settings_on(await room.absurdle("settings", hard=True, permissions=MEMBER | ADMINISTRATOR))["hard"] == "on"


async def test_every_setting_can_be_changed_is_kept_and_is_restored_by_reset(room):
    await room.settings(length=7, opponent="fixed", hard=True, style="words", palette="contrast", hints=False)
    await room.settings(pace="instant", shrink_boards=False, threads=True)
    await room.settings(allow_channel=room.channel, time_zone="Asia/Tokyo")
    assert await room.next_door().all_settings() == DEFAULTS | {
        "length": "7",
        "opponent": "fixed",
        "hard": "on",
        "style": "plain words",
        "palette": "high contrast",
        "channels": f"<#{room.channel}>",
        "hints": "off",
        "pace": "instant: every guess is played",
        "shrink_boards": "off",
        "threads": "on",
        "time_zone": "Asia/Tokyo",
    }
    assert await Room.new(room.fake).all_settings() == DEFAULTS
    await room.settings(reset=True)
    assert await room.all_settings() == DEFAULTS
    assert (await room.all_settings()) == DEFAULTS


async def test_a_new_game_takes_the_defaults_unless_its_starter_says_otherwise(room):
    await room.settings(length=6, opponent="fixed", hard=True)
    assert (await room.start()).text.startswith("**Absurdle** · 6 letters · fixed opponent · hard mode\n")
    plain = await room.next_door().start(length=5, opponent="classic", hard=False)
    assert plain.text.startswith("**Absurdle**\n")


async def test_a_game_under_way_keeps_its_rules_and_takes_the_new_look(room):
    await room.start()
    await room.play("crane")
    await room.settings(length=6, hard=True, style="words")
    board = await room.play("nacre")
    assert board.text.startswith("**Absurdle**\n**NACRE** by <@1>: N ")


@pytest.mark.needs("daily", "coach")
async def test_play_is_refused_in_private_outside_the_allowed_channels(room):
    second, other = room.next_door(), room.next_door()
    await room.settings(allow_channel=room.channel)
    listed = f"<#{room.channel}>, <#{second.channel}>"
    assert settings_on(await room.settings(allow_channel=second.channel))["channels"] == listed
    for command in ("start", "daily", "challenge", "board", "hint", "undo", "random", "review"):
        refusal = await other.absurdle(command)
        assert (refusal.ephemeral, refusal.text) == (True, f"This server plays Absurdle in {listed}.")
    assert "Leaderboard" in (await other.absurdle("leaderboard")).text
    assert other.public() == []
    await second.start()
    assert words(await second.play("crane")) == ["crane"]


async def test_a_game_in_a_channel_that_is_taken_off_the_list_waits_until_it_is_allowed_again(room):
    other = room.next_door()
    await room.settings(allow_channel=room.channel)
    await room.settings(allow_channel=other.channel)
    await room.start()
    board = await room.play("crane")
    await room.settings(disallow_channel=room.channel)
    for refusal in (await room.guess("moist"), await room.fake.press("Guess", board)):
        assert (refusal.ephemeral, refusal.text) == (True, f"This server plays Absurdle in <#{other.channel}>.")
    assert settings_on(await room.settings(all_channels=True))["channels"] == "all"
    assert words(await room.play("moist")) == ["crane", "moist"]


async def test_disallowing_a_channel_that_is_not_listed_explains_the_list_and_changes_nothing(room):
    refusal = await room.settings(disallow_channel=room.channel, length=6)
    assert "not on the list" in refusal.text
    assert (await room.all_settings()) == DEFAULTS


async def test_disallowing_the_last_listed_channel_does_not_open_every_channel_without_a_word(room):
    await room.settings(allow_channel=room.channel)
    answer = await room.settings(disallow_channel=room.channel)
    is_open = not (await room.next_door().start()).ephemeral
    assert not is_open or re.search("anywhere|every channel", answer.text)


async def test_the_list_of_channels_has_a_limit(room):
    for _ in range(25):
        await room.settings(allow_channel=room.next_door().channel)
    assert "25 channels at most" in (await room.settings(allow_channel=room.channel)).text
    assert (await room.all_settings())["channels"].count("<#") == 25


@pytest.mark.needs("coach")
async def test_with_hints_off_there_is_no_hint_button_no_hint_and_no_solver(room):
    old = await room.start()
    await room.settings(hints=False)
    for refusal in (await room.fake.press("Hint", old), await room.hint(), await room.absurdle("solve")):
        assert refusal.ephemeral
        assert "turned off hints" in refusal.text
    board = await room.play("crane")
    assert list(board.buttons) == ["Guess", "More"]
    assert not is_assisted(board)


async def test_a_time_zone_may_be_typed_as_its_city(room):
    assert settings_on(await room.settings(time_zone="paris"))["time_zone"] == "Europe/Paris"


@pytest.mark.parametrize("typed", ["Mars/Olympus", "../zones", "@everyone", "x" * 6000], ids=lambda typed: typed[:12])
async def test_an_unknown_time_zone_is_refused_with_the_rest_of_its_command(room, typed):
    refusal = await room.settings(time_zone=typed, hard=True)
    assert "not a time zone" in refusal.text
    assert (await room.all_settings()) == DEFAULTS


@pytest.mark.parametrize("name", ["opponent", "style", "palette"])
async def test_a_choice_that_is_not_on_the_list_is_refused_and_not_saved(room, name):
    before = (await room.settings()).text
    assert "from the list" in (await room.settings(**{name: "other"}, hard=True, check=False)).text
    assert (await room.settings()).text == before


async def set_up(room, values, **who):
    form = await room.fake.press("Set up", await room.settings(), permissions=ADMIN)
    return await room.fake.submit_modal(form, values, **who)


async def test_the_set_up_form_says_what_it_changed_and_starts_from_that_the_next_time(room):
    chosen = {"channels": [room.channel], "time_zone": "paris", "switches": ["threads", "clean_words"]}
    changed = {"channels": f"<#{room.channel}>", "time_zone": "Europe/Paris", "threads": "on", "hints": "off"}
    saved = await set_up(room, chosen)
    assert settings_on(saved)["hints"] == "off"
    assert "Saved. Hints: off. A thread for each game: on. Time zone: Europe/Paris." in saved.text
    assert "Saved" not in (await set_up(room, {})).text
    assert (await room.all_settings()) == DEFAULTS | changed
    assert "Saved. Channels for games: all." in (await set_up(room, {"channels": []})).text


async def test_the_set_up_form_changes_nothing_for_a_manager_who_has_lost_the_right(room):
    assert needs_manager(await set_up(room, {"switches": ["threads"]}, permissions=MEMBER))
    assert (await room.all_settings()) == DEFAULTS


async def test_an_unknown_city_on_the_set_up_form_loses_nothing_else(room):
    page = await set_up(room, {"time_zone": "Qqqq", "switches": ["hints", "clean_words"]})
    assert "The time zone is unchanged" in page.text
    assert (await room.all_settings()) == DEFAULTS | {"clean_words": "on"}


async def test_the_panel_is_changed_in_place_with_its_menus_and_switches_and_only_by_a_manager(room):
    fake, admin, first = room.fake, {"permissions": ADMIN}, await room.settings()
    panel = await fake.pick("length", [7], first, **admin)
    for _ in range(2):  # a second tap on the same switch does not turn it back
        panel = await fake.press("Hard mode: off", first, **admin)
    assert needs_manager(await fake.pick("opponent", ["fixed"], panel))
    panel = await fake.press("Each day", panel, **admin)
    panel = await fake.submit_modal(await fake.press("Change", panel, **admin), "tokyo")
    for name, value in (("morning_hour", 0), ("morning_role", 77)):
        panel = await fake.pick(name, [value], panel, **admin)
    assert "I cannot ping <@&77> yet" in panel.text
    panel = await fake.pick("morning_role", [], panel, **admin)
    panel = await fake.pick("channels", [room.channel], await fake.press("Moderation", panel, **admin), **admin)
    assert panel.message.id == first.message.id
    here = f"<#{room.channel}>"
    changed = {"length": "7", "hard": "on", "time_zone": "Asia/Tokyo", "morning_hour": "00:00", "morning_post": "on"}
    assert await room.all_settings() == DEFAULTS | changed | {"morning_channel": here, "channels": here}


async def test_a_morning_channel_that_is_cleared_stays_cleared(room):
    panel = await room.settings(morning_channel=room.channel, morning_hour=7)
    assert "Morning post · Its hour: 07:00" in panel.text
    panel = await room.fake.pick("morning_channel", [], panel, permissions=ADMIN)
    assert [settings_on(panel)[name] for name in ("morning_post", "morning_channel")] == ["off", "none"]
