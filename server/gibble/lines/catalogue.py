"""Everything that players read or hear.

A language is a folder of TOML files, one for each section, and a file in each game that adds to any of them.
"""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from string import Formatter
from typing import Any

from gibble.games.moves import Argument, Line, Word

LANGUAGE = "en"

Text = tuple[str | Word, ...]


@dataclass(frozen=True)
class LineSpec:
    """A line of the catalogue. In the files, a bare string is its `text`."""

    text: str
    # Instead of `text` when the argument `count` is 1 or 0.
    one: str | None = None
    none: str | None = None
    # Spoken instead of `text`: the first time, to teach, and then each in turn, for brevity.
    first: str | None = None
    again: tuple[str, ...] = ()
    # What to say to the host, added once, when the table's microphone is open.
    tip: str = ""
    # Whether its `again` wordings are patter, which is said a little faster.
    brisk: bool = False
    # Between the members of a tuple, and before its last.
    between: str = ", "
    last: str | None = None
    voice: str = "host"
    cue: str = ""
    # Whether its invented word is then said once more, slowly.
    echo: bool = False
    # Seconds of silence after it.
    pause: float = 0
    # A signal to act: what is said before it and its pause are over is no reply, and it is never repeated.
    firm: bool = False
    # News is dropped if it is still unsaid when the stage moves on. Fleeting news goes as soon as the prompt
    # changes. Lasting news is always said, since one who only listens would be lost without it.
    fleeting: bool = False
    lasting: bool = False
    # It only gives voice to a player's turn, so a time limit runs on while it is said.
    talk: bool = False
    # A prompt that is a direct question, one that is said once however its blanks change, or one never said.
    asks: bool = False
    once: bool = False
    silent: bool = False
    # The kinds of offer that a plain yes or no to this question takes.
    yes: str = ""
    no: str = ""


# Where games keep lines of their own: at first, those that ship with gibble.
_folders: list[Traversable] = [
    folder / "lines" for folder in sorted(files("gibble.games").iterdir(), key=lambda folder: folder.name)
]


def include(package: str) -> None:
    """Adds the lines of a game that lives elsewhere."""
    if str(folder := files(package) / "lines") not in map(str, _folders):
        _folders.append(folder)
        _sections.cache_clear()


def games_files(name: str) -> list[str]:
    """The text of each game's file of this name."""
    return [file.read_text(encoding="utf-8") for folder in _folders if (file := folder / name).is_file()]


@cache
def _sections() -> dict[str, dict[str, Any]]:
    own = (file for file in (files("gibble.lines") / LANGUAGE).iterdir() if file.name.endswith(".toml"))
    found = {file.name.removesuffix(".toml"): tomllib.loads(file.read_text(encoding="utf-8")) for file in own}
    for text in games_files(f"{LANGUAGE}.toml"):
        _merge(found, tomllib.loads(text))
    return found


def _merge(into: dict[str, Any], added: dict[str, Any]) -> None:
    for key, value in added.items():
        if isinstance(into.get(key), dict):
            _merge(into[key], value)
        else:
            into[key] = into[key] + value if isinstance(into.get(key), list) else value


def section(name: str) -> dict[str, Any]:
    return _sections()[name]


@cache
def spec_of(key: str) -> LineSpec:
    name, _, within = key.partition(".")
    found = section(name)[within]
    return (
        LineSpec(found)
        if isinstance(found, str)
        else LineSpec(**found | {"again": tuple(found.get("again", ()))})
    )


def render(line: Line, template: str | None = None) -> Text:
    """Blanks are filled once and never parsed again, so a player's "{name}" stays text."""
    found = spec_of(line.key)
    if template is None:
        count = line.arguments.get("count")
        counted = found.none if count == 0 else found.one if count == 1 else None
        template = found.text if counted is None else counted
    parts: list[str | Word] = []
    for literal, blank in _pieces(template):
        for part in (literal, *(_fill(line.arguments[blank], found) if blank else ())):
            if isinstance(part, str) and parts and isinstance(parts[-1], str):
                parts[-1] += part
            elif part:
                parts.append(part)
    return tuple(parts)


def plain(text: Text) -> str:
    return "".join(part if isinstance(part, str) else part.spelling for part in text)


@cache
def _pieces(template: str) -> tuple[tuple[str, str | None], ...]:
    return tuple((literal, blank) for literal, blank, _, _ in Formatter().parse(template))


def _fill(argument: Argument, found: LineSpec) -> Text:
    if isinstance(argument, Line):
        return render(argument)
    if isinstance(argument, Word):
        return (argument,)
    if not isinstance(argument, tuple):
        return (str(argument),)
    parts: list[str | Word] = []
    for place, member in enumerate(argument):
        if place:
            parts.append(found.last if found.last and place == len(argument) - 1 else found.between)
        parts += _fill(member, found)
    return tuple(parts)
