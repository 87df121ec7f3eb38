"""The database file's life, backups, settings and hosts."""

import os
import shutil
import sqlite3
import subprocess
import sys
import sysconfig
import time
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.__main__ import main
from bot.host import doctor
from bot.host.disks import temporary_disk
from bot.host.serve import token_of
from bot.rules.refusal import Refusal
from bot.settings import read_settings
from bot.store import backups, database, startup
from bot.store.backups import DAY, KEPT_DAYS
from bot.store.database import Unusable
from bot.store.startup import claimed

LATEST = len(database.migrations())


def run(path, sql):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(sql).fetchall()


def start(path):
    with claimed(path):
        return database.examine(path)


def rotate(path, clock, days, uptime=backups.SETTLED_SECONDS):
    """Move the clock, and keep house as a process that has run for so long. Returns the backups."""
    clock.now += days * DAY
    clock.uptime = uptime
    backups.rotate(path)
    return backups.backups(path)


def fortnight(path, clock):
    return [rotate(path, clock, 1)[-1] for _ in range(KEPT_DAYS)]


def crash(path, script):
    """Run SQL in a process that dies without closing the database."""
    code = "import os, sqlite3, sys; (c := sqlite3.connect(sys.argv[1])).executescript(sys.argv[2])"
    code += "; os._exit(0)"
    subprocess.run([sys.executable, "-S", "-c", code, path, script], check=True)


@pytest.fixture
def path(tmp_path):
    start(path := tmp_path / "waystone.db")
    run(path, "CREATE TABLE marks (name, value)")
    run(path, "INSERT INTO marks VALUES ('mark', 'first')")
    return path


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=int(time.time()), uptime=0)
    monkeypatch.setattr(backups, "_STARTED", 0)
    monkeypatch.setattr(
        backups, "time", SimpleNamespace(time=lambda: clock.now, monotonic=lambda: clock.uptime)
    )
    return clock


@pytest.fixture
def next_migration(monkeypatch):
    def add(sql):
        scripts = [*database.migrations(), f"BEGIN; {sql}; PRAGMA user_version = {LATEST + 1}; COMMIT;"]
        for module in (database, startup):
            monkeypatch.setattr(module, "migrations", lambda: scripts)

    return add


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A working folder, with none of the caller's settings."""
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith(("DISCORD_", "WAYSTONE_"))]:
        monkeypatch.delenv(name)
    return tmp_path


@pytest.mark.parametrize(
    ("spoil", "told"),
    [
        (lambda path: run(path, "PRAGMA user_version = 99"), "newer Waystone"),
        (lambda path: run(path, "PRAGMA application_id = 7"), "another program's"),
        (lambda path: path.write_bytes(b"not a database" * 100), "damaged"),
        (lambda path: os.truncate(path, 8192), "damaged"),
    ],
)
def test_a_newer_foreign_or_damaged_database_is_refused_untouched(path, spoil, told):
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(Unusable, match=told):
        start(path)
    assert path.read_bytes() == before


@pytest.mark.parametrize("lose", [Path.unlink, lambda path: os.truncate(path, 0)])
def test_a_lost_database_is_not_replaced_by_an_empty_one_while_it_has_backups(path, lose):
    backup = backups.back_up(path)
    lose(path)
    with pytest.raises(Unusable, match="waystone restore"):
        start(path)
    backups.restore(path, backup)
    assert start(path) == LATEST


def test_a_crash_that_left_a_rollback_journal_is_recovered_from(path):
    rows = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 200)"
    fill = f"{rows} INSERT INTO marks SELECT i, zeroblob(4000) FROM n"
    crash(path, f"PRAGMA journal_mode = DELETE; PRAGMA cache_size = 1; BEGIN; {fill}")
    assert Path(f"{path}-journal").exists()
    start(path)
    assert run(path, "SELECT value FROM marks") == [("first",)]


def test_a_migration_is_preceded_by_a_backup_of_the_old_format(path, next_migration):
    next_migration("UPDATE marks SET value = 'second'")
    assert start(path) == LATEST + 1
    (backup,) = backups.backups(path)
    assert (database.examine(backup), run(backup, "SELECT value FROM marks")) == (LATEST, [("first",)])
    assert run(path, "SELECT value FROM marks") == [("second",)]


def test_a_failing_migration_changes_nothing_and_piles_up_no_backups(path, next_migration):
    next_migration("DELETE FROM marks; DELETE FROM nowhere")
    for _ in range(3):
        with pytest.raises(Unusable, match="brought up to date"):
            start(path)
    assert (database.examine(path), run(path, "SELECT value FROM marks")) == (LATEST, [("first",)])
    assert len(backups.backups(path)) == 1


def test_nothing_is_migrated_if_its_backup_fails(path, next_migration):
    next_migration("DELETE FROM marks")
    backups.folder(path).touch()
    with pytest.raises(OSError, match="backups"):
        start(path)
    assert database.examine(path) == LATEST


def test_rotation_backs_up_daily_and_keeps_two_weeks_and_the_operators_files(path, clock):
    manual = backups.back_up(path)
    replaced = backups.restore(path, manual)
    own = backups.back_up(path, backups.folder(path) / "finale-backup.db")
    for _ in range(KEPT_DAYS - 1):
        made = rotate(path, clock, 1)
    assert rotate(path, clock, 0.9) == made
    assert (manual.exists(), replaced.exists()) == (True, True)
    kept = rotate(path, clock, 0.1)
    assert kept[:-1] == made[1:]
    assert set(backups.folder(path).iterdir()) == {own, *kept}


def test_backups_by_hand_push_no_daily_one_out(path, clock):
    good = fortnight(path, clock)
    manual = [backups.back_up(path) for _ in range(3)]
    assert rotate(path, clock, 0) == good + manual


@pytest.mark.parametrize("days", [20, 4000, -0.5, -5, -4000])
def test_a_jump_of_the_clock_costs_one_backup_and_the_daily_ones_go_on(path, clock, days):
    good = fortnight(path, clock)
    jumped = rotate(path, clock, days)
    assert jumped[:-1] == good[1:]
    assert rotate(path, clock, 0.1) == jumped
    assert rotate(path, clock, 1)[:-1] == jumped[1:]


@pytest.mark.parametrize("jumps", [(20, 0), (20, -20), (2, 2), (-2, -2)])
def test_a_crash_loop_under_a_wrong_clock_neither_rotates_backups_away_nor_piles_them_up(path, clock, jumps):
    good = fortnight(path, clock)
    for days in jumps * 8:
        found = rotate(path, clock, days, uptime=5)
    assert found[:-1] == good
    assert backups.age(path, found[-1]) == 0
    assert rotate(path, clock, 2)[:-2] == good[1:]


@pytest.mark.parametrize("days", [20, -20])
def test_restore_takes_the_last_backup_made_whatever_its_date(folder, path, clock, monkeypatch, days):
    rotate(path, clock, days)
    run(path, "UPDATE marks SET value = 'second'")
    rotate(path, clock, -days)
    run(path, "DELETE FROM marks")
    monkeypatch.setenv("WAYSTONE_DATABASE", str(path))
    monkeypatch.setattr(sys, "argv", ["waystone", "restore"])
    main()
    assert run(path, "SELECT value FROM marks") == [("second",)]


def test_backups_named_without_a_number_come_first_and_go_first(path, clock):
    backups.folder(path).mkdir()
    names = ("20200101-000000-000000-backup.db", "20990101-235959-999999-backup.db")
    old = [shutil.copy(path, backups.folder(path) / name) for name in names]
    for _ in range(KEPT_DAYS - 2):
        made = rotate(path, clock, 1)
    assert (made[:2], len(made)) == (old, KEPT_DAYS)
    assert rotate(path, clock, 1)[:-1] == made[1:]
    assert rotate(path, clock, 1)[:-2] == made[2:]


@pytest.mark.parametrize("uptime", [5, DAY])
def test_rotation_deletes_nothing_while_the_database_is_damaged(path, clock, uptime):
    fortnight(path, clock)
    good = rotate(path, clock, 1, uptime=5)
    path.write_bytes(path.read_bytes()[:4096].ljust(path.stat().st_size, b"\xff"))
    with pytest.raises(Unusable):
        rotate(path, clock, 100, uptime)
    assert sorted(backups.folder(path).iterdir()) == good


def test_a_restore_keeps_what_a_crash_left_in_the_log_and_can_be_taken_back(path):
    backup = backups.back_up(path)
    crash(path, "UPDATE marks SET value = 'second'")
    replaced = backups.restore(path, backup)
    assert run(path, "SELECT value FROM marks") == [("first",)]
    backups.restore(path, replaced)
    assert run(path, "SELECT value FROM marks") == [("second",)]


def test_a_restore_refuses_a_bad_backup_and_a_running_bot(path):
    good, bad = backups.back_up(path), path.with_name("bad.db")
    with pytest.raises(Unusable, match="no file"):
        backups.restore(path, bad)
    for content in (b"", b"junk" * 500):
        bad.write_bytes(content)
        with pytest.raises(Unusable, match=r"empty|damaged"):
            backups.restore(path, bad)
    with claimed(path), pytest.raises(Unusable, match="Another Waystone"):
        backups.restore(path, good)
    assert list(backups.folder(path).iterdir()) == [good]


def test_a_backup_overwrites_nothing(path):
    with pytest.raises(Unusable, match="exists"):
        backups.back_up(path, path)


def test_an_old_sqlite_is_refused_by_name(path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 32, 3))
    with pytest.raises(Unusable, match=r"3\.33 or later"):
        start(path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_dot_env_is_read_as_notepad_saves_it(folder, encoding):
    (folder / ".env").write_bytes("DISCORD_TOKEN = a.b \r\nWAYSTONE_DATABASE=café.db\r\n".encode(encoding))
    settings = read_settings()
    assert (token_of(settings), settings.database) == ("a.b", folder.resolve() / "café.db")


def test_the_environment_wins_over_dot_env_in_any_case_unless_it_is_empty(folder, monkeypatch):
    (folder / ".env").write_text("WAYSTONE_BURST=5\nwaystone_daily_mb=2\nWAYSTONE_DISK_IS_DURABLE=\nOTHER=1")
    monkeypatch.setenv("waystone_burst", "7")
    monkeypatch.setenv("WAYSTONE_DAILY_MB", "")
    settings = read_settings()
    assert (settings.burst, settings.daily_mb, settings.disk_is_durable) == (7, 2, False)
    monkeypatch.setenv("WAYSTONE_DAILY_MB", "0")
    with pytest.raises(Refusal, match=r"^WAYSTONE_DAILY_MB: "):
        read_settings()


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_dot_env_in_another_encoding_is_refused_with_the_fix(folder, encoding):
    (folder / ".env").write_bytes("WAYSTONE_DATABASE=café.db\r\n".encode(encoding))
    with pytest.raises(Refusal, match="Save it again with the encoding UTF-8"):
        read_settings()


@pytest.mark.parametrize(
    ("name", "token", "told"),
    [(".env.txt", "a.b", "Rename"), (".env", "“a.b”", "Paste"), (".env", "", "not set")],
)
def test_a_misplaced_or_mangled_token_is_explained(folder, name, token, told):
    (folder / name).write_text(f"DISCORD_TOKEN={token}", encoding="utf-8")
    with pytest.raises(Refusal, match=told):
        token_of(read_settings())


@pytest.mark.skipif(sys.platform == "win32", reason="these hosts run Linux")
@pytest.mark.parametrize(
    ("environment", "place", "advice"),
    [
        ({}, "/app", ""),
        ({"DYNO": "worker.1"}, "/app", "Heroku"),
        ({"DYNO": "worker.1"}, "/run/scratch", "storage:mount"),
        ({"DYNO": "worker.1"}, "/app/volume", ""),
        ({"RENDER": "true"}, "/elsewhere", "add a disk"),
        ({"FLY_APP_NAME": "bot"}, "/volume/inner", ""),
        ({"RAILWAY_PROJECT_ID": "1"}, "/volume", "attach a volume"),
        ({"RAILWAY_PROJECT_ID": "1", "RAILWAY_VOLUME_MOUNT_PATH": "/volume"}, "/volume", ""),
    ],
)
def test_a_procfile_host_needs_a_volume(monkeypatch, environment, place, advice):
    mounts = {"/", "/app", "/app/volume", "/run", "/volume"}
    monkeypatch.setattr(Path, "is_mount", lambda folder: str(folder) in mounts)
    monkeypatch.setattr(Path, "cwd", lambda: Path("/app"))
    problem = temporary_disk(Path(place, "waystone.db"), environment)
    assert advice in problem if advice else not problem


def test_a_volume_that_hides_the_only_copy_of_the_rules_is_explained(folder, monkeypatch):
    (folder / "data").mkdir()
    monkeypatch.setattr(sys, "argv", ["waystone"])
    monkeypatch.delitem(sys.modules, "data")
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="hidden by a volume"):
        patch.setattr(sys, "path", [str(folder), sysconfig.get_path("stdlib")])
        main()


@pytest.mark.skipif(sys.platform == "win32", reason="needs file modes")
@pytest.mark.parametrize(("days", "told"), [(3, "last two days"), (-3, "Check the clock")])
def test_doctor_reports_every_problem_in_one_run(folder, path, clock, monkeypatch, capsys, days, told):
    monkeypatch.setenv("WAYSTONE_DATABASE", str(path))
    backups.back_up(path)
    clock.now += days * DAY
    path.chmod(0o644)
    assert not doctor.diagnose(read_settings())
    failures = [line for line in capsys.readouterr().out.splitlines() if line.startswith("FAIL")]
    for failure, cure in zip(failures, ("chmod 600", told, "DISCORD_TOKEN"), strict=True):
        assert cure in failure
