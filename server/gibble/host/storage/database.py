"""The SQLite file as a whole: its layout, who may open it, and what happens when it is damaged."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import date
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

from filelock import BaseFileLock, FileLock, Timeout

from gibble import __version__
from gibble_speech.renaming import rename

FILE = "gibble.sqlite3"
LAYOUT = 2
TABLES = {
    "rooms": "code TEXT PRIMARY KEY, saved TEXT NOT NULL, save TEXT NOT NULL",
    "records": "id TEXT PRIMARY KEY, record TEXT NOT NULL",
    # A deleted one leaves an empty row, or an old record would bring it back.
    "phrasebooks": "id TEXT PRIMARY KEY, phrasebook TEXT",
    "seen": "card TEXT PRIMARY KEY, turn INTEGER NOT NULL",
    "shared": "deck TEXT PRIMARY KEY, cards TEXT NOT NULL",
}


class StoreError(OSError):
    """The disk refused. Nothing was written."""


def lock_folder(data: Path) -> BaseFileLock:
    """The system releases the lock however its holder ends."""
    data.mkdir(parents=True, exist_ok=True)
    lock = FileLock(data / "host.lock", timeout=0, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        raise StoreError(
            f"Another gibble is already using the data folder {data}: stop it, or choose another with --data."
        ) from None
    return lock


def open_database(data: Path) -> tuple[sqlite3.Connection, Path | None]:
    """Also gives where a damaged file was set aside, if one was. What can be read of it is copied back."""
    damaged = None if _is_sound(data / FILE) else _set_aside(data)
    database = sqlite3.connect(data / FILE, check_same_thread=False, timeout=1)
    database.text_factory = _decode
    try:
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("PRAGMA synchronous = FULL")
        with database:
            database.execute("BEGIN")
            for table, columns in TABLES.items():
                database.execute(f"CREATE TABLE IF NOT EXISTS {table} ({columns})")
                for row in _readable_rows(damaged, table) if damaged else ():
                    marks = ", ".join("?" * len(row))
                    database.execute(f"INSERT OR IGNORE INTO {table} VALUES ({marks})", row)
            if _layout(database) != LAYOUT:
                database.execute("CREATE TABLE IF NOT EXISTS written_by (gibble TEXT NOT NULL)")
                database.execute("REPLACE INTO written_by (rowid, gibble) VALUES (1, ?)", (__version__,))
                database.execute(f"PRAGMA user_version = {LAYOUT}")
    except sqlite3.Error:
        database.close()
        raise
    return database, damaged


def _decode(text: bytes) -> str:
    """A row that is not UTF-8 reads as empty, and so as damaged, instead of failing the whole query."""
    try:
        return text.decode()
    except UnicodeDecodeError:
        return ""


def _layout(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def read_only_uri(file: PurePath) -> str:
    """Not `as_uri`, which makes a network share's server the URI's host. SQLite refuses any host."""
    path = quote(os.fsencode(file.as_posix()), safe="/:")
    return f"file:///{path.removeprefix('/')}?mode=ro"


def _read_only(file: Path) -> closing[sqlite3.Connection]:
    # A connection that may write folds the log into the file when it closes, even into a damaged one.
    database = sqlite3.connect(read_only_uri(file.resolve()), uri=True)
    database.text_factory = _decode
    return closing(database)


def _is_sound(file: Path) -> bool:
    if not file.exists():
        return True
    try:
        with _read_only(file) as database:
            if _layout(database) > LAYOUT:
                (version,) = database.execute("SELECT gibble FROM written_by").fetchone()
                raise StoreError(f"{file} was saved by a newer gibble, {version}: update gibble to open it.")
            return bool(database.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",))
    except UnicodeDecodeError:  # SQLite's message quotes the damaged schema.
        return False
    except sqlite3.DatabaseError as error:
        # Its other errors are about the disk, and no reason to give up on the file.
        if error.sqlite_errorcode & 0xFF in (
            sqlite3.SQLITE_CORRUPT,
            sqlite3.SQLITE_NOTADB,
            sqlite3.SQLITE_ERROR,
        ):
            return False
        raise


def _set_aside(data: Path) -> Path:
    folder = Path(tempfile.mkdtemp(prefix=f"damaged-{date.today()}-", dir=data))
    for name in (f"{FILE}-shm", f"{FILE}-wal", FILE):
        with suppress(FileNotFoundError):
            rename(data / name, folder / name)
    return folder / FILE


def _readable_rows(file: Path, table: str) -> Iterator[tuple[Any, ...]]:
    unreadable = suppress(sqlite3.Error, UnicodeDecodeError)
    with unreadable, _read_only(file) as database:
        # Without this, SQLite reads nothing of a file that has been cut short.
        database.execute("PRAGMA writable_schema = ON")
        # A scan stops at the first bad page; the index leads to the rows beyond it.
        with unreadable:
            yield from database.execute(f"SELECT * FROM {table}")
        key = TABLES[table].split()[0]
        for found in database.execute(f"SELECT {key} FROM {table} ORDER BY {key}"):
            with unreadable:
                yield from database.execute(f"SELECT * FROM {table} WHERE {key} = ?", found)
