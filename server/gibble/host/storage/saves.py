"""The stored forms of a room and of a finished game. docs/hosting.md says how they may change."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import MISSING, dataclass, field, fields
from functools import cache
from typing import Any, cast

from pydantic import ConfigDict, TypeAdapter
from pydantic_core import to_json

from gibble import __version__
from gibble.games.game import AnyBoard, AnyGame, Games, Json, Upgrade
from gibble.games.languages import Language
from gibble.games.party.state import Kept, Party
from gibble.host.storage import upgrades

FORMAT = 2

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
    # Only in one from format 1, for its phrasebook.
    sayings: Sayings = field(default_factory=dict)


@dataclass(frozen=True)
class Phrasebook:
    """A language as its group keeps it."""

    id: str
    language: Language
    players: tuple[str, ...] = ()
    # How many it has been through, and when the last ended.
    games: int = 1
    played: str = ""
    # The rest is never sent out: the rooms and the browsers that have played it.
    rooms: tuple[str, ...] = ()
    viewers: tuple[str, ...] = ()
    sayings: Sayings = field(default_factory=dict)


def dump_save(save: Save) -> str:
    party = save.party
    later = (*(kept.match for kept in party.kept), party.match)[1:]
    undo = [_step_back(kept, match) for kept, match in zip(party.kept, later, strict=True)]
    return _wrap(to_json(vars(save) | {"party": vars(party) | {"kept": undo}}))


def _step_back(kept: Kept, later: object) -> Json:
    """Only what differs from the state after it, or undo would multiply the size of every save."""
    earlier = {one.name: getattr(kept.match, one.name) for one in fields(cast(Any, kept.match))}
    same = [name for name, value in earlier.items() if getattr(later, name, MISSING) == value]
    return {"device": kept.device, "same": same, "was": {k: v for k, v in earlier.items() if k not in same}}


def dump_record(record: Record | Phrasebook) -> str:
    return _wrap(to_json(record))


def load_save(text: str, games: Games) -> Save:
    with _content(text) as (content, since):
        party = upgraded_party(content["party"], since, games)
        if match := party.get("match"):
            kind = games[match["game"]].state
            party["match"] = _parse(kind, match)
            party["kept"] = [Kept(_parse(kind, one["match"]), one["device"]) for one in party["kept"]]
        save: Save = _parse(Save, content | {"party": party})
        return save


def upgraded_party(party: Json, since: int, games: Games) -> Json:
    """In the present format, with each state that can be undone to written out whole."""
    match, kept = party.get("match", {}), list[Json]()
    for step in reversed(party.get("kept", ())):
        match = {name: match[name] for name in step["same"]} | step["was"]
        kept.insert(0, {"match": match, "device": step["device"]})
    party = party | {"kept": kept}
    for version in range(since, FORMAT):
        party = upgrades.PARTY[version](party)
        if party.get("match") and (upgrade := games[party["match"]["game"]].upgrades.get(version)):
            for holder in (party, *party["kept"]):
                holder["match"] = upgrade.state(holder["match"])
    return party


def load_record(text: str, games: Games) -> Record:
    with _content(text) as (content, since):
        game = games[content["game"]]
        board = _parse(game.board, upgraded_board(content["board"], since, game))
        record: Record = _parse(Record, content | {"board": board})
        return record


def upgraded_board(board: Json, since: int, game: AnyGame) -> Json:
    for version in range(since, FORMAT):
        board = game.upgrades.get(version, Upgrade()).board(board)
    return board


def phrasebook_in(text: str, record: Record, games: Games) -> Phrasebook | None:
    """In format 1 a record was also its game's language, which rooms chose by the record's id."""
    language = games[record.game].language(record.board) if json.loads(text)["format"] == 1 else None
    if not language:
        return None
    return Phrasebook(
        record.id, language, record.players, 1, record.ended, (record.room,), record.viewers, record.sayings
    )


def load_phrasebook(text: str) -> Phrasebook:
    with _content(text) as (content, _):
        book: Phrasebook = _parse(Phrasebook, content)
        return book


def _wrap(content: bytes) -> str:
    return f'{{"format":{FORMAT},"gibble":"{__version__}","content":{content.decode()}}}'


@contextmanager
def _content(text: str) -> Iterator[tuple[Json, int]]:
    """With the format that it is in."""
    try:
        stored = json.loads(text)
        if stored["format"] > FORMAT:
            raise UnreadableSaveError(str(stored["gibble"]))
        yield stored["content"], stored["format"]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, StopIteration) as error:
        raise UnreadableSaveError from error


def _parse(kind: type, value: object) -> Any:
    return _adapter(kind).validate_python((value,))[0]


@cache
def _adapter(kind: Any) -> TypeAdapter[tuple[Any]]:
    # A game's own part is parsed first, and then passes as it is. A bare dataclass would take no config.
    return TypeAdapter(tuple[kind], config=ConfigDict(arbitrary_types_allowed=True))
