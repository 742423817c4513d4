"""The simulated players' stock of wordings, and how one is filled in."""

import random
import tomllib
from functools import cache
from importlib.resources import files
from string import Formatter
from typing import Any

from gibble.games.moves import Word

Phrase = tuple[str | Word, ...]


@cache
def script() -> dict[str, Any]:
    return tomllib.loads((files("gibble.simulation") / "wordings.toml").read_text(encoding="utf-8"))


def fill(wording: str, **blanks: Phrase) -> Phrase:
    parts: list[str | Word] = []
    for literal, blank, _, _ in Formatter().parse(wording):
        for part in (literal, *(blanks[blank] if blank else ())):
            if isinstance(part, str) and parts and isinstance(parts[-1], str):
                parts[-1] += part
            elif part:
                parts.append(part)
    return tuple(parts)


def spaced(phrase: Phrase) -> Phrase:
    return tuple(piece for part in phrase for piece in (" ", part))[1:]


def varied_names(count: int, seed: int) -> tuple[str, ...]:
    return tuple(random.Random(seed).sample(list(script()["names"]), count))
