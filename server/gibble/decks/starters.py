"""The decks and drawings that come with gibble. They are clean, so nothing about them is guessed."""

import csv
from functools import cache, lru_cache
from importlib.resources import files

from gibble.decks.checking import cards_from, draft_from
from gibble.decks.deck import MAX_CARDS, Deck
from gibble.games.bots.world_facts import plain
from gibble.games.cards import DEFINITIONS, KNOWLEDGE, Drawing, Entry
from gibble.games.stems import ByAnyForm

NAMES = ("standard", "children")


@cache
def starter_decks() -> tuple[Deck, ...]:
    return (*map(_definitions, NAMES), *map(_knowledge, NAMES))


@cache
def starter_drawings() -> tuple[Drawing, ...]:
    rows = csv.DictReader(_lines("drawings.csv"))
    return tuple(Drawing(row["meaning"], row["picture"]) for row in rows)


@lru_cache(maxsize=MAX_CARDS)
def starter_like(meanings: tuple[str, ...]) -> tuple[int, Entry] | None:
    """The starter entry that has one of these meanings, and its generation."""
    return next(filter(None, (_by_meaning().get(plain(meaning)) for meaning in meanings)), None)


@cache
def _by_meaning() -> ByAnyForm[tuple[int, Entry]]:
    """An entry's name goes before another's lesser meaning."""
    found = [
        (card.generation, one) for deck in starter_decks() for card in deck.cards for one in card.entries
    ]
    found.reverse()
    by_meaning = {plain(meaning): pair for pair in found for meaning in pair[1].meanings}
    return ByAnyForm(by_meaning | {plain(pair[1].name): pair for pair in found})


def _definitions(name: str) -> Deck:
    return Deck(name, DEFINITIONS, definitions=tuple(_lines(f"{DEFINITIONS}-{name}.txt")), builtin=True)


def _knowledge(name: str) -> Deck:
    rows = csv.DictReader(_lines(f"{KNOWLEDGE}-{name}.csv"))
    return Deck(name, KNOWLEDGE, cards=cards_from(map(draft_from, rows)), builtin=True)


def _lines(filename: str) -> list[str]:
    return files("gibble_seeds").joinpath(filename).read_text(encoding="utf-8-sig").splitlines()
