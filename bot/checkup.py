"""`absurdle check`: test everything that the bot needs, and change nothing."""

import asyncio
import logging
import sys
from collections.abc import Callable
from contextlib import suppress

from bot.chat import portal
from bot.chat.running import log_in
from bot.config import Config, SetupError, Unreachable
from bot.core import backups, files
from bot.core.backups import advising
from bot.core.errors import CannotOpen
from bot.core.wordlists import WordLists
from engine import WordListError
from engine.languages import codes


def checkup() -> bool:
    logging.getLogger("discord").setLevel(logging.CRITICAL)  # its warnings about voice are no concern of the host's
    logging.basicConfig(stream=sys.stdout, level=logging.INFO, format="note %(message)s")
    try:
        config = Config.load()
    except SetupError as error:
        _report("FIX", "settings", str(error))
        return False
    _report("ok", "settings", "they can be read")
    return all(
        [
            _check("word lists", lambda: _lists(config)),
            _check("database", lambda: _database(config)),
            _check("backups", lambda: backups.inspect(config.db, config.backups)),
            _application(config),
        ]
    )


def _lists(config: Config) -> str:
    lists = WordLists(config.words)
    lists.read_all()
    own = [f"{code} at {', '.join(map(str, lists.lengths(code)))} letters" for code in lists.host_languages]
    shipped = [code for code in codes() if code not in lists.host_languages]
    hosts = f"{config.words}, for {' and '.join(own)}" if own else ""
    return "; ".join(filter(None, [hosts, f"the shipped ones, for {', '.join(shipped)}" if shipped else ""]))


def _database(config: Config) -> str:
    with advising(config.db, config.backups):
        return files.inspect(config.db)


def _application(config: Config) -> bool:
    owner = files.Owner()
    with suppress(CannotOpen):  # it has been reported
        owner = files.owner(config.db)
    try:
        application = asyncio.run(log_in(config, owner))
    except (SetupError, Unreachable) as error:
        _report("FIX", "token", str(error))
        return False
    _report("ok", "token", "Discord accepts it")
    faults = portal.faults(application)
    for line in faults or portal.links(application):
        _report("FIX" if faults else "ok", "portal", line)
    return not faults


def _check(name: str, test: Callable[[], str]) -> bool:
    try:
        _report("ok", name, test())
    except (WordListError, CannotOpen) as error:
        _report("FIX", name, str(error))
        return False
    return True


def _report(status: str, name: str, detail: str) -> None:
    print(f"{status:<4} {name}: {detail}", flush=True)
