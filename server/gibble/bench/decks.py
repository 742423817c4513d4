"""How long a long list takes to read."""

import time
from collections.abc import Iterator
from itertools import islice, product

from gibble.bench.figures import Figure
from gibble.decks.deck import MAX_CARDS
from gibble.decks.preview import preview
from gibble.decks.reading import Wishes, read_file
from gibble.decks.starters import starter_decks

# The app knows the starter decks' words, and searches longest for the parts of those that it nearly knows.
BEGINNINGS = ("", "re", "un", "pre", "over", "mis", "out")


def measure() -> Iterator[Figure]:
    definitions = [text for deck in starter_decks() for text in deck.definitions]
    known = sorted({word for text in definitions for word in text.lower().split() if word.isalpha()})
    words = [*islice(dict.fromkeys(map("".join, product(BEGINNINGS, known))), MAX_CARDS)]
    pairs = [f"{word} - {definitions[at % len(definitions)]} {at}" for at, word in enumerate(words)]
    for name, lines in (("words", words), ("words with definitions", pairs)):
        began = time.process_time()
        preview(read_file("list.txt", "\n".join(lines).encode(), Wishes()))
        spent = time.process_time() - began
        yield Figure(f"CPU time to preview {len(lines):,} {name}", spent, "s", target="at most 2 s")
