"""The database file: who may use it, whether it is sound, and its migrations."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from importlib.resources import files
from pathlib import Path

import aiosqlite
from filelock import FileLock, Timeout

APPLICATION_ID = 0x57595753
# How long a commit waits for another program to let go of the database.
LOCK_SECONDS = 10
# The first with UPDATE ... FROM.
OLDEST_SQLITE = (3, 33)
# SQLite's own files beside a database. They are part of it, and must move with it.
SIDE_FILES = ("-wal", "-shm", "-journal")


class Unusable(Exception):
    """The database cannot be used as it is. The message says what the operator can do."""


def migrations() -> list[str]:
    """Script N takes the database to version N."""
    scripts = sorted(files("data").joinpath("migrations").iterdir(), key=lambda script: script.name)
    return [script.read_text(encoding="utf-8") for script in scripts if script.name.endswith(".sql")]


def require_sqlite() -> None:
    with closing(sqlite3.connect(":memory:")) as database, suppress(sqlite3.OperationalError):
        database.execute("SELECT json('{}')")
        if sqlite3.sqlite_version_info >= OLDEST_SQLITE:
            return
    raise Unusable(
        f"This Python has SQLite {sqlite3.sqlite_version}. Install one with SQLite "
        f"{'.'.join(map(str, OLDEST_SQLITE))} or later, and its JSON functions."
    )


def parts(path: Path) -> list[Path]:
    """Those of the database's files that exist."""
    return [part for suffix in ("", *SIDE_FILES) if (part := Path(f"{path}{suffix}")).exists()]


def open_reader(path: Path) -> sqlite3.Connection:
    reader = sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, timeout=1)
    # A thread keeps the memory of the pages that it has cached. A damaged file fails again at its first use.
    with suppress(sqlite3.Error, UnicodeDecodeError):
        reader.execute("PRAGMA cache_size = -256")
    return reader


async def open_writer(path: Path, setup: str) -> aiosqlite.Connection:
    writer = await aiosqlite.connect(path, timeout=LOCK_SECONDS, isolation_level=None)
    try:
        # On macOS a plain fsync stops short of the disk. Elsewhere fullfsync does nothing.
        await writer.executescript(
            "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON;"
            # A page that many commits write is then copied from the log to the database fewer times.
            " PRAGMA wal_autocheckpoint = 3500; PRAGMA journal_size_limit = 16777216;"
            f" PRAGMA cache_size = -1024; {setup}"
        )
    except BaseException:
        # Its thread would keep the process from exiting.
        await writer.close()
        raise
    return writer


def examine(path: Path, *, thorough: bool = True) -> int:
    """The file's format version, found without changing it. A thorough look reads every page."""
    try:
        with closing(open_reader(path)) as database:
            application, version, tables = database.execute(
                "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
                " FROM pragma_application_id, pragma_user_version"
            ).fetchone()
            verdict = database.execute("PRAGMA quick_check(1)").fetchone()[0] if thorough else "ok"
    except sqlite3.OperationalError as error:
        raise Unusable(f"{path} cannot be read: {error}.") from None
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        verdict = str(error)
    if verdict != "ok":
        raise Unusable(
            f"{path} is damaged ({' '.join(verdict.split())}). Put a backup in its place: waystone restore"
        )
    if tables and application != APPLICATION_ID:
        raise Unusable(f"{path} is another program's database. Point WAYSTONE_DATABASE elsewhere.")
    if version > len(migrations()):
        raise Unusable(
            f"{path} was written by a newer Waystone (format {version}). Upgrade, or restore a backup."
        )
    return int(version)


def migrate(path: Path, version: int) -> None:
    """Apply the script that follows `version`."""
    with closing(sqlite3.connect(path, timeout=LOCK_SECONDS)) as database:
        database.executescript(migrations()[version])


@contextmanager
def sole_use(path: Path) -> Iterator[None]:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    lock = FileLock(f"{path.resolve()}.lock", mode=0o600)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise Unusable(f"Another Waystone is using {path}. Stop it first.") from None
    try:
        yield
    finally:
        lock.release()
