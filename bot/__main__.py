"""The `waystone` command.

Imports are lazy, because the worker process runs this file again when it starts.
"""

import argparse
import sys
from importlib.util import find_spec
from pathlib import Path

from bot.rules.refusal import Refusal
lazy from bot.host.demo import run as run_demo
lazy from bot.host.doctor import diagnose
lazy from bot.host.serve import serve
lazy from bot.settings import read_settings
lazy from bot.store import backups
lazy from bot.store.database import Unusable


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="waystone", description="A Discord referee for Drifter and Journey."
    )
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    commands.add_parser("run", help="serve Discord with DISCORD_TOKEN (the default)")
    demo = commands.add_parser("demo", help="play at a simulated table in the browser, with no token")
    demo.add_argument("--once", action="store_true", help="print the opening scene and exit")
    demo.add_argument(
        "--keep", type=Path, metavar="FOLDER", help="keep the demo's database there, and play on from it"
    )
    commands.add_parser("doctor", help="check the settings, database, backups and Discord application")
    backup = commands.add_parser("backup", help="back the database up; safe while the bot runs")
    backup.add_argument("file", nargs="?", type=Path, help="where to; the backup folder if left out")
    restore = commands.add_parser(
        "restore", help="put a backup in place, and keep the database that it replaces"
    )
    restore.add_argument("file", nargs="?", type=Path, help="which backup; the newest if left out")
    return parser


def _require_data() -> None:
    if not ((package := find_spec("data")) and package.origin):
        raise Refusal(
            "The data folder, which holds the rules, is missing or hidden by a volume. Mount the volume "
            "elsewhere, or add this to the host's build: pip install --no-deps ."
        )


def _demo(*, once: bool, keep: Path | None) -> None:
    if not find_spec("simcord"):
        raise Refusal('The demo needs its extra. In the project\'s folder, run: pip install ".[demo]"')
    run_demo(once=once, keep=keep)


def _operate(command: str | None, file: Path | None) -> None:
    settings = read_settings()
    if command == "backup":
        print(f"Backed up to {backups.back_up(settings.database, file)}")
    elif command == "restore":
        file = file or next(reversed(backups.backups(settings.database)), None)
        if file is None:
            raise Refusal(f"There is no backup in {backups.folder(settings.database)}. Name a file.")
        kept = backups.restore(settings.database, file)
        print(f"Restored {file}")
        if kept:
            print(f"The replaced database is kept, for the next {backups.KEPT_DAYS} daily backups, as {kept}")
    elif command == "doctor":
        sys.exit(0 if diagnose(settings) else 1)
    else:
        serve(settings)


def main() -> None:
    arguments = _parser().parse_args()
    try:
        _require_data()
        if arguments.command == "demo":
            _demo(once=arguments.once, keep=arguments.keep)
        else:
            _operate(arguments.command, getattr(arguments, "file", None))
    except (Refusal, Unusable, OSError) as problem:
        sys.exit(f"waystone: {problem}")
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
