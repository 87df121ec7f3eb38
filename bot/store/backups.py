"""Backups through SQLite's online backup, their rotation, and restoring one.

Files are numbered as they are made. The clock says when one is due, but never which is newer or which goes.
"""

import os
import re
import sqlite3
import sys
import time
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from bot.store.database import Unusable, examine, open_reader, parts, sole_use

DAY = 86_400
# How many daily backups are kept.
KEPT_DAYS = 14
# A process that has run for less may be in a crash loop.
SETTLED_SECONDS = 3600
_STARTED = time.monotonic()
_DAILY = "backup"
_STAMP = "%Y%m%d-%H%M%S-%f"
# Version 0.1 gave no numbers. Any other file in the folder is the operator's.
_OURS = re.compile(r"(?:(?P<number>\d+)-)?(?P<revision>\d{8}-\d{6}-\d{6})-(?P<kind>[\w-]+)\.db(?P<side>.*)")


def folder(database: Path) -> Path:
    return database.with_name(f"{database.name}.backups")


def _number(name: re.Match[str]) -> int:
    return int(name["number"] or 0)


def _files(database: Path) -> dict[Path, re.Match[str]]:
    """Oldest first, with replaced databases, their logs, and copies that a crash cut short."""
    names = filter(None, (_OURS.fullmatch(file.name) for file in folder(database).glob("*")))
    return {folder(database) / name[0]: name for name in sorted(names, key=lambda n: (_number(n), n[0]))}


def backups(database: Path) -> list[Path]:
    """Oldest first."""
    return [file for file in _files(database) if file.name.endswith("backup.db")]


def _dailies(database: Path) -> list[Path]:
    return [file for file, name in _files(database).items() if name["kind"] == _DAILY and not name["side"]]


def age(database: Path, backup: Path) -> float:
    """In seconds, by the date in its name, which copying the folder keeps. Negative if that is to come."""
    made = datetime.strptime(_files(database)[backup]["revision"], _STAMP).replace(tzinfo=UTC)
    return (datetime.fromtimestamp(time.time(), UTC) - made).total_seconds()


def new_name(database: Path, kind: str) -> Path:
    folder(database).mkdir(mode=0o700, exist_ok=True)
    number = max(map(_number, _files(database).values()), default=0) + 1
    return folder(database) / f"{number:06}-{datetime.fromtimestamp(time.time(), UTC):{_STAMP}}-{kind}.db"


def _discard(database: Path) -> None:
    for part in parts(database):
        part.unlink()


def _copy(source: Path, target: Path) -> Path:
    """A checked copy beside `target`, ready to be renamed to it."""
    partial = target.with_name(f"{target.name}.partial")
    _discard(partial)
    partial.touch(mode=0o600)
    try:
        with closing(open_reader(source)) as original, closing(sqlite3.connect(partial)) as copy:
            original.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
            verdict = copy.execute("PRAGMA quick_check(1)").fetchone()[0]
    except sqlite3.Error as error:
        verdict = str(error)
    if verdict != "ok":
        _discard(partial)
        raise Unusable(f"{source} could not be copied: {' '.join(verdict.split())}. Run waystone doctor.")
    return partial


def _rename(file: Path, target: Path) -> Path:
    """A rename survives a power cut only once its folder is synced."""
    file.replace(target)
    if sys.platform != "win32":
        descriptor = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
    return target


def back_up(database: Path, target: Path | None = None) -> Path:
    if not database.exists() or not examine(database, thorough=False):
        raise Unusable(f"{database} is missing or empty, so there is nothing to back up.")
    target = target or new_name(database, "manual-backup")
    if target.exists():
        raise Unusable(f"{target} exists. Name a new file.")
    return _rename(_copy(database, target), target)


def _renew(database: Path, kind: str) -> None:
    """Only one of the kind is kept, so that a process that fails at every start cannot fill the disk."""
    earlier = [file for file, name in _files(database).items() if name["kind"] == kind]
    back_up(database, new_name(database, kind))
    for file in earlier:
        file.unlink()


def before_migration(database: Path, version: int) -> None:
    _renew(database, f"format{version}-backup")


def _due(database: Path, made: list[Path]) -> bool:
    return not made or not 0 <= age(database, made[-1]) < DAY


def rotate(database: Path) -> None:
    """Back up once a day, and delete whatever is older than the daily backups that are kept.

    A wrong clock can make every start look like a new day. So a backup counts as a daily one, and pushes
    another out, only once the process has settled.
    """
    if time.monotonic() - _STARTED < SETTLED_SECONDS:
        if _due(database, backups(database)):
            _renew(database, "start-backup")
        return
    if _due(database, _dailies(database)):
        back_up(database, new_name(database, _DAILY))
    if len(dailies := _dailies(database)) >= KEPT_DAYS:
        files = list(_files(database))
        for file in files[: files.index(dailies[-KEPT_DAYS])]:
            file.unlink()


def restore(database: Path, backup: Path) -> Path | None:
    """Returns where the replaced database now is. It is moved with its log, so a damaged one survives too."""
    if not backup.is_file():
        raise Unusable(f"There is no file {backup}.")
    with sole_use(database):
        if not examine(backup):
            raise Unusable(f"{backup} is empty, so it is no backup.")
        ready = _copy(backup, database)
        kept = new_name(database, "replaced")
        for part in parts(database):
            _rename(part, Path(f"{kept}{part.name.removeprefix(database.name)}")).chmod(0o600)
        _rename(ready, database)
    return kept if kept.exists() else None
