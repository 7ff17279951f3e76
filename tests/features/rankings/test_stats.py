"""Stats, leaderboards and what counts towards them."""

import io
import re
from datetime import UTC, datetime

import pytest
from PIL import Image

from engine import Game, Opponent, Rules
from tests.known_lines import played, winning_line
from tests.loopback import APP_PERMISSIONS, ATTACH_FILES
from tests.room import Room, is_assisted, newest_word, points_won, record, scored_par, table, why_unranked

DAY = 24 * 60 * 60


async def win(room, opener="crane", **who):
    await room.start(**who)
    return await room.play(*winning_line(opener), **who)


async def win_daily(room):
    opener = newest_word(await room.absurdle("daily", solo=False))
    return await room.play(*winning_line(opener)[1:])


async def standings(room, **options):
    """(player, points) for each row of the leaderboard."""
    page = await room.absurdle("leaderboard", **options)
    return [(player, int(points)) for _, points, player in table(page)]


async def test_a_server_that_has_not_played_has_empty_stats(room):
    stats, leaderboard = await room.absurdle("stats"), await room.absurdle("leaderboard")
    assert stats.ephemeral
    assert record(stats) == (0, 0, 0)
    assert not leaderboard.ephemeral
    assert "No ranked wins yet" in leaderboard.text


async def test_everyone_who_took_a_real_part_gets_the_whole_win_and_a_junk_guess_gets_nothing(room):
    first, *middle, last = winning_line("crane", "spoil", "ditty", "admit")
    assert played(first, *middle).candidates == [last]
    await room.start(user=9)
    await room.play(first, user=1)
    await room.play(*middle, user=2)
    await room.play("aahed", user=4)
    board = await room.play(last, user=3)
    assert (scored_par(board), points_won(board)) == (4, 49)
    assert await standings(room) == [(1, 49), (2, 49), (3, 49)]
    theirs = await room.absurdle("stats", player=3)
    assert (theirs.text.splitlines()[0], record(theirs)) == ("### Stats · <@3>", (1, 1, 1))
    assert "49 points: place 1 of 3 here." in theirs.text
    assert record(await room.absurdle("stats", user=9)) == (0, 0, 0)


async def test_stats_count_every_game_and_picture_the_ranked_wins(room):
    short, long = winning_line("layer", "south", "bison"), winning_line("crane")
    lengths = [len(short), len(long)]
    assert lengths == [4, 7]
    for each, line in ((room, short), (room.next_door(), long)):
        await each.start(user=31)
        await each.play(*line, user=31)
    await room.start(user=31)
    await room.play("moist", user=31)
    await room.give_up(user=31)
    stats = await room.absurdle("stats", user=31)
    assert record(stats) == (3, 2, 2)
    assert "Ranked wins average 1.5 over par.\n-# Classic, 5 letters: best 4, 2 wins" in stats.text
    assert "100 points: place 1 of 1 here." in stats.text

    spread = "Ranked wins, by their guesses: 4 (1), 5 (0), 6 (0), 7 (1)."
    assert Image.open(io.BytesIO(stats.files["stats.png"])).format == "PNG"
    assert spread in stats.message["attachments"][0]["description"]
    room.fake.set_app_permissions(APP_PERMISSIONS & ~ATTACH_FILES, channel=room.channel)
    plain = await room.absurdle("stats", user=31)
    assert not plain.files
    assert "`4` █ 1\n`5` 0\n`6` 0\n`7` █ 1" in plain.text


async def assert_unranked(room, board, reason):
    assert f"Not ranked: {reason}." in board.text
    assert await standings(room) == []
    stats = await room.absurdle("stats")
    assert record(stats) == (1, 1, 0)
    assert stats.files == (await room.absurdle("leaderboard")).files == {}  # every bar would be zero


@pytest.mark.needs("coach")
async def test_a_game_with_a_hint_is_not_ranked(room):
    await room.start()
    await room.hint()
    await assert_unranked(room, await room.play(*winning_line("crane")), "this game had help")


async def test_a_game_with_an_undo_is_not_ranked(room):
    await room.start()
    await room.play("moist")
    await room.absurdle("undo")
    await assert_unranked(room, await room.play(*winning_line("crane")), "this game had help")


async def test_a_game_with_a_typed_seed_is_not_ranked(room):
    game = Game(Rules(opponent=Opponent.FIXED, seed=7))
    game.give_up()
    await room.start(seed=7)
    await assert_unranked(room, await room.play(game.word), "the seed was typed")


async def test_a_line_that_has_won_in_this_server_is_not_ranked_again_but_is_in_another(room):
    await win(room, user=1)
    repeat = await win(room.next_door(), user=2)
    assert why_unranked(repeat) == "repeat"
    assert await standings(room) == [(1, 34)]
    elsewhere = Room.new(room.fake)
    assert why_unranked(await win(elsewhere, user=2)) is None
    assert await standings(elsewhere) == [(2, 34)]


async def test_a_guess_that_rules_out_nothing_does_not_make_a_line_new(room):
    *cornering, last = winning_line("crane")
    for padding, ranked in (([], True), (["aahed"], False)):
        await room.start()
        assert (why_unranked(await room.play(*cornering, *padding, last)) is None) == ranked


@pytest.mark.needs("coach")
async def test_the_solver_asks_first_and_then_marks_only_its_users_games_that_the_clues_fit(room):
    started, joined, strangers, unlike = (room.next_door() for _ in range(4))
    for each, starter, user in (
        (started, 1, 3),
        (joined, 2, 1),
        (strangers, 2, 2),
        (elsewhere := Room.new(room.fake), 1, 1),
    ):
        await each.start(user=starter)
        await each.play("crane", user=user)
    await unlike.start(user=1)
    await unlike.play("moist", user=1)

    async def marked():
        return ["assisted" in (await each.board()).text for each in (started, joined, strangers, elsewhere, unlike)]

    question = await room.absurdle("solve", clues="crane:bbbbb", user=1, goal="entropy", all_words=True)
    assert f"These clues fit the games in <#{started.channel}>" in question.text
    assert not any(await marked())
    answer = await room.fake.press("Solve it anyway", question)
    assert answer.ephemeral
    assert "2 open games of yours will count as assisted" in answer.text
    assert (
        answer.text.splitlines()[:3]
        == (
            await Room.new(room.fake).absurdle("solve", clues="crane=00000", goal="entropy", all_words=True)
        ).text.splitlines()[:3]
    )
    assert await marked() == [True, True, False, False, False]


@pytest.mark.parametrize(
    ("clues", "is_about_it"),
    [("", False), ("slate=01200", False), ("crane=00000 moist=20000", False), ("nacre=00000 moist=02000", True)],
)
@pytest.mark.needs("coach")
async def test_only_clues_that_could_be_about_a_game_put_its_ranking_in_question(room, clues, is_about_it):
    await room.start()
    await room.play("crane", "moist")
    assert ("Solve it anyway" in (await room.absurdle("solve", clues=clues)).buttons) == is_about_it
    assert not is_assisted(await room.board())


@pytest.mark.needs("coach")
async def test_a_game_becomes_assisted_when_someone_joins_it_after_asking_the_solver(room):
    first, *rest = winning_line("crane")
    await room.start(user=2)
    await room.play(first, user=2)
    question = await room.absurdle("solve", clues="crane=00000", user=1)
    assert "if you guess in it" in question.text
    await room.fake.press("Solve it anyway", question)
    await assert_unranked(room, await room.play(*rest, user=1), "this game had help")


@pytest.mark.needs("daily")
async def test_nothing_from_one_server_is_shown_in_another_or_in_a_direct_message(room):
    await win(room, user=32)
    await win_daily(room)
    other = Room.new(room.fake)
    pages = [await other.absurdle("stats", player=32), await other.absurdle("leaderboard", period="all")]
    pages += [await room.fake.slash(f"absurdle {command}", user=32, dm=True) for command in ("stats", "leaderboard")]
    for page in pages:
        assert record(page) == (0, 0, 0)
        assert "streak" not in page.text or "0 days (best 0)" in page.text
    assert await standings(other, period="all") == []


async def test_the_leaderboard_covers_this_week_this_month_or_all_time_in_the_servers_time_zone(room):
    await room.settings(time_zone="Asia/Tokyo")
    wins = {
        "crane": datetime(2031, 2, 28, 14, 50, tzinfo=UTC),  # ten minutes before March begins in Tokyo
        "moist": datetime(2031, 2, 28, 15, 10, tzinfo=UTC),
        "blimp": datetime(2031, 3, 9, 14, 50, tzinfo=UTC),  # ten minutes before a Monday there
        "pudgy": datetime(2031, 3, 9, 15, 10, tzinfo=UTC),
    }
    for user, (opener, when) in enumerate(wins.items(), 1):
        room.fake.clock.set(when)
        await win(room, opener, user=user)
    assert await standings(room) == await standings(room, period="week")
    assert [player for player, _ in await standings(room)] == [4]
    assert [player for player, _ in await standings(room, period="last_week")] == [3]
    assert sorted(player for player, _ in await standings(room, period="month")) == [2, 3, 4]
    assert sorted(player for player, _ in await standings(room, period="all")) == [1, 2, 3, 4]


@pytest.mark.needs("daily")
async def test_the_daily_streak_grows_by_the_day_and_ends_when_a_whole_day_is_missed(room):
    async def streak():
        return re.search(r"Daily streak: (.*?)\.", (await room.absurdle("stats")).text)[1]

    room.fake.clock.set(datetime(2032, 1, 10, 12, tzinfo=UTC))
    await win_daily(room)
    room.fake.clock.advance(DAY)
    await win_daily(room)
    assert await streak() == "2 days (best 2)"
    room.fake.clock.advance(DAY)
    assert await streak() == "2 days (best 2)"
    room.fake.clock.advance(DAY)
    assert await streak() == "0 days (best 2)"
    assert "(best 2)" in (await room.absurdle("stats")).message["attachments"][0]["description"]
