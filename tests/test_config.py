from pathlib import Path

import pytest

from bot.config import Config, SetupError

CLEAN = "DISCORD_TOKEN=abc.DEF-123\nABSURDLE_DB=parties/été.db\n"


@pytest.fixture
def load(tmp_path):
    def load(saved):
        (tmp_path / ".env").write_bytes(saved.encode() if isinstance(saved, str) else saved)
        return Config.load(tmp_path / ".env")

    return load


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        CLEAN.rstrip(),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "  # mine\n\n"),
        CLEAN.replace("=", " = "),
        CLEAN.replace("=", '="').replace("\n", '"\n'),
        CLEAN.replace("=", "='").replace("\n", "'\n"),
        CLEAN.replace("=", "=“").replace("\n", "”\n"),
        CLEAN.replace("DISCORD", "export DISCORD"),
        CLEAN.replace("DISCORD_TOKEN", "discord_token"),
        CLEAN.replace("=abc", "=Bot abc"),
        "DISCORD_TOKEN=\n" + CLEAN,
        *(CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")),
    ],
)
def test_a_file_as_people_save_it_gives_the_clean_settings(load, saved):
    config = load(saved)
    assert (config.require_token(), config.db) == ("abc.DEF-123", Path("parties/été.db"))


def test_the_environment_wins_over_the_file_unless_it_is_empty(load, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "")
    monkeypatch.setenv("ABSURDLE_DB", "other.db")
    config = load(CLEAN)
    assert (config.require_token(), config.db) == ("abc.DEF-123", Path("other.db"))


def test_the_example_file_changes_nothing_and_names_every_setting(load, pytestconfig):
    example = (pytestconfig.rootpath / ".env.example").read_text()
    assert load(example) == load("")
    filled = load(example.partition("\n")[2].replace("# ", "").replace("TOKEN=", "TOKEN=abc"))
    assert filled.model_fields_set == set(Config.model_fields)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("ABSURDLE_LOG_LEVEL=loud", "ABSURDLE_LOG_LEVEL should be 'DEBUG'"),
        ("ABSURDLE_COMMANDS_PER_MINUTE=0", "ABSURDLE_COMMANDS_PER_MINUTE should be greater"),
        ("ABSURDLE_SOLVER_SECONDS_PER_MINUTE=nan", "ABSURDLE_SOLVER_SECONDS_PER_MINUTE should be"),
        ("ABSURDLE_SHARD_COUNT=many", "ABSURDLE_SHARD_COUNT should be a valid integer"),
        ("ABSURDLE_SHARDS=3-1", "ABSURDLE_SHARDS should be one shard or a range"),
        ("ABSURDLE_SHARDS=0-1", "needs ABSURDLE_SHARD_COUNT"),
        ("ABSURDLE_SHARDS=0-2\nABSURDLE_SHARD_COUNT=2", "above its last shard"),
        ("DISCORD_API_URL=127.0.0.1:8080", "DISCORD_API_URL should be an address"),
        (r'ABSURDLE_DB="C:\new\games.db"', "single quotes"),
        ("\n\nDISCORD_TOKEN", "line 3"),
        ("#" * (2 << 20), "larger than 1 MB"),
    ],
    ids=lambda text: text[:40],
)
def test_a_bad_setting_is_named_in_one_line(load, line, cause):
    with pytest.raises(SetupError, match=cause) as raised:
        load(line)
    assert "\n" not in str(raised.value)


def test_a_windows_path_keeps_its_backslashes(load):
    assert str(load(r"ABSURDLE_DB=C:\new\games.db").db) == r"C:\new\games.db"


@pytest.mark.parametrize("name", ["my\u00a0games", "9.41\u202fAM", "ゲーム\u3000データ", "بازی\u200cها", "\uf8ff"])
def test_a_path_may_have_any_character_but_a_control_character(load, name):
    assert load(f"ABSURDLE_DB={name}/games.db").db == Path(name, "games.db")


def test_the_token_is_not_shown_with_the_settings(load):
    assert "abc.DEF" not in repr(load(CLEAN))


@pytest.mark.parametrize(
    ("file", "line", "advice"),
    [
        (".env.txt", "DISCORD_TOKEN=abc.DEF", "a file called .env.txt, which is not read: rename it .env."),
        (".env.txt", "abc.DEF", "a file called .env.txt"),
        (".env.example", "DISCORD_TOKEN=abc.DEF", "a file called .env.example"),
        (".env", "TOKEN=abc.DEF", ".env has a key called TOKEN: rename it DISCORD_TOKEN."),
        (".env", "discord_bot_token=abc.DEF", "a key called DISCORD_BOT_TOKEN"),
        (".env.example", "DISCORD_TOKEN=", "the README says how to get one"),
        (".env", "GITHUB_TOKEN=abc.DEF", "the README says how to get one"),
    ],
)
def test_a_token_in_the_wrong_place_is_pointed_out_and_not_shown(tmp_path, monkeypatch, file, line, advice):
    monkeypatch.setattr("os.environ", {})
    (tmp_path / file).write_text(line)
    with pytest.raises(SetupError, match=advice) as raised:
        Config.load(tmp_path / ".env").require_token()
    assert "abc.DEF" not in str(raised.value)


@pytest.mark.parametrize("other", ['K=\'{\n "a": "b"\n}\'', 'K="a\nb" # note', "export_dir=1"])
def test_another_programs_settings_in_the_same_file_are_passed_over(tmp_path, other):
    (file := tmp_path / ".env").write_text(f"{other}\nABSURDLE_DB=a.db\n")
    assert Config.load(file).db.name == "a.db"


@pytest.mark.parametrize("bad", ['ABSURDLE_DB="b.db', '"', "ABSURDLE_DB"])
def test_a_bad_line_is_named_even_if_a_good_one_has_the_same_name(tmp_path, bad):
    (file := tmp_path / ".env").write_text(f"ABSURDLE_DB=a.db\n\n{bad}\n")
    with pytest.raises(SetupError, match="line 3"):
        Config.load(file)
