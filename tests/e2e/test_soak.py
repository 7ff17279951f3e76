from benchmarks.measuring import Setup
from benchmarks.soak import soak


async def test_nothing_that_was_shown_is_lost_or_doubled_by_kills_under_load(tmp_path, capsys):
    await soak(Setup(tmp_path, kills=2))
    assert "2 kills: all" in capsys.readouterr().out
