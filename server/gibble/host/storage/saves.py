"""The stored forms of a room and of a finished game. docs/hosting.md says how they may change."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from pydantic import ConfigDict, TypeAdapter
from pydantic_core import to_json

from gibble import __version__
from gibble.games.game import AnyBoard, Games
from gibble.games.party.state import Party

FORMAT = 1

# What the listener has learnt: for each invented word, the ways that it was said.
Sayings = Mapping[str, tuple[str, ...]]


class UnreadableSaveError(Exception):
    """`written_by` names the version that wrote it, if that is the trouble."""

    def __init__(self, written_by: str = "") -> None:
        super().__init__(written_by)
        self.written_by = written_by


@dataclass(frozen=True)
class Save:
    # Outlives the room's code, which is reused once the room is deleted.
    uid: str
    party: Party
    countdowns: Mapping[str, float] = field(default_factory=dict)
    learnt: Mapping[str, int] = field(default_factory=dict)
    sayings: Sayings = field(default_factory=dict)
    # Whether the host opened it, so that it may use all that the host keeps. An older save does not say.
    by_host: bool | None = None
    # Never shown. Its records' ids and its long code are made from it.
    secret: str = ""
    # For each device, the digest of its browser's cookie, which stays the same from room to room.
    browsers: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Record:
    id: str
    game: str
    title: str
    players: tuple[str, ...]
    ended: str
    board: AnyBoard
    # The rest is never sent out. The viewers are the browsers that played it, or have opened its link.
    room: str = ""
    viewers: tuple[str, ...] = ()
    sayings: Sayings = field(default_factory=dict)


def dump_save(save: Save) -> str:
    # What can be undone is forgotten at a restart: it would multiply the size of every save.
    return _wrap(to_json(replace(save, party=replace(save.party, kept=()))))


def dump_record(record: Record) -> str:
    return _wrap(to_json(record))


def load_save(text: str, games: Games) -> Save:
    with _content(text) as content:
        party = content["party"]
        if match := party.get("match"):
            party["match"] = _parse(games[match["game"]].state, match)
        save: Save = _parse(Save, content)
        return save


def load_record(text: str, games: Games) -> Record:
    with _content(text) as content:
        board = _parse(games[content["game"]].board, content["board"])
        record: Record = _parse(Record, content | {"board": board})
        return record


def _wrap(content: bytes) -> str:
    return f'{{"format":{FORMAT},"gibble":"{__version__}","content":{content.decode()}}}'


@contextmanager
def _content(text: str) -> Iterator[dict[str, Any]]:
    try:
        stored = json.loads(text)
        if stored["format"] > FORMAT:
            raise UnreadableSaveError(str(stored["gibble"]))
        yield stored["content"]
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise UnreadableSaveError from error


def _parse(kind: type, value: object) -> Any:
    return _adapter(kind).validate_python((value,))[0]


@cache
def _adapter(kind: Any) -> TypeAdapter[tuple[Any]]:
    # A game's own part is parsed first, and then passes as it is. A bare dataclass would take no config.
    return TypeAdapter(tuple[kind], config=ConfigDict(arbitrary_types_allowed=True))
