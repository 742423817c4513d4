"""The SQLite file that holds rooms, records, and which cards this table has seen."""

import sqlite3
import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from gibble.host.saves import (
    Record,
    Save,
    UnreadableSaveError,
    dump_record,
    dump_save,
    load_record,
    load_save,
)

FILE = "gibble.sqlite3"
SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
CREATE TABLE IF NOT EXISTS rooms (code TEXT PRIMARY KEY, saved TEXT NOT NULL, save TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS records (id TEXT PRIMARY KEY, record TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS seen (card TEXT PRIMARY KEY, turn INTEGER NOT NULL);
"""


class StoreError(OSError):
    """The disk refused. Nothing was written."""


def timestamp() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


class Store:
    def __init__(self, data: Path) -> None:
        self._lock = threading.Lock()
        try:
            data.mkdir(parents=True, exist_ok=True)
            self._database = sqlite3.connect(data / FILE, check_same_thread=False)
            self._database.executescript(SCHEMA)
            rows = self._database.execute("SELECT record FROM records ORDER BY rowid").fetchall()
        except (OSError, sqlite3.Error) as error:
            raise StoreError(f"Games cannot be saved in {data}: {error}.") from error
        # Kept in memory, since every lobby's view lists the old languages.
        self.records: dict[str, Record] = {}
        for (text,) in rows:
            with suppress(UnreadableSaveError):
                record = load_record(text)
                self.records[record.id] = record

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock, self._database:
                yield self._database
        except sqlite3.Error as error:
            raise StoreError(str(error)) from error

    def save(self, code: str, save: Save, drawn: Collection[str] = (), record: Record | None = None) -> None:
        """All of it, or none."""
        text = dump_save(save)
        with self._transaction() as database:
            database.execute("REPLACE INTO rooms VALUES (?, ?, ?)", (code, timestamp(), text))
            if drawn:
                (turn,) = database.execute("SELECT coalesce(max(turn), 0) + 1 FROM seen").fetchone()
                database.executemany("REPLACE INTO seen VALUES (?, ?)", [(card, turn) for card in drawn])
            if record:
                database.execute("REPLACE INTO records VALUES (?, ?)", (record.id, dump_record(record)))
        if record:
            self.records = self.records | {record.id: record}

    def load(self, code: str) -> Save | None:
        with self._transaction() as database:
            row = database.execute("SELECT save FROM rooms WHERE code = ?", (code,)).fetchone()
        return load_save(row[0]) if row else None

    def saved_times(self) -> dict[str, str]:
        """Every room's code, the last saved first."""
        with self._transaction() as database:
            return dict(database.execute("SELECT code, saved FROM rooms ORDER BY saved DESC"))

    def delete(self, code: str) -> None:
        with self._transaction() as database:
            database.execute("DELETE FROM rooms WHERE code = ?", (code,))

    def last_seen(self) -> dict[str, int]:
        with self._transaction() as database:
            return dict(database.execute("SELECT card, turn FROM seen"))

    def close(self) -> None:
        with self._lock:
            self._database.close()
