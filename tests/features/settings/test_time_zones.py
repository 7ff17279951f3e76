"""Time zones, as people type them."""

import pytest

from bot.features.settings import zones
from tests.loopback import ADMIN
from tests.room import code, refusal
from tests.rounds import MONDAY, at


@pytest.mark.parametrize(
    ("typed", "shown", "time"),
    [
        ("GMT+2", "UTC+2", "14:00"),
        ("UTC+1", "UTC+1", "13:00"),
        ("GMT-5", "UTC-5", "07:00"),
        ("gmt − 5", "UTC-5", "07:00"),
        ("UTC+5:30", "UTC+5:30", "17:30"),
        ("+0545", "UTC+5:45", "17:45"),
        ("UTC+9.5", "UTC+9:30", "21:30"),
        ("GMT+0", "UTC", "12:00"),
        ("EST", "America/New York", "08:00"),
        ("PST", "America/Los Angeles", "05:00"),
        ("Mountain Time", "America/Denver", "06:00"),
        ("Buenos Aires", "America/Argentina/Buenos Aires", "09:00"),
        ("Indianapolis", "America/Indiana/Indianapolis", "08:00"),
        ("Istanbul", "Europe/Istanbul", "15:00"),
        ("Etc/GMT+2", "UTC-2", "10:00"),
        ("Central European Time", "Europe/Berlin", "14:00"),
        ("Central European Summer Time", "Europe/Berlin", "14:00"),
        ("Western European Time", "Europe/Lisbon", "13:00"),
        ("India", "Asia/Kolkata", "17:30"),
        ("India Standard Time", "Asia/Kolkata", "17:30"),
        ("Germany", "Europe/Berlin", "14:00"),
        ("San Francisco", "America/Los Angeles", "05:00"),
        ("seattle", "America/Los Angeles", "05:00"),
        ("Munich", "Europe/Berlin", "14:00"),
        ("München", "Europe/Berlin", "14:00"),
        ("Beijing", "Asia/Shanghai", "20:00"),
        ("Wien", "Europe/Vienna", "14:00"),
        ("Roma", "Europe/Rome", "14:00"),
        ("Warszawa", "Europe/Warsaw", "14:00"),
        ("Łódź", "Europe/Warsaw", "14:00"),
        ("Delhi", "Asia/Kolkata", "17:30"),
        ("Berlin (UTC+2)", "Europe/Berlin", "14:00"),
        ("Berlin (UTC + 1)", "Europe/Berlin", "14:00"),
        ("(UTC+01:00) Amsterdam, Berlin, Bern", "Europe/Amsterdam", "14:00"),
        ("(UTC-08:00) Pacific Time (US & Canada)", "America/Los Angeles", "05:00"),
    ],
)
async def test_a_zone_is_read_as_it_is_meant_and_confirmed_with_the_time_there(room, typed, shown, time):
    at(room, MONDAY, "12:00")
    assert f"{shown}.\n-# It is {time} there now." in (await room.settings(time_zone=typed)).text


async def test_an_abbreviation_with_several_meanings_lists_them_and_an_impossible_offset_is_refused(room):
    assert "`Asia/Kolkata`, `Europe/Dublin`, `Asia/Jerusalem`" in refusal(await room.settings(time_zone="IST"))
    assert "not a time zone" in refusal(await room.settings(time_zone="UTC+15"))


@pytest.mark.parametrize(("typed", "shown", "time"), [("Etc/GMT+2", "UTC-2", "10:00"), ("-3:30", "UTC-3:30", "08:30")])
async def test_an_offset_is_kept_and_shown_even_through_the_set_up_form(room, typed, shown, time):
    at(room, MONDAY, "12:00")
    page = await room.settings(time_zone=typed)
    await room.fake.submit_modal(await room.fake.press("Set up", page, permissions=ADMIN), {})
    assert all(
        f"{shown}.\n-# It is {time}" in each.text
        for each in (page, await room.fake.press("Each day", await room.settings(), permissions=ADMIN))
    )


@pytest.mark.parametrize("typed", ["GMT+2", "gmt", "est", "cst", "etc", "a", "india", "spain"])
def test_each_suggestion_means_what_it_shows(typed):
    for shown, value in zones.matching(typed, 25):
        assert shown.endswith(zones.find(value))
        assert "GMT+" not in shown
    assert zones.matching("GMT+2", 25) == [("UTC+2", "UTC+2")]


async def test_a_country_with_several_times_lists_them(room):
    assert "`America/New_York`" in refusal(await room.settings(time_zone="United States"))


@pytest.mark.parametrize("typed", ["Berlin (UTC+9)", "London, Ontario", "(UTC+99)", "(,)"])
async def test_a_place_that_may_not_be_the_one_meant_is_refused(room, typed):
    assert code(await room.settings(time_zone=typed)) == "bad_options"


def test_cities_of_one_name_are_each_suggested_the_largest_first():
    suggested = [zone for shown, zone in zones.matching("portl", 25) if shown.startswith("Portland, US")]
    assert suggested[:2] == ["America/Los_Angeles", "America/New_York"]


@pytest.mark.parametrize(("city", "zone"), [("Valencia", "Europe/Madrid"), ("Venice", "Europe/Rome")])
async def test_namesakes_of_a_like_size_are_listed_and_not_guessed_at(room, city, zone):
    assert f"`{zone}`" in refusal(await room.settings(time_zone=city))


def test_a_city_is_suggested_by_its_own_name_before_others_by_their_aliases():
    assert zones.matching("sea", 25)[0][0].startswith("Seattle")
    assert zones.find("Москва") == "Europe/Moscow"
