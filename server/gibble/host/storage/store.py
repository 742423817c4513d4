"""Rooms, records, phrasebooks, which decks are shared and which cards this table has seen, on disk."""

import os
import sqlite3
import threading
from collections.abc import Collection, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

from gibble.games.game import Games
from gibble.games.moves import Line, line
from gibble.host.storage.database import FILE, StoreError, lock_folder, open_database
from gibble.host.storage.saves import (
    Phrasebook,
    Record,
    Save,
    UnreadableSaveError,
    dump_record,
    dump_save,
    load_phrasebook,
    load_record,
    load_save,
    phrasebook_in,
)
from gibble.lines.catalogue import plain, render

MOST_VIEWERS = 200
CAUSES = {
    sqlite3.SQLITE_FULL: "host.disk_full",
    sqlite3.SQLITE_READONLY: "host.disk_read_only",
    sqlite3.SQLITE_CANTOPEN: "host.disk_read_only",
    sqlite3.SQLITE_IOERR: "host.disk_failed",
    sqlite3.SQLITE_BUSY: "host.disk_busy",
    sqlite3.SQLITE_CORRUPT: "host.disk_damaged",
    sqlite3.SQLITE_NOTADB: "host.disk_damaged",
}


def timestamp(ago: timedelta = timedelta()) -> str:
    return (datetime.now(UTC) - ago).isoformat(timespec="seconds")


def _cause(error: Exception) -> str:
    key = CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
    return plain(render(line(key))) if key else getattr(error, "strerror", None) or str(error)


class Store:
    """Holds the data folder for one host. Nothing that it cannot read is ever overwritten."""

    def __init__(self, data: Path, games: Games) -> None:
        self._data, self._games, self._lock = data, games, threading.Lock()
        # Kept in memory, since views name them. The last played come last.
        self.records: dict[str, Record] = {}
        self.phrasebooks: dict[str, Phrasebook] = {}
        # What was found unreadable on opening.
        self.problems: list[Line] = []
        with ExitStack() as opened:
            try:
                opened.callback(lock_folder(data).release)
                self._database, damaged = open_database(data)
                opened.enter_context(closing(self._database))
                self._read_records()
                self._read_phrasebooks()
                # By each shared deck's kind and name, a digest of the cards that it had when it was shared.
                self.shared: dict[str, str] = dict(self._database.execute("SELECT deck, cards FROM shared"))
            except StoreError:
                raise
            except (OSError, sqlite3.Error) as error:
                raise StoreError(f"Games cannot be saved in {data}: {_cause(error)}.") from error
            self._opened = opened.pop_all()
        if damaged:
            self.problems.append(line("host.file_damaged", path=str(damaged)))

    def _read_records(self) -> None:
        old = []
        for identifier, text in self._database.execute("SELECT id, record FROM records ORDER BY rowid"):
            try:
                record = load_record(text, self._games)
                self.records[record.id] = record
                old.append(phrasebook_in(text, record, self._games))
            except UnreadableSaveError as error:
                key = "host.record_newer" if error.written_by else "host.record_damaged"
                self.problems.append(line(key, id=str(identifier), version=error.written_by))
        with self._database:
            rows = ((book.id, dump_record(book)) for book in old if book)
            self._database.executemany("INSERT OR IGNORE INTO phrasebooks VALUES (?, ?)", rows)

    def _read_phrasebooks(self) -> None:
        query = "SELECT id, phrasebook FROM phrasebooks WHERE phrasebook IS NOT NULL ORDER BY rowid"
        for identifier, text in self._database.execute(query):
            try:
                self.phrasebooks[identifier] = load_phrasebook(text)
            except UnreadableSaveError as error:
                key = "host.phrasebook_newer" if error.written_by else "host.phrasebook_damaged"
                self.problems.append(line(key, id=str(identifier), version=error.written_by))

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock, self._database:
                yield self._database
        except sqlite3.Error as error:
            raise StoreError(_cause(error)) from error

    def save(
        self,
        code: str,
        save: Save,
        drawn: Collection[str] = (),
        record: Record | None = None,
        book: Phrasebook | None = None,
    ) -> None:
        """All of it, or none."""
        # SQLite would go on writing to its open file after that had been deleted.
        if not (os.access(self._data, os.W_OK) and os.access(self._data / FILE, os.W_OK)):
            raise StoreError(plain(render(line("host.disk_read_only"))))
        text = dump_save(save)
        with self._transaction() as database:
            database.execute(
                "INSERT INTO rooms VALUES (?, ?, ?) "
                "ON CONFLICT (code) DO UPDATE SET saved = excluded.saved, save = excluded.save",
                (code, timestamp(), text),
            )
            if drawn:
                (turn,) = database.execute("SELECT coalesce(max(turn), 0) + 1 FROM seen").fetchone()
                database.executemany("REPLACE INTO seen VALUES (?, ?)", [(card, turn) for card in drawn])
            if record:
                database.execute("REPLACE INTO records VALUES (?, ?)", (record.id, dump_record(record)))
            if book:
                database.execute("REPLACE INTO phrasebooks VALUES (?, ?)", (book.id, dump_record(book)))
        with self._lock:
            if record:
                self.records = self.records | {record.id: record}
            if book:
                self.phrasebooks = self._phrasebooks_but(book.id) | {book.id: book}

    def load(self, code: str) -> Save | None:
        with self._transaction() as database:
            row = database.execute("SELECT save FROM rooms WHERE code = ?", (code,)).fetchone()
        return load_save(row[0], self._games) if row else None

    def saved_times(self) -> dict[str, str]:
        """Every room's code, the last saved first."""
        with self._transaction() as database:
            rows = database.execute("SELECT code, saved FROM rooms ORDER BY saved DESC, rowid DESC")
            return {str(code): str(saved) for code, saved in rows}

    def delete(self, code: str) -> bool:
        """Whether there was such a room."""
        with self._transaction() as database:
            return database.execute("DELETE FROM rooms WHERE code = ?", (code,)).rowcount > 0

    def delete_record(self, identifier: str) -> None:
        with self._transaction() as database:
            database.execute("DELETE FROM records WHERE id = ?", (identifier,))
        with self._lock:
            self.records = {key: record for key, record in self.records.items() if key != identifier}

    def delete_phrasebook(self, identifier: str) -> None:
        with self._transaction() as database:
            database.execute("UPDATE phrasebooks SET phrasebook = NULL WHERE id = ?", (identifier,))
        with self._lock:
            self.phrasebooks = self._phrasebooks_but(identifier)

    def _phrasebooks_but(self, identifier: str) -> dict[str, Phrasebook]:
        return {key: book for key, book in self.phrasebooks.items() if key != identifier}

    def add_viewer(self, identifier: str, browser: str) -> None:
        with self._transaction() as database:
            record = self.records.get(identifier)
            if record and browser not in record.viewers and len(record.viewers) < MOST_VIEWERS:
                record = replace(record, viewers=(*record.viewers, browser))
                database.execute(
                    "UPDATE records SET record = ? WHERE id = ?", (dump_record(record), identifier)
                )
                self.records = self.records | {identifier: record}

    def share(self, deck: str, cards: str | None) -> None:
        """With no digest of cards, the deck is no longer shared."""
        with self._transaction() as database:
            database.execute("DELETE FROM shared WHERE deck = ?", (deck,))
            if cards:
                database.execute("INSERT INTO shared VALUES (?, ?)", (deck, cards))
            shared = dict(database.execute("SELECT deck, cards FROM shared"))
        self.shared = shared

    def last_seen(self) -> dict[str, int]:
        with self._transaction() as database:
            return dict(database.execute("SELECT card, CAST(turn AS INTEGER) FROM seen"))

    def close(self) -> None:
        with self._lock:
            self._opened.close()
