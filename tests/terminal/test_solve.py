import json
import signal
import sys

import pytest

from engine import Lexicon, Outcome, score
from tests.engine import plain
from tests.known_lines import played, write_lists


def test_on_the_original_lists_the_published_openers_and_par_come_out(shell, conformance, classic):
    words = {"ABSURDLE_WORDS": conformance / "classic"}
    [minimax], [entropy] = shell.json("solve", **words), shell.json("solve --goal entropy --top 3", **words)
    assert (minimax["remaining"], len(minimax["candidates"]), len(minimax["suggestions"])) == (2315, 2315, 5)
    best = {"word": "arise", "worst_case": 168, "entropy_bits": 5.821, "possible_answer": True}
    assert minimax["suggestions"][0] == best
    assert [each["word"] for each in entropy["suggestions"]] == ["soare", "roate", "raise"]
    [par] = shell.json("par", **words)
    assert (par["par"], par["proved"]) == (4, True)
    assert played(*par["line"], lexicon=classic).outcome is Outcome.WON


def test_answers_and_rarer_words_are_listed_apart_and_all_words_ranks_over_both(shell):
    lexicon = Lexicon.load(6)
    fitting = [word for word in lexicon.guesses if score("planet", word) == "010120"]
    [usual], [wide] = shell.json("solve planet 010120"), shell.json("solve planet:BYBYGB --all-words")
    assert usual["candidates"] == [word for word in fitting if lexicon.is_answer(word)]
    assert usual["rarer_words"] == [word for word in fitting if not lexicon.is_answer(word)]
    assert (wide["candidates"], wide["all_words"]) == (fitting, True)


def test_the_exact_goal_finds_the_way_out_of_a_corridor_that_hard_mode_forbids(shell, tmp_path):
    words = {"ABSURDLE_WORDS": write_lists(tmp_path / "words", "batch catch hatch latch match", "climb")}
    [free], [hard] = (shell.json(f"solve watch=02222 --goal exact {mode}", **words) for mode in ("", "--hard"))
    assert (free["guesses_needed"], free["proved"], free["suggestions"][0]["word"]) == (2, True, "climb")
    assert (hard["guesses_needed"], hard["proved"]) == (5, True)


def test_the_mean_goal_gives_a_total_for_the_best_guess_or_for_a_given_one(shell, tmp_path):
    words = {"ABSURDLE_WORDS": write_lists(tmp_path / "words", "batch catch hatch latch match", "climb")}
    [best], [given] = (shell.json(f"solve --goal mean {more}", **words) for more in ("", "--guess Batch"))
    assert (best["total_guesses"], best["proved"], best["suggestions"][0]["word"]) == (10, True, "climb")
    assert (given["total_guesses"], given["proved"], given["suggestions"][0]["word"]) == (13, True, "batch")


def test_par_lists_every_shortest_win_with_the_given_guesses_or_the_shortest_on_a_target(shell, tmp_path):
    words = {"ABSURDLE_WORDS": write_lists(tmp_path / "words", "batch catch hatch", "zzzzz")}
    [every], [last] = shell.json("par hatch --all", **words), shell.json("par hatch catch --all", **words)
    assert every["lines"] == [["hatch", "batch", "catch"], ["hatch", "catch", "batch"]]
    assert last["lines"] == [["hatch", "catch", "batch"]]
    assert shell.json("par --target CATCH", **words)[0]["line"][-1] == "catch"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("solve crane=20000 moist=00000 cloud=00000 --json", "CRANE=20000 and CLOUD=00000 contradict"),
        ("solve crane=2000", "5 letters but 4 marks"),
        ("solve crane=00000 --length 6", "does not have 6 letters"),
        ("solve --top 0", "at least one"),
        ("par zzzzz", "ZZZZZ is not in the word list"),
        ("par crane crane", "played already"),
        ("solve --guess crane", "Only the goal mean"),
        ("solve --goal mean --guess zzzzz", "ZZZZZ is not in the word list"),
        ("solve crane=00000 --goal mean --guess cloud --hard", "there is no C"),
        ("solve --tree tree.txt", "--tree needs --goal mean"),
        ("solve --goal mean --tree no/folder/tree.txt", "Cannot write no/folder/tree.txt"),
        ("par --target aahed", "not one of the answers"),
        ("par crane --target crate", "CRATE no longer fits"),
    ],
)
def test_a_question_that_has_no_answer_is_refused_in_one_line(shell, arguments, cause):
    assert cause in shell.refusal(arguments)


def test_interactive_solving_finds_a_word_from_marks_alone(shell):
    with shell.start("solve --interactive --json") as process:
        guesses = []
        while guesses[-1:] != ["vivid"]:
            guesses.append(json.loads(process.stdout.readline())["suggestions"][0]["word"])
            process.stdin.write(f"{score(guesses[-1], 'vivid')}\n".encode())
            process.stdin.flush()
        assert process.wait(30) == 0
        assert process.stderr.read() == b"Solved: VIVID.\n"
    assert len(guesses) <= 5


def test_a_mistake_in_interactive_solving_loses_no_clue_and_undo_drops_one(shell):
    code, output, errors = shell.run("solve --interactive --json", "crane=00000\nwhat\ncloud=20000\nmoist=00000\n/undo")
    _, one, two, undone = map(json.loads, output.splitlines())
    assert code == 0
    assert len(errors.splitlines()) == 2
    assert two["candidates"] == [word for word in one["candidates"] if score("moist", word) == "00000"]
    assert undone == one


def test_par_begins_with_the_given_guesses_and_its_line_wins(shell):
    [par] = shell.json("par PLANET")
    assert (par["line"][0], len(par["line"])) == ("planet", par["par"])
    assert played(*par["line"], length=6).outcome is Outcome.WON


def test_par_admits_a_proof_that_ran_out_of_effort(shell, monkeypatch):
    monkeypatch.setattr("bot.terminal.solve.SECOND", 1)
    assert "A shorter win is not ruled out" in shell.text("par --length 4 --effort 1")


def test_a_long_search_shows_a_progress_bar_and_ctrl_c_gives_the_cursor_back(shell):
    (shell.folder / "stall").touch()
    with shell.terminal("par", program=(sys.executable, "-m", "tests.stalled")) as terminal:
        terminal.read("Proving that no line is shorter")
        terminal.process.send_signal(signal.SIGINT)
        assert "\x1b[?25h" in terminal.read()
        assert terminal.process.wait(30) == 130


def test_a_dash_reads_a_paste_such_as_the_game_prints(shell):
    [typed] = shell.json("solve crane=00000 spoil=00010")
    assert shell.json("solve -", "Wordle 1,234 X/6\r\n\r\n⬛⬛⬛⬛⬛\r\n⬛⬛⬛🟨⬛\r\ncrane spoil") == [typed]
    assert shell.json("solve -", shell.text("play", "crane\nspoil\n")) == [typed]
    assert "too long" in shell.refusal("solve -", typed="crane=00000\n" * 1000)


def replay(tree, answers, legal):
    """Play each answer through a strategy file, with nothing of the search's. Return the guesses made in all."""
    moves = {}
    for line in tree.read_text().splitlines()[1:]:
        steps = [tuple(step.lower().split("=")) for step in line.split()]
        for made, (guess, _) in enumerate(steps):
            assert moves.setdefault(tuple(steps[:made]), guess) == guess
    total = 0
    for answer in answers:
        seen = ()
        while not seen or seen[-1][0] != answer:
            assert legal(moves[seen], seen)
            seen += ((moves[seen], plain.marks(moves[seen], answer)),)
        total += len(seen)
    return total


@pytest.mark.parametrize("mode", ["", "--hard"])
def test_the_top_guesses_by_the_mean_are_proved_and_the_tree_replays_to_the_same_total(shell, mode):
    def legal(guess, seen):
        return guess in Lexicon.load() and not (mode and any(plain.marks(word, guess) != marks for word, marks in seen))

    [found] = shell.json(f"solve crane=00101 --goal mean --top 3 --tree tree.txt {mode}")
    totals = [each["total_guesses"] for each in found["suggestions"]]
    assert (len(totals), sorted(totals), found["proved"]) == (3, totals, True)
    assert replay(shell.folder / "tree.txt", found["candidates"], legal) == totals[0] == found["total_guesses"]


def test_on_the_original_lists_salets_tree_takes_the_published_total(shell, conformance, classic):
    shell.text("solve --goal mean --guess salet --tree tree.txt", ABSURDLE_WORDS=conformance / "classic")
    assert replay(shell.folder / "tree.txt", classic.answers, lambda guess, _: guess in classic) == 7920


def test_a_proof_shows_its_best_so_far_and_ctrl_c_prints_that_as_not_proved(shell):
    with shell.terminal("solve --goal mean --length 4 --all-words") as terminal:
        terminal.read("Best so far")
        terminal.process.send_signal(signal.SIGINT)
        shown = terminal.read()
        assert ("not proved" in shown, "not yet ruled out" in shown) == (True, True)
        assert terminal.process.wait(30) == 130


def test_the_exact_openers_of_ones_own_lists_are_searched_for(shell, tmp_path):
    words = write_lists(tmp_path / "words", "batch catch hatch latch match", "climb")
    assert "| 5 | CLIMB 2.0000, proved | 2, by CLIMB, proved |" in shell.text("openers --exact", ABSURDLE_WORDS=words)
