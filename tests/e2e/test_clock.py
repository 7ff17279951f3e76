"""A test can move the clock by which the real process decides that scheduled work is due."""

from tests.room import Room, running


async def test_a_race_of_an_hour_ends_as_soon_as_the_clock_is_moved_past_its_end(tmp_path):
    async with running(tmp_path, fake_clock=True) as bot:
        fake = bot.fake
        race = await Room.new(fake).absurdle("race", length=8, minutes=60)
        await fake.press("Play", race)
        await bot.restart()
        assert "Rematch" not in fake.current(race).buttons
        fake.clock.advance(2 * 3600)
        await fake.until(lambda: "Rematch" in fake.current(race).buttons)
        assert "Traceback" not in bot.log
