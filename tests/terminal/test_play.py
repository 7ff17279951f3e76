import json
import re
import sys
from datetime import date

import pytest

from bot.views.tiles import squares
from engine import Lexicon
from engine.puzzle import opener
from tests.known_lines import never_answers, played, seed_for, winning_line, write_lists
from tests.terminal.shell import Shell

WIN = winning_line("crane")


def lines(*typed):
    return "\n".join(typed) + "\n"


def test_json_has_one_object_for_each_line_and_stops_at_the_win(shell):
    turns = played(*WIN).turns
    expected = [{"guess": t.guess, "marks": t.marks, "remaining": t.remaining, "outcome": None} for t in turns]
    expected[-1]["outcome"] = "won"
    assert shell.json("play", lines("", *WIN[:2], "  ", *WIN[2:], "after")) == expected


def test_each_object_is_flushed_before_the_next_line_is_read(shell):
    with shell.start("play --json") as process:
        process.stdin.write(b"crane\n")
        process.stdin.flush()
        assert json.loads(process.stdout.readline())["guess"] == "crane"
        process.stdin.close()
        assert process.wait(30) == 0


def test_a_refused_line_names_its_error_and_costs_no_turn(shell):
    typed = {"cat": "wrong_length", "cr4ne": "not_letters", "zzzzz": "unknown_word", "CRANE": "repeated"}
    typed |= {"cloud": "hard_mode", "/fly": "unknown_command", "a" * 200_000: "wrong_length"}
    _, *refused, board = shell.json("play --hard", lines("crane", *typed, "/board"))
    assert [each["error"] for each in refused] == list(typed.values())
    assert all(0 < len(each["message"]) < 120 for each in refused)
    assert [turn["guess"] for turn in board["turns"]] == ["crane"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_guesses_saved_by_windows_play_the_same_game(shell, encoding):
    typed = "\r\n".join([" Crâne ", *WIN[1:]]).encode(encoding)
    assert [each["guess"] for each in shell.json("play", typed)] == WIN


def test_undo_and_hint_are_words_unless_they_begin_with_a_slash(shell):
    first, second, undone, nudge, guess, random, ended = shell.json(
        "play --length 4", lines("undo", "hint", "/undo", "/hint", "/HINT", "/random", "/giveup")
    )
    assert (first["guess"], second["guess"]) == ("undo", "hint")
    assert undone == {"undone": "hint", "remaining": first["remaining"], "outcome": None}
    assert "suggestion" not in nudge
    assert played("undo", guess["suggestion"], length=4).turns[-1].remaining == guess["worst_case"]
    assert ended["outcome"] == "gave_up"
    assert ended["candidates"] == played("undo", random["guess"], length=4).candidates


def test_the_perfect_opponent_says_whether_its_reply_is_proved(shell):
    [turn] = shell.json("play --opponent perfect", "fuzzy\n")
    assert (turn["marks"], turn["proved"]) == (played("fuzzy", opponent="perfect").turns[0].marks, True)


def test_the_fixed_opponent_names_its_word_and_seed_only_at_the_end(shell):
    seed = seed_for("sushi")
    *before, last = shell.json(f"play --seed {seed}", lines("/undo", *never_answers(6)))
    assert before[0]["error"] == "not_allowed"
    assert not any({"word", "seed"} & set(each) for each in before)
    assert (last["outcome"], last["word"], last["seed"]) == ("lost", "sushi", seed)


def test_a_lost_challenge_is_reopened_by_undo_and_ended_by_anything_else(shell):
    lost, undone, again = shell.json("play --target crane", lines("crate", "/undo", "crate", "moist"))
    miss = played("crate", target="crane").miss()
    assert (lost["outcome"], lost["target_marks"], lost["target_bucket"]) == ("lost", "22202", len(miss))
    assert undone["outcome"] is None
    assert again == lost


@pytest.mark.needs("daily")
def test_the_daily_opens_with_the_word_of_its_date_and_states_par(shell):
    word = opener(Lexicon.load(), date(2027, 1, 31))
    [board] = shell.json("play --daily 2027-01-31", "/board\n")
    assert [turn["guess"] for turn in board["turns"]] == [word]
    assert board["par"] == shell.json(f"par {word}")[0]["par"]


@pytest.mark.needs("daily")
def test_the_daily_needs_no_date(shell):
    assert re.match(r"Absurdle · opening of \d{4}-\d\d-\d\d · par \d\n", shell.text("play --daily"))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--length 12", "4 to 11 letters"),
        ("--seed -1", "from 0 to"),
        ("--seed 99999999999999999999", "from 0 to"),
        ("--seed 1 --opponent perfect", "have no word"),
        ("--target aahed", "not one of the answers"),
        ("--target crane --length 6", "cannot be the target"),
        ("--daily 2027-02-30", "not a date"),
        ("--daily --hard", "same for everyone"),
    ],
)
@pytest.mark.needs("daily")
def test_bad_options_are_refused_in_one_line(shell, options, cause):
    assert cause in shell.refusal(f"play {options}")


def test_a_hosts_own_lists_are_played_and_a_length_without_one_is_refused(shell, tmp_path):
    words = write_lists(tmp_path / "words", "batch catch match", "climb")
    assert shell.json("play", "climb\n", ABSURDLE_WORDS=words)[0]["remaining"] == 1
    assert "no word list for 6 letters" in shell.refusal("play --length 6", ABSURDLE_WORDS=words)


def test_with_no_token_the_bare_command_says_how_to_get_one_and_plays_in_emoji_rows(shell):
    output = shell.text("", lines(*WIN), LC_ALL="C", PYTHONIOENCODING="cp1252")
    assert "DISCORD_TOKEN" in output.splitlines()[0]
    assert all(f"{squares(turn.marks)} {turn.guess.upper()}\n" in output for turn in played(*WIN).turns)
    assert f"\nAbsurdle {len(WIN)}/∞\n" in output
    assert "\x1b" not in output


def test_a_terminal_gets_coloured_tiles_and_the_offer_of_a_review(shell):
    with shell.terminal("play") as terminal:
        for number, word in enumerate(WIN, 1):
            terminal.read(f"{number}> ")
            terminal.type(f"{word}\n")
        tiles = re.findall(r"\x1b\[([\d;]+)m ([A-Z]) ", terminal.read("[y/N] "))
        terminal.type("y\n")
        review = terminal.read()
        assert terminal.process.wait(30) == 0
    marks = "".join(turn.marks for turn in played(*WIN).turns)
    assert "".join(letter for _, letter in tiles) == "".join(WIN).upper()
    colours = [colour for colour, _ in tiles]
    assert len(set(zip(colours, marks, strict=True))) == len(set(colours)) == len(set(marks))
    assert re.search(r"1 +CRANE +2,192 → \d+ +\d+", review)
    assert "The solver's line: " in review


def test_the_arrow_keys_edit_a_guess(shell):
    with shell.terminal("play", NO_COLOR=1) as terminal:
        terminal.read("1> ")
        terminal.type("crne\x1b[D\x1b[Da\n")
        assert " CRANE" in terminal.read("2> ")


def test_under_no_color_a_terminal_gets_emoji_rows_and_ctrl_c_leaves_quietly(shell):
    with shell.terminal("play", NO_COLOR=1) as terminal:
        terminal.type("crane\n")
        shown = terminal.read("2> ")
        terminal.interrupt_at_prompt()
        shown += terminal.read()
        assert terminal.process.wait(30) == 130
    assert f"{squares(played('crane').turns[0].marks)} CRANE" in shown
    assert "\x1b" not in shown
    assert "Traceback" not in shown


@pytest.mark.parametrize("options", ["", "--json"])
def test_a_reader_that_leaves_early_causes_no_traceback(shell, options):
    with shell.start(f"play {options}") as process:
        process.stdout.close()
        process.stdin.write(lines(*WIN).encode())
        process.stdin.close()
        assert process.stderr.read() == b""


def test_another_package_called_migrations_in_the_working_folder_is_not_taken_for_ours(shell, tmp_path):
    (tmp_path / "migrations").mkdir()
    (tmp_path / "migrations" / "__init__.py").touch()
    (tmp_path / "migrations" / "0001_theirs.sql").write_text("CREATE TABLE theirs (id);")
    with shell.start("play --json") as process:
        assert json.loads(process.communicate(b"crane\n")[0])["guess"] == "crane"


@pytest.mark.parametrize(
    ("redirection", "code", "complaint"),
    [("<&-", 0, ""), (">&-", 0, ""), ("2>&- <&- >&-", 0, ""), (">/dev/full", 2, "Cannot read or write: No space left")],
)
def test_a_closed_stream_or_a_full_disk_causes_no_traceback(shell, redirection, code, complaint):
    with shell.start("", program=("sh", "-c", f'"$0" -m bot play {redirection}', sys.executable)) as process:
        errors = process.communicate(lines(*WIN).encode())[1].decode()
    assert (process.returncode, errors.count("\n")) == (code, bool(complaint))
    assert errors.startswith(complaint)


@pytest.mark.parametrize("command", ["", "play", "solve", "par", "run"])
def test_help_shows_no_value_beside_a_flag(shell, command):
    assert "bool" not in shell.text(f"{command} --help").lower()


@pytest.mark.needs("daily")
def test_seeds_and_dates_give_the_words_that_every_release_has_given(tmp_path):
    shell = Shell(tmp_path)
    for length, seed, word in [(5, 0, "lunge"), (5, 2**32 - 1, "tarot"), (4, 1, "sank"), (11, 1, "inscription")]:
        assert shell.json(f"play --length {length} --seed {seed}", "/giveup")[0]["word"] == word
    for day, word in {"2026-12-25": "modal", "2028-02-29": "heavy", "2040-07-04": "chafe"}.items():
        assert shell.json(f"play --daily {day}", "/board")[0]["turns"][0]["guess"] == word
