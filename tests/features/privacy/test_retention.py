"""What becomes of a server's data when it removes the bot."""

import logging

from bot.core.servers import note_servers
from tests.known_lines import winning_line
from tests.room import Room, code, record, words
from tests.saved import database, query, tables_naming

DAY = 24 * 60 * 60


async def test_a_servers_data_goes_after_the_grace_period_and_not_before(bot, caplog):
    caplog.set_level(logging.INFO)
    gone, recent, staying = servers = [Room.new(bot.fake) for _ in range(3)]
    for room in servers:
        await room.settings(hints=False)
        await room.start()
        await room.play(*winning_line("crane"))
        await room.start()
        await room.play("moist")
    for room, days in ((gone, 2), (recent, 29)):
        await note_servers(bot.app, left=[room.guild])
        bot.fake.clock.advance(days * DAY)
    assert tables_naming(bot, gone.guild) == {
        "scopes",
        "games",
        "live_messages",
        "results",
        "shares",
        "player_totals",
        "scope_totals",
    }

    await bot.clean_up({staying.guild}, lambda server: True)

    assert tables_naming(bot, gone.guild) == set()
    assert query(database(bot), "SELECT * FROM turns WHERE game_id NOT IN (SELECT id FROM games)") == []
    assert f"Deleted the data of a server that removed the bot: server={gone.guild}" in caplog.text
    for room in (staying, recent):
        assert (await room.all_settings())["hints"] == "off"
        assert record(await room.absurdle("stats"))[:2] == (1, 1)
        assert words(await room.board()) == ["moist"]
    assert (await gone.all_settings())["hints"] == "on"
    assert code(await gone.board()) == "no_game"
