"""The decks and drawings that come with gibble."""

import csv
from dataclasses import replace
from functools import cache
from importlib.resources import files

from gibble.decks.deck import Deck
from gibble.decks.reading import read_deck
from gibble.games.cards import Drawing

FILES = ("flibble-standard.txt", "flibble-children.txt", "gibberers-standard.csv", "gibberers-children.csv")


@cache
def starter_decks() -> tuple[Deck, ...]:
    decks = (read_deck(filename, _seed(filename)) for filename in FILES)
    return tuple(replace(deck, name=deck.name.removeprefix(f"{deck.game}-"), builtin=True) for deck in decks)


@cache
def starter_drawings() -> tuple[Drawing, ...]:
    rows = csv.DictReader(_seed("drawings.csv").decode("utf-8-sig").splitlines())
    return tuple(Drawing(row["meaning"], row["picture"]) for row in rows)


def _seed(filename: str) -> bytes:
    return files("gibble_seeds").joinpath(filename).read_bytes()
