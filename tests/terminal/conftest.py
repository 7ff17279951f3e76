import pytest

from tests.terminal.shell import Shell


@pytest.fixture
def shell(tmp_path):
    yield Shell(tmp_path)
    assert not (tmp_path / "games.db").exists()
