"""Every deck that a table can choose: the starters, then the players' own."""

import hashlib
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from gibble.decks import stored
from gibble.decks.deck import Deck, DeckError
from gibble.decks.reading import read_deck
from gibble.decks.starters import starter_decks, starter_drawings
from gibble.games.cards import DEFINITIONS, Drawing
from gibble_speech.renaming import rename

# Each stored file's name, inode, time and size: enough to notice what another process did.
Listing = tuple[tuple[str, int, int, int], ...]
LOCK_SECONDS = 10


@dataclass(frozen=True)
class _Contents:
    listing: Listing
    files: dict[Path, Deck]
    problems: tuple[str, ...]
    decks: tuple[Deck, ...]
    # Filled as they are asked for, by the deck's name.
    meanings: dict[str, tuple[str, ...]]


class Library:
    """Safe to share between threads. A call costs one folder listing unless a deck has changed."""

    def __init__(self, data: Path) -> None:
        self._folder = data / "decks"
        self._contents: _Contents | None = None

    def decks(self, game: str | None = None) -> tuple[Deck, ...]:
        return tuple(deck for deck in self._current().decks if game in (None, deck.game))

    def deck(self, game: str, name: str) -> Deck:
        deck = self._find(game, name)
        if deck is None:
            raise DeckError(f'There is no {game.title()} deck called "{name}".')
        return deck

    def drawings(self) -> tuple[Drawing, ...]:
        return starter_drawings()

    def meanings(self, deck: str = "") -> tuple[str, ...]:
        """What the listener favours: the meanings of the drawings, the starters and that one deck, sorted."""
        contents, name = self._current(), deck.casefold()
        if name not in contents.meanings:
            decks = (one for one in contents.decks if one.builtin or one.name.casefold() == name)
            found = {meaning for one in decks for entry in one.entries for meaning in entry.meanings}
            contents.meanings[name] = tuple(sorted(found | {one.meaning for one in starter_drawings()}))
        return contents.meanings[name]

    def problems(self) -> tuple[str, ...]:
        """A sentence for each stored deck that cannot be read. Its file is left as it is."""
        return self._current().problems

    def add(self, filename: str, content: bytes, *, replace: bool = False) -> Deck:
        return self.keep(read_deck(filename, content), replace=replace)

    def keep(self, deck: Deck, *, replace: bool = False) -> Deck:
        """Adds the whole deck or nothing. Adding the same deck again changes nothing."""
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            with FileLock(self._folder / ".lock", timeout=LOCK_SECONDS):
                _write(self._place_for(deck, replace), stored.dump(deck))
        except OSError as error:
            raise DeckError(f"The deck could not be saved: {_cause(error)}.") from error
        self._contents = None
        return deck

    def extend(self, name: str, definitions: Iterable[str]) -> Deck:
        """Adds to the deck of definitions of this name what it lacks, or starts that deck."""
        deck = self._find(DEFINITIONS, name) or Deck(name, DEFINITIONS)
        held = {definition.casefold() for definition in deck.definitions}
        new = tuple(definition for definition in definitions if definition.casefold() not in held)
        return self.keep(Deck(deck.name, DEFINITIONS, deck.definitions + new), replace=True)

    def remove(self, game: str, name: str) -> None:
        deck = self.deck(game, name)
        path = self._path_of(deck)
        if path is None:
            raise DeckError(f'The "{deck.name}" deck comes with gibble and cannot be removed.')
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise DeckError(f"The deck could not be removed: {_cause(error)}.") from error

    def _find(self, game: str, name: str) -> Deck | None:
        return next((deck for deck in self.decks(game) if deck.name.casefold() == name.casefold()), None)

    def _path_of(self, deck: Deck) -> Path | None:
        return next((path for path, kept in self._current().files.items() if kept == deck), None)

    def _place_for(self, deck: Deck, replace: bool) -> Path:
        namesake = self._find(deck.game, deck.name)
        if namesake is None:
            path = self._folder / _filename(deck)
            if path.exists():
                raise DeckError(
                    f"The unreadable deck file {path.name} is in the way: give yours another name."
                )
            return path
        kept = self._path_of(namesake)
        if kept is None:
            raise DeckError(f'A deck called "{namesake.name}" comes with gibble: give yours another name.')
        if not replace and (namesake.definitions, namesake.cards) != (deck.definitions, deck.cards):
            raise DeckError(
                f'A different deck is already called "{namesake.name}": remove it, or rename yours.'
            )
        return kept

    def _current(self) -> _Contents:
        listing, contents = self._listing(), self._contents
        if contents is None or contents.listing != listing:
            contents = self._contents = self._load(listing)
        return contents

    def _listing(self) -> Listing:
        found = []
        with suppress(OSError):
            for path in self._folder.glob("[!.]*.json"):
                # Another process may remove a deck between the listing and the look.
                with suppress(FileNotFoundError):
                    status = path.stat()
                    found.append((path.name, status.st_ino, status.st_mtime_ns, status.st_size))
        return tuple(sorted(found))

    def _load(self, listing: Listing) -> _Contents:
        files, problems = {}, []
        for filename, *_ in listing:
            path = self._folder / filename
            try:
                files[path] = stored.load(filename, path.read_bytes())
            except DeckError as error:
                problems.append(str(error))
            except OSError as error:
                problems.append(f"The deck file {filename} could not be read: {_cause(error)}.")
        decks = (*starter_decks(), *sorted(files.values(), key=lambda deck: deck.name.casefold()))
        return _Contents(listing, files, tuple(problems), decks, {})


def _filename(deck: Deck) -> str:
    """Legal on every file system, and different for names that differ only outside ASCII."""
    name = deck.name.casefold()
    readable = "-".join([deck.game, *re.findall(r"[a-z0-9]+", name)])
    return f"{readable}-{hashlib.sha256(name.encode()).hexdigest()[:8]}.json"


def _write(path: Path, content: bytes) -> None:
    draft = path.with_suffix(".part")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        rename(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def _cause(error: OSError) -> str:
    return (error.strerror or "the decks folder is busy").lower()
