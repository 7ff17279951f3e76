"""Runs the bot, for a hosting panel that starts one Python file. docs/hosting.md has the steps."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from bot.cli import main

sys.argv[1:] = ["run", "--wait"]
main()
