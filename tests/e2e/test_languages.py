"""What discord.py and the gateway have to do with languages and uploads."""

from bot.views.catalogues import translator
from tests.loopback import ADMIN, APP_PERMISSIONS, File, guild_id
from tests.room import Room, fitting


async def test_a_new_server_starts_in_its_language_and_a_player_is_answered_in_theirs(bot, room):
    new = Room(bot.fake, guild_id(77), 7700)
    bot.fake.add_guild(new.guild, {new.channel: APP_PERMISSIONS}, locale="es-419")
    [welcome] = await bot.fake.until(new.public)
    await bot.fake.press(translator("es").message("Play"), welcome)
    assert "`SEÑAL`" in (await new.play("señal", locale="de")).text
    unknown = translator("de").message("{word} is not in the word list.").format(word="ZZZZZ")
    assert (await new.guess("zzzzz", locale="de")).text.startswith(unknown)
    assert bot.fake.commands["guess"]["options"][0]["description_localizations"]["fr"] != "Your guess"


async def test_an_attached_file_is_fetched_and_one_that_has_gone_is_named(room):
    file = File("names.csv", "name,count\nFrodo,3\nGimli,2\n".encode("utf-16"))
    room.fake.fail("GET", "/ephemeral-attachments", 404)
    assert "Upload it again" in (await room.absurdle("words", file=file, permissions=ADMIN)).text
    await room.fake.press(
        "Use these words", await room.absurdle("words", file=file, permissions=ADMIN), permissions=ADMIN
    )
    assert fitting(await room.start()) == 2
