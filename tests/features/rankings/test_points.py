"""Points, as properties of simulated players."""

import random
import re

import pytest

from bot.features.rankings.rules import worth
from bot.features.rankings.store import Span, standings
from engine import Game, Rules
from tests.known_lines import finish, never_answers, par_line, played, winning_line
from tests.room import Room, outcome, points_won, scored_par, why_unranked, words
from tests.rounds import play_daily
from tests.saved import database, query

SEEDS = range(4)
HINTED = re.compile("(?:Try|Only) ([A-Z]{5})")


def line_of(chance, careless=0, **rules):
    """A win that opens at random, plays some more words without looking, and then guesses candidates."""
    game = Game(Rules(**rules))
    for _ in range(1 + careless):
        game.guess(
            chance.choice([word for word in never_answers(400, game.rules.length) if word not in words_of(game)])
        )
    finish(game)
    return words_of(game)


def good_line(chance):
    game = played(
        chance.choice(["raise", "later", "stole", "crate", "alone", "irate"]), chance.choice(["pudgy", "mound"])
    )
    return [*words_of(game), *par_line(game)]


def words_of(game):
    return [turn.guess for turn in game.turns]


async def win(room, line, players=(1,), **options):
    await room.start(user=players[0], **options)
    for number, word in enumerate(line):
        board = await room.guess(word, user=players[number % len(players)])
    assert outcome(board) == "won"
    return board


async def points(bot, room):
    snapshot = await bot.app.read(standings, Span(room.guild))
    return {standing.player: standing.points for standing in snapshot}


@pytest.mark.parametrize("length", [4, 5, 8])
async def test_a_shorter_win_pays_more(bot, room, length):
    chance, paid = random.Random(length), {}
    for player in range(1, 13):
        await win(room, line := line_of(chance, player // 2, length=length), [player], length=length)
        paid[len(line)] = (await points(bot, room))[player]
    assert len(paid) > 2
    assert [paid[guesses] for guesses in sorted(paid)] == sorted(set(paid.values()), reverse=True)


async def test_the_same_number_of_guesses_pays_by_the_par_of_its_mode(room):
    line = winning_line("crane")
    board = await win(room, line)
    assert (scored_par(board), points_won(board)) == (4, round(100 * 0.7 ** (len(line) - 4)))
    line = finish(played(opponent="perfect"))
    board = await win(room, line, [2], opponent="perfect")
    assert (scored_par(board), points_won(board)) == (5, round(100 * 0.7 ** (len(line) - 5)))


@pytest.mark.parametrize("seed", SEEDS)
async def test_one_good_win_outranks_six_junk_ones_even_on_six_days(bot, room, seed):
    chance = random.Random(seed)
    await win(room, good_line(chance), [1])
    for _ in range(6):
        await win(room, line_of(chance, careless=10), [2])
        room.fake.clock.advance(24 * 3600)
    earned = await points(bot, room)
    assert earned[1] > earned[2] > 0


async def test_playing_all_day_gains_little_over_a_few_games(bot, room):
    few = Room.new(room.fake)
    for player in range(1, 9):
        chance = random.Random(player)
        for number in range(12):
            line, solo = line_of(chance), chance.random() < 0.5
            for each in (room, few) if number < 3 else (room,):
                await win(each, line, [player], solo=solo)
    some, many = [sum((await points(bot, each)).values()) for each in (few, room)]
    assert some < many < 1.4 * some


@pytest.mark.parametrize("seed", SEEDS)
async def test_a_days_wins_pay_the_best_of_them_in_any_order(bot, room, seed):
    chance, backwards = random.Random(seed), Room.new(room.fake)
    lines = [line_of(chance) for _ in range(8)]
    for each, games in ((room, lines), (backwards, lines[::-1])):
        for line in games:
            await win(each, line, [1, 2])
    best = worth(min(map(len, lines)), 4)
    assert await points(bot, backwards) == pytest.approx(await points(bot, room))
    assert max((await points(bot, room)).values()) == best


@pytest.mark.parametrize("seed", SEEDS)
async def test_a_real_part_in_a_shared_game_pays_as_much_as_the_same_game_alone(bot, room, seed):
    line, alone = good_line(random.Random(seed)), Room.new(room.fake)
    await win(room, line, [1, 2, 3])
    await win(alone, line, solo=True)
    assert await points(bot, room) == dict.fromkeys([1, 2, 3], (await points(bot, alone))[1])


@pytest.mark.parametrize("solo", [False, True])
@pytest.mark.needs("coach")
async def test_a_line_that_a_review_has_shown_pays_nothing_there_even_padded(bot, room, solo):
    await win(room, winning_line("crane"), [9], solo=solo)
    review = await room.absurdle("review", user=9)
    *cornering, last = (
        re.search(r"solver's line: ([A-Z, ]+)", (await room.fake.press("The solver's game", review)).text)[1]
        .lower()
        .split(", ")
    )
    assert why_unranked(await win(room, [*cornering, "aahed", last])) == "shown"
    assert 1 not in await points(bot, room)
    assert points_won(await win(Room.new(room.fake), [*cornering, last])) > 0


@pytest.mark.needs("coach")
async def test_a_line_that_hints_have_shown_pays_nothing_though_its_game_was_never_won(bot, room):
    board = await room.start(user=9)
    while "1 word fits" not in board.text:
        await room.hint(user=9)
        board = await room.play(HINTED.search((await room.hint(user=9)).text)[1], user=9)
    await room.give_up(user=9)
    assert why_unranked(await win(room, winning_line(*words(board)))) == "shown"
    assert points_won(await win(room, winning_line(words(board)[0], "fuzzy"))) > 0  # an opener is anyone's


@pytest.mark.parametrize("seed", SEEDS)
async def test_a_board_states_what_its_win_added_to_each_total(bot, room, seed):
    chance = random.Random(seed)
    for players in ([1], [1], [1, 2], [2], [1, 2]):
        before = await points(bot, room)
        text = (await win(room, line_of(chance), players)).text
        gains = {player: total - before.get(player, 0) for player, total in (await points(bot, room)).items()}
        stated = {int(player): int(gain) for player, gain in re.findall(r"<@(\d)> \+(\d+)", text)}
        same = re.search(r"gets? (\d+) point", text)
        assert all(gain == (int(same[1]) if same else stated[player]) for player, gain in gains.items() if gain), text


@pytest.mark.needs("daily")
async def test_the_daily_counts_beside_the_best_other_win_and_a_lesser_one_says_why_it_adds_nothing(bot, room):
    chance = random.Random(0)
    paid = points_won(await play_daily(bot, room, 1)) + points_won(await win(room, good_line(chance), solo=True))
    lesser = await win(room, line_of(chance, careless=5), solo=True)
    assert "It adds no points. Each day, your daily and your best other win count." in lesser.text
    assert await points(bot, room) == {1: paid}


@pytest.mark.parametrize("halves", [12.5, 13.5, 0.4])
async def test_points_from_before_the_upgrade_stay_and_a_gain_moves_the_table_by_what_the_board_says(bot, room, halves):
    chance = random.Random(0)
    await win(room, line_of(chance, careless=5))
    query(database(bot), "UPDATE shares SET points = points + ? WHERE scope_id = ?", halves, room.guild)
    before = (await points(bot, room))[1]
    assert before + points_won(await win(room, good_line(chance))) == (await points(bot, room))[1]
