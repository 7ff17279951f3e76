"""`absurdle check`: test everything that the bot needs, and change nothing."""

import asyncio
import logging
from collections.abc import Callable

from bot.chat import portal
from bot.chat.running import Unreachable, log_in
from bot.config import Config, SetupError
from bot.service.word_lists import WordLists
from bot.store import files
from bot.store.errors import CannotOpen
from engine import WordListError


def checkup() -> bool:
    logging.disable()  # discord.py's warnings about voice are no concern of the host's
    try:
        config = Config.load()
    except SetupError as error:
        _report("MEND", "settings", str(error))
        return False
    _report("ok", "settings", "they can be read")
    return all(
        [
            _check("word lists", lambda: _lists(config)),
            _check("database", lambda: files.inspect(config.db)),
            _application(config),
        ]
    )


def _lists(config: Config) -> str:
    lists = WordLists(config.words)
    lists.read_all()
    return f"{config.words or 'the shipped ones'}, for lengths {', '.join(map(str, lists.lengths))}"


def _application(config: Config) -> bool:
    try:
        application = asyncio.run(log_in(config))
    except (SetupError, Unreachable) as error:
        _report("MEND", "token", str(error))
        return False
    _report("ok", "token", "Discord accepts it")
    faults = portal.faults(application)
    for line in faults or portal.links(application):
        _report("MEND" if faults else "ok", "portal", line)
    return not faults


def _check(name: str, test: Callable[[], str]) -> bool:
    try:
        _report("ok", name, test())
    except (WordListError, CannotOpen) as error:
        _report("MEND", name, str(error))
        return False
    return True


def _report(status: str, name: str, detail: str) -> None:
    print(f"{status:<4} {name}: {detail}", flush=True)
