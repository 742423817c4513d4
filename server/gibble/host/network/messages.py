"""Views and lines as JSON for the pages, and the pages' messages as checked values."""

import json
import re
from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from gibble.games.moves import Line, Offer, Refusal
from gibble.games.party import views
from gibble.games.party.views import PartyView, ShownSeat
from gibble.host.limits import LONGEST_SPEECH, LONGEST_VALUE
from gibble.lines.catalogue import render
from gibble.voice.announcer import Spoken

# A field's maximum length can cut an emoji in half, and a lone half cannot be saved as UTF-8.
_UNWRITABLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]")

# Fields that are for the host alone.
UNSENT: dict[type, tuple[str, ...]] = {Offer: ("voice",), Spoken: ("firm", "talk"), PartyView: views.UNSENT}


@dataclass(frozen=True)
class PresentSeat(ShownSeat):
    connected: bool
    # Their page holds something half typed.
    writing: bool


@dataclass(frozen=True)
class TimeLeft:
    seconds: int
    running: bool


@dataclass(frozen=True)
class RoomStatus:
    code: str
    urls: list[str]
    secure_urls: list[str]
    public: bool
    home: int | None
    alone: bool
    voice: bool
    listening: bool
    listening_help: str
    speaking: bool
    voiced: bool
    example: bool
    microphones: int


@dataclass(frozen=True)
class Surrounding:
    """What the host adds to a view, since the rules know nothing of sockets, clocks or the disk."""

    seats: tuple[PresentSeat, ...]
    timer: TimeLeft | None
    record: str | None
    phrasebook: str | None
    room: RoomStatus


def sent_fields(value: object) -> dict[str, Any]:
    unsent = UNSENT.get(type(value))
    return (
        {name: field for name, field in vars(value).items() if name not in unsent} if unsent else vars(value)
    )


def _fields(value: object) -> object:
    return render(value) if isinstance(value, Line) else sent_fields(value)


_ENCODER = json.JSONEncoder(default=_fields, separators=(",", ":"), check_circular=False)


def encode(value: object, **_: object) -> str:
    """Dataclasses become objects, and Lines become Texts."""
    return _ENCODER.encode(value)


def as_json(value: object) -> Any:
    """What a page would receive."""
    return json.loads(encode(value))


def _writable(text: object) -> object:
    return _UNWRITABLE.sub("", text) if isinstance(text, str) else text


Short = Annotated[str, Field(max_length=200), BeforeValidator(_writable)]
Value = Annotated[str, Field(max_length=LONGEST_VALUE), BeforeValidator(_writable)]
Prose = Annotated[str, Field(max_length=LONGEST_SPEECH), BeforeValidator(_writable)]


class Message(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True)

    @classmethod
    def read(cls, payload: object) -> Self:
        try:
            return cls.model_validate(payload)
        except ValidationError as error:
            for fault in error.errors(include_input=False):
                if fault["type"] == "string_too_long":
                    raise Refusal("common.too_long", count=fault["ctx"]["max_length"]) from None
            raise Refusal("host.bad_message") from None

    @classmethod
    def read_json(cls, body: bytes) -> Self:
        try:
            payload = json.loads(body)
        except (ValueError, RecursionError):
            raise Refusal("host.bad_message") from None
        return cls.read(payload)


class Enter(Message):
    room: Short | None = None
    token: Short | None = None
    table: bool = False
    home: Annotated[int, Field(ge=0, le=1_000_000)] | Literal["new"] | None = None


class TakeOffer(Message):
    offer: Short
    value: Value = ""
    sounds: Short | None = None


class Switch(Message):
    on: bool
    offer: Short | None = None
    borrow: bool = False
    text: Prose | None = None


class Command(Message):
    name: Literal["repeat", "help", "rules", "turn", "score", "dictionary", "recap", "address"]


class Question(Message):
    text: Annotated[Prose, Field(min_length=1, max_length=200)]


class DeckName(Message):
    name: Short


class OfferedKey(Message):
    key: Value


class Spelling(Message):
    spelling: Short


class WordRequest(Spelling):
    other: bool = False


class SoundedWord(Spelling):
    sounds: Short


class SpeechRequest(Message):
    token: Short | None = None
    text: Annotated[list[Prose | SoundedWord], Field(max_length=1000)]
    voice: Literal["host", "mentor", "flat"] = "host"
    rate: Annotated[float, Field(ge=0.5, le=2)] = 1.0
    piece: Annotated[int, Field(ge=0)] | None = None
