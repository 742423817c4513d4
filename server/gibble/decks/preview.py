"""How a file was read, as plain data: what the page shows and `deck check` prints."""

from typing import Any

from gibble.decks.deck import Deck
from gibble.decks.proposals import explained
from gibble.decks.reading import Reading
from gibble.games.cards import DEFINITIONS


def preview(reading: Reading) -> dict[str, Any]:
    asked = {"question": reading.question or None, "answers": [one._asdict() for one in reading.answers]}
    return {"entries": _entries(reading.deck), "rows": reading.rows} | asked | account(reading)


def account(reading: Reading) -> dict[str, Any]:
    return {
        "split": reading.split,
        "column": reading.column,
        "columns": reading.columns,
        "proposed": reading.proposed,
        "left_out": [
            {"place": row.place, "text": row.text, "why": row.why, "bad": row.bad} for row in reading.left_out
        ],
        "notes": reading.notes,
    }


def _entries(deck: Deck) -> list[dict[str, Any]]:
    if deck.game == DEFINITIONS:
        return [{"text": definition} for definition in deck.definitions]
    return [
        {
            "text": entry.name,
            "generation": card.generation,
            "card": number,
            "meanings": entry.meanings,
            "icons": entry.icons,
            "picture": entry.picture,
            "explained": explained(entry),
        }
        for number, card in enumerate(deck.cards, 1)
        for entry in card.entries
    ]
