"""Races with a lobby, series of rounds, and the host's buttons."""

import re
from unittest.mock import Mock

import pytest

from bot.features.race import store
from bot.features.race.modes import ABSENT_SECONDS, COUNTDOWN_SECONDS, LOBBY_SECONDS, PAUSE_SECONDS
from bot.features.race.rules import race_view
from tests.loopback import MANAGE_MESSAGES
from tests.room import code, is_refused, marked, refusal, table, words
from tests.rounds import play_round
from tests.saved import database, query

HOST = 9


class Night:
    """One race, as its channel sees it."""

    def __init__(self, bot, room, race):
        self.bot, self.room, self.race = bot, room, race

    @classmethod
    async def open(cls, bot, room, *players, host_races=False, **options):
        night = cls(bot, room, await room.absurdle("race", user=HOST, **{"lobby": True} | options))
        for player in players:
            await night.press("Join", player)
        if "Leave" in night.buttons and not host_races:
            await night.press("Leave", HOST)
        return night

    @property
    def message(self):
        return [each for each in self.room.public() if "Absurdle race" in each.text][-1]

    @property
    def buttons(self):
        return list(self.message.buttons)

    async def press(self, label, player, **how):
        return await self.room.fake.press(label, self.message, user=player, **how)

    async def wait(self, seconds=0):
        await self.bot.tick(seconds)
        await self.bot.tick(3)  # the message is edited only so often

    async def start(self):
        await self.press("Start", HOST)
        await self.wait(COUNTDOWN_SECONDS)

    async def solve(self, player, wasted=0, seconds=0):
        board = await self.press("Play", player)
        round_ = (await race_view(self.bot.app, self.race.id)).race.puzzle
        return await play_round(self.bot, self.room, round_, board, player, wasted, seconds)

    def table(self):
        """The place or medal, player and result of each row of the totals."""
        found = re.findall(r"(?m)^`\s*(\d+)\s+([-+]\d+)\s[^`]*` ([🥇🥈🥉])? ?<@(\d+)>", self.message.text)
        return [(medal or place, int(player), "even" if over == "+0" else over) for place, over, medal, player in found]


async def test_a_lobby_names_its_racers_and_opens_no_board_until_the_host_has_started_it(bot, room):
    night = await Night.open(bot, room, 1, 2, 1, host_races=True)
    await night.wait()
    assert "**3 racers:** <@9>, <@1> and <@2>" in night.message.text
    assert night.buttons == ["Join", "Start", "Leave", "Stop"]
    assert is_refused(await night.press("Start", 1), "not_allowed", "host")
    await night.press("Start", 3, permissions=MANAGE_MESSAGES)
    await night.wait()
    assert "Get ready" in night.message.text
    assert "Play" not in night.buttons
    await night.wait(COUNTDOWN_SECONDS)
    assert night.buttons == ["Play", "Stop"]
    assert len(room.public()) == 1


async def test_everyones_time_runs_from_the_same_start(bot, room):
    night = await Night.open(bot, room, 1, 2)
    await night.start()
    await night.solve(1, seconds=50)
    await night.solve(2, seconds=10)
    await night.wait()
    assert [(row[0], *row[2:]) for row in table(night.message)] == [("1", "0:53", 1), ("2", "1:03", 2)]


@pytest.mark.parametrize("presses_play", [False, True])
async def test_a_round_waits_two_minutes_for_an_idle_racer(bot, room, presses_play):
    night = await Night.open(bot, room, 1, 2)
    await night.start()
    await night.solve(1)
    if presses_play:
        await night.press("Play", 2)
        assert "Half have finished" in (await room.guess("aahed", user=2)).text
    await night.wait(ABSENT_SECONDS - 20)
    assert ("Play" in night.buttons, "Half have finished" in night.message.text) == (True, presses_play)
    await night.wait(20)
    assert "Play" not in night.buttons
    assert not presses_play or "That round is over" in (await room.board(user=2)).text


async def test_one_early_finisher_of_three_does_not_hurry_the_others(bot, room):
    night = await Night.open(bot, room, 1, 2, 3)
    await night.start()
    await night.solve(1)
    for player in (2, 3):
        await night.press("Play", player)
    await night.wait(500)
    assert "Play" in night.buttons


@pytest.mark.parametrize("host_leaves", [False, True])
async def test_a_racer_can_start_once_the_host_has_left_or_has_had_two_minutes(bot, room, host_leaves):
    night = await Night.open(bot, room, 1, host_races=not host_leaves)
    await night.wait(0 if host_leaves else 120)
    assert code(await night.press("Start", 5)) == "not_allowed"
    await night.press("Start", 1)
    await night.wait()
    assert "Get ready" in night.message.text


async def test_an_empty_lobby_cannot_be_started(bot, room):
    night = await Night.open(bot, room)
    assert is_refused(await night.press("Start", HOST), "not_allowed", "Join")


async def test_the_time_that_the_bot_was_down_costs_a_racer_nothing(bot, room):
    night = await Night.open(bot, room, 1, 2, minutes=2)
    await night.start()
    await night.solve(1)
    await night.press("Play", 2)
    await night.wait(30)
    await bot.stop()
    room.fake.clock.advance(3 * 3600)
    await bot.restart()
    await night.wait(20)
    await night.solve(2)
    await night.wait()
    assert re.fullmatch(r"0:5\d", table(night.message)[1][2])


async def test_next_round_leads_from_a_finished_board_to_the_next_once_it_runs(bot, room):
    night = await Night.open(bot, room, 1, 2, rounds=2)
    await night.start()
    board, _ = await night.solve(1), await night.solve(2, wasted=1)
    await night.wait()
    assert ("Best in this round: <@1>" in night.message.text, "wins**" in night.message.text) == (True, False)
    assert "**Round 2** starts" in refusal(await room.fake.press("Next round", board))
    await night.wait(PAUSE_SECONDS)
    assert "Guess" in (await room.fake.press("Next round", board)).buttons
    assert "Next round" not in (await night.solve(1)).buttons


async def test_a_racers_guess_and_a_moderators_giveup_do_not_land_on_the_channels_game(bot, room):
    await room.start(user=5)
    night = await Night.open(bot, room, 1)
    await night.start()
    assert list((await room.guess("crane")).buttons) == ["Play"]
    question = await room.give_up(user=6, permissions=MANAGE_MESSAGES)
    assert list(question.buttons) == ["Go ahead", "Never mind", "Stop the race"]
    assert words(await room.guess("moist", user=5)) == ["moist"]


async def test_a_screen_reader_gets_the_race_in_words(bot, room):
    night = await Night.open(bot, room, 1, 2)
    await night.start()
    await night.solve(1)
    await night.wait()
    await room.absurdle("view", style="words", user=2)
    assert "5 correct, 0 misplaced" in refusal(await night.press("My place", 2))
    await room.settings(style="words")
    await night.press("Play", 2)
    await night.wait()
    assert ("🟩" in night.message.text, "5 correct" in night.message.text) == (False, True)


async def test_a_lobby_that_nobody_starts_closes_and_frees_the_channel(bot, room):
    night = await Night.open(bot, room, 1)
    lobby = night.message
    await night.wait(LOBBY_SECONDS - 10)
    assert "Join" in night.buttons
    await night.wait(10)
    assert night.buttons == ["Rematch"]
    assert "its lobby has closed" in (await room.fake.press("Join", lobby, user=2)).text
    assert not (await room.absurdle("race")).ephemeral


async def test_a_series_keeps_totals_charges_a_missed_round_admits_a_latecomer_and_ends_on_a_podium(bot, room):
    night = await Night.open(bot, room, 1, 2, rounds=3)
    await night.start()
    first = await night.solve(1)
    await night.solve(2, wasted=7)
    await night.wait()
    assert night.table() == [("1", 1, "even"), ("2", 2, "+4")]
    assert "**Round 2** starts" in night.message.text
    await night.wait(PAUSE_SECONDS)
    second = await night.solve(3)
    await night.solve(2, wasted=1)
    await night.wait(ABSENT_SECONDS)
    assert words(first) != words(second)
    assert {player: total for _, player, total in night.table()} == {1: "+5", 2: "+5", 3: "+5"}
    await night.wait(PAUSE_SECONDS)
    for player, wasted in ((3, 0), (1, 1), (2, 2)):
        await night.solve(player, wasted)
    await night.wait()
    assert night.table() == [("🥇", 3, "+5"), ("🥈", 1, "+6"), ("🥉", 2, "+7")]
    assert "**After 3 rounds: 2 of 3**" in refusal(await night.press("My place", 1))
    assert [bool(each.buttons) for each in room.public()] == [False, False, False, True]
    assert "The series goes to <@3>" in night.message.text
    assert re.search(r"last round\*\*\n.*\n`1.*` <@3>.*\n-# [A-Z ]+\n", night.message.text)
    rematch = await night.press("Rematch", 1)
    assert ("round 1 of 3" in rematch.text, "Join" in rematch.buttons) == (True, True)


async def test_a_series_that_is_restarted_in_every_phase_and_down_for_hours_loses_no_round(bot, room):
    async def outage(seconds):
        await bot.restart()
        await night.wait(seconds)
        await bot.restart()

    night = await Night.open(bot, room, 1, rounds=3)
    await outage(60)
    await night.press("Start", HOST)
    for number in (1, 2, 3):
        await outage(3 * 3600)
        assert (f"round {number} of 3" in night.message.text, "Play" in night.buttons) == (True, False)
        await night.start()
        await outage(10)
        await night.solve(1, wasted=1)
        await outage(ABSENT_SECONDS)
    assert night.table() == [("🥇", 1, "+3")]
    assert query(database(bot), "SELECT count(*) FROM rounds WHERE race_id = ?", night.race.id) == [(3,)]


async def test_a_round_that_nobody_opens_goes_back_to_the_lobby_and_costs_nothing(bot, room):
    night = await Night.open(bot, room, 1, rounds=2, minutes=1)
    await night.start()
    await night.wait(60)
    assert "round 1 of 2" in night.message.text
    await night.start()
    await night.solve(1)
    await night.wait()
    assert "Play" in night.buttons  # a lone racer waits for a rival
    await night.wait(60)
    assert night.table() == [("1", 1, "even")]


async def test_the_host_can_end_a_round_and_a_second_press_does_not_end_the_next(bot, room):
    night = await Night.open(bot, room, 1, 2, rounds=2)
    await night.start()
    await night.solve(1)
    await night.press("Play", 2)
    assert is_refused(await night.press("End round", 2), "not_allowed", "host")
    question = await night.press("End round", HOST)
    await night.wait()
    assert "Play" in night.buttons
    await room.fake.press("End round", question)
    await night.wait()
    assert night.table() == [("1", 1, "even"), ("2", 2, "+5")]
    await night.wait(PAUSE_SECONDS)
    assert code(await room.fake.press("End round", question)) == "stale"


async def test_a_stopped_series_keeps_its_finished_rounds_and_drops_the_running_one(bot, room):
    night = await Night.open(bot, room, 1, 2, rounds=5)
    await night.start()
    await night.solve(1, wasted=1)
    await night.solve(2, wasted=2)
    await night.wait()
    await night.wait(PAUSE_SECONDS)
    await night.solve(2)
    await night.press("Play", 1)
    question = await night.press("Stop", HOST)
    await night.wait()
    assert "Play" in night.buttons
    await room.fake.press("Stop the race", question)
    await night.wait()
    assert "That round is over" in (await room.board(user=1)).text
    assert "Your place" not in refusal(await night.press("My place", 2))
    assert night.table() == [("🥇", 1, "+1"), ("🥈", 2, "+2")]
    assert not words(await room.guess("aahed", user=1))


@pytest.mark.parametrize("lobby", [False, True])
async def test_giveup_offers_stop_to_the_host_and_moderators_alone(bot, room, lobby):
    night = await Night.open(bot, room, lobby=lobby)
    assert not (await room.give_up(user=1)).buttons
    assert is_refused(await night.press("Stop", 1), "not_allowed", "host")
    assert "Stop the race" in (await room.give_up(user=HOST)).buttons
    offer = await room.give_up(user=2, permissions=MANAGE_MESSAGES)
    await room.fake.press("Stop the race", offer, user=2, permissions=MANAGE_MESSAGES)
    await night.wait()
    assert ("was stopped" in night.message.text, night.buttons) == (True, ["Rematch"])


async def test_every_racer_is_named_in_the_file_and_can_ask_for_their_place(bot, room):
    night = await Night.open(bot, room, *range(1, 13))
    await night.start()
    boards = [await night.solve(player, seconds=1) for player in range(1, 13)]
    assert "Your place: 12 of 12" in refusal(await room.fake.press("My place", boards[-1], user=12))
    await night.wait()
    assert "Your place: 11 of 12" in refusal(await night.press("My place", 11))
    assert "no place" in refusal(await night.press("My place", 13))
    assert room.fake.sent[-3][1]["race.txt"].decode().splitlines()[-1].startswith(" 12 user12 · ")


async def test_two_hundred_racers_fit_in_the_message_in_every_phase(bot, room):
    """`tests.in_process` holds each message to Discord's limits, with the longest names and in every language."""
    players = range(10**18, 10**18 + 200)
    night = await Night.open(bot, room, *players, rounds=2, length=11, minutes=1)
    await night.wait()
    assert "**200 racers:**" in night.message.text
    await night.start()
    for _ in range(2):
        for player in players[:20]:
            await night.solve(player)
        await night.wait()
        await night.wait(60)
        assert "more" in night.message.text
        await night.wait(PAUSE_SECONDS)
    assert "192 more, in the file" in night.message.text


async def test_each_deadline_is_also_a_time_of_day(bot, room):
    async def solve_and_wait():
        await night.solve(1)
        await night.wait(ABSENT_SECONDS)

    night, seen = await Night.open(bot, room, 1, rounds=2), []
    for step in (night.wait, lambda: night.press("Start", HOST), lambda: night.wait(10), solve_and_wait):
        await step()
        await night.wait()
        seen += [re.findall(r"<t:\d+:(\w)>", night.message.text)]
    assert seen == [["R", "t"], ["R", "T"], ["R", "t"], ["R", "T"]]


async def test_a_series_has_one_to_ten_rounds_and_needs_its_lobby(room):
    assert is_refused(await room.absurdle("race", rounds=11), "bad_options", "1 to 10")
    assert is_refused(await room.absurdle("race", rounds=2, lobby=False), "bad_options", "lobby")
    assert "Join" in (await room.absurdle("race", rounds=2)).buttons


async def test_a_guess_from_a_racer_with_no_board_leads_to_the_race(bot, room):
    night = await Night.open(bot, room, 1, rounds=2)
    assert list((await room.guess("crane")).buttons) == ["Join"]
    await night.start()
    for _ in range(2):
        assert "Guess" in (await room.fake.press("Play", await room.guess("crane"))).buttons
        await night.solve(1)
        await night.wait(ABSENT_SECONDS)
        await night.wait(PAUSE_SECONDS)


async def test_a_review_waits_for_the_end_of_the_round(bot, room):
    night = await Night.open(bot, room, 1, 2)
    await night.start()
    board = await night.solve(1)
    assert code(await room.fake.press("Review", board)) == "not_allowed"
    await night.wait(ABSENT_SECONDS)
    assert "out of 100" in (await room.fake.press("Review", board)).text


async def test_a_round_closes_at_once_though_a_racer_has_just_asked_the_solver(bot, room, monkeypatch):
    night = await Night.open(bot, room, 1)
    await night.start()
    clues = " ".join(f"{guess}={marks}" for guess, marks in marked(await night.press("Play", 1)))
    await night.wait()
    await room.fake.press("Solve it anyway", await room.absurdle("solve", clues=clues))
    advance = Mock(wraps=store.advance)
    monkeypatch.setattr(store, "advance", advance)
    await night.wait(600)
    assert "Rematch" in night.buttons
    assert sum(call.args[1].id == night.race.id for call in advance.call_args_list) <= 3


async def test_a_stop_just_after_the_last_finisher_keeps_that_round(bot, room):
    night = await Night.open(bot, room, 1, 2, rounds=2)
    await night.start()
    question = await night.press("Stop", HOST)
    await night.solve(1)
    await night.solve(2, wasted=1)
    await room.fake.press("Stop the race", question)
    await night.wait()
    assert night.table() == [("🥇", 1, "even"), ("🥈", 2, "+1")]


async def test_a_racer_who_finished_long_ago_is_still_asked_where_a_guess_goes(bot, room):
    await room.start(user=5)
    night = await Night.open(bot, room, 1, 2, 3, rounds=2, minutes=60)
    await night.start()
    await night.solve(1)
    for player in (2, 3):
        await night.press("Play", player)
    await night.wait(1800)
    assert code(await room.guess("fjord")) == "which_game"
