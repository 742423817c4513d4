"""Views and lines as JSON for the pages, and the pages' messages as checked values."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from gibble.games.moves import Line
from gibble.lines.catalogue import render

LONGEST_VALUE = 1000

Short = Annotated[str, Field(max_length=200)]


def as_json(value: object) -> Any:
    """Dataclasses become objects, and Lines become Texts."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, Line):
        return as_json(render(value))
    if isinstance(value, tuple | list):
        return [as_json(member) for member in value]
    fields = value if isinstance(value, Mapping) else vars(value)
    return {name: as_json(member) for name, member in fields.items()}


class Message(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True)


class Enter(Message):
    room: Short | None = None
    token: Short | None = None
    table: bool = False


class TakeOffer(Message):
    offer: Short
    value: Annotated[str, Field(max_length=LONGEST_VALUE)] = ""
    sounds: Short | None = None


class Switch(Message):
    on: bool
    offer: Short | None = None


class Command(Message):
    name: Literal["repeat", "help", "rules", "turn", "score", "dictionary", "recap"]


class Spelling(Message):
    spelling: Short


class SoundedWord(Spelling):
    sounds: Short


class SpeechRequest(Message):
    token: Short | None = None
    text: Annotated[
        list[Annotated[str, Field(max_length=LONGEST_VALUE * 2)] | SoundedWord], Field(max_length=200)
    ]
    voice: Literal["host", "mentor", "flat"] = "host"
    rate: Annotated[float, Field(ge=0.5, le=2)] = 1.0
