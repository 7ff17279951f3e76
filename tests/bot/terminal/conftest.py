import pytest

from tests.bot.terminal.shell import Shell


@pytest.fixture
def shell(tmp_path):
    yield Shell(tmp_path)
    assert not (tmp_path / "games.db").exists()
