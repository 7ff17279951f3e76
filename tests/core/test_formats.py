"""What each released format stored opens whole. Every dump in formats/ holds the same games, on a list of 12 words."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import UTC, date, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
import pytest_asyncio

from bot.core import files
from bot.core.app import App
from bot.core.connection import scripts, version
from bot.core.request import Request
from bot.core.settings import Look, Palette, Style, settings_in
from bot.core.solver import SolverPool
from bot.core.wordlists import WordLists
from bot.features.play import rules
from bot.features.play.wording import wording_of
from bot.features.rankings.rules import Period, leaderboard, stats_of
from bot.features.rankings.store import Payout
from engine import Outcome, Refusal, Rules
from tests.in_process import local_bot
from tests.room import Room, rows
from tests.rounds import daily_id

SERVER = 1006632964194439168
WON, HARD, FIXED, CHALLENGE, DAILY = range(1001, 1006)
EVENING = datetime(2026, 12, 25, 20, tzinfo=UTC).timestamp()
# Since format 8 these are in timers and live_messages. The test of a race and a post that carry over covers them.
MOVED = {
    "races": {"reachable", "may_attach", "message_id", "closes_at", "shown"},
    "morning_posts": {"next_at", "claimed_at", "channel_id", "message_id", "revision", "shown", "shown_at"}
    | {"issued_at", "earlier_day", "ahead_day"},
    "timers": {"due_at", "set_at", "job"},  # each job works out its time again
    "games": {"vote_seconds", "mode", "round_id", "par"},  # format 15 rewrites these: see the test of one shape
    "rounds": {"id"},
    "shares": {"par", "gained"},
    "turns": {"votes"},
}
# Since format 13 these are rounds and live boards. The test of a game by vote covers them.
REPLACED = {"ballots", "proposals", "choices", "voters", "live_messages", "prompts"}


@pytest.fixture(params=range(1, len(scripts()) + 1))
def path(request, tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
        connection.executescript((Path(__file__).parent / "formats" / f"{request.param}.sql").read_text())
        connection.execute("PRAGMA journal_mode = WAL")  # as a bot leaves it; only a backup is not
        assert version(connection) == request.param
    return tmp_path / "old.db"


@pytest_asyncio.fixture
async def app(path):
    async with App.open(path, WordLists(None), SolverPool()) as opened:
        yield opened


def request(channel, player=1):
    return Request(id=2**62 + channel, player=player, channel=channel, server=SERVER, at=EVENING)


def read(path, *queries):
    with closing(sqlite3.connect(path)) as connection:
        return [sorted(connection.execute(query), key=repr) for query in queries]


def test_every_stored_value_is_still_there(path):
    [tables] = read(
        path,
        "SELECT t.name, group_concat(c.name) FROM sqlite_master t, pragma_table_info(t.name) c"
        " WHERE t.type = 'table' GROUP BY 1",
    )
    queries = [
        f"SELECT {', '.join(each for each in columns.split(',') if each not in MOVED.get(table, ()))} FROM {table}"
        for table, columns in tables
        if table not in REPLACED | {"erasures", "daily_help"}  # whose rows only guarded against rules that have gone
    ]
    before = read(path, *queries)
    files.prepare(path)
    assert all(before)
    assert read(path, *queries) == before
    assert read(path, "PRAGMA integrity_check", "PRAGMA foreign_key_check") == [[("ok",)], []]


def test_it_ends_with_the_schema_of_a_new_database(path, tmp_path):
    """This also fails if a released migration is edited."""
    schema = (
        "SELECT t.name, c.* FROM sqlite_master t, pragma_table_info(t.name) c",
        "SELECT i.name, c.* FROM sqlite_master i, pragma_index_xinfo(i.name) c WHERE i.type = 'index'",
    )
    files.prepare(path)
    files.prepare(tmp_path / "new.db")
    assert read(path, *schema) == read(tmp_path / "new.db", *schema)


async def test_an_open_game_goes_on_with_its_own_words_rules_and_vote(app):
    board = await rules.show(app, request(HARD))
    assert board.match.game.rules == Rules(opponent="perfect", hard=True)
    assert (board.match.players, board.match.counts, board.match.asked_by("give_up")) == ([1, 2, 4], [12, 6, 5, 4], {1})
    with pytest.raises(Refusal, match="Hard mode"):
        await rules.guess(app, request(HARD), "climb")
    assert (await rules.guess(app, request(HARD), "catch")).match.game.candidates == ["hatch", "patch", "watch"]


async def test_a_seed_still_gives_its_word(app):
    board = await rules.guess(app, request(FIXED), "latch")
    assert (board.match.game.outcome, board.match.rules.seed, board.detail(Payout).unranked) == (
        Outcome.WON,
        7,
        "rules",
    )


async def test_a_lost_challenge_can_be_reopened(app):
    undone = await rules.undo(app, request(CHALLENGE))
    assert (undone.guess, undone.view.match.game.outcome, undone.view.match.game.rules.target) == (
        "sushi",
        None,
        "vivid",
    )


@pytest.mark.needs("daily")
async def test_scores_streaks_settings_and_views_are_kept(app):
    figures = await leaderboard(app, request(WON), Period.ALL)
    assert [(each.player, round(each.points), each.wins) for each in figures.standings] == [(1, 168, 2), (2, 32, 1)]
    assert (await stats_of(app, request(WON), 1)).streak.days_won == {date(2026, 12, 25)}
    board = await rules.show(app, request(DAILY, player=3))
    assert str(wording_of(board.match).score()) == "3 over par"
    assert (board.settings.time_zone, board.personal_look) == ("Europe/Paris", Look(Style.WORDS, Palette.CONTRAST))


async def test_points_that_were_earned_stay_as_they_were_beside_new_ones_and_the_streak_is_its_players_own(app):
    before = (await stats_of(app, request(WON), 1)).standings[0].points
    for number, word in enumerate(("catch", "hatch", "patch", "watch")):
        await rules.guess(app, replace(request(HARD, player=9), id=number), word)
    stats = await stats_of(app, request(WON), 1)
    assert (stats.standings[0].points, round(before), stats.streak.current) == (before, 168, 1)
    assert stats.against_par == {0: 1, 3: 1}


@pytest.mark.needs("race", "daily")
async def test_an_open_race_and_a_pending_morning_post_carry_over_from_the_second_release(tmp_path, monkeypatch):
    server, channel = 1006632972583046144, 2001
    with closing(sqlite3.connect(tmp_path / "absurdle.db")) as connection:
        connection.executescript((Path(__file__).parent / "formats" / "6.sql").read_text())
        connection.execute("PRAGMA journal_mode = WAL")
        [(ends_at, message)] = connection.execute("SELECT ends_at, message_id FROM races WHERE NOT closed")
        [(post_at,)] = connection.execute("SELECT next_at FROM morning_posts")
    monkeypatch.setattr("tests.in_process._START", ends_at + 1)
    async with local_bot(tmp_path) as bot:
        bot.fake.add_old_guild(server)
        room, edits, edit = Room(bot.fake, server, channel), [], bot.fake.edit
        bot.fake.edit = lambda place, id_, new, **_: edits.append((id_, str(new.text))) or edit(place, id_, new)
        await room.absurdle("help")
        await bot.tick(601)  # the round has the time that it had left
        assert "Par from there" in dict(edits)[message]
        for at, posts in ((post_at - 1, 0), (post_at + 1, 1), (post_at + 60, 1)):
            await bot.tick(at - bot.fake.clock.seconds())
            assert sum("29 December" in each.text for each in room.public()) == posts


@pytest.mark.parametrize(("seconds", "pace"), [(30, "auto"), (60, "auto"), (61, "slow")])
@pytest.mark.needs("crowd")
async def test_a_game_by_vote_goes_on_in_rounds_and_an_open_choice_is_its_players_entry(tmp_path, seconds, pace):
    server, channel = 1006632972583046144, 2009
    with closing(sqlite3.connect(tmp_path / "absurdle.db")) as connection, connection:
        connection.executescript((Path(__file__).parent / "formats" / "11.sql").read_text())
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("UPDATE games SET vote_seconds = ? WHERE vote_seconds", [seconds])
        connection.execute("UPDATE scopes SET settings = ?", [f'{{"vote": {seconds}, "take_turns": true}}'])
    async with local_bot(tmp_path) as bot:
        bot.fake.add_old_guild(server)
        room = Room(bot.fake, server, channel)
        assert (await room.all_settings())["pace"].startswith(pace)
        await bot.tick(max(2, 1798459345 - bot.fake.clock.seconds()))
        assert [(word, player) for word, _, player in rows(await room.board())] == [("catch", "<@31>")]
    assert read(tmp_path / "absurdle.db", f"SELECT pace FROM games WHERE channel_id = {channel}") == [[(pace,)]]


@pytest.mark.parametrize(
    ("stored", "zone"),
    [("EST", "UTC-5"), ("Etc/GMT+2", "UTC-2"), ("Etc/GMT-14", "UTC+14"), ("Etc/GMT", "UTC"), ("CET", "CET")],
)
@pytest.mark.needs("daily")
async def test_old_shapes_become_one_and_mean_what_they_did(tmp_path, stored, zone):
    with closing(sqlite3.connect(path := tmp_path / "old.db")) as connection, connection:
        connection.executescript((Path(__file__).parent / "formats" / "11.sql").read_text())
        connection.execute("UPDATE scopes SET settings = json_object('time_zone', ?)", [stored])
    dailies = "SELECT games.id, puzzle FROM games JOIN rounds ON rounds.id = round_id WHERE day IS NOT NULL"
    prompts, tries = read(path, "SELECT kind, game_id, message_id FROM prompts", dailies)
    async with App.open(path, WordLists(None), SolverPool()) as app:
        settings = await app.read(settings_in, SERVER)
        assert (settings.time_zone, settings.local_time(EVENING).hour) == (
            zone,
            datetime.fromtimestamp(EVENING, ZoneInfo(stored)).hour,
        )
        boards = [await rules.show(app, request(channel)) for channel in (WON, HARD, FIXED, CHALLENGE, DAILY)]
        assert [each.match.par for each in boards[:4]] == [4, 5, 3, 5]
        assert boards[4].match.mode.name == "opening"
        for id_, _ in tries:
            match = (await app.matches.read(id_)).match
            assert (match.mode.name, match.key.puzzle) == ("daily", daily_id(match.day, "en"))
    petitions = "SELECT kind, subject, message_id FROM live_messages WHERE kind IN ('give_up', 'hint')"
    assert read(path, petitions, dailies) == [prompts, tries]
    assert prompts
    assert tries
